"""From a request's tokens and address to the campaign that it reaches, and as whom.

A browser holds every token that it has been given, so that one person can sit in several campaigns, and the
GM can open a player's link and stay the GM.
"""

from collections.abc import Sequence
from typing import NamedTuple

from starlette.exceptions import HTTPException

from warchest.campaign import Campaign
from warchest.journal import GM, Viewer
from warchest.web.addresses import SEAT, Place
from warchest.web.seats import Ticket
from warchest.web.site import Site

_NO_SEAT = "You have no seat at this table, or your link is no longer good."
_NOT_OPEN = "That campaign is not open here just now. This page will come back by itself when it is."
_MOVED = "Play has moved to another copy of the campaign, so nothing was changed. Check it, and try again."


class RequestAdmission(NamedTuple):
    viewer: Viewer
    campaign: Campaign | None
    place: Place


def admit(
    site: Site, place: Place, tokens: Sequence[str], *, linked: str, is_write: bool
) -> RequestAdmission:
    """`linked` is the token in the address, if any, and `tokens` are the others, the newest first."""
    is_gm = any(map(site.seats.is_gms, tokens))
    if linked and not site.seats.is_gms(linked):
        player = _admit_player(site, place, [linked], is_write=is_write)
        ticket = site.seats.ticket(linked)
        return (
            player._replace(place=player.place.choosing(SEAT, ticket.seat.id)) if is_gm and ticket else player
        )
    return (
        _admit_gm(site, place) if linked or is_gm else _admit_player(site, place, tokens, is_write=is_write)
    )


def _admit_gm(site: Site, place: Place) -> RequestAdmission:
    if not place.campaign:
        campaign = site.campaign
        return RequestAdmission(GM, campaign, Place(site.latest if campaign else ""))
    if not (campaign := site.find(place.campaign)):
        raise HTTPException(503, _NOT_OPEN)
    if SEAT not in place.chosen:
        return RequestAdmission(GM, campaign, place)
    for seat in site.seats.of(campaign):
        if seat.id == place.chosen[SEAT]:
            return RequestAdmission(seat.viewer, campaign, place)
    raise HTTPException(404, "That player is no longer seated.")


def _admit_player(site: Site, place: Place, tokens: Sequence[str], *, is_write: bool) -> RequestAdmission:
    if (ticket := _ticket_for(site, place, tokens)) and not ticket.listing:
        site.register_folder()
        ticket = _ticket_for(site, place, tokens)
    if not ticket:
        raise HTTPException(401, _NO_SEAT)
    campaign = ticket.listing and site.find(ticket.listing.slug)
    if not (ticket.listing and campaign and ticket.seat in site.seats.of(campaign)):
        raise HTTPException(503, _NOT_OPEN)
    if is_write and place.campaign not in ("", ticket.listing.slug):
        raise HTTPException(409, _MOVED)
    return RequestAdmission(
        ticket.seat.viewer, campaign, Place(ticket.listing.slug, place.chosen).choosing(SEAT, "")
    )


def _ticket_for(site: Site, place: Place, tokens: Sequence[str]) -> Ticket | None:
    """The newest for the campaign in the address; or else for a copy, to which its seats have been moved."""
    tickets = list(filter(None, map(site.seats.ticket, tokens)))
    if not place.campaign:
        return next(iter(tickets), None)
    asked = site.seats.listing(place.campaign)
    copies = [it for it in tickets if asked and it.listing and it.listing.origin == asked.origin]
    return max(copies, key=lambda it: it.listing == asked, default=None)
