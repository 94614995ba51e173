"""One force's part of the report of a battle that several forces fought."""

from warchest.journal import Line
from warchest.journal.entries import Step
from warchest.systems.chaos.effects import SortieSet, TrackClosed
from warchest.systems.chaos.reports import Report
from warchest.systems.chaos.state import Chaos


def as_told_to(force: str, step: Step, state: Chaos) -> list[Line]:
    """The step's lines with the force's own result first, and without those that are only another's."""
    if not isinstance(step.command, Report) or len(step.scopes) == 1 or force not in state.forces:
        return list(step.lines)
    others = [state.force(id_).name for id_ in step.scopes if id_ != force and id_ in state.forces]
    openings = tuple(opening for name in others for opening in (f"{name}: ", f"{name} finished "))
    own = f"{state.force(force).name} finished "
    kept = (line for line in step.lines if not line.text.startswith(openings))
    return sorted(kept, key=lambda line: not line.text.startswith(own))


def fought_for(id_: str, step: Step) -> str:
    """The force that fielded this unit or pilot in the step's battle, if any did."""
    for effect in step.effects:
        if isinstance(effect, TrackClosed | SortieSet):
            sortie = (
                effect.sortie if isinstance(effect, SortieSet) else effect.result and effect.result.sortie
            )
            if sortie and (id_ in sortie.fought or id_ in sortie.pilots):
                return effect.force
    return ""
