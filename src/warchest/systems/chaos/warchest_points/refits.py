"""A second chance for a force that cannot go on."""

from pydantic import Field

from warchest.battletech.designs import worse
from warchest.journal import Decision, Line
from warchest.systems.chaos.arc import open_tracks, opened_by
from warchest.systems.chaos.editions import WARCHEST_POINTS
from warchest.systems.chaos.effects import ForceChanged, PilotChanged, Posted, TrackClosed
from warchest.systems.chaos.forces import require_between_tracks
from warchest.systems.chaos.meetings import require_no_shared_battle
from warchest.systems.chaos.orders import ForceCommand, TrackName
from warchest.systems.chaos.repairs import made_whole
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.debt import on_the_gms_word
from warchest.systems.chaos.warchest_points.rules import PointsRef


class Refit(ForceCommand):
    """A force that cannot go on forfeits an open track, is made good, and goes on at that track's next."""

    kind = "chaos.refit"
    heading = "Have a force refit"
    family = WARCHEST_POINTS
    words = "force refit"
    positional = ("forfeit",)

    forfeit: TrackName = Field(description="The open track that it gives up.")

    def decide_for(self, force: Force, ref: PointsRef) -> Decision:
        require_between_tracks(force)
        require_no_shared_battle(force)
        track = ref.state.track(self.forfeit)
        if self.forfeit not in open_tracks(ref.state, force):
            ref.refuse(
                "Open tracks", f"{track.name} is not open, so it cannot be forfeited.", field="forfeit"
            )
        if force.refits >= ref.rules.force.refits_per_arc:
            ref.refuse("One refit an arc", f"{force.name} has had its refit [ruling].", "Retire it.")
        if not opened_by(ref.state, track, [*force.closed, self.forfeit]):
            ref.refuse(
                "Refit",
                f"{track.name} opens nothing to go on at [ruling].",
                "Retire the force.",
                field="forfeit",
            )
        done = "debt cleared, the wounded healed, and all but destroyed units repaired [ruling]"
        yield Line(text=f"{force.name} refits, and forfeits {track.name}", working=(done,))
        yield from on_the_gms_word(force, ref)
        yield from purse.begin_trading(force, ref.rules)
        if force.wp < 0:
            yield Posted(force=force.id, wp=-force.wp, reason="Refit: debt cleared")
        for pilot in force.pilots.values():
            if pilot.wounds and pilot.status == "active":
                yield PilotChanged(force=force.id, pilot=pilot.id, wounds=0)
        for unit in force.units.values():
            if unit.grade != "intact" and not worse(unit.grade, "crippled"):
                yield made_whole(force, unit)
        yield TrackClosed(force=force.id, track=self.forfeit, how="forfeited")
        yield ForceChanged(force=force.id, refits=force.refits + 1, owes_option=True, borrowed=False)
