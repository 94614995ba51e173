"""Pricing a list of orders, each after those before it, without making any of Warchest's own rolls."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from warchest.base.errors import Impossible, WarchestError
from warchest.gate import Gate, access
from warchest.gate.orders import Order, Outcome
from warchest.journal import GM, Line, Viewer
from warchest.journal.entries import Step
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Chaos

_HANGS_ON_A_ROLL = (
    "This depends on a roll in the basket that is still to be made. "
    "Confirm the basket first, or give that order real dice."
)


class Priced(NamedTuple):
    """What an order would do, as far as its first roll that is not typed in; or why it could not."""

    outcome: Outcome
    error: WarchestError | None = None


class _Trial:
    """A scratch world in which the rolls still to be made all fall at their best, or all at their worst."""

    def __init__(self, campaign: Gate, start: World, steps: Sequence[Step] = (), *, lucky: bool) -> None:
        self._campaign, self._start, self._lucky = campaign, start, lucky
        self.steps = list(steps)
        self.rewind(len(steps))

    def rewind(self, count: int) -> None:
        """Keep only this many steps. Going back is rare, and cheaper than copying a force for each order."""
        del self.steps[count:]
        self.world = self._start.fork()
        for step in self.steps:
            self.world.apply(step.command.system, step.effects, step.rolls)

    def price(self, order: Order, entry: int) -> Priced:
        try:
            shown = outcome = self._decide(order, entry)
            while outcome.needs:
                count, sides = outcome.needs.count_and_sides
                order = replace(order, dice=(*order.dice, count * sides if self._lucky else count))
                self.rewind(len(self.steps))
                outcome = self._decide(order, entry)
        except WarchestError as error:
            self.rewind(len(self.steps))
            return Priced(Outcome(()), error)
        return Priced(shown)

    def _decide(self, order: Order, entry: int) -> Outcome:
        builder = self._campaign.entry_builder(self.world, entry)
        outcome = builder.decide([order])
        self.steps += builder.steps
        return outcome


class Reckoner:
    """Rolls that are still to be made are tried at their worst and at their best.

    A later order is priced only if it comes out the same either way, so no roll can change what is shown.
    """

    def __init__(self, campaign: Gate, force: str) -> None:
        start, self._force, self._entry = campaign.journal.world(), force, campaign.head()
        self._campaign = campaign.seen_by(GM)
        self._trial = partial(_Trial, self._campaign, start)
        self._worst = self._trial(lucky=False)
        self._best: _Trial | None = None  # until there is a roll to make
        self._offer_today = start.state(SYSTEM).force(force).offer
        self._secret_units: set[str] = set()

    def price(self, order: Order, author: Viewer = GM) -> Priced:
        """An order that fails changes nothing for those after it. Its `author` must have the right to it."""
        if error := self._not_theirs(order, author):
            return Priced(Outcome(()), error)
        self._entry += 1  # keeps each order's new ids apart
        before = len(self._worst.steps)
        priced = self._worst.price(order, self._entry)
        if priced.outcome.needs and not self._best:
            self._best = self._trial(self._worst.steps[:before], lucky=True)
        if self._best:
            lucky = self._best.price(order, self._entry)
            if (priced.outcome.token, bool(priced.error)) != (lucky.outcome.token, bool(lucky.error)):
                self._worst.rewind(before)
                self._best.rewind(before)
                return Priced(Outcome(()), Impossible(_HANGS_ON_A_ROLL))
        return priced

    def _not_theirs(self, order: Order, author: Viewer) -> WarchestError | None:
        if author.is_gm:
            return None
        campaign = self._campaign
        try:
            access.check_order(author, order)
            command = campaign.supplier.made_ready(order.command, self._worst.world, author, campaign.seed)
            access.allowed(
                campaign.supplier.right(command, self._worst.world, author), order, previewing=False
            )
        except WarchestError as error:
            return error
        return None

    def price_in_public(self, order: Order, author: Viewer = GM) -> Priced:
        """The same without the dice or what they found, which would show what the market holds."""
        force = self.after.force(self._force)
        offer, units = force.offer, set(force.units)
        priced = self.price(order, author)
        now = self.after.force(self._force)
        lines: Sequence[Line] = priced.outcome.lines
        if priced.outcome.rolls or priced.outcome.needs:
            lines = lines[:1]
        elif offer not in (now.offer, self._offer_today):
            lines = [Line(text=(order.command.__doc__ or "").removesuffix("."))]
            self._secret_units |= now.units.keys() - units
        return priced._replace(outcome=replace(priced.outcome, lines=tuple(lines), rolls=()))

    @property
    def after(self) -> Chaos:
        """Where the orders lead, if each roll still to be made goes badly."""
        state: Chaos = self._worst.world.state(SYSTEM)
        return state

    @property
    def after_in_public(self) -> Chaos:
        force = self.after.force(self._force)
        units = {id_: unit for id_, unit in force.units.items() if id_ not in self._secret_units}
        offer = force.offer if force.offer == self._offer_today else None
        return replace(
            self.after, forces=self.after.forces | {force.id: replace(force, units=units, offer=offer)}
        )
