"""Triage: in a round's fifth step, and between battles."""

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import round_half_up
from warchest.base.records import Label
from warchest.journal import Decision, Line, Right, Viewer
from warchest.systems.conflict.d100 import tens_digit
from warchest.systems.conflict.effects import ForcesMoved, IncidentTold, SideChanged
from warchest.systems.conflict.losses import apportioned
from warchest.systems.conflict.orders import CommanderName, Modifier, Ref, WarCommand, itemised, living
from warchest.systems.conflict.rolling import Rolled, attempt, roll
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.skills import chosen
from warchest.systems.conflict.state import Conflicts, Side, War


def beyond_help(war: War, side: str, rules: ConflictRules) -> bool:
    return war.battle is not None and not war.forces(side) and not rules.triage.from_zero


class Triage(WarCommand):
    """Test to restore lost Forces: to the field in a battle, and to the reserve once it is closed."""

    kind = "conflict.triage"
    words = "conflict triage"
    heading = "Attempt Triage"
    positional = ("commander",)

    commander: CommanderName
    skill: Label = Field(
        "", description="Their best that suits if left out. The GM may name another, or a rating: 45+10."
    )
    modifier: Modifier = 0
    granted: bool = Field(False, description="The GM grants this test, which was not earned.")

    def right(self, state: Conflicts, player: Viewer) -> Right:
        own = self.is_run_by(self.commander, player, state)
        return Right.DO if own and not (self.skill or self.modifier or self.granted) else Right.NONE

    def decide_for(self, war: War, ref: Ref) -> Decision:
        commander = living(war, self.commander, ref)
        side = war.sides[commander.side]
        self._check(war, side, ref)
        name, skill = chosen(commander, self.skill, ref.rules.triage.skills)
        made = attempt(commander, name, skill, {"modifier": self.modifier}, ref.rules)
        granted = ", granted by the GM" if self.granted else ""
        yield Line(text=f"{commander.name} attempts Triage{granted}", working=(made.sum,))
        if not self.granted:
            yield SideChanged(war=war.id, side=side.id, triages=max(side.triages - 1, 0))
        rolled = roll(made, "triage", ref)
        restored, working = _restored(war, rolled, ref.rules)
        text = f"Triage: {rolled}"
        if rolled.degrees is not None:
            text += f", which restores {sum(restored.values())}" + ("" if war.battle else " to the reserve")
        yield Line(text=text, working=working)
        if war.battle:
            yield ForcesMoved(war=war.id, field=restored)
        else:
            yield ForcesMoved(war=war.id, reserve=restored, recovered=restored)
        yield IncidentTold(war=war.id, text=text)

    def _check(self, war: War, side: Side, ref: Ref) -> None:
        if not war.battles:
            raise Impossible("No battle has been fought, so there is nobody to treat.")
        if war.ending and not war.battle:
            ref.refuse("The war's end comes before Triage [ruling]", f"{war.name} is over.")
        elif not side.triages and not self.granted:
            way_out = "It follows an Interception, a Feat or a battle's close, or the GM grants one."
            ref.refuse("Triage is earned", f"No Triage is due to {side.name}.", way_out, field="granted")
        if beyond_help(war, side.id, ref.rules):
            cause = ref.rules.marked("triage.from_zero", f"No Forces are left to {side.name} in this battle")
            ref.refuse("No Triage from 0", f"{cause}.", "Close the battle first.")


def _restored(war: War, rolled: Rolled, rules: ConflictRules) -> tuple[dict[str, int], tuple[str, ...]]:
    """What a Triage restores to each pool: in proportion to its losses, and never past what it committed."""
    if rolled.degrees is None:
        return {}, ()
    battle, side = war.battles[-1], rolled.attempt.commander.side
    empty_stay_empty = war.forces(side) and not rules.triage.from_zero
    wounded = {
        pool: max(committed - battle.forces[pool] - battle.recovered.get(pool, 0), 0)
        for pool, committed in war.of_side(side, battle.committed).items()
        if battle.forces[pool] or not empty_stay_empty
    }
    values = {"tens_digit": tens_digit(rolled.attempt.test.characteristic), "degrees": rolled.degrees}
    amount = max(round_half_up(rules.triage.restores(values)), 0)
    restored = apportioned(amount, wounded)
    working = [rules.marked("triage.restores", rules.triage.restores.working(values))]
    if sum(restored.values()) < amount:
        working.append("Only up to the Forces first committed")
    if not war.battle:
        working.append("The Forces with which the battle ended stay as they were")
    if len(restored) > 1:
        working.append(f"In proportion to their losses [ruling]: {itemised(war, restored)}")
    return restored, tuple(working)
