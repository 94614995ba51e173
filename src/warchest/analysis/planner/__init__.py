"""The spending planner: the repairs, healing and sales that leave the most fighting strength.

`choices` lists what could be done with each unit, and `program` picks the best of them exactly. `rehearsal`
proves them with the real commands. `search` drives those, and `plans` explains.
`analysis.contracts` plans for the other edition with `choices`, `actions`, `solving`, `strength` and `plan`.
"""

from warchest.analysis.planner.plan import Plan
from warchest.analysis.planner.plans import best_plan

__all__ = ["Plan", "best_plan"]
