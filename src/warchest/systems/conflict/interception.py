"""A round's fourth step: Tactical Interception, and the clues that it earns."""

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.records import Label, Prose
from warchest.journal import Decision, Line, Right, Viewer
from warchest.systems.conflict.computer import roll_its_triages
from warchest.systems.conflict.effects import ClueGiven, IncidentTold, Intercepted, SideChanged
from warchest.systems.conflict.orders import (
    CommanderName,
    Modifier,
    Ref,
    SideName,
    WarCommand,
    battle_of,
    living,
)
from warchest.systems.conflict.rolling import attempt, roll
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.skills import chosen
from warchest.systems.conflict.state import Clue, Conflicts, Round, War
from warchest.systems.conflict.stored import StoredClue

RULE = "Tactical Interception"


def why_not_intercept(war: War, round_: Round, side: str, rules: ConflictRules) -> str:
    if round_.winner != side:
        return f"Round {round_.number} was not won by {war.sides[side].name}."
    if round_.intercepted:
        return f"Round {round_.number} has had its Interception."
    lost, needed = round_.results[war.enemy(side).id].lost, rules.interception.loss_over
    return f"The loser lost {lost}, and it takes more than {needed}." if lost <= needed else ""


def may_intercept(war: War, rules: ConflictRules) -> str:
    """The side that may now make an Interception, if either may. The computer has no use for a clue."""
    round_ = war.battle.last_round if war.battle else None
    if not round_ or round_.winner in ("", war.computer):
        return ""
    return "" if why_not_intercept(war, round_, round_.winner, rules) else round_.winner


class Intercept(WarCommand):
    """The winner of a round tests to read the enemy's plans. Pass or fail, the loser gets a Triage."""

    kind = "conflict.intercept"
    words = "conflict intercept"
    heading = "Attempt an Interception"
    positional = ("commander",)

    commander: CommanderName
    skill: Label = Field("", description="Logic if left out. The GM may allow another, or a rating: 45+10.")
    modifier: Modifier = 0

    def right(self, state: Conflicts, player: Viewer) -> Right:
        own = self.is_run_by(self.commander, player, state)
        return Right.DO if own and not self.skill and not self.modifier else Right.NONE

    def decide_for(self, war: War, ref: Ref) -> Decision:
        round_, commander = battle_of(war).last_round, living(war, self.commander, ref)
        if not round_ or not round_.results:
            raise Impossible("An Interception follows a round's Tactics test.")
        if cause := why_not_intercept(war, round_, commander.side, ref.rules):
            ref.refuse(RULE, cause)
        name, skill = chosen(commander, self.skill, ref.rules.interception.skills)
        made = attempt(commander, name, skill, {"modifier": self.modifier}, ref.rules)
        yield Line(text=f"{commander.name} attempts an Interception", working=(made.sum,))
        rolled, side, enemy = (
            roll(made, "interception", ref),
            war.sides[commander.side],
            war.enemy(commander.side),
        )
        passed = rolled.degrees is not None
        text = f"Interception: {rolled}" + (", which earns a clue" if passed else "")
        yield Line(text=text)
        yield Line(text=f"That gives {enemy.name} a Triage test")
        yield Intercepted(war=war.id)
        yield IncidentTold(war=war.id, text=text)
        yield SideChanged(war=war.id, side=side.id, clues_owed=side.clues_owed + passed)
        yield SideChanged(war=war.id, side=enemy.id, triages=enemy.triages + 1)
        yield from roll_its_triages(war, ref)


class GiveClue(WarCommand):
    """The GM writes the clue that a side has earned. It alone sees it, once the next bids are shown."""

    kind = "conflict.clue"
    words = "conflict clue"
    heading = "Give a clue"
    positional = ("side", "text")

    side: SideName
    text: Prose = Field(min_length=1)
    false: bool = Field(False, title="The clue is false", description="Only the GM will know.")

    def decide_for(self, war: War, ref: Ref) -> Decision:
        side = war.side(self.side)
        if not side.clues_owed:
            ref.refuse(
                "Clues are earned", f"No clue is owed to {side.name}.", "It takes an Interception or a Feat."
            )
        yield from give_clue(war, Clue(side=side.id, text=self.text, false=self.false))
        yield SideChanged(war=war.id, side=side.id, clues_owed=max(side.clues_owed - 1, 0))


def give_clue(war: War, clue: Clue) -> Decision:
    """Give a side a clue, to be shown at the next round's second step, which may be now."""
    round_ = war.battle.open_round if war.battle else None
    yield Line(text=f"The GM has a clue for {war.sides[clue.side].name}")
    yield Line(text=f"It is {'false' if clue.false else 'true'}: {clue.text}", seen_by=())
    if round_:
        yield shown_clue(war, clue)
    yield ClueGiven(war=war.id, clue=StoredClue.of(clue.but(round=round_.id if round_ else "")))


def shown_clue(war: War, clue: Clue) -> Line:
    return Line(text=f"Clue for {war.sides[clue.side].name}: {clue.text}", seen_by=war.players_of(clue.side))
