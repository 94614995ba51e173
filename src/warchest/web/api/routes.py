"""The routes under `/api`. Each docstring is its description in `openapi.json`."""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPBearer

from warchest.base.errors import BadInput, Forbidden, Problem
from warchest.base.files import Document
from warchest.base.names import pick
from warchest.campaign import SYSTEMS, Outcome
from warchest.gate import AdoptRules
from warchest.web.api import bodies, models
from warchest.web.visit import Visit

Data = dict[str, Any]


def _visit(request: Request) -> Visit:
    """Refuses an unknown key in the query: passed over, `?fleet=Home` would get a force's figures."""
    known = [parameter.name for parameter in request.scope["route"].dependant.query_params]
    cause = f"unknown key; the keys here are {', '.join(known)}" if known else "this route takes no query"
    if unknown := [key for key in request.query_params if key not in (*known, "token")]:
        raise BadInput("The address", (Problem(key, cause) for key in unknown))
    return Visit(request)


Anyone = Annotated[Visit, Depends(_visit)]


def _player(visit: Anyone) -> Visit:
    if visit.viewer.role == "spectator":
        raise Forbidden("A spectator can only watch.")
    return visit


def _gm(visit: Anyone) -> Visit:
    if not visit.viewer.is_gm:
        raise Forbidden("That is for the GM.")
    return visit


Player = Annotated[Visit, Depends(_player)]
Gm = Annotated[Visit, Depends(_gm)]

router = APIRouter(
    prefix="/api",
    route_class=bodies.RawBodyRoute,
    dependencies=[Depends(HTTPBearer(scheme_name="seat", auto_error=False))],  # the guard has checked it
    responses={"default": {"model": models.Error, "description": "An error"}},
    generate_unique_id_function=lambda route: route.name,
)


@router.post("/commands", response_model=models.Outcome)
def do(visit: Player, body: bodies.Orders) -> Data:
    """Carry out one order, or several as one entry."""
    visit.require_campaign(body.campaign)
    return visit.campaign.do(*body.all(), once=_seats_key(visit, body.once), shown=body.shown).as_data()


@router.post("/preview", response_model=models.Preview)
def preview(visit: Player, body: bodies.Orders) -> Data:
    """What the orders would do, as far as the first roll that is not typed in. Saves nothing."""
    visit.require_campaign(body.campaign)
    outcome = visit.campaign.preview(*body.all())
    return outcome.as_data() | {"shown": outcome.token}


@router.post("/pictures", response_model=models.Picture)
def add_picture(visit: Player, body: bodies.PictureFile) -> Data:
    """Shrink and strip a picture. It is saved with the first order that names its key."""
    return {"picture": visit.campaign.add_picture(Document("The file", body.data))}


@router.post("/undo", response_model=models.Outcome)
def undo(visit: Player, body: bodies.Correction) -> Data:
    """Take back the latest entry."""
    return _corrected(visit, body, visit.campaign.undo)


@router.post("/redo", response_model=models.Outcome)
def redo(visit: Gm, body: bodies.Correction) -> Data:
    """Restore the entry that was undone last."""
    return _corrected(visit, body, visit.campaign.redo)


def _corrected(visit: Visit, body: models.Correction, correct: Callable[..., Outcome]) -> Data:
    visit.require_campaign(body.campaign)
    system = SYSTEMS[body.game or "chaos"]
    scope = visit.campaign.scope(system, body.name) if body.game or body.name else None
    return correct(scope, game=system.name, once=_seats_key(visit, body.once), entry=body.entry).as_data()


def _seats_key(visit: Visit, once: str | None) -> str | None:
    """Two seats that happen on the same key must not swallow each other's orders."""
    return once and sha256(repr((visit.viewer.seat, once)).encode()).hexdigest()[:32]


@router.get("/campaign", response_model=models.About)
def campaign(visit: Anyone) -> Data:
    """Which campaign is open, whose token this is, and the forces, wars, fleets and skirmishes."""
    holds = [{"game": game, "name": name} for game in visit.begun for name in visit.scopes(game).values()]
    seat = {"seat": visit.viewer.seat, "role": visit.viewer.role}
    return {"id": visit.campaign_mark, "name": visit.campaign.path.stem, **seat, "holds": holds}


@router.get("/rules", response_model=models.Rules)
def rules(visit: Anyone, game: str = "chaos", pack: str | None = None) -> Data:
    """A game's rules in force, or the built-in pack of this name, as `rules.adopt` takes them."""
    system = SYSTEMS[game]
    built_in = pack and pick("built-in pack", pack, {name: name for name in system.packs})
    chosen = system.load_pack(built_in) if built_in else visit.campaign.rules(system)
    return AdoptRules.of(system, chosen).model_dump()


@router.get("/status")
def status(visit: Anyone, name: str | None = None, game: str = "chaos") -> Data:
    """A force, war, fleet or skirmish, as its `status --json` command prints it."""
    return visit.campaign.status(name, game=game)


@router.get("/league")
def league(visit: Anyone) -> Data:
    """The standings, the round's pairs and who has what to do, as `league status --json` prints them."""
    return visit.campaign.league()


@router.get("/log", response_model=models.Log)
def log(visit: Anyone, first: int = 1, last: int | None = None) -> Data:
    """The journal's entries from `first` to `last`."""
    return {"entries": [entry.as_data() for entry in visit.campaign.log(first, last)]}


@router.get("/revision", response_model=models.Revision)
def revision(visit: Anyone) -> Data:
    """A text that changes whenever the campaign does, or another is opened."""
    return {"revision": f"{visit.campaign_mark}.{visit.campaign.revision}"}
