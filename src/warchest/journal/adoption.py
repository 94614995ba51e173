"""Adopting a pack: the one command that belongs to no game."""

import json
from hashlib import sha256
from typing import Any, Self

from pydantic import Field

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import counted
from warchest.journal.commands import Command
from warchest.journal.effects import Decision, Effect, Line
from warchest.journal.referee import Referee
from warchest.journal.system import System
from warchest.packs import Pack, figure_told, saved_pack

RULES = "rules"  # stands where a game's name would


class RulesAdopted(Effect):
    kind = "rules.adopted"

    game: str
    version: str
    pack: dict[str, Any]

    def apply(self, state: dict[str, "RulesAdopted"]) -> None:
        state[self.game] = self


class AdoptRules(Command):
    """Play one game by this pack from now on."""

    kind = "rules.adopt"

    game: str = Field(description="chaos, conflict, fleet or skirmish.")
    pack: dict[str, Any] = Field(description="The whole pack, flattened.")

    @classmethod
    def of(cls, system: System[Any, Any], pack: Pack) -> Self:
        return cls(game=system.name, pack=pack.model_dump(mode="json"))

    def decide(self, ref: Referee[dict[str, RulesAdopted], System[Any, Any]]) -> Decision:
        system = ref.rules
        pack, flat = saved_pack(system.rules, self.pack, "The pack"), self.pack
        if before := ref.state.get(self.game):
            in_force = saved_pack(system.rules, before.pack)
            if in_force.family != pack.family:
                cause = f"The {pack.name} rules are {pack.family}, and this campaign plays {in_force.family}."
                raise Impossible(cause, WayOut("Start a new campaign for them."))
            if (following := pack.following(in_force)) is not pack:
                pack, flat = following, following.model_dump(mode="json")
            changes = changed_figures(in_force, pack)
            text = f"The rules are now {pack.label}, with {counted(len(changes), 'change')}"
            yield Line(text=text, working=changes)
        else:
            yield Line(text=f"Chose the rules: {pack.label}")
        version = sha256(json.dumps(flat, sort_keys=True).encode()).hexdigest()[:12]
        yield RulesAdopted(game=self.game, version=version, pack=flat)


def changed_figures(before: Pack, after: Pack) -> tuple[str, ...]:
    old, new = before.figures(), after.figures()
    changed = (key for key in old | new if old.get(key) != new.get(key))
    return tuple(f"{key}: {figure_told(old.get(key))} → {figure_told(new.get(key))}" for key in changed)
