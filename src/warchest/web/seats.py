"""The tokens by which people join. They live in the data folder, so a campaign file never holds one."""

import secrets
import threading
from hashlib import sha256
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from warchest.base.errors import BadInput, Impossible
from warchest.base.files import Document, data_folder, write_whole
from warchest.base.json_files import stamp
from warchest.base.names import folded
from warchest.base.records import Name, Record
from warchest.campaign import Campaign
from warchest.journal import GM, Viewer


def _new_token() -> str:
    return secrets.token_urlsafe(18)


class Seat(Record):
    name: Name
    role: Literal["player", "spectator"] = "player"
    token: str = Field(default_factory=_new_token)


class _Ring(BaseModel):
    gm: str = Field(default_factory=_new_token)
    campaigns: dict[str, list[Seat]] = {}


class Seats:
    """One GM's token for the data folder, and each campaign's seats. Several servers may share the file."""

    def __init__(self) -> None:
        self._path = data_folder() / "seats.json"
        self._lock = threading.Lock()
        self._read_at: tuple[int, ...] = ()
        self._ring = _Ring()
        if not self._path.exists():
            self._save(self._ring)

    @property
    def gm_token(self) -> str:
        return self._current().gm

    def of(self, campaign: Campaign) -> list[Seat]:
        return self._current().campaigns.get(_key(campaign), [])

    def players(self, campaign: Campaign) -> list[str]:
        return [seat.name for seat in self.of(campaign) if seat.role == "player"]

    def viewer(self, token: str, campaign: Campaign | None) -> Viewer | None:
        known = [(seat.token, Viewer(seat.role, seat.name)) for seat in self.of(campaign)] if campaign else []
        for expected, viewer in ((self.gm_token, GM), *known):
            if secrets.compare_digest(expected.encode(), token.encode()):
                return viewer
        return None

    def add(self, campaign: Campaign, seat: Seat) -> Seat:
        """The seat of this name and role, which is new unless it was there already."""
        if folded(seat.name) == folded(GM.seat):
            raise Impossible("That is the GM's own seat. Choose another name.", field="name")
        with self._lock:
            seats = self.of(campaign)
            for other in seats:
                if folded(other.name) == folded(seat.name):
                    if other.role != seat.role:
                        raise Impossible(f"{other.name} is already seated as a {other.role}.", field="name")
                    return other
            self._seat(campaign, [*seats, seat])
        return seat

    def renew(self, campaign: Campaign, name: str) -> None:
        """The old link stops working, and the seat gets a new one."""
        with self._lock:
            seats = self.of(campaign)
            self._seat(campaign, [it.but(token=_new_token()) if it.name == name else it for it in seats])

    def revoke(self, campaign: Campaign, name: str) -> None:
        with self._lock:
            self._seat(campaign, [seat for seat in self.of(campaign) if seat.name != name])

    def renew_gm(self) -> None:
        with self._lock:
            self._save(self._current().model_copy(update={"gm": _new_token()}))

    def _seat(self, campaign: Campaign, seats: list[Seat]) -> None:
        ring = self._current()
        self._save(ring.model_copy(update={"campaigns": ring.campaigns | {_key(campaign): seats}}))

    def _save(self, ring: _Ring) -> None:
        write_whole(self._path, ring.model_dump_json(indent=1).encode(), private=True)
        self._ring = ring

    def _current(self) -> _Ring:
        if self._path.exists() and (version := stamp(self._path)) != self._read_at:
            try:
                self._ring = _Ring.model_validate_json(Document.read(self._path).data)
            except ValidationError:
                raise BadInput(self._path, "is damaged. Delete it, and hand out new links.") from None
            self._read_at = version
        return self._ring


def _key(campaign: Campaign) -> str:
    """A different campaign saved under an old name admits none of the old one's players."""
    return sha256(repr((str(campaign.path), campaign.seed)).encode()).hexdigest()[:24]
