"""The retcon that the GM is putting together on the pages, a change at a time."""

from collections.abc import Sequence
from dataclasses import replace

from warchest.base.errors import Stale
from warchest.gate.drafts import DraftBody
from warchest.gate.gate import Gate
from warchest.gate.orders import PRICE_CURRENCY, Order
from warchest.workflows.retcons.recalling import recalled
from warchest.workflows.retcons.request import Retcon
from warchest.workflows.retcons.retconning import preview

_STAGES_KEPT = 30  # how far "Take back" reaches


class RetconStages(DraftBody):
    """The retcon as it stood after each change."""

    filed_as = "retcon"

    items: tuple[Retcon, ...]
    head: int | None = None  # inserted steps are named after the entry that would have followed this one


def stages_of(campaign: Gate) -> tuple[list[Retcon], int]:
    """With the draft's version."""
    if not (draft := campaign.drafts.get(RetconStages)):
        return [], 0
    head = campaign.head()
    return [_renumbered(stage, draft.body.head, head) for stage in draft.body.items], draft.version


def step_now(step: str, then: int | None, now: int) -> str:
    """The name of a step that was shown while `then` was the newest entry. Only an inserted one's moves."""
    entry, dot, rest = step.partition(".")
    return f"{now + 1}{dot}{rest}" if then is not None and entry == str(then + 1) else step


def _renumbered(retcon: Retcon, then: int | None, now: int) -> Retcon:
    kept = {step_now(step, then, now): dice for step, dice in retcon.kept.items()}
    return retcon.but(kept=kept, dropped=tuple(step_now(step, then, now) for step in retcon.dropped))


def in_hand(campaign: Gate) -> Retcon:
    stages, _version = stages_of(campaign)
    return stages[-1] if stages else Retcon()


def save_stages(campaign: Gate, stages: Sequence[Retcon], *, seen: int | None = None) -> None:
    if stages:
        body = RetconStages(items=tuple(stages[-_STAGES_KEPT:]), head=campaign.head())
        campaign.drafts.put(body, seen=seen)
    else:
        campaign.drafts.discard(RetconStages, seen=seen)


def add_stage(campaign: Gate, retcon: Retcon) -> None:
    """Keep it, if it can be worked out. A choice goes with its conflict, so that it never settles another."""
    shown = preview(campaign, retcon)
    steps = {conflict.step for conflict in shown.conflicts}
    kept = {step: dice for step, dice in retcon.kept.items() if step in steps}
    retcon = retcon.but(kept=kept, dropped=tuple(step for step in retcon.dropped if step in steps))
    with campaign.writing():
        if campaign.head() != shown.head:
            raise Stale("An entry was made just then. Please try again.")
        save_stages(campaign, [*stages_of(campaign)[0], retcon])


def with_the_rest(campaign: Gate, retcon: Retcon, *, kept: bool) -> Retcon:
    """Each conflict that is open now is dropped, or kept if it can be. Those that follow are asked about."""
    shown = preview(campaign, retcon)
    keeps = {it.step: () for it in shown.unsettled if kept and it.can_keep}
    # To drop what the GM has only just written would turn a correction into a removal.
    older = (it.step for it in shown.unsettled if int(it.step.partition(".")[0]) <= shown.head)
    drops = [step for step in older if step not in keeps and step not in retcon.corrected]
    others = {step: dice for step, dice in retcon.kept.items() if step not in drops}
    return retcon.but(kept=keeps | others, dropped=(*retcon.dropped, *drops))


def standing_order(campaign: Gate, step: str) -> Order:
    """A step's order as the retcon in hand has it, or else as it was recorded, but for its dice."""
    recorded, written = _as_recorded(campaign, step), in_hand(campaign).corrected.get(step)
    if not written:
        return recorded
    order = replace(recorded, command=campaign.journal.codec.command(written.command), dice=written.dice)
    if written.overrule or written.by_the_rules:
        return replace(
            order, overrule=written.overrule, price=written.price, private_note=written.private_note
        )
    return order


def _as_recorded(campaign: Gate, step: str) -> Order:
    was, command, _world = recalled(campaign, step)
    return Order(
        command,
        overrule=was.waiver.note,
        price=was.waiver.prices.get(PRICE_CURRENCY),
        private_note=was.waiver.private,
    )


def corrected(campaign: Gate, step: str, order: Order) -> Retcon:
    """The retcon in hand, with an order from a form that showed the step's overrule and price."""
    recorded = _as_recorded(campaign, step)
    if replace(order, command=recorded.command, dice=()) == recorded:
        # Left as it was, it waives only the rules that it waived then.
        return in_hand(campaign).correct(step, replace(order, overrule="", price=None))
    return in_hand(campaign).correct(step, order, by_the_rules=not order.overrule)
