"""Every fact that a war records. In the `...Changed` ones, None leaves a field as it is."""

from warchest.journal import Effect
from warchest.journal.snapshots import restored
from warchest.systems.conflict.state import Battle, Conflicts, Incident, Round, Side, War
from warchest.systems.conflict.stored import (
    StoredClue,
    StoredCommander,
    StoredEnding,
    StoredResult,
    StoredSkill,
    StoredStand,
)


class WarDeclared(Effect):
    kind = "conflict.war-declared"

    war: str
    name: str
    sides: dict[str, str]

    def apply(self, state: Conflicts) -> None:
        sides = {id_: Side(id_, name) for id_, name in self.sides.items()}
        state.wars[self.war] = War(self.war, self.name, sides)


class WarEffect(Effect):
    war: str

    def apply(self, state: Conflicts) -> None:
        self.apply_to(state.wars[self.war])

    def apply_to(self, war: War) -> None:
        raise NotImplementedError

    def _set_on(self, target: object) -> None:
        for name, value in self:
            if value is not None and name not in ("war", "commander"):
                setattr(target, name, restored(value))


class WarChanged(WarEffect):
    kind = "conflict.war-changed"

    name: str | None = None
    solo: str | None = None
    automatic: bool | None = None
    ending: StoredEnding | None = None

    def apply_to(self, war: War) -> None:
        self._set_on(war)


class SideChanged(WarEffect):
    kind = "conflict.side-changed"

    side: str
    name: str | None = None
    triages: int | None = None
    clues_owed: int | None = None

    def apply_to(self, war: War) -> None:
        self.but(side=None)._set_on(war.sides[self.side])


class CommanderJoined(WarEffect):
    kind = "conflict.commander-joined"

    commander: StoredCommander

    def apply_to(self, war: War) -> None:
        war.commanders[self.commander.id] = self.commander.restored()


class CommanderChanged(WarEffect):
    kind = "conflict.commander-changed"

    commander: str
    name: str | None = None
    intelligence: int | None = None
    resource: str | None = None
    tactics: dict[str, int] | None = None
    skills: dict[str, StoredSkill] | None = None
    player: str | None = None
    slain: bool | None = None

    def apply_to(self, war: War) -> None:
        self._set_on(war.commanders[self.commander])


class ForcesMoved(WarEffect):
    """The only way in which a pool changes: by these amounts, in the field and in reserve."""

    kind = "conflict.forces-moved"

    field: dict[str, int] = {}
    reserve: dict[str, int] = {}
    recovered: dict[str, int] = {}  # how much of `reserve` makes good the last battle's losses

    def apply_to(self, war: War) -> None:
        for pool, change in self.field.items():
            forces = war.battles[-1].forces
            forces[pool] = forces.get(pool, 0) + change
        for pool, change in self.reserve.items():
            war.commanders[pool].reserve += change
        for pool, change in self.recovered.items():
            recovered = war.battles[-1].recovered
            recovered[pool] = recovered.get(pool, 0) + change


class BattleBegan(WarEffect):
    kind = "conflict.battle-began"

    battle: str
    name: str = ""
    committed: dict[str, int]

    def apply_to(self, war: War) -> None:
        war.battles.append(Battle(self.battle, len(war.battles) + 1, self.name, self.committed, {}))


class BattleChanged(WarEffect):
    kind = "conflict.battle-changed"

    ending: StoredEnding | None = None
    closed: bool | None = None

    def apply_to(self, war: War) -> None:
        self._set_on(war.battles[-1])


class BidsShown(WarEffect):
    kind = "conflict.bids-shown"

    round: str
    bids: dict[str, int]
    stands: dict[str, StoredStand]

    def apply_to(self, war: War) -> None:
        battle = war.battles[-1]
        battle.story.append(Round(self.round, len(battle.rounds) + 1, self.bids, restored(self.stands)))
        war.clues = [clue.but(round=clue.round or self.round) for clue in war.clues]


class StandChanged(WarEffect):
    kind = "conflict.stand-changed"

    side: str
    stand: StoredStand

    def apply_to(self, war: War) -> None:
        war.battles[-1].rounds[-1].stands[self.side] = self.stand.restored()


class RoundFought(WarEffect):
    kind = "conflict.round-fought"

    better_plan: str = ""
    results: dict[str, StoredResult]
    winner: str = ""

    def apply_to(self, war: War) -> None:
        battle = war.battles[-1]
        fought = battle.rounds[-1]
        self._set_on(fought)
        fought.after = war.totals(battle.forces)
        # A Feat played in mid-round belongs before the round's result.
        battle.story = [*(event for event in battle.story if event is not fought), fought]


class Intercepted(WarEffect):
    kind = "conflict.intercepted"

    def apply_to(self, war: War) -> None:
        war.battles[-1].rounds[-1].intercepted = True


class ClueGiven(WarEffect):
    kind = "conflict.clue-given"

    clue: StoredClue

    def apply_to(self, war: War) -> None:
        war.clues.append(self.clue.restored())


class FeatSpent(WarEffect):
    kind = "conflict.feat-spent"

    commander: str

    def apply_to(self, war: War) -> None:
        war.battles[-1].feats.append(self.commander)


class IncidentTold(WarEffect):
    kind = "conflict.incident-told"

    text: str
    note: str = ""
    decisive: bool = False

    def apply_to(self, war: War) -> None:
        battle = war.battles[-1]
        after = war.totals(battle.forces)
        battle.story.append(Incident(text=self.text, note=self.note, decisive=self.decisive, after=after))
