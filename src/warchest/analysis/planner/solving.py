"""HiGHS, set to find the very best answer to an integer program."""

from collections.abc import Mapping
from typing import Any

import highspy

from warchest.base.errors import Impossible

# Its nodes are so cheap that trying more of them beats any cleverness about which. None changes the answer.
_FOR_A_KNAPSACK = {
    **{f"mip_heuristic_run_{it}": False for it in ("rins", "rens", "feasibility_jump", "root_reduced_cost")},
    "mip_allow_restart": False,
    "mip_allow_cut_separation_at_nodes": False,
    "mip_detect_symmetry": False,
    "mip_pscost_minreliable": 0,
    "mip_pool_soft_limit": 10,
}


def maximised(solver: Any, aim: Any, start: Mapping[int, bool] = {}) -> list[int] | None:
    """Every variable's value, or None where nothing fits. `start` is an answer that is known to."""
    solver.setObjective(aim, highspy.ObjSense.kMaximize)
    if start:
        solver.setSolution(len(start), list(start), list(start.values()))
    solver.solve()
    status = solver.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        return None
    if status != highspy.HighsModelStatus.kOptimal:
        raise Impossible(f"The planner found no exact answer: {solver.modelStatusToString(status)}.")
    return [round(value) for value in solver.allVariableValues()]


def exact_solver() -> Any:
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.silent()
    solver.setOptionValue("mip_rel_gap", 0)
    solver.setOptionValue("mip_feasibility_tolerance", 1e-9)  # or large prices would hide a whole point
    for option, value in _FOR_A_KNAPSACK.items():
        solver.setOptionValue(option, value)
    return solver
