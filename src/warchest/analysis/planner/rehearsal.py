"""Proving a selection by deciding the real commands on a scratch force."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from warchest.analysis.planner.choices import Treatment
from warchest.analysis.planner.program import Selection
from warchest.analysis.planner.strength import strength, strength_working, unit_strength
from warchest.base.errors import Refused
from warchest.base.exact import Number, plain, shown
from warchest.battletech.units import Unit
from warchest.dice import TypedDice
from warchest.journal import Command, Line, Referee
from warchest.journal.codec import as_data
from warchest.systems.chaos.market import Sell
from warchest.systems.chaos.repairs import Heal, Repair
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.money import Convert
from warchest.systems.chaos.warchest_points.rules import PointsRules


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

    def as_data(self) -> dict[str, Any]:
        return vars(self) | {
            "action": self.command.words,
            "command": as_data(self.command),
            "working": list(self.working),
            "gain": plain(self.gain),
        }


class Rehearsal:
    def __init__(self, force: Force, rules: PointsRules) -> None:
        self.force, self.rules = deepcopy(force), rules
        self.actions: list[Action] = []
        self.strength = strength(force, rules)

    def do(self, command: Convert | Repair | Heal | Sell, *why: str) -> None:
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
        self.actions.append(Action(command, name, lines[0].text, tuple(working), gain, force.wp, force.sp))

    def _subject(self, command: Convert | Repair | Heal | Sell) -> tuple[str, Unit | None]:
        if isinstance(command, Convert):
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

    def carry_out(self, choice: Treatment) -> None:
        for bill in choice.bills:
            self.repay()
            self.do(bill.command, *([_for_the_sale(choice, bill.sp)] if choice.sale else []))
        if choice.sale:
            self.do(choice.sale)

    def repay(self) -> None:
        """Nothing is bought while WP is below 0, even with SP in hand."""
        if wp := purse.to_repay(self.force, self.rules):
            self.do(Convert(force=self.force.id, wp=wp, back=True))


def _for_the_sale(choice: Treatment, repair: int) -> str:
    sums = f"{shown(choice.proceeds)} repaired − {shown(repair)}, against {shown(choice.given_up)} as it is"
    return f"repairing before selling gains {shown(choice.proceeds - repair - choice.given_up)} SP: {sums}"


def rehearsed(selection: Selection, force: Force, fee: int, rules: PointsRules) -> Rehearsal | None:
    """Sales and then spending, if that leaves the fee. WP are converted first only where they must be."""
    sales = sorted((choice for choice in selection.choices if choice.sale), key=lambda choice: choice.costs)
    choices = sales + [choice for choice in selection.choices if choice.bills and not choice.sale]
    for convert in dict.fromkeys((0, selection.convert)):
        rehearsal = Rehearsal(force, rules)
        try:
            if convert:
                rehearsal.do(Convert(force=force.id, wp=convert))
            for choice in choices:
                rehearsal.carry_out(choice)
        except Refused:
            continue
        if purse.means(rehearsal.force, rules) >= fee:
            return rehearsal
    return None
