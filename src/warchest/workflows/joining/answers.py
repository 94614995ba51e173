"""The GM's answer to an application."""

from typing import Literal

from warchest.base.errors import Impossible, Stale
from warchest.gate import Gate, Outcome
from warchest.gate.access import require_gm
from warchest.workflows.joining.applications import Application, key_of
from warchest.workflows.joining.rosters import Proposal
from warchest.workflows.seat_file import Seat
from warchest.workflows.seats import Seats


def applicants(campaign: Gate) -> list[Application]:
    """Those who are still asking, with any who wait for the GM first."""
    return sorted((it for it in Application.every(campaign) if it.is_open), key=lambda it: it.is_editable)


def approve(campaign: Gate, seats: Seats, key: str, *, shown: str | None = None, word: str = "") -> Outcome:
    """Found the force as one entry, and make the applicant's link a seat. `shown` is from `as_shown`."""
    with campaign.writing():
        application = _find(campaign, key)
        if application.stage != "approved":
            if application.stage != "waiting":
                raise Stale(f"{application.body.name}'s force is no longer waiting for your approval.")
            application.require_free_names(seats)
            proposed = application.proposal()
            if shown not in (None, as_shown(application, proposed)):
                raise Stale("That force has changed since it was shown. Check it, and approve it again.")
            if not application.was_seated:
                seats.require_room(campaign)
            note = f"{application.body.name} asked to join, and the GM approved"
            done = campaign.do(*proposed.commands, notes=[note])
            application = application.put(stage="approved", entry=done.entry, word=word)
    take_seat(application, seats)
    return campaign.outcome_of(application.body.entry or 0)


def as_shown(application: Application, proposed: Proposal) -> str:
    """Stands for the force with the money that it would be given."""
    return proposed.token + application.digest


def take_seat(application: Application, seats: Seats) -> None:
    """The seats are in another file, so the applicant's next visit does this if a crash came between."""
    listing = seats.listing_of(application.campaign)
    for token in listing.applicants if listing else ():
        if key_of(token) == application.key:
            seats.seat_applicant(application.campaign, Seat(name=application.body.name, token=token))


def turn_down(
    campaign: Gate, seats: Seats, key: str, stage: Literal["sent back", "declined"], word: str
) -> Application:
    with campaign.writing():
        application = _find(campaign, key)
        if not application.is_open and application.stage != stage:
            raise Stale(f"{application.body.name}'s application has been {application.stage} already.")
        if stage == "sent back" and not word.strip():
            raise Impossible("Say what they should change.", field="word")
        application = application.put(stage=stage, word=word)
        for seat in seats.of(campaign):  # by an approval that has been undone
            if key_of(seat.token) == key:
                seats.note_applicant(campaign, seats.revoke(campaign, seat.name).token)
        return application


def _find(campaign: Gate, key: str) -> Application:
    require_gm(campaign.viewer, "answer an application")
    if not (application := Application.find(campaign, key)):
        raise Stale("That application is no longer there.")
    return application
