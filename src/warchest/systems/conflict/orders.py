"""What the game's commands share."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, found
from warchest.journal import Command, Decision, Names, Referee, Viewer
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.state import Battle, Commander, Conflicts, Round, War

Ref = Referee[Conflicts, ConflictRules]

CommanderName = Annotated[str, Names("commander"), Field(min_length=1)]
SideName = Annotated[str, Names("side"), Field(min_length=1)]
Modifier = Annotated[int, Field(ge=-1000, le=1000)]


class WarCommand(Command):
    war: Annotated[str, Names("war")] = Field("", description="Which war, where there are several.")

    def decide(self, ref: Ref) -> Decision:
        return self.decide_for(ref.state.war(self.war), ref)

    def decide_for(self, war: War, ref: Ref) -> Decision:
        raise NotImplementedError

    def is_run_by(self, commander: str, player: Viewer, state: Conflicts) -> bool:
        return player.runs(state.war(self.war).commander(commander).player)


def battle_of(war: War) -> Battle:
    """The battle that is not yet closed, though it may have ended."""
    return found(war.battle, f"{war.name} has no battle under way.")


def raging(war: War) -> Battle:
    if (battle := battle_of(war)).ending:
        raise Impossible(f"{battle.title} has ended. Play any last Feats, and close it.")
    return battle


def open_round(war: War) -> Round:
    return found(raging(war).open_round, "The bids for this round are not yet shown.")


def living(war: War, id_: str, ref: Ref) -> Commander:
    if (commander := war.commander(id_)).slain:
        ref.refuse("The slain do not act", f"{commander.name} is slain.", "Name another commander.")
    return commander


def by_pool(war: War, by_commander: Mapping[str, int], field: str) -> dict[str, int]:
    """Turn numbers by commander into numbers by pool. Any of those who share a pool stands for it."""
    pools: dict[str, int] = {}
    for id_, figure in by_commander.items():
        if (pool := war.commander(id_).pool) in pools:
            names = " and ".join(sharer.name for sharer in war.sharers(pool))
            raise Impossible(f"{names} share one pool. Name just one of them.", field=field)
        pools[pool] = figure
    return pools


def itemised(war: War, figures: Mapping[str, int]) -> str:
    """Figures by pool, for the working: `Voss 12, Kell 8`."""
    listed = (item for side in war.sides for item in war.of_side(side, figures).items())
    return ", ".join(f"{war.commanders[pool].name} {figure}" for pool, figure in listed)
