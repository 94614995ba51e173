"""Players' requests for shared money. Each is a draft, which stays to show its player what became of it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from warchest.base.errors import Forbidden, Impossible, Stale, WarchestError
from warchest.base.records import Prose, validated
from warchest.gate import access
from warchest.gate.campaign_file import SYSTEMS
from warchest.gate.drafts import Draft, DraftBody, Sight
from warchest.gate.gate import Gate
from warchest.gate.orders import Order, Outcome
from warchest.journal import Command, Right, Viewer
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

    def seen_by(self, sight: Sight) -> Self | None:
        return self if sight.viewer.runs(sight.writer) else None


@dataclass(frozen=True)
class Request:
    draft: Draft[RequestDraft]
    commands: tuple[Command, ...]
    fate: Fate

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
    if campaign.viewer.is_gm:
        return False
    world = campaign.journal.world()
    ready = (_made_ready(campaign, command) for command in commands)
    return any(it.right(world.state(SYSTEMS[it.system]), campaign.viewer) is Right.ASK for it in ready)


def ask(campaign: Gate, commands: Sequence[Command], key: str) -> None:
    """File a request with the GM, if the player may ask for it. The same `key` again changes nothing."""
    with campaign.writing():
        if campaign.drafts.unfiltered(RequestDraft, key):
            return
        summary = campaign.preview(*commands).summary
        stored = tuple({"kind": it.kind, **it.model_dump(mode="json", exclude_unset=True)} for it in commands)
        wording = "; ".join(_wording(campaign, command) for command in commands)
        earlier = requests(campaign)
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
    except WarchestError:  # what it names has gone
        return False
    return earlier == [_made_ready(campaign, command) for command in commands]


def _wording(campaign: Gate, command: Command) -> str:
    """The opening of the command's help, and what it names: `Repair a unit: Anvil`."""
    system = SYSTEMS[command.system]
    named = with_names(_made_ready(campaign, command), system, campaign.state(system))
    values = (getattr(named, field) for field in command.positional)
    subjects = ", ".join(str(getattr(value, "name", value)) for value in values if value)
    title = re.split(r"[.:;]", command.__doc__ or "")[0]
    return f"{title}: {subjects}" if subjects else title


def cautions(campaign: Gate, request: Request) -> list[str]:
    """What has changed since it was asked for, so that the GM does not approve something else unawares."""
    seat, was = request.seat, request.draft.body.summary
    try:
        now = campaign.seen_by(Viewer("player", seat)).preview(*request.commands).summary
    except Forbidden:
        return [f"{seat} no longer runs what this is for."]
    except WarchestError:  # the GM's own preview says why
        return []
    return [] if now == was or not was else [f"This has changed since {seat} asked. It was: {was}"]


def requests(campaign: Gate) -> list[Request]:
    """For the GM, those that wait for an answer; for a player, their own, whatever became of them."""
    drafts = campaign.drafts.under(RequestDraft).values()
    return [_read(campaign, it) for it in drafts if it.body.fate == "waiting" or not campaign.viewer.is_gm]


def find(campaign: Gate, key: str) -> Request:
    for request in requests(campaign):
        if request.key == key:
            return request
    raise Stale("That request has been answered or withdrawn.")


def approve(
    campaign: Gate, key: str, orders: Sequence[Order], *, once: str | None = None, shown: str | None = None
) -> Outcome:
    """Carry it out at once. `orders` are its commands, with the GM's dice and overrule."""
    access.require_gm(campaign.viewer, "approve a request")
    with campaign.writing():
        credit = find(campaign, key).credit
        done = campaign.do(*orders, once=once, shown=shown, notes=[credit])
        record(campaign, [key], "undone", entry=done.entry)
        return done


def decline(campaign: Gate, key: str, answer: str = "") -> None:
    access.require_gm(campaign.viewer, "decline a request")
    with campaign.writing():
        record(campaign, [find(campaign, key).key], "declined", answer=answer)


def record(campaign: Gate, keys: Iterable[str], fate: Fate, **details: object) -> None:
    """Tell the players what became of these, unless they have dismissed them."""
    for key in keys:
        if draft := campaign.drafts.get(RequestDraft, key):
            body = validated(RequestDraft, dict(draft.body) | details | {"fate": fate}, "The answer")
            campaign.drafts.put(body, key, seen=draft.version, seat=draft.seat)


def withdraw(campaign: Gate, key: str) -> None:
    """Take back a request that waits, or dismiss one that is settled."""
    if campaign.viewer.role != "player":
        raise Forbidden("Only the player who asked can withdraw a request.")
    request = find(campaign, key)
    if request.fate == "in the basket":
        raise Stale("The GM has put that in the basket, and only the GM can take it out.")
    campaign.drafts.use_up([request.draft.as_read])


def _read(campaign: Gate, draft: Draft[RequestDraft]) -> Request:
    body = draft.body
    commands = tuple(campaign.journal.codec.command(dict(stored)) for stored in body.commands)
    is_done = body.entry is not None and body.entry not in campaign.journal.timeline().undone
    return Request(draft, commands, "done" if is_done else body.fate)
