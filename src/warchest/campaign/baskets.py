"""The Downtime basket: orders that become one entry, and the players' requests to add to it."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from warchest.base.errors import BadDice, Forbidden, Impossible, Stale, WarchestError
from warchest.base.records import Count, Prose, Record, validated
from warchest.campaign import access
from warchest.campaign.campaign import Campaign
from warchest.campaign.deciding import Sitting, made_ready
from warchest.campaign.orders import Order, Outcome
from warchest.journal import GM, Command
from warchest.journal.codec import as_data
from warchest.journal.drafts import Draft
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Chaos


class Item(Record):
    """An order as it waits. `seat` is who put it there, or asked for it."""

    key: str
    seat: str
    command: dict[str, Any]
    dice: tuple[int | tuple[int, ...], ...] = ()
    overrule: Prose = ""
    price: Count | None = None
    roll_rest: bool = False


class Priced(NamedTuple):
    """What an item would do after those before it, or why it could not."""

    item: Item
    order: Order
    outcome: Outcome
    error: WarchestError | None = None


class Reckoning(NamedTuple):
    """Each request is priced as if it alone were added. `after` is the state that the items lead to."""

    items: list[Priced]
    requests: list[Priced]
    after: Chaos


@dataclass(frozen=True)
class Basket:
    """One force's, as one person saw it at one moment. Each change is saved at once, and returns it anew."""

    campaign: Campaign
    force: str
    version: int
    items: tuple[Item, ...]
    requests: tuple[Item, ...]

    @classmethod
    def open(cls, campaign: Campaign, force: str | None = None) -> Self:
        with campaign.journal.store.reading():
            id_ = campaign.scope(SYSTEM, force)
            draft, asked = campaign.drafts.get(f"basket|{id_}"), campaign.drafts.under(f"basket|{id_}|")
        items = tuple(map(Item.model_validate, draft.body)) if draft else ()
        requests = tuple(Item.model_validate(request.body) for request in asked)
        return cls(campaign, id_, draft.version if draft else 0, items, requests)

    def add(self, *orders: Command | Order, once: str | None = None) -> Self:
        """The GM's go in the basket, and a player's wait as requests. One that could not be done is refused.

        Adding never undoes anyone's work, so it is never stale. The same `once` key adds nothing more.
        """
        with self.campaign.journal.store.writing():
            basket, key = self._now(), once or secrets.token_hex(8)
            items = [self._item(f"{key}.{number}", order) for number, order in enumerate(orders)]
            waiting = {item.key for item in (*basket.items, *basket.requests)}
            items = [item for item in items if item.key not in waiting]
            basket._check(items)
            if self.campaign.viewer.is_gm:
                return basket._write([*basket.items, *items])
            for item in items:
                self.campaign.drafts.put(self._key(item.key), item.seat, as_data(item), seen=None)
            return self._now()

    def refill(self, *orders: Command | Order) -> Self:
        """These orders in place of the items. Raises Stale if the basket has changed since it was read."""
        access.require_gm(self.campaign.viewer, "refill the basket")
        with self.campaign.journal.store.writing():
            return self._write(()).add(*orders)

    def amend(self, key: str, **changes: Any) -> Self:
        """Change an item's `dice`, `overrule` or `price`."""
        access.require_gm(self.campaign.viewer, "change what is in the basket")
        amended = validated(Item, {**dict(self._find(key, self.items)), **changes}, "The order")
        return self._write(amended if item.key == key else item for item in self.items)

    def remove(self, key: str) -> Self:
        """The GM takes out an item or declines a request; a player withdraws a request of their own."""
        with self.campaign.journal.store.writing():
            basket = self._now()
            item = self._find(key, (*basket.items, *basket.requests))
            if item in basket.items:
                access.require_gm(self.campaign.viewer, "take something out of the basket")
                return basket._write(other for other in basket.items if other is not item)
            if not self.campaign.viewer.runs(item.seat):
                raise Forbidden("That is another player's request.")
            self.campaign.drafts.discard(self._key(key), seen=None)
            return self._now()

    def approve(self, key: str) -> Self:
        """Move a request into the basket."""
        access.require_gm(self.campaign.viewer, "approve a request")
        with self.campaign.journal.store.writing():
            basket = self._now()
            request = self._find(key, basket.requests)
            self.campaign.drafts.discard(self._key(key), seen=None)
            return basket._write([*basket.items, request])

    def reckon(self) -> Reckoning:
        world, items = self.campaign.journal.world(), list[Priced]()
        for item in self.items:
            priced, world = self._priced(item, world, len(items))
            items.append(priced)
        requests = [self._priced(request, world, len(items))[0] for request in self.requests]
        state, viewer = world.state(SYSTEM), self.campaign.viewer
        return Reckoning(items, requests, state if viewer.is_gm else SYSTEM.view(state, viewer))

    def preview(self) -> Outcome:
        return self.campaign.preview(*map(self.order, self.items))

    def confirm(self, *, once: str | None = None, shown: str | None = None) -> Outcome:
        """Carry out the items as one entry. Raises Stale if the basket has changed since it was read."""
        access.require_gm(self.campaign.viewer, "confirm the basket")
        draft = Draft(self._key(), self.version, "", None)
        return self.campaign.do(*map(self.order, self.items), once=once, shown=shown, drafts=[draft])

    def order(self, item: Item) -> Order:
        command = self.campaign.journal.codec.command(item.command)
        return Order(command, item.dice, item.overrule, item.price, item.roll_rest)

    def _item(self, key: str, given: Command | Order) -> Item:
        order, viewer = given if isinstance(given, Order) else Order(given), self.campaign.viewer
        access.check_order(viewer, order)
        if order.command.system != SYSTEM.name or SYSTEM.scope not in type(order.command).model_fields:
            raise Impossible("A basket holds only a force's own orders.")
        command = order.command.but(force=self.force)
        if not viewer.is_gm:
            world = self.campaign.journal.world()
            ready = made_ready(command, world, viewer, self.campaign.seed)
            access.allowed(viewer, order, ready, world.state(SYSTEM), previewing=True)
        fields = vars(order) | {"key": key, "seat": viewer.seat, "command": as_data(command)}
        return validated(Item, fields, "The order")

    def _check(self, items: list[Item]) -> None:
        """A player's dice are tried with the GM's eyes, and only what is wrong with the dice is told."""
        eyes = {GM: BadDice, self.campaign.viewer: WarchestError}
        for viewer, told in eyes.items():
            trial = replace(self, campaign=self.campaign.seen_by(viewer), items=(*self.items, *items))
            for priced in replace(trial, requests=()).reckon().items[len(self.items) :]:
                if priced.error and isinstance(priced.error, told):
                    raise priced.error

    def _priced(self, item: Item, world: World, place: int) -> tuple[Priced, World]:
        """Others see it without its dice, since a good roll would show what the market holds."""
        order, viewer = self.order(item), self.campaign.viewer
        entry = self.campaign.journal.store.head() + 1 + place  # keeps each item's new ids apart
        sitting = Sitting(world.fork(), entry, GM, self.campaign.seed, previewing=True)
        try:
            outcome = sitting.decide([order if viewer.is_gm else replace(order, dice=())])
        except WarchestError as error:
            return Priced(item, order, Outcome(()), error), world
        lines = tuple(line for line in outcome.lines if line.is_seen_by(viewer))
        return Priced(item, order, replace(outcome, lines=lines)), sitting.world

    def _find(self, key: str, among: Iterable[Item]) -> Item:
        for item in among:
            if item.key == key:
                return item
        raise Stale("Someone has dealt with that already.")

    def _write(self, items: Iterable[Item]) -> Self:
        body = [as_data(item) for item in items]
        self.campaign.drafts.put(self._key(), self.campaign.viewer.seat, body, seen=self.version)
        return self._now()

    def _key(self, request: str = "") -> str:
        return f"basket|{self.force}|{request}" if request else f"basket|{self.force}"

    def _now(self) -> Self:
        return self.open(self.campaign, self.force)
