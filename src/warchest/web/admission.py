"""From a request's tokens and address to the campaign that it reaches, and as whom. It opens no campaign.

A browser holds every token that it has been given, so that one person can sit in several campaigns, and a
GM can open a player's link and stay the GM.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from starlette.exceptions import HTTPException

from warchest.journal import GM, SPECTATOR, Viewer
from warchest.web.addresses import SEAT, Place
from warchest.web.site import Site
from warchest.workflows.seat_file import Ticket

Rank = Literal["host", "seated", "invited", "public"]
JOINING, PUBLIC = "/join", "/public"  # all that someone with no seat can reach is under these
NOT_OPEN = "That campaign is not open here just now. This page will come back by itself when it is."
_NO_SEAT = "You have no seat at this table, or your link is no longer good."
_NOT_PUBLIC = "No page is open to the public at that address. Ask the organiser for the right one."
_MOVED = "Play has moved to another copy of the campaign, so nothing was changed. Check it, and try again."


class Credentials(NamedTuple):
    """`linked` is the token in the address, if any, and `held` are the others, the newest first."""

    linked: str
    held: Sequence[str]

    @property
    def tokens(self) -> Sequence[str]:
        return [self.linked] if self.linked else self.held


class Admission(NamedTuple):
    viewer: Viewer
    place: Place
    rank: Rank
    token: str = ""

    @property
    def is_outsider(self) -> bool:
        return self.rank in ("invited", "public")


def admit(site: Site, place: Place, path: str, given: Credentials, *, is_write: bool) -> Admission:
    if is_under(path, PUBLIC) and (listing := site.seats.listing(place.campaign)) and listing.is_public:
        return Admission(SPECTATOR, Place(listing.slug), "public")
    if token := next(filter(site.seats.is_hosts, given.tokens), ""):
        slug = place.campaign or site.usual
        return _looking_on(site, Admission(GM, Place(slug, place.chosen), "host", token))
    invited = _invited(site, place, given.tokens)
    if invited and given.linked:  # someone who has joined may well open the invitation again
        place, given = invited.place, given._replace(linked="")
    ticket = _ticket_for(site, place, given.tokens)
    if ticket and not ticket.listing:
        site.register_folder()
        ticket = _ticket_for(site, place, given.tokens)
    if ticket:
        return _seated(site, place, ticket, given, is_write=is_write)
    if invited:
        return invited
    raise HTTPException(401, _NOT_PUBLIC if is_under(path, PUBLIC) else _NO_SEAT)


def is_under(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder}/")


def _seated(site: Site, place: Place, ticket: Ticket, given: Credentials, *, is_write: bool) -> Admission:
    if not ticket.listing:
        raise HTTPException(503, NOT_OPEN)
    if is_write and place.campaign not in ("", ticket.listing.slug):
        raise HTTPException(409, _MOVED)
    place = Place(ticket.listing.slug, place.chosen)
    admission = Admission(ticket.seat.viewer, place, "seated", ticket.seat.token)
    if given.linked and ticket.seat.role != "gm" and _is_gm_of(site, place.campaign, given.held):
        return admission._replace(place=place.choosing(SEAT, ticket.seat.id))
    if ticket.seat.role == "gm":
        return _looking_on(site, admission)
    return admission._replace(place=place.choosing(SEAT, ""))


def _looking_on(site: Site, gm: Admission) -> Admission:
    """The GM as themselves, or as the person whose view the address asks for."""
    if SEAT not in gm.place.chosen:
        return gm
    for seat in site.seats.at(gm.place.campaign):
        if seat.id == gm.place.chosen[SEAT]:
            return gm._replace(viewer=seat.viewer, rank="seated")
    raise HTTPException(404, "That player is no longer seated.")


def _is_gm_of(site: Site, slug: str, tokens: Sequence[str]) -> bool:
    tickets = filter(None, map(site.seats.ticket, tokens))
    return any(map(site.seats.is_hosts, tokens)) or any(
        it.seat.role == "gm" and it.listing and it.listing.slug == slug for it in tickets
    )


def _invited(site: Site, place: Place, tokens: Sequence[str]) -> Admission | None:
    for token in tokens:
        if (listing := site.seats.invited_to(token)) and place.campaign in ("", listing.slug):
            return Admission(SPECTATOR, Place(listing.slug), "invited", token)
    return None


def _ticket_for(site: Site, place: Place, tokens: Sequence[str]) -> Ticket | None:
    """The best for the campaign in the address; or else for a copy, to which its seats have been moved."""
    tickets = list(filter(None, map(site.seats.ticket, tokens)))
    if not place.campaign:
        return next(iter(tickets), None)
    asked = site.seats.listing(place.campaign)
    is_left = not site.seats.at(place.campaign)
    fitting = [
        it
        for it in tickets
        if asked and it.listing and (it.listing == asked or (is_left and it.listing.origin == asked.origin))
    ]
    return max(fitting, key=lambda it: (it.listing == asked, it.seat.role == "gm"), default=None)
