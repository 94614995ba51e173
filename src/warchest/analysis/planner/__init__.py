"""The spending planner: the repairs, healing and sales that leave the most fighting strength.

`choices` lists what could be done with each unit, `program` picks the best of them exactly, `rehearsal` puts
them in an order that the real commands accept, and `plans` explains the result.
"""

from warchest.analysis.planner.plans import Plan, best_plan
from warchest.analysis.planner.rehearsal import Action

__all__ = ["Action", "Plan", "best_plan"]
