"""A round's third step: the opposed Tactics test, and what it costs."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.records import Count, Label
from warchest.journal import Decision, Flag, Line
from warchest.systems.conflict.battles import check_for_end, strengths
from warchest.systems.conflict.effects import ForcesMoved, RoundFought, StandChanged
from warchest.systems.conflict.losses import STAKES, Verdict, losses
from warchest.systems.conflict.manoeuvres import led_by, voted_for
from warchest.systems.conflict.orders import (
    CommanderName,
    Modifier,
    Ref,
    SideName,
    WarCommand,
    itemised,
    living,
    open_round,
)
from warchest.systems.conflict.rolling import Attempt, Rolled, attempt, oppose
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.state import Result, Round, War
from warchest.systems.conflict.stored import StoredResult, StoredStand


def tactics_tests(
    war: War, round_: Round, better_plan: str, modifiers: Mapping[str, int], rules: ConflictRules
) -> list[Attempt]:
    """Each side's test: Intelligence + training + own bid + the bonus if earned."""
    attempts = []
    for side in war.sides:
        stand = round_.stands[side]
        commander = war.commanders[stand.commander]
        bonus = rules.manoeuvres.better_plan if side == better_plan else 0
        added = {"bid": stand.bid, "better plan": bonus, "modifier": modifiers.get(side, 0)}
        name = f"Tactics ({stand.tactic})" if stand.tactic else "Tactics"
        attempts.append(attempt(commander, name, commander.tactics_skill(stand.tactic), added, rules))
    return attempts


def toll_told(result: Result) -> str:
    parts = f"forfeit {result.forfeit}" + (f", damage {result.damage}" if result.damage else "")
    short = f", but only {result.lost} left to lose" if result.lost < result.forfeit + result.damage else ""
    return f"{result.lost} ({parts}{short})"


class Fight(WarCommand):
    """Roll the round's opposed Tactics test: a d100 for the first side, then one for the second."""

    kind = "conflict.fight"
    words = "conflict fight"
    heading = "Fight the round"

    better_plan: SideName | None = Field(None, description="The side that earns the bonus by the GM's call.")
    votes: Annotated[dict[SideName, Count], Flag("vote")] = Field(
        {}, description="A side's votes, where the table chooses the better plan."
    )
    tactics: Annotated[dict[CommanderName, Label], Flag("tactic")] = Field(
        {}, description="Who rolls and with what speciality, if not as the manoeuvre said."
    )
    modifiers: Annotated[dict[SideName, Modifier], Flag("modifier")] = Field(
        {}, description="Any other modifier to a side's test."
    )

    def decide_for(self, war: War, ref: Ref) -> Decision:
        round_ = open_round(war)
        yield from self._choose_tactics(war, round_, ref)
        better_plan, why = self._better_plan(war)
        attempts = tactics_tests(war, round_, better_plan, self.modifiers, ref.rules)
        yield Line(text=f"Round {round_.number} is fought, {why}", working=tuple(a.sum for a in attempts))
        opposed = oppose(attempts, "tactics", ref)
        winner = opposed.winner.side if opposed.winner else ""
        verdict = f"It goes to {war.sides[winner].name}, {opposed.how}" if winner else "Both fail"
        yield Line(text=verdict, working=opposed.working)
        results = {}
        for side, rolled in zip(war.sides, opposed.rolled, strict=True):
            fate: Verdict = "won" if side == winner else "lost" if winner else "both failed"
            results[side], lost = _toll(war, round_, rolled, fate)
            if fate != "won":
                shared = (f"By pool [ruling]: {itemised(war, lost)}",) if len(lost) > 1 else ()
                text = f"Losses for {war.sides[side].name}: {toll_told(results[side])}"
                yield Line(text=text, working=shared)
                yield ForcesMoved(war=war.id, field={pool: -amount for pool, amount in lost.items()})
        stored = {side: StoredResult.of(result) for side, result in results.items()}
        yield RoundFought(war=war.id, better_plan=better_plan, results=stored, winner=winner)
        yield Line(text=strengths(war))
        yield from check_for_end(war)

    def _choose_tactics(self, war: War, round_: Round, ref: Ref) -> Decision:
        if len({war.commander(id_).side for id_ in self.tactics}) < len(self.tactics):
            raise Impossible("One commander rolls for each side.", field="tactics")
        for id_, tactic in self.tactics.items():
            commander = war.commander(id_)
            stand = led_by(round_.stands[commander.side], commander, tactic)
            yield StandChanged(war=war.id, side=commander.side, stand=StoredStand.of(stand))
        for stand in round_.stands.values():
            living(war, stand.commander, ref)

    def _better_plan(self, war: War) -> tuple[str, str]:
        if self.better_plan and self.votes:
            raise Impossible("The better plan is the GM's call or the table's vote, not both.", field="votes")
        side = self.better_plan or voted_for(self.votes)
        tally = " to ".join(map(str, sorted((self.votes.get(id_, 0) for id_ in war.sides), reverse=True)))
        how = f"by a vote of {tally}" if self.votes else "by the GM's call"
        return side, f"with the better plan to {war.side(side).name if side else 'neither side'} {how}"


def _toll(war: War, round_: Round, rolled: Rolled, fate: Verdict) -> tuple[Result, dict[str, int]]:
    side, stakes = rolled.attempt.commander.side, STAKES[fate]
    forfeits = {pool: stakes.forfeit * bid for pool, bid in war.of_side(side, round_.bids).items()}
    damage = stakes.damage * round_.stands[war.enemy(side).id].bid
    lost = losses(war.of_side(side, war.in_field), forfeits, damage)
    result = Result(
        target=rolled.attempt.test.target,
        roll=rolled.roll,
        degrees=rolled.degrees,
        forfeit=sum(forfeits.values()),
        damage=damage,
        lost=sum(lost.values()),
    )
    return result, lost
