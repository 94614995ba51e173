"""The Downtime basket: orders that wait as a draft, and become one entry."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from warchest.base.errors import Forbidden, Impossible, Stale, WarchestError
from warchest.base.records import Count, Prose, Record, validated
from warchest.gate import Gate, access, approvals
from warchest.gate.drafts import DraftBody, DraftVersion, Sight
from warchest.gate.orders import Order, Outcome
from warchest.journal import GM, Command, Line, Viewer
from warchest.journal.codec import as_data
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Chaos
from warchest.workflows.downtime.reckoning import Reckoner

CONFIRMED_KEPT = 5  # baskets, each of which comes back if its entry is undone


class BasketItem(Record):
    """An order as it waits."""

    key: str
    command: dict[str, Any]
    dice: tuple[int | tuple[int, ...], ...] = ()
    overrule: Prose = ""
    price: Count | None = None
    roll_rest: bool = False
    private_note: bool = False
    request: str = ""  # the key of the one that it answers
    credit: str = ""  # who asked for it, in the journal's words
    entry: int | None = None  # that carried it out
    owner: str = ""  # the seat that put it in, unless the GM did

    @property
    def author(self) -> Viewer:
        return Viewer("player", self.owner) if self.owner else GM

    def without_secrets(self) -> Self:
        return self.but(dice=(), overrule="Private" if self.private_note and self.overrule else self.overrule)


class BasketDraft(DraftBody):
    filed_as = "basket|{}"  # the force

    items: tuple[BasketItem, ...] = ()

    def seen_by(self, sight: Sight) -> Self | None:
        """The force's own people see the items without their dice and private notes, and others nothing."""
        if sight.viewer.is_gm:
            return self
        state = sight.state(SYSTEM)
        if not state.admits(sight.viewer, state.force(sight.address[0])):
            return None
        return self.but(items=tuple(it.without_secrets() for it in self.items))


class PricedItem(NamedTuple):
    """What an item would do after those before it, or why it could not."""

    item: BasketItem
    outcome: Outcome
    error: WarchestError | None


class Reckoning(NamedTuple):
    """`after` is the state that the items lead to, but for whatever is still to be rolled."""

    items: list[PricedItem]
    after: Chaos
    token: str  # stands for all of that. Given it, `confirm` refuses to do anything else


@dataclass(frozen=True)
class Basket:
    """One force's, as one person saw it at one moment. Each change is saved at once, and returns it anew."""

    campaign: Gate
    force: str
    version: int
    items: tuple[BasketItem, ...]
    confirmed: tuple[BasketItem, ...]

    @classmethod
    def open(cls, campaign: Gate, force: str | None = None) -> Self:
        with campaign.reading():
            id_ = campaign.scope(SYSTEM, force)
            draft, undone = campaign.drafts.get(BasketDraft, id_), campaign.journal.timeline().undone
        every = draft.body.items if draft else ()
        items = tuple(it for it in every if it.entry is None or it.entry in undone)
        confirmed = tuple(it for it in every if it.entry is not None and it.entry not in undone)
        return cls(campaign, id_, draft.version if draft else 0, items, confirmed)

    @property
    def is_own(self) -> bool:
        """Whether this person fills and confirms it: the GM, or an owner of the force."""
        return self.campaign.viewer.runs(*self.campaign.state(SYSTEM).force(self.force).owners)

    def add(self, *orders: Command | Order, once: str | None = None, answering: str = "") -> Self:
        """The GM's or an owner's orders go in; another player's become a request. None may fail.

        Adding undoes nobody's work, so it is never stale. The same `once` key adds nothing more.
        """
        key = once or secrets.token_hex(8)
        items = [self._item(f"{key}.{number}", order) for number, order in enumerate(orders)]
        if not self.is_own:
            approvals.ask(self.campaign, [self.order(item).command for item in items], key)
            return self
        with self.campaign.writing():
            basket = self._whole()
            if {item.key for item in items} & {item.key for item in (*basket.items, *basket.confirmed)}:
                return self._now()
            self.preview_adding(*map(self.order, items))
            if answering:
                credit = approvals.find_to_answer(self.campaign, answering).credit
                items = [item.but(request=answering, credit=credit) for item in items]
                approvals.record(self.campaign, [answering], "in the basket")
            basket._write([*basket.items, *items])
            return self._now()

    def empty(self) -> Self:
        """Raises Stale if the basket has changed since it was read."""
        self.require_own("empty the basket")
        with self.campaign.writing():
            replace(self._whole(), version=self.version)._without(self.items)
            return self._now()

    def remove(self, key: str) -> Self:
        self.require_own("take something out of the basket")
        with self.campaign.writing():
            basket = self._whole()
            if not (found := [item for item in basket.items if item.key == key]):
                raise Stale("That order has already left the basket: it was confirmed, or taken out.")
            basket._without(found)
            return self._now()

    def reckon(self) -> Reckoning:
        """Everyone's is priced with the GM's dice, so that all see the same sums."""
        viewer = self.campaign.viewer
        with self.campaign.reading():
            reckoner = Reckoner(self.campaign, self.force)
            whole, is_own = self if viewer.is_gm or not self.items else self._whole(), self.is_own
        price, items = reckoner.price if is_own else reckoner.price_in_public, []
        for item in whole.items:
            outcome, error = price(self.order(item), item.author)
            outcome = self._as_seen(outcome)
            items.append(PricedItem(item if viewer.is_gm else item.without_secrets(), outcome, error))
        after = reckoner.after if is_own else reckoner.after_in_public
        after = after if viewer.is_gm else SYSTEM.view(after, viewer)
        left = Line(text=self.campaign.rules(SYSTEM).purse.balances(after.force(self.force)))
        return Reckoning(
            items, after, Outcome((*(line for it in items for line in it.outcome.lines), left)).token
        )

    def preview_adding(self, *orders: Order) -> Outcome:
        """What these orders would do after the items, as far as the first roll that is not typed in."""
        self.require_own("add to the basket")
        reckoner, told = Reckoner(self.campaign, self.force), Outcome(())
        for item in self._whole().items:
            reckoner.price(self.order(item), item.author)
        for order in orders:
            outcome, error = reckoner.price(order, self.campaign.viewer)
            if error:
                raise error
            if not told.needs:
                told = Outcome(told.lines + outcome.lines, told.rolls + outcome.rolls, needs=outcome.needs)
        return self._as_seen(told)

    def confirm(self, *, once: str | None = None, shown: str | None = None) -> Outcome:
        """Carry out the items as one entry. Raises Stale if the basket or its figures have changed."""
        self.require_own("confirm the basket")
        with self.campaign.writing():
            if (earlier := self.campaign.made_once(once)) is not None:
                return self.campaign.outcome_of(earlier)
            whole = replace(self._whole(), version=self.version)
            self.campaign.drafts.require(DraftVersion(BasketDraft, (self.force,), self.version))
            reckoning = self.reckon()
            if shown and shown != reckoning.token:
                raise Stale("The numbers have changed since they were shown. Check them, and confirm again.")
            done = whole._carry_out(reckoning if self.campaign.viewer.is_gm else whole.reckon(), once)
            return self._as_seen(done)

    def _carry_out(self, reckoning: Reckoning, once: str | None) -> Outcome:
        entry = self.campaign.head() + 1
        kept = sorted({it.entry or 0 for it in self.confirmed})[1 - CONFIRMED_KEPT :]
        confirmed = [it for it in self.confirmed if it.entry in kept]
        self._write((), [*confirmed, *(it.but(entry=entry) for it in self.items)])
        self._require_as_reckoned(reckoning, entry)
        approvals.record(self.campaign, _requests(self.items), "in the basket", entry=entry)
        credits_ = dict.fromkeys(it.credit for it in self.items if it.credit)
        return self.campaign.do(*map(self.order, self.items), once=once, notes=credits_)

    def _require_as_reckoned(self, reckoning: Reckoning, entry: int) -> None:
        """Each item is made with its real rolls, and must say just what the reckoning says of it."""
        builder = self.campaign.entry_builder(self.campaign.journal.world().fork(), entry, previewing=False)
        for item, outcome, error in reckoning.items:
            if error:
                raise error
            builder.decide([self.order(item)])
            if not Outcome(builder.steps[-1].lines).bears_out(outcome.token):
                raise Stale(
                    f'A roll would change "{outcome.summary}". Take that out, and confirm the rest first.'
                )

    def order(self, item: BasketItem) -> Order:
        command = self.campaign.journal.codec.command(item.command)
        return Order(command, item.dice, item.overrule, item.price, item.roll_rest, item.private_note)

    def _item(self, key: str, given: Command | Order) -> BasketItem:
        order = given if isinstance(given, Order) else Order(given)
        access.check_order(self.campaign.viewer, order)
        if order.dice:
            self.require_own("type in the dice for shared money")
        named = getattr(order.command, SYSTEM.scope, None) if order.command.system == SYSTEM.name else None
        if named is None or self.campaign.scope(SYSTEM, named or self.force) != self.force:
            raise Impossible("A basket holds only its own force's orders.")
        command = as_data(order.command.but(force=self.force))
        owner = "" if self.campaign.viewer.is_gm else self.campaign.viewer.seat
        return validated(
            BasketItem, vars(order) | {"key": key, "command": command, "owner": owner}, "The order"
        )

    def require_own(self, what: str) -> None:
        if not self.is_own:
            owned = self.campaign.state(SYSTEM).force(self.force).owners
            raise Forbidden(f"Only {'an owner or ' if owned else ''}the GM can {what}.")

    def _whole(self) -> Self:
        """As it is now, with the dice and private notes that must outlast an owner's changes."""
        return self.open(self.campaign.on_behalf_of(self.campaign.viewer.seat), self.force)

    def _as_seen(self, outcome: Outcome) -> Outcome:
        viewer = self.campaign.viewer
        return replace(outcome, lines=tuple(it for it in outcome.lines if it.is_seen_by(viewer)))

    def _without(self, items: Sequence[BasketItem]) -> None:
        approvals.record(self.campaign, _requests(items), "taken out")
        gone = {item.key for item in items}
        self._write(item for item in self.items if item.key not in gone)

    def _write(self, items: Iterable[BasketItem], confirmed: Iterable[BasketItem] | None = None) -> None:
        every = (*(self.confirmed if confirmed is None else confirmed), *items)
        self.campaign.drafts.put(BasketDraft(items=every), self.force, seen=self.version)

    def _now(self) -> Self:
        return self.open(self.campaign, self.force)


def _requests(items: Iterable[BasketItem]) -> list[str]:
    return list(dict.fromkeys(item.request for item in items if item.request))
