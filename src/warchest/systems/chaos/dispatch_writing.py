"""Writing, changing and removing one's report of a track."""

from typing import Annotated

from warchest.base.names import folded
from warchest.journal import Decision, Line, Right, Unasked, Viewer
from warchest.systems.chaos.dispatches import Dispatch
from warchest.systems.chaos.effects import DispatchFiled
from warchest.systems.chaos.orders import ForceCommand, Ref
from warchest.systems.chaos.state import Chaos


class FileDispatch(ForceCommand):
    """Put someone's report of a track in place of their earlier one. An empty one removes it."""

    kind = "chaos.report-file"
    heading = "Write a report"

    report: Annotated[Dispatch, Unasked(is_for_programs=True)]

    @property
    def is_aside(self) -> bool:
        return True

    @property
    def pictures(self) -> tuple[str, ...]:
        return tuple(it.picture for it in self.report.photographs)

    @property
    def _key(self) -> str:
        return f"{self.report.battle} {folded(self.report.author)}"

    def right(self, state: Chaos, player: Viewer) -> Right:
        """What someone wrote stays theirs after they have left the force."""
        earlier = state.dispatches.get(self._key)
        is_in_it = any(force.id == self.force for force in state.forces_of(player))
        may = is_in_it or (earlier and earlier.force == self.force)
        return Right.DO if may and player.runs(self.report.author) else Right.NONE

    def decide(self, ref: Ref) -> Decision:
        report, earlier = self.report, ref.state.dispatches.get(self._key)
        track = ref.state.tracks[report.track].name if report.track in ref.state.tracks else "a track"
        done = "removed" if report.is_empty else "changed" if earlier else "filed"
        yield Line(text=f"{report.author}'s report of {track} is {done}")
        step = earlier.step if earlier else ref.step
        yield DispatchFiled(force=self.force, key=self._key, dispatch=report, step=step)
