"""Players' requests for shared money, which wait as drafts until the GM approves or declines them."""

from collections.abc import Sequence
from dataclasses import dataclass

from warchest.base.errors import Forbidden, Stale, WarchestError
from warchest.base.records import Prose, Record, validated
from warchest.campaign import access
from warchest.campaign.campaign import SYSTEMS, Campaign
from warchest.campaign.deciding import made_ready
from warchest.journal import Command, Right, Viewer
from warchest.journal.drafts import Draft

_PREFIX = "request/"


class _Body(Record):
    summary: str
    commands: tuple[dict[str, object], ...]
    declined: bool = False
    answer: Prose = ""


@dataclass(frozen=True)
class Request:
    key: str
    draft: Draft
    summary: str
    commands: tuple[Command, ...]
    declined: bool
    answer: str


def needs_approval(campaign: Campaign, commands: Sequence[Command]) -> bool:
    if campaign.viewer.is_gm:
        return False
    world = campaign.journal.world()
    ready = (made_ready(command, world, campaign.viewer, campaign.seed) for command in commands)
    return any(it.right(world.state(SYSTEMS[it.system]), campaign.viewer) is Right.ASK for it in ready)


def ask(campaign: Campaign, commands: Sequence[Command], key: str) -> None:
    """The preview refuses what the player may not even ask for. Asking again by one `key` changes nothing."""
    summary = _summary(campaign, commands)
    stored = tuple({"kind": it.kind, **it.model_dump(mode="json", exclude_unset=True)} for it in commands)
    with campaign.journal.store.writing():
        if campaign.drafts.get(_PREFIX + key) is None:
            body = _Body(summary=summary, commands=stored)
            campaign.drafts.put(_PREFIX + key, campaign.viewer.seat, body.model_dump(mode="json"), seen=0)


def _summary(campaign: Campaign, commands: Sequence[Command]) -> str:
    return campaign.preview(*commands).summary or (type(commands[0]).__doc__ or "").splitlines()[0]


def cautions(campaign: Campaign, request: Request) -> list[str]:
    """What has changed since it was asked for, so that the GM does not approve something else unawares."""
    seat = request.draft.seat
    try:
        is_same = _summary(campaign.seen_by(Viewer("player", seat)), request.commands) == request.summary
    except Forbidden:
        return [f"{seat} no longer runs what this is for."]
    except WarchestError:  # the GM's own preview says why
        return []
    return [] if is_same else [f"This has changed since {seat} asked. It was: {request.summary}"]


def requests(campaign: Campaign) -> list[Request]:
    """For the GM, those that wait for an answer; for a player, their own, with any that were declined."""
    viewer = campaign.viewer
    mine = (_read(campaign, draft) for draft in campaign.drafts.under(_PREFIX) if viewer.runs(draft.seat))
    return [request for request in mine if not (viewer.is_gm and request.declined)]


def find(campaign: Campaign, key: str) -> Request:
    for request in requests(campaign):
        if request.key == key:
            return request
    raise Stale("That request has been answered or withdrawn.")


def decline(campaign: Campaign, key: str, answer: str = "") -> None:
    access.require_gm(campaign.viewer, "decline a request")
    draft = find(campaign, key).draft
    body = validated(_Body, draft.body | {"declined": True, "answer": answer}, "The answer")
    campaign.drafts.put(draft.key, draft.seat, body.model_dump(mode="json"), seen=draft.version)


def withdraw(campaign: Campaign, key: str) -> None:
    if campaign.viewer.role != "player":
        raise Forbidden("Only the player who asked can withdraw a request.")
    draft = find(campaign, key).draft
    campaign.drafts.discard(draft.key, seen=draft.version)


def _read(campaign: Campaign, draft: Draft) -> Request:
    body = validated(_Body, draft.body, "A request")
    commands = tuple(campaign.journal.codec.command(dict(stored)) for stored in body.commands)
    return Request(draft.key.removeprefix(_PREFIX), draft, body.summary, commands, body.declined, body.answer)
