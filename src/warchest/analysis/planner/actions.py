"""A plan's steps, made by deciding the real commands on a scratch force."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from warchest.analysis.planner.strength import strength, strength_working, unit_strength
from warchest.base.exact import Number, plain
from warchest.battletech.units import Unit
from warchest.dice import TypedDice
from warchest.journal import Command, Line, Referee
from warchest.journal.codec import as_data
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.market import Sell
from warchest.systems.chaos.repairs import Heal, Repair
from warchest.systems.chaos.state import Chaos, Force


@dataclass(frozen=True)
class Action:
    """A command, what it does, the strength that it adds, and the balances after it."""

    command: Command
    name: str  # the unit's or the pilot's
    text: str
    working: tuple[str, ...]
    gain: Number
    wp: int
    sp: int
    balances: dict[str, int]  # those that its edition keeps, by name

    def as_data(self) -> dict[str, Any]:
        return {key: it for key, it in vars(self).items() if key != "balances"} | {
            **{name.lower(): amount for name, amount in self.balances.items()},
            "action": self.command.words,
            "command": as_data(self.command),
            "working": list(self.working),
            "gain": plain(self.gain),
        }


class Rehearsal:
    def __init__(self, force: Force, rules: Edition) -> None:
        self.force, self.rules = deepcopy(force), rules
        self.actions: list[Action] = []
        self.strength = strength(force, rules)

    def do(self, command: Command, *why: str) -> None:
        force, state = self.force, Chaos({self.force.id: self.force})
        name, unit = self._subject(command)
        was, had, lines = self._working(unit), self._strength_of(unit), []
        for item in command.decide(Referee(state, self.rules, "", TypedDice(()), lambda _subject, _for: 0)):
            if isinstance(item, Line):
                lines.append(item)
            else:
                item.apply(state)
        working = [*why, *lines[0].working, *(line.text for line in lines[1:] if not line.warning)]
        gain = self._strength_of(unit) - had
        if gain:
            working += [f"strength before: {was}", f"strength after: {self._working(unit)}"]
        self.strength += gain
        self.actions.append(
            Action(command, name, lines[0].text, tuple(working), gain, force.wp, force.sp, self.balances())
        )

    def balances(self) -> dict[str, int]:
        raise NotImplementedError

    def _subject(self, command: Command) -> tuple[str, Unit | None]:
        if not isinstance(command, Repair | Heal | Sell):
            return "", None
        if isinstance(command, Heal):
            pilot = self.force.pilot(command.pilot)
            return pilot.name, self.force.unit_of(pilot)
        unit = self.force.unit(command.unit)
        return unit.name, unit

    def _strength_of(self, unit: Unit | None) -> Number:
        return unit_strength(unit, self.force, self.rules) if unit and unit.id in self.force.units else 0

    def _working(self, unit: Unit | None) -> str:
        owned = unit and unit.id in self.force.units
        return strength_working(unit, self.force, self.rules) if unit and owned else "none"
