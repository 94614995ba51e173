"""Feats of Heroism. One is played out as an encounter, with its tests, and the GM gives its result."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.exact import counted, signed
from warchest.base.records import Amount, Label, Name, Prose
from warchest.journal import Decision, Flag, Line, Right, Viewer
from warchest.systems.conflict.battles import check_for_end, end_battle, end_war
from warchest.systems.conflict.computer import roll_its_triages
from warchest.systems.conflict.effects import (
    CommanderChanged,
    FeatSpent,
    ForcesMoved,
    IncidentTold,
    SideChanged,
)
from warchest.systems.conflict.interception import give_clue
from warchest.systems.conflict.orders import (
    CommanderName,
    Modifier,
    Ref,
    SideName,
    WarCommand,
    battle_of,
    by_pool,
    living,
)
from warchest.systems.conflict.rolling import attempt, oppose, roll
from warchest.systems.conflict.skills import chosen, rated
from warchest.systems.conflict.state import Clue, Commander, Conflicts, Ending, War

RULE = "Feat of Heroism"


class PlayFeat(WarCommand):
    """Spend a Feat of Heroism, at any point until the battle is closed, and record the GM's result."""

    kind = "conflict.feat"
    words = "conflict feat"
    heading = "Spend a Feat of Heroism"
    positional = ("commander", "note")

    commander: CommanderName
    note: Prose = Field("", description="What happened, for the battle report.")
    tandem: CommanderName | None = Field(
        None, title="In tandem with", description="An ally who spends theirs too, to double it."
    )
    clue: Prose = Field("", description="A clue for the hero's side.")
    false_clue: bool = Field(False, description="The clue is false. Only the GM will know.")
    triages: Annotated[tuple[SideName, ...], Flag("triage")] = Field(
        (), title="Triage for", description="A side that gets a Triage."
    )
    forces: dict[CommanderName, Amount] = Field(
        {}, title="Change of Forces", description="What a commander's pool gains, or loses if negative."
    )
    slain: CommanderName | None = Field(None, description="A commander who is slain.")
    no_regroup: bool = Field(
        False,
        title="Their side cannot regroup",
        description="The slain commander's side cannot regroup: the war ends.",
    )

    def decide_for(self, war: War, ref: Ref) -> Decision:
        heroes = self._heroes(war, ref)
        if self.no_regroup and not self.slain:
            raise Impossible("Say which commander is slain.", field="slain")
        if self.false_clue and not self.clue:
            raise Impossible("Say what the false clue is.", field="clue")
        times = ref.rules.feats.tandem if self.tandem else 1
        changes = {
            pool: max(change * times, -war.in_field.get(pool, 0))
            for pool, change in by_pool(war, self.forces, "forces").items()
        }
        results = [
            *(f"{signed(change)} Forces for {war.commanders[pool].name}" for pool, change in changes.items()),
            *(f"{counted(times, 'Triage test')} for {war.side(side).name}" for side in self.triages),
            *([f"{war.commander(self.slain).name} is slain"] if self.slain else []),
        ]
        text = f"{RULE} by {' and '.join(hero.name for hero in heroes)}"
        text += (" in tandem" if self.tandem else "") + (f": {'; '.join(results)}" if results else "")
        yield Line(text=text, working=(self.note,) if self.note else ())
        yield from (FeatSpent(war=war.id, commander=hero.id) for hero in heroes)
        yield ForcesMoved(war=war.id, field=changes)
        yield IncidentTold(war=war.id, text=text, note=self.note)
        for side in self.triages:
            yield SideChanged(war=war.id, side=side, triages=war.sides[side].triages + times)
        if self.clue:
            yield from give_clue(war, Clue(side=heroes[0].side, text=self.clue, false=self.false_clue))
        if self.slain:
            yield from self._slay(war, war.commander(self.slain))
        yield from check_for_end(war)
        yield from roll_its_triages(war, ref)

    def _heroes(self, war: War, ref: Ref) -> list[Commander]:
        battle = battle_of(war)
        if self.tandem == self.commander:
            raise Impossible("A Feat in tandem takes two characters.", field="tandem")
        heroes = [living(war, id_, ref) for id_ in (self.commander, self.tandem) if id_]
        for hero in heroes:
            if battle.feats.count(hero.id) >= (allowed := ref.rules.feats.per_battle):
                ref.refuse(RULE, f"Each character has {allowed} in a battle, and {hero.name} has none left.")
        if heroes[0].side != heroes[-1].side:
            ref.refuse("A Feat in tandem is for allies [ruling]", "Those two are enemies.", field="tandem")
        return heroes

    def _slay(self, war: War, victim: Commander) -> Decision:
        yield CommanderChanged(war=war.id, commander=victim.id, slain=True)
        if self.no_regroup and not war.ending:
            ending = Ending(how="slain", winner=war.enemy(victim.side).id)
            if not battle_of(war).ending:
                yield from end_battle(war, ending)
            yield from end_war(war, ending)


class RollTest(WarCommand):
    """A plain or opposed d100 test, such as a Feat's encounter calls for. It changes nothing."""

    kind = "conflict.test"
    words = "conflict test"
    heading = "Roll a test"
    positional = ("commander", "skill")

    commander: CommanderName
    skill: Name = Field(description="One on their sheet, or a rating: 45+10.")
    modifier: Modifier = 0
    against: CommanderName | None = Field(None, description="Who opposes it, and rolls second.")
    against_skill: Label = Field(
        "", title="Opponent's skill", description="The opponent's skill or rating; the same if left out."
    )
    against_modifier: Modifier = 0

    def right(self, state: Conflicts, player: Viewer) -> Right:
        own = self.is_run_by(self.commander, player, state)
        as_written = not (self.against or self.modifier or rated(self.skill))
        return Right.DO if own and as_written else Right.NONE

    def decide_for(self, war: War, ref: Ref) -> Decision:
        asked = [(self.commander, self.skill, self.modifier)]
        if self.against:
            asked.append((self.against, self.against_skill or self.skill, self.against_modifier))
        attempts = []
        for id_, skill, modifier in asked:
            commander = living(war, id_, ref)
            attempts.append(attempt(commander, *chosen(commander, skill), {"modifier": modifier}, ref.rules))
        who = " against ".join(made.commander.name for made in attempts)
        yield Line(text=f"A test for {who}", working=tuple(made.sum for made in attempts))
        if self.against:
            opposed = oppose(attempts, "test", ref)
            text = f"{opposed.winner.name} wins, {opposed.how}" if opposed.winner else "Both fail"
            yield Line(text=text, working=opposed.working)
        else:
            yield Line(text=str(roll(attempts[0], "test", ref)))
