"""The JSON API: the same commands, sight and rights as the pages. Its routes and keys are kept for ever."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from json import detect_encoding
from typing import Any, TypeVar

from pydantic_core import from_json

from warchest.base.errors import BadInput
from warchest.base.names import pick
from warchest.base.records import validated
from warchest.campaign import SYSTEMS, Outcome
from warchest.journal.adoption import AdoptRules
from warchest.web.api import models as api
from warchest.web.api.openapi import Exchange, describe
from warchest.web.routing import Page
from warchest.web.visit import Visit

page = Page("API", "/api")
description = Page("The API's description", "/openapi.json")

Data = dict[str, Any]
Write = TypeVar("Write", bound=api.Write)

EXCHANGES = {
    "/api/commands": Exchange((api.Single, api.Several), api.Outcome),
    "/api/preview": Exchange((api.Single, api.Several), api.Preview),
    "/api/undo": Exchange((api.Correction,), api.Outcome),
    "/api/redo": Exchange((api.Correction,), api.Outcome),
    "/api/campaign": Exchange((), api.About),
    "/api/rules": Exchange((), api.Rules),
    "/api/log": Exchange((), api.Log),
    "/api/revision": Exchange((), api.Revision),
}


@page.post("/commands", who="player")
def do(visit: Visit) -> Data:
    """Carry out one order, or several as one entry."""
    body = _orders(visit)
    return visit.campaign.do(*body.all(), once=_own(visit, body.once), shown=body.shown).as_data()


@page.post("/preview", who="player")
def preview(visit: Visit) -> Data:
    """What the orders would do, as far as the first roll that is not typed in. Saves nothing."""
    outcome = visit.campaign.preview(*_orders(visit).all())
    return outcome.as_data() | {"shown": outcome.token}


@page.post("/undo", who="player")
def undo(visit: Visit) -> Data:
    """Take back the latest entry."""
    return _corrected(visit, visit.campaign.undo)


@page.post("/redo")
def redo(visit: Visit) -> Data:
    """Restore the entry that was undone last."""
    return _corrected(visit, visit.campaign.redo)


def _corrected(visit: Visit, correct: Callable[..., Outcome]) -> Data:
    it = _read(visit, api.Correction, _body(visit))
    system = SYSTEMS[it.game or "chaos"]
    scope = visit.campaign.scope(system, it.name) if it.game or it.name else None
    return correct(scope, game=system.name, once=_own(visit, it.once), entry=it.entry).as_data()


@page.get("/campaign")
def campaign(visit: Visit) -> Data:
    """Which campaign is open, whose token this is, and the forces, wars, fleets and skirmishes."""
    holds = [{"game": game, "name": name} for game in visit.begun for name in visit.scopes(game).values()]
    seat = {"seat": visit.viewer.seat, "role": visit.viewer.role}
    return {"id": visit.campaign_mark, "name": visit.campaign.path.stem, **seat, "holds": holds}


@page.get("/rules")
def rules(visit: Visit, game: str = "chaos", pack: str | None = None) -> Data:
    """A game's rules in force, or the built-in pack of this name, as `rules.adopt` takes them."""
    system = SYSTEMS[game]
    built_in = pack and pick("built-in pack", pack, {name: name for name in system.packs})
    chosen = system.load_pack(built_in) if built_in else visit.campaign.rules(system)
    return AdoptRules.of(system, chosen).model_dump()


@page.get("/status")
def status(visit: Visit, name: str | None = None, game: str = "chaos") -> Data:
    """A force, war, fleet or skirmish, as its `status --json` command prints it."""
    return visit.campaign.status(name, game=game)


@page.get("/log")
def log(visit: Visit, first: int = 1, last: int | None = None) -> Data:
    """The journal's entries from `first` to `last`."""
    return {"entries": [entry.as_data() for entry in visit.campaign.log(first, last)]}


@page.get("/revision")
def revision(visit: Visit) -> Data:
    """A text that changes whenever the campaign does, or another is opened."""
    return {"revision": f"{visit.campaign_mark}.{visit.campaign.revision}"}


@description.get()
def openapi(visit: Visit) -> Data:
    return _described()


@cache
def _described() -> Data:
    return describe(page.routes, EXCHANGES)


def _body(visit: Visit) -> Any:
    try:
        return from_json(visit.body.decode(detect_encoding(visit.body)) or "{}", allow_inf_nan=False)
    except ValueError as error:
        raise BadInput(api.REQUEST, f"is not JSON: {error}") from None


def _orders(visit: Visit) -> api.Single | api.Several:
    body = _body(visit)
    if isinstance(body, dict) and "orders" in body:
        return _read(visit, api.Several, body)
    return _read(visit, api.Single, body)


def _read(visit: Visit, model: type[Write], body: Any) -> Write:
    it = validated(model, body, api.REQUEST)
    visit.require_campaign(it.campaign)
    return it


def _own(visit: Visit, once: str | None) -> str | None:
    """Two seats that happen on the same key must not swallow each other's orders."""
    return once and sha256(repr((visit.viewer.seat, once)).encode()).hexdigest()[:32]
