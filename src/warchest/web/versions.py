"""Lets an order carry the version of what it acts on, so that it never lands on a moment that was not shown.

A game's `Page.version` says what counts. A version names its game and subjects, so any route can check one.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from hashlib import sha256
from typing import Any
from urllib.parse import parse_qsl, urlencode

from warchest.base.errors import Stale
from warchest.campaign import SYSTEMS, Campaign
from warchest.web.routing import page_of
from warchest.web.visit import Visit

_ENTRIES_SEARCHED = 5


def version_of(visit: Visit, game: str, given: Mapping[str, Any]) -> str:
    """The version, as this page shows it, of the things whose ids are among these fields."""
    ids = {name: it for name, it in given.items() if isinstance(it, str) and it.startswith("@")}
    return _version(game, visit.state(SYSTEMS[game]), ids)


def _version(game: str, state: Any, ids: dict[str, str]) -> str:
    page = page_of(game)
    if not (page and page.version and SYSTEMS[game].scope in ids):
        return ""
    digest = sha256(repr(page.version(state, ids)).encode()).hexdigest()[:10]
    return urlencode({"game": game, **ids, "is": digest}, safe="@")


def _subjects(version: str) -> tuple[str, dict[str, str]]:
    ids = dict(parse_qsl(version))
    ids.pop("is", "")
    return ids.pop("game", ""), ids


def current(campaign: Campaign, version: str) -> str:
    """The version that the same things have now."""
    if not version:
        return ""
    game, ids = _subjects(version)
    return _version(game, campaign.state(SYSTEMS[game]), ids)


def check(campaign: Campaign, version: str) -> None:
    """Refuse an order that was given at another version, saying what has happened since."""
    if current(campaign, version) != version:
        game, ids = _subjects(version)
        recent = campaign.entries_about(ids.get(SYSTEMS[game].scope, ""))[-_ENTRIES_SEARCHED:]
        seen = [entry.summary for id_ in recent for entry in campaign.log(id_, id_) if entry.live]
        latest = f" The latest: {seen[-1].rstrip('.')}." if seen else ""
        raise Stale(f"That moment has passed, so nothing was done.{latest}")


@contextmanager
def unmoved(campaign: Campaign, version: str) -> Iterator[None]:
    """Check the version, and let nobody else write until what is inside has been done."""
    with campaign.writing() if version else nullcontext():
        check(campaign, version)
        yield
