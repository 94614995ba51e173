"""Pricing a list of orders, each after those before it, without making any of Warchest's own rolls."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from warchest.base.errors import Impossible, WarchestError
from warchest.gate import Gate, access
from warchest.gate.orders import Order, Outcome
from warchest.journal import GM, Line, Viewer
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


class Reckoner:
    """Rolls that are still to be made are tried at their worst and at their best.

    A later order is priced only if it comes out the same either way, so no roll can change what is shown.
    """

    def __init__(self, campaign: Gate, force: str) -> None:
        self._campaign, self._force = campaign.seen_by(GM), force
        self._entry = campaign.head()
        self._worst = self._best = campaign.journal.world()
        self._today = self._worst.state(SYSTEM).force(force)
        self._secret_units: set[str] = set()

    def price(self, order: Order, author: Viewer = GM) -> Priced:
        """An order that fails changes nothing for those after it. Its `author` must have the right to it."""
        if error := self._not_theirs(order, author):
            return Priced(Outcome(()), error)
        self._entry += 1  # keeps each order's new ids apart
        priced, worst = self._tried(order, self._worst, best=False)
        lucky, best = priced, worst
        if priced.outcome.needs or self._best is not self._worst:
            lucky, best = self._tried(order, self._best, best=True)
        if (priced.outcome.token, bool(priced.error)) != (lucky.outcome.token, bool(lucky.error)):
            return Priced(Outcome(()), Impossible(_HANGS_ON_A_ROLL))
        self._worst, self._best = worst, best
        return priced

    def _not_theirs(self, order: Order, author: Viewer) -> WarchestError | None:
        if author.is_gm:
            return None
        campaign = self._campaign
        try:
            access.check_order(author, order)
            command = campaign.supplier.made_ready(order.command, self._worst, author, campaign.seed)
            access.allowed(author, order, command, self.after, previewing=False)
        except WarchestError as error:
            return error
        return None

    def price_in_public(self, order: Order, author: Viewer = GM) -> Priced:
        """The same without the dice or what they found, which would show what the market holds."""
        before = self.after.force(self._force)
        priced = self.price(order, author)
        now = self.after.force(self._force)
        lines: Sequence[Line] = priced.outcome.lines
        if priced.outcome.rolls or priced.outcome.needs:
            lines = lines[:1]
        elif before.offer not in (now.offer, self._today.offer):
            lines = [Line(text=(order.command.__doc__ or "").removesuffix("."))]
            self._secret_units |= now.units.keys() - before.units.keys()
        return priced._replace(outcome=replace(priced.outcome, lines=tuple(lines), rolls=()))

    @property
    def after(self) -> Chaos:
        """Where the orders lead, if each roll still to be made goes badly."""
        state: Chaos = self._worst.state(SYSTEM)
        return state

    @property
    def after_in_public(self) -> Chaos:
        force = self.after.force(self._force)
        units = {id_: unit for id_, unit in force.units.items() if id_ not in self._secret_units}
        offer = force.offer if force.offer == self._today.offer else None
        return replace(
            self.after, forces=self.after.forces | {force.id: replace(force, units=units, offer=offer)}
        )

    def _tried(self, order: Order, world: World, *, best: bool) -> tuple[Priced, World]:
        try:
            shown, after = self._decided(order, world)
            outcome = shown
            while outcome.needs:
                count, sides = outcome.needs.count_and_sides
                order = replace(order, dice=(*order.dice, count * sides if best else count))
                outcome, after = self._decided(order, world)
        except WarchestError as error:
            return Priced(Outcome(()), error), world
        return Priced(shown), after

    def _decided(self, order: Order, world: World) -> tuple[Outcome, World]:
        builder = self._campaign.entry_builder(world.fork(), self._entry)
        return builder.decide([order]), builder.world
