"""A battle's start and end, and the war's."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.base.records import Count, Label
from warchest.journal import Decision, Flag, Line, Right, Viewer
from warchest.systems.conflict import computer
from warchest.systems.conflict.effects import (
    BattleBegan,
    BattleChanged,
    ForcesMoved,
    IncidentTold,
    SideChanged,
    WarChanged,
)
from warchest.systems.conflict.interception import may_intercept
from warchest.systems.conflict.orders import (
    CommanderName,
    Ref,
    SideName,
    WarCommand,
    battle_of,
    by_pool,
    itemised,
    raging,
)
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.state import Commander, Conflicts, Ending, War
from warchest.systems.conflict.stored import StoredEnding

_SAME_SHARE = "It commits as large a share of its reserve as its enemy does [ruling]"


class StartBattle(WarCommand):
    """Each commander commits part of their resource as Forces. The rest is a reserve."""

    kind = "conflict.battle-start"
    words = "conflict start"
    heading = "Start a battle"
    positional = ("name",)

    name: Label = Field("", description="What the battle is called.")
    commits: Annotated[dict[CommanderName, Count], Flag("commit")] = Field(
        title="Forces", description="What each commander commits."
    )

    def decide_for(self, war: War, ref: Ref) -> Decision:
        if war.battle:
            raise Impossible(f"{war.battle.title} is not closed yet.")
        if war.ending:
            raise Impossible(f"{war.name} is over: {ending_told(war, war.ending)}.")
        committed = {pool: forces for pool, forces in by_pool(war, self.commits, "commits").items() if forces}
        is_left_to_it = war.solo and not war.of_side(war.solo, committed)
        by_computer = computer.commitment(war, committed) if is_left_to_it else {}
        committed |= by_computer
        for pool, forces in committed.items():
            if forces > (holder := war.commanders[pool]).reserve:
                cause = f"{holder.name} has {holder.resource} {holder.reserve}, so cannot commit {forces}."
                ref.refuse("Forces come from the resource", cause, field="commits")
        for side in sorted(war.sides.values(), key=lambda side: side.id == war.solo):
            if not war.of_side(side.id, committed):
                raise Impossible(f"Nothing is committed for {side.name}.", field="commits")
        drawn = {pool: -min(forces, war.commanders[pool].reserve) for pool, forces in committed.items()}
        yield BattleBegan(war=war.id, battle=ref.new_id(), name=self.name, committed=committed)
        yield ForcesMoved(war=war.id, field=committed, reserve=drawn)
        working = tuple(
            f"{each.name} commits {committed[each.id]} and keeps {each.reserve} in reserve"
            for each in war.commanders.values()
            if each.id in committed
        )
        yield Line(text=f"{war.battles[-1].title} begins. {strengths(war)}", working=working)
        if by_computer:
            yield Line(text=f"The computer commits {itemised(war, by_computer)}", working=(_SAME_SHARE,))
        if war.solo and computer.is_past_limit(war):
            yield Line(text=computer.LIMIT, warning=True)
        yield from lapse_tests(war, ref.rules)


class Withdraw(WarCommand):
    """A side leaves the field between rounds. It costs nothing, and loses the battle."""

    kind = "conflict.withdraw"
    words = "conflict withdraw"
    heading = "Withdraw from the battle"
    positional = ("side",)

    side: SideName

    def right(self, state: Conflicts, player: Viewer) -> Right:
        """For whoever runs the whole side, so that no player withdraws an ally's Forces."""
        players = state.war(self.war).players_of(self.side)
        return Right.DO if players and all(map(player.runs, players)) else Right.NONE

    def decide_for(self, war: War, ref: Ref) -> Decision:
        war.side(self.side)
        if raging(war).open_round:
            ref.refuse("Withdrawal comes between rounds [ruling]", "The bids are shown.", "Fight the round.")
        yield from end_battle(war, Ending(how="withdrew", winner=war.enemy(self.side).id))


class CloseBattle(WarCommand):
    """Close a battle that has ended: survivors return to the reserve, and each side gets a Triage."""

    kind = "conflict.battle-close"
    words = "conflict close"
    heading = "Close the battle"

    def decide_for(self, war: War, ref: Ref) -> Decision:
        if not (battle := battle_of(war)).ending:
            raise Impossible(f"{battle.title} goes on until a side withdraws or reaches 0.")
        survivors = f"Survivors return to the reserve [ruling]: {itemised(war, battle.forces)}"
        yield Line(text=f"{battle.title} is closed", working=(survivors,))
        yield ForcesMoved(war=war.id, reserve=dict(battle.forces))
        if heroes := [each.name for each in war.commanders.values() if feats_left(war, each, ref.rules)]:
            yield Line(text=f"Feats of Heroism go unspent for {', '.join(heroes)}", warning=True)
        lapses = list(lapse_tests(war, ref.rules))  # an Interception is only on offer in an open battle
        yield BattleChanged(war=war.id, closed=True)
        yield from lapses
        if war.ending:
            return
        able = [side for side in war.sides if war.reserve(side)]
        if len(able) < len(war.sides):
            yield from end_war(war, Ending(how="exhausted", winner="".join(able)))
        elif triages := ref.rules.triage.between_battles:
            yield Line(text=f"Each side gets {counted(triages, 'Triage test')} before the next battle")
            yield from (SideChanged(war=war.id, side=side, triages=triages) for side in war.sides)
            yield from computer.roll_its_triages(war, ref)


def feats_left(war: War, commander: Commander, rules: ConflictRules) -> int:
    if not war.battle or commander.slain:
        return 0
    return max(rules.feats.per_battle - war.battle.feats.count(commander.id), 0)


def check_for_end(war: War) -> Decision:
    """End the battle if a side has reached 0. Nothing that follows changes its result."""
    standing = [side for side in war.sides if war.forces(side)]
    if war.battle and not war.battle.ending and len(standing) < len(war.sides):
        yield from end_battle(war, Ending(how="destroyed", winner="".join(standing)))


def end_battle(war: War, ending: Ending) -> Decision:
    yield Line(text=f"{war.battles[-1].title} ends: {ending_told(war, ending)}")
    yield BattleChanged(war=war.id, ending=StoredEnding.of(ending))
    yield IncidentTold(war=war.id, text=f"The battle ends in {ending_told(war, ending)}", decisive=True)


def end_war(war: War, ending: Ending) -> Decision:
    yield Line(text=f"{war.name} is over: {ending_told(war, ending)}")
    yield WarChanged(war=war.id, ending=StoredEnding.of(ending))


def unrolled_tests(war: War, rules: ConflictRules) -> list[str]:
    """The tests that have been earned and not rolled, which lapse when the war moves on [ruling]."""
    tests = [f"The Interception for {war.sides[side].name}" for side in [may_intercept(war, rules)] if side]
    return tests + [f"The Triage for {side.name}" for side in war.sides.values() if side.triages]


def lapse_tests(war: War, rules: ConflictRules) -> Decision:
    why = ("It lasts until the next bids, or until a battle closes or begins [ruling]",)
    for test in unrolled_tests(war, rules):
        yield Line(text=f"{test} was not rolled, and lapses", working=why, warning=True)
    yield from (
        SideChanged(war=war.id, side=side.id, triages=0) for side in war.sides.values() if side.triages
    )


def strengths(war: War) -> str:
    return "Forces: " + ", ".join(f"{side.name} {war.forces(side.id)}" for side in war.sides.values())


def ending_told(war: War, ending: Ending) -> str:
    """An ending in words. No verb agrees with a side's name, which may be singular or plural."""
    if not ending.winner:
        lacking = "Forces" if ending.how == "destroyed" else "anything to commit"
        return f"a draw, as neither side has {lacking} left"
    loser = war.enemy(ending.winner).name
    cause = {
        "destroyed": f"with no Forces left to {loser}",
        "withdrew": f"after the withdrawal of {loser}",
        "slain": f"with nobody to regroup {loser}",
        "exhausted": f"with nothing left for {loser} to commit",
    }
    return f"victory for {war.sides[ending.winner].name}, {cause[ending.how]}"
