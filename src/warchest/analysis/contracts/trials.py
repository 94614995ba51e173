"""Running the rules on a copy of a force, to learn what they would do."""

from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from itertools import product
from typing import Any, TypeVar

from warchest.battletech.units import Pilot
from warchest.dice import DiceSource, RollNeeded, SeededDice, TypedDice
from warchest.journal import Decision, Line, Referee
from warchest.journal.referee import Waiver
from warchest.systems.chaos.contracts import downtime
from warchest.systems.chaos.contracts.company import Company, company_of, tour_of
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.editions import AnyRef, Job
from warchest.systems.chaos.state import Chaos, Force

Answer = TypeVar("Answer")

_ANY_DICE = SeededDice("")  # never the campaign's, whose rolls are secret
_ANYTHING_GOES = Waiver(rules=None)


def balance(force: Force) -> int:
    """Below 0 in debt."""
    return force.sp - company_of(force).debt


def with_company(force: Force, **changes: Any) -> Force:
    return replace(force, company=company_of(force).but(**changes))


def with_tour(force: Force, **changes: Any) -> Force:
    return with_company(force, tour=tour_of(force).but(**changes))


def referee(state: Chaos, rules: ContractRules, dice: DiceSource = _ANY_DICE) -> AnyRef:
    """One that stops nothing, and lists in `waived` what it would have refused."""
    return Referee(state, rules, "", dice, lambda _subject, _purpose: 0, _ANYTHING_GOES)


class Trial:
    """A copy of the force, alone in a campaign of its own."""

    def __init__(self, force: Force, rules: ContractRules, dice: DiceSource = _ANY_DICE) -> None:
        self.force = deepcopy(force)
        self.ref = referee(Chaos({force.id: self.force}), rules, dice)

    @property
    def company(self) -> Company:
        return company_of(self.force)

    def gain(self, decision: Decision) -> int:
        """Carry it out, and say what it does to the balance."""
        before = balance(self.force)
        for item in decision:
            if not isinstance(item, Line):
                item.apply(self.ref.state)
        return balance(self.force) - before


def every_way(work: Callable[[DiceSource], Answer]) -> list[tuple[Answer, float]]:
    """What `work` comes to for each way that its dice can fall, and the chance of that."""

    def after(fallen: tuple[int, ...], chance: float) -> list[tuple[Answer, float]]:
        try:
            return [(work(TypedDice(fallen)), chance)]
        except RollNeeded as need:
            count, sides = need.wanted.count_and_sides
        totals = Counter(map(sum, product(range(1, sides + 1), repeat=count)))
        return [
            way
            for total, ways in totals.items()
            for way in after((*fallen, total), chance * ways / sides**count)
        ]

    return after((), 1)


def may_heal(force: Force, pilot: Pilot, wounds: int, rules: ContractRules) -> bool:
    ref = referee(Chaos(), rules)
    downtime.require_allowed(force, Job("heal", pilot=pilot, wounds=wounds), ref)
    return not ref.waived
