"""Players' requests for shared money, which wait as drafts until the GM approves or declines them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from warchest.base.errors import Forbidden, Stale, WarchestError
from warchest.base.records import Prose, validated
from warchest.gate import access
from warchest.gate.drafts import Draft, DraftBody, Sight
from warchest.gate.gate import SYSTEMS, Gate
from warchest.journal import Command, Right, Viewer


class RequestDraft(DraftBody):
    filed_as = "request/{}"

    summary: str
    commands: tuple[dict[str, object], ...]
    declined: bool = False
    answer: Prose = ""

    def seen_by(self, sight: Sight) -> Self | None:
        return self if sight.viewer.runs(sight.writer) else None


@dataclass(frozen=True)
class Request:
    key: str
    draft: Draft[RequestDraft]
    summary: str
    commands: tuple[Command, ...]
    declined: bool
    answer: str


def needs_approval(campaign: Gate, commands: Sequence[Command]) -> bool:
    if campaign.viewer.is_gm:
        return False
    world = campaign.journal.world()
    ready = (
        campaign.supplier.made_ready(command, world, campaign.viewer, campaign.seed) for command in commands
    )
    return any(it.right(world.state(SYSTEMS[it.system]), campaign.viewer) is Right.ASK for it in ready)


def ask(campaign: Gate, commands: Sequence[Command], key: str) -> None:
    """The preview refuses what the player may not even ask for. Asking again by one `key` changes nothing."""
    summary = _summary(campaign, commands)
    stored = tuple({"kind": it.kind, **it.model_dump(mode="json", exclude_unset=True)} for it in commands)
    with campaign.writing():
        if campaign.drafts.unfiltered(RequestDraft, key) is None:
            campaign.drafts.put(RequestDraft(summary=summary, commands=stored), key, seen=0)


def _summary(campaign: Gate, commands: Sequence[Command]) -> str:
    return campaign.preview(*commands).summary or (type(commands[0]).__doc__ or "").splitlines()[0]


def cautions(campaign: Gate, request: Request) -> list[str]:
    """What has changed since it was asked for, so that the GM does not approve something else unawares."""
    seat = request.draft.seat
    try:
        is_same = _summary(campaign.seen_by(Viewer("player", seat)), request.commands) == request.summary
    except Forbidden:
        return [f"{seat} no longer runs what this is for."]
    except WarchestError:  # the GM's own preview says why
        return []
    return [] if is_same else [f"This has changed since {seat} asked. It was: {request.summary}"]


def requests(campaign: Gate) -> list[Request]:
    """For the GM, those that wait for an answer; for a player, their own, with any that were declined."""
    mine = (_read(campaign, draft) for draft in campaign.drafts.under(RequestDraft).values())
    return [request for request in mine if not (campaign.viewer.is_gm and request.declined)]


def find(campaign: Gate, key: str) -> Request:
    for request in requests(campaign):
        if request.key == key:
            return request
    raise Stale("That request has been answered or withdrawn.")


def decline(campaign: Gate, key: str, answer: str = "") -> None:
    access.require_gm(campaign.viewer, "decline a request")
    draft = find(campaign, key).draft
    body = validated(RequestDraft, dict(draft.body) | {"declined": True, "answer": answer}, "The answer")
    campaign.drafts.put(body, key, seen=draft.version, seat=draft.seat)


def withdraw(campaign: Gate, key: str) -> None:
    if campaign.viewer.role != "player":
        raise Forbidden("Only the player who asked can withdraw a request.")
    draft = find(campaign, key).draft
    campaign.drafts.use_up([draft.as_read])


def _read(campaign: Gate, draft: Draft[RequestDraft]) -> Request:
    body = draft.body
    commands = tuple(campaign.journal.codec.command(dict(stored)) for stored in body.commands)
    return Request(draft.address[0], draft, body.summary, commands, body.declined, body.answer)
