"""Players' requests for shared money. Each is a draft, which stays to show its player what became of it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, Self

from warchest.base.errors import Forbidden, Impossible, Stale, UnknownName, WarchestError
from warchest.base.records import Label, Prose, validated
from warchest.gate.campaign_file import SYSTEMS
from warchest.gate.drafts import Draft, DraftBody, Sight
from warchest.gate.gate import Gate
from warchest.gate.orders import Order, Outcome
from warchest.journal import GM, Command, Right, Viewer
from warchest.journal.resolving import with_names

Fate = Literal["waiting", "in the basket", "done", "declined", "taken out", "undone"]

SETTLED_KEPT = 10  # of a player's, if they dismiss none


def _with_fate(stored: dict[str, Any]) -> dict[str, Any]:
    fate = "declined" if stored.pop("declined", False) else "waiting"
    return stored | {"fate": fate, "wording": stored["summary"].rsplit(": ", 1)[0]}


class RequestDraft(DraftBody):
    filed_as = "request/{}"
    upgrades = (_with_fate,)

    wording: str  # as something still to do
    summary: str  # what the journal would have said when it was asked for
    commands: tuple[dict[str, object], ...]
    entry: int | None = None  # that carried it out
    fate: Fate = "waiting"  # unless that entry stands
    answer: Prose = ""
    answered_by: Label = ""  # a seat, unless it was the GM's own

    def seen_by(self, sight: Sight) -> Self | None:
        return self if sight.viewer.runs(sight.writer) else None


@dataclass(frozen=True)
class Request:
    draft: Draft[RequestDraft]
    commands: tuple[Command, ...]
    fate: Fate
    answerers: tuple[str, ...] = ()  # the owners who may grant it, as the GM may, while it waits

    @property
    def key(self) -> str:
        return self.draft.address[0]

    @property
    def seat(self) -> str:
        return self.draft.seat

    @property
    def text(self) -> str:
        """What is asked for, and what it cost then."""
        _, colon, price = self.draft.body.summary.rpartition(": ")
        return self.draft.body.wording + (f" ({price})" if colon else "")

    @property
    def credit(self) -> str:
        """For the journal."""
        return f"{self.seat} asked for this: {self.draft.body.wording}"

    @property
    def is_settled(self) -> bool:
        return self.fate not in ("waiting", "in the basket")


def needs_approval(campaign: Gate, commands: Sequence[Command]) -> bool:
    return not campaign.viewer.is_gm and Right.ASK in (_right(campaign, it) for it in commands)


def _right(campaign: Gate, command: Command) -> Right:
    """One that names what an earlier order would make can be judged only in part before that is done."""
    world = campaign.journal.world()
    try:
        return campaign.supplier.right(_made_ready(campaign, command), world, campaign.viewer)
    except UnknownName:
        return Right.ASK if campaign.supplier.made_up(command, world) else Right.DO


def answerers(campaign: Gate, commands: Sequence[Command]) -> tuple[str, ...]:
    """The owners who could grant a request for these, besides the GM."""
    world = campaign.journal.world()
    try:
        ready = [_made_ready(campaign, command) for command in commands]
        named = (seat for it in ready for seat in it.answerers(world.state(SYSTEMS[it.system])))
        return tuple(
            seat
            for seat in dict.fromkeys(named)
            if all(campaign.supplier.right(it, world, Viewer("player", seat)) is Right.DO for it in ready)
        )
    except WarchestError:  # what it names has gone
        return ()


def ask(campaign: Gate, commands: Sequence[Command], key: str) -> None:
    """File a request, if the player may ask for it. The same `key` again changes nothing."""
    with campaign.writing():
        if campaign.drafts.unfiltered(RequestDraft, key):
            return
        summary = campaign.preview(*commands).summary
        stored = tuple({"kind": it.kind, **it.model_dump(mode="json", exclude_unset=True)} for it in commands)
        wording = "; ".join(_wording(campaign, command) for command in commands)
        earlier = _own(campaign)
        for request in earlier:
            if not request.is_settled and _is_repeated(campaign, request, commands):
                raise Impossible(f"You have asked for this already, and it is {request.fate}.")
        campaign.drafts.use_up([it.draft.as_read for it in earlier if it.is_settled][:-SETTLED_KEPT])
        campaign.drafts.put(RequestDraft(wording=wording, summary=summary, commands=stored), key, seen=0)


def _made_ready(campaign: Gate, command: Command) -> Command:
    return campaign.supplier.made_ready(command, campaign.journal.world(), campaign.viewer, campaign.seed)


def _is_repeated(campaign: Gate, request: Request, commands: Sequence[Command]) -> bool:
    """Whether the request asks for the same, by name or by id."""
    try:
        earlier = [_made_ready(campaign, command) for command in request.commands]
        return earlier == [_made_ready(campaign, command) for command in commands]
    except WarchestError:  # what it names has gone, or is yet to be made
        return list(request.commands) == list(commands)


def _wording(campaign: Gate, command: Command) -> str:
    """The opening of the command's help, and what it names: `Repair a unit: Anvil`."""
    system = SYSTEMS[command.system]
    named = command
    with suppress(UnknownName):  # it names what an earlier order would make
        named = with_names(_made_ready(campaign, command), system, campaign.state(system))
    values = (getattr(named, field) for field in command.positional)
    subjects = ", ".join(str(getattr(value, "name", value)) for value in values if value)
    title = re.split(r"[.:;]", command.__doc__ or "")[0]
    return f"{title}: {subjects}" if subjects else title


def cautions(campaign: Gate, request: Request) -> list[str]:
    """What was typed in or has changed since, so that nobody approves something else unawares."""
    made_up = (campaign.supplier.made_up(it, campaign.journal.world()) for it in request.commands)
    return [*dict.fromkeys(filter(None, made_up)), *_changes(campaign, request)]


def _changes(campaign: Gate, request: Request) -> list[str]:
    seat, was = request.seat, request.draft.body.summary
    try:
        now = campaign.seen_by(Viewer("player", seat)).preview(*request.commands).summary
    except Forbidden:
        return [f"{seat} no longer runs what this is for."]
    except WarchestError:  # the GM's own preview says why
        return []
    return [] if now == was or not was else [f"This has changed since {seat} asked. It was: {was}"]


def requests(campaign: Gate) -> list[Request]:
    """Those that wait for this person's answer, and a player's own, whatever became of them."""
    return [*to_answer(campaign), *_own(campaign)]


def to_answer(campaign: Gate) -> list[Request]:
    viewer, drafts = campaign.viewer, campaign.seen_by(GM).drafts.under(RequestDraft).values()
    others = (it for it in drafts if it.body.fate == "waiting" and (viewer.is_gm or not viewer.runs(it.seat)))
    read = (_read(campaign, draft) for draft in others)
    return [it for it in read if viewer.runs(*it.answerers)]


def _own(campaign: Gate) -> list[Request]:
    drafts = () if campaign.viewer.is_gm else campaign.drafts.under(RequestDraft).values()
    return [_read(campaign, it) for it in drafts]


def find_to_answer(campaign: Gate, key: str) -> Request:
    if request := next((it for it in to_answer(campaign) if it.key == key), None):
        return request
    draft = campaign.drafts.unfiltered(RequestDraft, key)
    if not campaign.viewer.is_gm and (not draft or draft.body.fate == "waiting"):
        raise Forbidden("Only the GM, or an owner who could do it, can answer a request.")
    raise Stale("That request has been answered or withdrawn.")


def find(campaign: Gate, key: str) -> Request:
    for request in requests(campaign):
        if request.key == key:
            return request
    raise Stale("That request has been answered or withdrawn.")


def approve(
    campaign: Gate, key: str, orders: Sequence[Order], *, once: str | None = None, shown: str | None = None
) -> Outcome:
    """Carry it out at once. `orders` are its commands, with any dice and the GM's overrule."""
    with campaign.writing():
        credit = find_to_answer(campaign, key).credit
        done = campaign.do(*orders, once=once, shown=shown, notes=[credit])
        record(campaign, [key], "undone", entry=done.entry)
        return done


def decline(campaign: Gate, key: str, answer: str = "") -> None:
    with campaign.writing():
        record(campaign, [find_to_answer(campaign, key).key], "declined", answer=answer)


def record(campaign: Gate, keys: Iterable[str], fate: Fate, **details: object) -> None:
    """Tell the players what became of these, unless they have dismissed them."""
    for key in keys:
        if draft := campaign.drafts.unfiltered(RequestDraft, key):
            said = {
                "fate": fate,
                "answered_by": "" if campaign.viewer.seat == GM.seat else campaign.viewer.seat,
            }
            body = validated(RequestDraft, dict(draft.body) | details | said, "The answer")
            campaign.drafts.put(body, key, seen=draft.version, seat=draft.seat)


def withdraw(campaign: Gate, key: str) -> None:
    """Take back a request that waits, or dismiss one that is settled."""
    if campaign.viewer.role != "player" or not campaign.viewer.runs((request := find(campaign, key)).seat):
        raise Forbidden("Only the player who asked can withdraw a request.")
    if request.fate == "in the basket":
        who = request.draft.body.answered_by
        raise Stale(
            f"{who or 'The GM'} has put that in the basket, and only {who or 'the GM'} can take it out."
        )
    campaign.drafts.use_up([request.draft.as_read])


def _read(campaign: Gate, draft: Draft[RequestDraft]) -> Request:
    body = draft.body
    commands = tuple(campaign.journal.codec.command(dict(stored)) for stored in body.commands)
    is_done = body.entry is not None and body.entry not in campaign.journal.timeline().undone
    owners = answerers(campaign.seen_by(GM), commands) if body.fate == "waiting" else ()
    return Request(draft, commands, "done" if is_done else body.fate, owners)
