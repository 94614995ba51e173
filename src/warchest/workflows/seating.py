"""One campaign's seats, as the library and the command line manage them."""

from pathlib import Path
from typing import Any

from warchest.base.files import Document
from warchest.base.names import pick
from warchest.base.records import validated
from warchest.gate import Gate, Outcome, Role
from warchest.gate.access import require_gm
from warchest.systems.chaos import SYSTEM
from warchest.workflows.joining import answers, applications
from warchest.workflows.joining.terms import Terms, change_terms
from warchest.workflows.seat_file import Seat, new_token
from warchest.workflows.seats import Seats


class Seating:
    """Each seat is given as its `name`, `role`, `token` and `link`."""

    def __init__(self, campaign: Gate) -> None:
        require_gm(campaign.viewer, "manage the seats")
        self._campaign = campaign
        self._seats = Seats()

    def all(self) -> list[dict[str, Any]]:
        self._seats.register(self._campaign)  # a campaign that has been moved finds its seats again
        return [self._as_data(seat) for seat in self._seats.of(self._campaign)]

    def add(self, name: str, role: Role = "player") -> dict[str, Any]:
        seat = validated(Seat, {"name": name, "role": role}, "The seat")
        return self._as_data(self._seats.add(self._campaign, seat))

    def renew(self, name: str) -> dict[str, Any]:
        return self._as_data(self._seats.renew(self._campaign, name))

    def revoke(self, name: str) -> str:
        return self._seats.revoke(self._campaign, name).name

    def invite(self, *, is_open: bool = True) -> dict[str, Any]:
        """A new invitation's `token` and `link`, which are empty if it is not open."""
        token = self._seats.invite(self._campaign, is_open=is_open)
        return {"token": token, "link": token and self._seats.link(token)}

    def publish(self, *, is_public: bool = True) -> dict[str, Any]:
        """The public page's `link`, which is empty if there is none."""
        self._seats.publish(self._campaign, is_public=is_public)
        page = f"{self._seats.address}/c/{self._seats.register(self._campaign)}/public"
        return {"link": page if is_public else ""}

    def terms(self, **changes: Any) -> dict[str, Any]:
        """What a force that joins starts with, after these changes. None puts a term back to the pack's."""
        terms = change_terms(self._campaign, changes)
        return terms.model_dump(mode="json", include=set(Terms.fields_under(self._campaign.rules(SYSTEM))))

    def apply(self, name: str, force: str, roster: str | Path | Document) -> dict[str, Any]:
        """Ask to join for someone who has sent in a roster. Gives their `token`, `link` and `warnings`."""
        token = new_token()
        self._seats.register(self._campaign)
        with self._campaign.writing():
            begun = applications.begin(self._campaign, self._seats, token, name, force)
            application, warnings = begun.add_from(Document.of(roster), "file")
            application.send(self._seats, application.digest)
        return {"token": token, "link": self._seats.link(token), "warnings": warnings}

    def applicants(self) -> list[dict[str, Any]]:
        """Each one's `name`, `force`, `stage` and `roster`, with the GM's last `word`."""
        return [it.as_data() for it in answers.applicants(self._campaign)]

    def approve(self, name: str) -> Outcome:
        """Found an applicant's force, and seat them by the link that they hold."""
        return answers.approve(self._campaign, self._seats, self._applicant(name))

    def send_back(self, name: str, word: str) -> None:
        answers.turn_down(self._campaign, self._seats, self._applicant(name), "sent back", word)

    def decline(self, name: str, word: str = "") -> None:
        answers.turn_down(self._campaign, self._seats, self._applicant(name), "declined", word)

    def _applicant(self, name: str) -> str:
        self._seats.register(self._campaign)
        return pick("applicant", name, {it.key: it.body.name for it in answers.applicants(self._campaign)})

    def _as_data(self, seat: Seat) -> dict[str, Any]:
        return {
            "name": seat.name,
            "role": seat.role,
            "token": seat.token,
            "link": self._seats.link(seat.token),
        }
