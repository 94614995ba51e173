"""MekBay's parts of other pages: links to a side's record sheets, and its files as a part of the debrief."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from markupsafe import Markup
from segno import DataOverflowError
from starlette.responses import Response

from warchest.base.errors import Stale
from warchest.base.exact import counted
from warchest.battletech.units import Unit
from warchest.exchange.mekbay.linking import Link, has_units
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.web.pages.debrief_rows import same_battle
from warchest.web.pages.megamek import SIDES
from warchest.web.pages.seats import qr_code
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.battle_files.own_reports import OwnReports
from warchest.workflows.battle_files.sending import Exported, mekbay_link, players_of
from warchest.workflows.battle_files.uploads import read_files
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import UnitReport

page = Page("MekBay", "/mekbay")


class Offer(NamedTuple):
    title: str
    side: Exported
    player: str
    link: Link

    @property
    def opens(self) -> bool:
        return has_units(self.link)

    @property
    def code(self) -> Markup | None:
        """None for a force too large for a QR code."""
        return _code(self.link.url)


@lru_cache(maxsize=64)
def _code(url: str) -> Markup | None:
    try:
        return qr_code(url)
    except DataOverflowError:
        return None


def _offer(visit: Visit, force: Force, side: Exported, player: str = "") -> Offer:
    title = ("Your units" if player == visit.viewer.seat else f"{player}'s units") if player else SIDES[side]
    return Offer(title, side, player, mekbay_link(visit.campaign, side, force.id, player=player))


def _own_and_whole(visit: Visit, force: Force, side: Exported) -> list[Offer]:
    own = [] if visit.viewer.is_gm else filter(visit.viewer.runs, players_of(force, side))
    return [_offer(visit, force, side, player) for player in (*own, "")]


def _card(visit: Visit, force: Force, offers: list[Offer]) -> Markup | None:
    return visit.part("mekbay/offer.html", force=force, offers=offers) if offers else None


def _is_deployed(force: Force) -> bool:
    return bool(force.sortie and force.sortie.deployed)


@fills("roster.files", order=15)
def roster_links(visit: Visit, force: Force) -> Markup | None:
    return _card(visit, force, _own_and_whole(visit, force, "roster") if force.units else [])


@fills("briefing.files", order=40)
def briefing_links(visit: Visit, force: Force) -> Markup | None:
    """A player's view of the force has no OpFor until it is revealed."""
    ours = _own_and_whole(visit, force, "deployed") if _is_deployed(force) else []
    return _card(visit, force, ours + ([_offer(visit, force, "opfor")] if force.opfor else []))


@fills("print.rosters", order=60)
def printed_links(visit: Visit, force: Force) -> Markup | None:
    side: Exported = "deployed" if _is_deployed(force) else "roster"
    players = ["", *players_of(force, side)] if force.units else []
    return visit.part("mekbay/printed.html", offers=[_offer(visit, force, side, it) for it in players])


@fills("print.opfor", order=70)
def printed_opfor_link(visit: Visit, force: Force) -> Markup | None:
    return visit.part("mekbay/printed.html", offers=[_offer(visit, force, "opfor")]) if force.opfor else None


@page.get("/link/{side}")
def share(visit: Visit, side: Exported, player: str = "") -> Response:
    offer, players = _offer(visit, visit.force, side, player), players_of(visit.force, side)
    return visit.render("mekbay/link.html", offer=offer, players=players)


@fills("debrief.files", order=40)
def own_files(visit: Visit, force: Force) -> Markup | None:
    if not force.in_track:
        return None
    debrief = Debrief.open(visit.campaign, force.id)
    has_units_there = any(map(debrief.may_report, debrief.units))
    return visit.part("mekbay/upload.html", debrief=debrief) if has_units_there else None


def _reading(visit: Visit) -> OwnReports:
    return OwnReports.read(same_battle(visit), read_files(visit.documents("sheets")))


def _digest(read: OwnReports) -> str:
    shown = [(read.report(unit), read.questions(unit)) for unit in read.units]
    return sha256(repr(shown).encode()).hexdigest()[:16]


def _in_words(unit: Unit, report: UnitReport, visit: Visit) -> Iterator[str]:
    yield str(report.condition_after(unit, visit.campaign.rules(SYSTEM))).capitalize()
    if report.immobilised:
        yield "cannot move"
    if report.ammo_spent:
        yield "ammunition used"
    if report.pilot_fate == "dead":
        yield "pilot killed"
    elif report.wounds:
        yield counted(report.wounds, "new wound")


@page.post("/read", who="player")
def read_own(visit: Visit) -> Response:
    """Saves nothing: it shows what the files say, and asks what they cannot."""
    read = _reading(visit)
    units = map(read.debrief.force.unit, read.units)
    return visit.render(
        "mekbay/report.html",
        read=read,
        units=[(unit, ", ".join(_in_words(unit, read.report(unit.id), visit))) for unit in units],
        options=lambda question: {it.label: it.label for it in question.choices},
        shown=_digest(read),
        upload=visit.interim.uploads.put(visit.viewer, visit.documents("sheets")),
    )


@page.post("/save", who="player", again=read_own)
def save_own(visit: Visit) -> Response:
    read = _reading(visit)
    if visit.text("shown") != _digest(read):
        raise Stale("Someone has changed these reports since they were shown. Check them, and save again.")
    read.answered({it.key: visit.text(f"answer.{it.key}") for it in read.findings.questions}).save()
    return visit.back(f"Filled in {counted(len(read.units), 'report')} from MekBay. Add any kills below.")
