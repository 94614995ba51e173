"""The spending planner: the repairs, healing and sales that leave the most fighting strength.

`choices` lists what could be done with each unit, and `program` picks the best of them exactly. `rehearsal`
proves them with the real commands. `search` drives those, and `plans` explains.
"""

from warchest.analysis.planner.plans import Plan, best_plan

__all__ = ["Plan", "best_plan"]
