"""The Downtime basket: orders that wait as a draft, and become one entry."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from warchest.base.errors import Impossible, WarchestError
from warchest.base.records import Count, Prose, Record, validated
from warchest.gate import Gate, access, approvals
from warchest.gate.deciding import EntryBuilder
from warchest.gate.drafts import DraftBody, DraftVersion, Sight
from warchest.gate.orders import Order, Outcome
from warchest.journal import GM, Command
from warchest.journal.codec import as_data
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Chaos


class BasketItem(Record):
    """An order as it waits."""

    key: str
    command: dict[str, Any]
    dice: tuple[int | tuple[int, ...], ...] = ()
    overrule: Prose = ""
    price: Count | None = None
    roll_rest: bool = False
    private_note: bool = False

    def without_secrets(self) -> Self:
        return self.but(dice=(), overrule="Private" if self.private_note and self.overrule else self.overrule)


class BasketDraft(DraftBody):
    filed_as = "basket|{}"  # the force

    items: tuple[BasketItem, ...] = ()

    def seen_by(self, sight: Sight) -> Self:
        """Others see the items without their dice, since a good roll would show what the market holds."""
        return (
            self if sight.viewer.is_gm else self.but(items=tuple(it.without_secrets() for it in self.items))
        )


class Priced(NamedTuple):
    """What an item would do after those before it, or why it could not."""

    item: BasketItem
    outcome: Outcome
    error: WarchestError | None = None


class Reckoning(NamedTuple):
    """`after` is the state that the items lead to, but for whatever is still to be rolled."""

    items: list[Priced]
    after: Chaos


@dataclass(frozen=True)
class Basket:
    """One force's, as one person saw it at one moment. Each change is saved at once, and returns it anew."""

    campaign: Gate
    force: str
    version: int
    items: tuple[BasketItem, ...]

    @classmethod
    def open(cls, campaign: Gate, force: str | None = None) -> Self:
        id_ = campaign.scope(SYSTEM, force)
        draft = campaign.drafts.get(BasketDraft, id_)
        items = draft.body.items if draft else ()
        return cls(campaign, id_, draft.version if draft else 0, items)

    def add(
        self, *orders: Command | Order, once: str | None = None, drafts: Iterable[DraftVersion] = ()
    ) -> Self:
        """The GM's orders go in, using up `drafts`; a player's become a request. What would fail is refused.

        Adding undoes nobody's work, so it is never stale. The same `once` key adds nothing more.
        """
        key = once or secrets.token_hex(8)
        items = [self._item(f"{key}.{number}", order) for number, order in enumerate(orders)]
        if not self.campaign.viewer.is_gm:
            approvals.ask(self.campaign, [self.order(item).command for item in items], key)
            return self
        with self.campaign.writing():
            basket = self._now()
            if {item.key for item in items} & {item.key for item in basket.items}:
                return basket
            basket.preview_adding(*map(self.order, items))
            self.campaign.drafts.use_up(drafts)
            return basket._write([*basket.items, *items])

    def refill(self, *orders: Command | Order) -> Self:
        """These orders in place of the items. Raises Stale if the basket has changed since it was read."""
        access.require_gm(self.campaign.viewer, "refill the basket")
        with self.campaign.writing():
            return self._write(()).add(*orders)

    def remove(self, key: str) -> Self:
        access.require_gm(self.campaign.viewer, "take something out of the basket")
        with self.campaign.writing():
            basket = self._now()
            return basket._write(item for item in basket.items if item.key != key)

    def reckon(self) -> Reckoning:
        items, world = self._priced()
        state, viewer = world.state(SYSTEM), self.campaign.viewer
        return Reckoning(items, state if viewer.is_gm else SYSTEM.view(state, viewer))

    def preview_adding(self, *orders: Command | Order) -> Outcome:
        """What these orders would do after the items, as far as the first roll that is not typed in."""
        access.require_gm(self.campaign.viewer, "add to the basket")
        if not orders:
            return Outcome(())
        return self._builder(self._priced()[1], len(self.items)).decide(orders)

    def preview(self) -> Outcome:
        return self.campaign.preview(*map(self.order, self.items))

    def confirm(self, *, once: str | None = None, shown: str | None = None) -> Outcome:
        """Carry out the items as one entry. Raises Stale if the basket has changed since it was read."""
        access.require_gm(self.campaign.viewer, "confirm the basket")
        draft = DraftVersion(BasketDraft, (self.force,), self.version)
        return self.campaign.do(*map(self.order, self.items), once=once, shown=shown, drafts=[draft])

    def order(self, item: BasketItem) -> Order:
        command = self.campaign.journal.codec.command(item.command)
        return Order(command, item.dice, item.overrule, item.price, item.roll_rest, item.private_note)

    def _item(self, key: str, given: Command | Order) -> BasketItem:
        order = given if isinstance(given, Order) else Order(given)
        access.check_order(self.campaign.viewer, order)
        if order.dice:
            access.require_gm(self.campaign.viewer, "type in the dice for shared money")
        named = getattr(order.command, SYSTEM.scope, None) if order.command.system == SYSTEM.name else None
        if named is None or self.campaign.scope(SYSTEM, named or self.force) != self.force:
            raise Impossible("A basket holds only its own force's orders.")
        command = as_data(order.command.but(force=self.force))
        return validated(BasketItem, vars(order) | {"key": key, "command": command}, "The order")

    def _priced(self) -> tuple[list[Priced], World]:
        world, viewer, found = self.campaign.journal.world(), self.campaign.viewer, []
        for place, item in enumerate(self.items):
            order, builder = self.order(item), self._builder(world, place)
            try:
                outcome = builder.decide([order])
            except WarchestError as error:
                found.append(Priced(item, Outcome(()), error))
                continue
            lines = tuple(line for line in outcome.lines if line.is_seen_by(viewer))
            found.append(Priced(item, replace(outcome, lines=lines)))
            world = builder.world
        return found, world

    def _builder(self, world: World, place: int) -> EntryBuilder:
        entry = self.campaign.head() + 1 + place  # keeps each item's new ids apart
        return self.campaign.seen_by(GM).entry_builder(world.fork(), entry)

    def _write(self, items: Iterable[BasketItem]) -> Self:
        self.campaign.drafts.put(BasketDraft(items=tuple(items)), self.force, seen=self.version)
        return self._now()

    def _now(self) -> Self:
        return self.open(self.campaign, self.force)
