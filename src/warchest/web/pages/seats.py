"""Who may join, and the link or QR code for each."""

import shutil
from collections import Counter
from functools import lru_cache, partial

import segno
from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.base.names import folded
from warchest.base.records import validated
from warchest.campaign import SYSTEMS
from warchest.journal import GM, Viewer
from warchest.systems.chaos import SYSTEM as CHAOS
from warchest.systems.chaos.forces import EditForce
from warchest.web.addresses import SEAT
from warchest.web.cookies import remember
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit
from warchest.workflows.seat_file import Seat
from warchest.workflows.seats import link

page = Page("Seats", "/seats", order=240, icon="seats", who="gm")


@page.get()
def seats(visit: Visit, address: str = "") -> Response:
    site, url = visit.site, visit.request.url
    seated = site.seats.of(visit.campaign)
    own = site.origin.address(url.port, address if address in site.origin.addresses else url.hostname or "")
    pieces = [
        (name, game.piece) for game in SYSTEMS.all() for name in game.players(visit.state(game)) if name
    ]
    owners = [(name, CHAOS.piece) for force in visit.state(CHAOS).forces.values() for name in force.owners]
    run = list((Counter(pieces) - Counter(owners)).elements())
    taken = {folded(GM.seat), *(folded(seat.name) for seat in seated)}
    return visit.render(
        "seats.html",
        seats=seated,
        address=own,
        listing=site.seats.listing_of(visit.campaign),
        link=partial(link, own),
        qr=qr_code,
        view_of=lambda seat: visit.place.choosing(SEAT, seat.id).link("/"),
        runs={seat.name: _runs(seat, run) for seat in seated},
        forces=visit.scopes(CHAOS.name),
        owns={seat.name: _owned_by(visit, seat.name) for seat in seated},
        unseated=[name for name in dict(pieces) if folded(name) not in taken],
    )


def _runs(seat: Seat, pieces: list[tuple[str, str]]) -> str:
    own = Counter(piece for player, piece in pieces if folded(player) == folded(seat.name))
    return ", ".join(counted(count, piece) for piece, count in own.items())


def _owned_by(visit: Visit, seat: str) -> list[str]:
    forces = visit.state(CHAOS).forces.values()
    return [force.id for force in forces if Viewer("player", seat).runs(*force.owners)]


@lru_cache(maxsize=1024)  # a league's forty take half a second
def qr_code(text: str) -> Markup:
    """Always dark on white, which is what every camera reads."""
    return Markup(segno.make_qr(text, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr"))


@page.post("/add", again=seats)
def add(visit: Visit) -> Response:
    seat = validated(Seat, {"name": visit.text("name"), "role": visit.text("role", "player")}, "The form")
    return _changed(visit, f"{visit.site.seats.add(visit.campaign, seat).name} has a seat.")


@page.post("/own")
def own(visit: Visit) -> Response:
    """Only what was ticked or unticked since the page was drawn is changed."""
    seat, ticked, was = visit.text("name"), set(visit.texts("forces")), set(visit.texts("owned"))
    edits = []
    for force in visit.state(CHAOS).forces.values():
        if (force.id in ticked) != (force.id in was):
            others = [name for name in force.owners if folded(name) != folded(seat)]
            fields = {"force": force.id, "owners": [*others, seat] if force.id in ticked else others}
            edits.append(validated(EditForce, fields, "The form"))
    return visit.back(visit.campaign.do(*edits, once=visit.once) if edits else "Nothing has changed.")


@fills("page.top")
def seats_in_a_copy(visit: Visit) -> Markup | None:
    """Asks the GM whether the players should follow to a copy or a restored backup."""
    is_asked = visit.is_host and visit.has_campaign and visit.here in ("/", page.path)
    copies = visit.site.seats.in_copies(visit.campaign) if is_asked else []
    return visit.part("seats_in_a_copy.html", copies=copies) if copies else None


@page.post("/take-over", who="host")
def take_over(visit: Visit) -> Response:
    moved = visit.site.seats.take_over(visit.campaign, visit.text("copy"))
    if (imported := visit.site.data_folder_of(visit.text("copy"))).exists():
        shutil.copytree(imported, visit.site.data_folder_of(visit.place.campaign), dirs_exist_ok=True)
    return _changed(visit, f"The links of {', '.join(seat.name for seat in moved)} now lead to this copy.")


@page.post("/renew")
def renew(visit: Visit) -> Response:
    seat = visit.site.seats.renew(visit.campaign, visit.text("name"))
    response = _changed(visit, f"{seat.name} has a new link. The old one no longer works.")
    if seat.viewer == visit.viewer and not visit.is_host:
        remember(response, visit.request, seat.token)
    return response


@page.post("/revoke")
def revoke(visit: Visit) -> Response:
    if visit.viewer.seat == visit.text("name") and not visit.is_host:
        raise Impossible("That is your own seat. Another GM, or whoever runs the server, can take it away.")
    seat = visit.site.seats.revoke(visit.campaign, visit.text("name"))
    return _changed(visit, f"{seat.name} is no longer seated. Their units and entries are unchanged.")


@page.post("/invite")
def invite(visit: Visit) -> Response:
    if visit.site.seats.invite(visit.campaign, is_open=not visit.text("close")):
        return _changed(visit, "The invitation is ready to hand out. Any earlier one no longer works.")
    return _changed(visit, "Nobody can ask to join now. Those who have seats keep them.")


@page.post("/publish")
def publish(visit: Visit) -> Response:
    visit.site.seats.publish(visit.campaign, is_public=(is_public := not visit.text("close")))
    return _changed(
        visit, "Anyone can now read the public page." if is_public else "The public page is closed."
    )


@page.post("/renew-gm", who="host")
def renew_gm(visit: Visit) -> Response:
    visit.site.seats.renew_gm()
    response = _changed(visit, "You have a new link. Only this browser is still signed in by it.")
    remember(response, visit.request, visit.site.seats.gm_token)
    return response


def _changed(visit: Visit, told: str) -> Response:
    return visit.back(told, "" if visit.text("_back") else page.path)
