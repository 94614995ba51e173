"""One campaign's seats, as the library and the command line manage them."""

from typing import Any

from warchest.base.records import validated
from warchest.gate import Gate, Role
from warchest.gate.access import require_gm
from warchest.workflows.seats import Seat, Seats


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

    def _as_data(self, seat: Seat) -> dict[str, Any]:
        return {
            "name": seat.name,
            "role": seat.role,
            "token": seat.token,
            "link": self._seats.link(seat.token),
        }
