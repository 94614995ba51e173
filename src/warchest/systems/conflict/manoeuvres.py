"""A round's second step: the manoeuvres, and which is the better plan."""

from collections.abc import Mapping

from pydantic import Field

from warchest.base.records import Label, Prose
from warchest.journal import Decision, Line, Right, Viewer
from warchest.systems.conflict.effects import StandChanged
from warchest.systems.conflict.orders import CommanderName, Ref, WarCommand, living, open_round
from warchest.systems.conflict.skills import named
from warchest.systems.conflict.state import Commander, Conflicts, Stand, War
from warchest.systems.conflict.stored import StoredStand


def led_by(stand: Stand, commander: Commander, tactic: str) -> Stand:
    """The stand under this commander.

    With no speciality named, the commander keeps the one they chose, or else uses their best.
    """
    if tactic:
        tactic = named(f"Tactics speciality of {commander.name}'s", tactic, commander.tactics)
    elif stand.commander == commander.id and stand.tactic in commander.tactics:
        tactic = stand.tactic
    return stand.but(commander=commander.id, tactic=tactic or commander.best_tactic)


def voted_for(votes: Mapping[str, int]) -> str:
    """The side with more votes. A tie is for neither."""
    most = max(votes.values(), default=0)
    leading = [side for side, count in votes.items() if count == most]
    return leading[0] if most and len(leading) == 1 else ""


class DescribeManoeuvre(WarCommand):
    """A commander describes their side's manoeuvre, in initiative order, and will roll its test."""

    kind = "conflict.manoeuvre"
    words = "conflict manoeuvre"
    heading = "Describe a manoeuvre"
    positional = ("commander", "text")

    commander: CommanderName
    text: Prose = Field("", description="The plan, which the battle report keeps.")
    tactic: Label = Field("", description="The Tactics speciality that it uses; their best if left out.")

    def right(self, state: Conflicts, player: Viewer) -> Right:
        return Right.DO if self.is_run_by(self.commander, player, state) else Right.NONE

    def decide_for(self, war: War, ref: Ref) -> Decision:
        stands, commander = open_round(war).stands, living(war, self.commander, ref)
        first = next(iter(stands))
        if first not in (commander.side, war.solo) and stands[first].manoeuvre is None:
            ref.refuse("Initiative order", f"The first manoeuvre is for {war.sides[first].name}.")
        stand = led_by(stands[commander.side], commander, self.tactic).but(manoeuvre=self.text)
        using = f" with Tactics ({stand.tactic})" if stand.tactic else ""
        yield Line(text=f"{commander.name} manoeuvres{using}", working=(self.text,) if self.text else ())
        if (earlier := stands[commander.side]).manoeuvre and earlier.commander != commander.id:
            replaced = f"This replaces {war.commanders[earlier.commander].name}'s manoeuvre"
            yield Line(text=replaced, working=(earlier.manoeuvre,), warning=True)
        yield StandChanged(war=war.id, side=commander.side, stand=StoredStand.of(stand))
