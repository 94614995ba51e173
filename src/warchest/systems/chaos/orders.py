"""What the game's commands share."""

from typing import Annotated, Any

from pydantic import Field

from warchest.base.records import Record
from warchest.journal import Command, Decision, Names, Referee, Right, Viewer
from warchest.systems.chaos.editions import AnyRef, Edition
from warchest.systems.chaos.state import Chaos, Force

Ref = Referee[Chaos, Edition]

ForceName = Annotated[str, Names("force"), Field(min_length=1)]
UnitName = Annotated[str, Names("unit"), Field(min_length=1)]
PilotName = Annotated[str, Names("pilot"), Field(min_length=1)]
TrackName = Annotated[str, Names("track"), Field(min_length=1)]


class ForceCommand(Command):
    force: Annotated[str, Names("force")] = Field("", description="Which force, where there are several.")

    def decide(self, ref: Ref) -> Decision:
        force = ref.state.force(self.force)
        return ref.rules.overseen(force, self.decide_for(force, ref), ref)

    def decide_for(self, force: Force, ref: AnyRef) -> Decision:
        raise NotImplementedError


class OwnersCommand(ForceCommand):
    """What a force's owners do without asking. Its other players may have a lesser right."""

    def right(self, state: Chaos, player: Viewer) -> Right:
        force = state.force(self.force)
        if player.runs(*force.owners) and self.is_for_owners(force):
            return Right.DO
        return self.players_right(force, player) if state.admits(player, force) else Right.NONE

    def answerers(self, state: Chaos) -> tuple[str, ...]:
        return state.force(self.force).owners

    def is_for_owners(self, force: Force) -> bool:
        """False where it takes the GM's word."""
        return True

    def players_right(self, force: Force, player: Viewer) -> Right:
        return Right.NONE


class SharedSpending(OwnersCommand):
    """The warchest is everyone's, so a player asks the GM."""

    def players_right(self, force: Force, player: Viewer) -> Right:
        return Right.ASK


class UnitSpending(OwnersCommand):
    unit: UnitName

    def players_right(self, force: Force, player: Viewer) -> Right:
        runner = force.unit(self.unit).player
        return Right.ASK if not runner or player.runs(runner) else Right.NONE


class PilotSpending(OwnersCommand):
    pilot: PilotName

    def players_right(self, force: Force, player: Viewer) -> Right:
        runners = force.players_of(force.pilot(self.pilot))
        return Right.ASK if not any(runners) or player.runs(*runners) else Right.NONE


def stated(command: Record, *but: str) -> dict[str, Any]:
    """The fields of an edit that were given."""
    return {name: value for name, value in command if value is not None and name not in ("force", *but)}


def changes(before: object, after: dict[str, Any]) -> tuple[str, ...]:
    """An edit's working: `gunnery: 4 → 3`."""

    def words(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return (", ".join(value) if isinstance(value, tuple) else str(value)) or "none"

    return tuple(
        f"{name.replace('_', ' ')}: {words(getattr(before, name))} → {words(value)}"
        for name, value in after.items()
    )
