"""The roll of honour, the memorial and the enemies who come back; and service records wherever they show."""

from collections.abc import Mapping
from typing import Any, TypeVar

from markupsafe import Markup
from starlette.responses import Response

from warchest.systems.chaos import SYSTEM
from warchest.web import ribbons
from warchest.web.errors import NotFound
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.records.service import service_records, telling
from warchest.workflows.records.service.model import PilotRecord

page = Page("Honours", "/records", order=65, icon="medal", game="chaos")

BATTLES_AT_FIRST = 12
PILOTS_AT_FIRST = 24
Record = TypeVar("Record")


def _context(visit: Visit) -> dict[str, Any]:
    return {
        "records": service_records(visit.campaign),
        "rules": visit.campaign.rules(SYSTEM),
        "dates": visit.campaign.dates(),
        "telling": telling,
        "ribbons": ribbons,
        "most_battles": None if visit.text("whole") else BATTLES_AT_FIRST,
    }


def _found(known: Mapping[str, Record], id_: str) -> Record:
    if id_ not in known:
        raise NotFound("There is no such record. It may have been undone.")
    return known[id_]


def _renown(pilot: PilotRecord) -> tuple[int, int, int]:
    return len(pilot.honours), pilot.kills, len(pilot.parts)


@page.get()
def roll_of_honour(visit: Visit, whole: bool = False) -> Response:
    force, records = visit.force, service_records(visit.campaign)
    pilots = (records.pilots[id_] for id_ in force.pilots)
    known = sorted((it for it in pilots if it.parts or it.honours), key=_renown, reverse=True)
    shown = known if whole else known[:PILOTS_AT_FIRST]
    return visit.render("records/roll.html", force=force, pilots=shown, known=known, **_context(visit))


@page.get("/memorial")
def memorial(visit: Visit) -> Response:
    return visit.render("records/memorial.html", force=visit.force, **_context(visit))


@page.get("/enemies")
def enemies(visit: Visit) -> Response:
    return visit.render("records/enemies.html", force=visit.force, **_context(visit))


@page.get("/enemy")
def enemy(visit: Visit, id: str) -> Response:
    record = _found(service_records(visit.campaign).enemies, id)
    return visit.render("records/enemy.html", enemy=record, **_context(visit))


@page.get("/pilot")
def former_pilot(visit: Visit, id: str) -> Response:
    """For someone who is on no roster."""
    record = _found(service_records(visit.campaign).pilots, id)
    return visit.render("records/former.html", pilot=record, machine=None, **_context(visit))


@page.get("/unit")
def former_unit(visit: Visit, id: str) -> Response:
    record = _found(service_records(visit.campaign).machines, id)
    return visit.render("records/former.html", pilot=None, machine=record, **_context(visit))


@fills("pilot.record")
def pilot_record(visit: Visit, id: str) -> Markup:
    record = service_records(visit.campaign).pilots[id]
    return visit.part("records/pilot.html", pilot=record, **_context(visit))


@fills("pilot.honours")
def pilot_honours(visit: Visit, id: str) -> Markup:
    record = service_records(visit.campaign).pilots[id]
    return visit.part("records/honours.html", pilot=record, **_context(visit))


@fills("unit.record")
def unit_record(visit: Visit, id: str) -> Markup:
    record = service_records(visit.campaign).machines[id]
    return visit.part("records/machine.html", machine=record, **_context(visit))
