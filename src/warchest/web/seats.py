"""Who may join which campaign. The tokens live in the data folder, so a campaign file never holds one."""

import os
import re
import secrets
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote_to_bytes

from pydantic import BaseModel, Field, ValidationError

from warchest.base.errors import BadInput, Impossible
from warchest.base.files import Document, data_folder, write_whole
from warchest.base.json_files import stamp
from warchest.base.names import folded
from warchest.base.records import Name, Record
from warchest.campaign import Campaign
from warchest.journal import GM, Viewer

_LONGEST_SLUG = 30


def _new_token() -> str:
    return secrets.token_urlsafe(18)


class Seat(Record):
    name: Name
    role: Literal["player", "spectator"] = "player"
    token: str = Field(default_factory=_new_token)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.role, self.name)

    @property
    def id(self) -> str:
        """Names the seat in an address, where its token must never be."""
        return f"@{_digest(folded(self.name))[:8]}"


class CampaignListing(Record):
    """A campaign's file. `slug` names it in addresses, and its copies and backups share its `origin`."""

    slug: str
    origin: str
    quoted_path: str  # a path's bytes need not be text

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(unquote_to_bytes(self.quoted_path)))


class Ticket(NamedTuple):
    """What a player's token admits to. A campaign last served by release 1.0.0 has no listing yet."""

    seat: Seat
    listing: CampaignListing | None


class _SeatFile(BaseModel):
    gm: str = Field(default_factory=_new_token)
    campaigns: dict[str, list[Seat]] = {}
    listings: dict[str, CampaignListing] = {}  # by the same keys


class Seats:
    """Keeps one GM's token for the data folder, and each campaign's seats. Servers may share the file."""

    def __init__(self) -> None:
        self._path = data_folder() / "seats.json"
        self._lock = threading.RLock()
        self._read_at: tuple[int, ...] = ()
        self._file = _SeatFile()
        if not self._path.exists():
            self._save(self._file)

    @property
    def gm_token(self) -> str:
        return self._current().gm

    @property
    def version(self) -> tuple[int, ...]:
        """Changes whenever a seat does, in any process."""
        return stamp(self._path) if self._path.exists() else ()

    def of(self, campaign: Campaign) -> list[Seat]:
        return self._current().campaigns.get(_key(campaign), [])

    def players(self, campaign: Campaign) -> list[str]:
        return [seat.name for seat in self.of(campaign) if seat.role == "player"]

    def is_gms(self, token: str) -> bool:
        return _is_same(token, self.gm_token)

    def ticket(self, token: str) -> Ticket | None:
        file = self._current()
        seated = ((key, seat) for key, seats in file.campaigns.items() for seat in seats)
        return next(
            (Ticket(it, file.listings.get(key)) for key, it in seated if _is_same(token, it.token)), None
        )

    def listing(self, slug: str) -> CampaignListing | None:
        return next((it for it in self._current().listings.values() if it.slug == slug), None)

    def path_of(self, slug: str) -> Path | None:
        return listing.path if (listing := self.listing(slug)) else None

    def register(self, campaign: Campaign) -> str:
        """The campaign's slug. One that was moved or renamed keeps the slug and the seats that it had."""
        key, origin = _key(campaign), _digest(campaign.seed)
        with self._lock:
            if listing := self._current().listings.get(key):
                return listing.slug
            with self._changing() as file:
                gone = [
                    old for old, it in file.listings.items() if it.origin == origin and not it.path.exists()
                ]
                if gone and key not in file.campaigns:
                    old = max(reversed(gone), key=lambda it: bool(file.campaigns.get(it)))
                    slug, file.campaigns[key] = file.listings.pop(old).slug, file.campaigns.pop(old, [])
                else:
                    slug = _free_slug(campaign.path.stem, {it.slug for it in file.listings.values()})
                file.listings[key] = CampaignListing(
                    slug=slug, origin=origin, quoted_path=quote(bytes(campaign.path))
                )
            return slug

    def in_copies(self, campaign: Campaign) -> list[tuple[CampaignListing, list[Seat]]]:
        """The campaign's other copies that have seats, if it has none itself."""
        file, origin = self._current(), _digest(campaign.seed)
        copies = ((it, file.campaigns.get(key)) for key, it in file.listings.items() if it.origin == origin)
        return [] if self.of(campaign) else [(listing, seats) for listing, seats in copies if seats]

    def take_over(self, campaign: Campaign, slug: str) -> list[Seat]:
        """Move a copy's seats to this campaign, so that the players' links lead here."""
        with self._changing() as file:
            if slug not in (listing.slug for listing, _ in self.in_copies(campaign)):
                raise Impossible("Those seats are no longer there to be moved.")
            old = next(key for key, it in file.listings.items() if it.slug == slug)
            seats = file.campaigns[_key(campaign)] = file.campaigns.pop(old)
        return seats

    def add(self, campaign: Campaign, seat: Seat) -> Seat:
        """The seat of this name and role, which is new unless it was there already."""
        if folded(seat.name) == folded(GM.seat):
            raise Impossible("That is the GM's own seat. Choose another name.", field="name")
        with self._lock:
            for other in self.of(campaign):
                if folded(other.name) == folded(seat.name):
                    if other.role != seat.role:
                        raise Impossible(f"{other.name} is already seated as a {other.role}.", field="name")
                    return other
            with self._changing() as file:
                file.campaigns.setdefault(_key(campaign), []).append(seat)
        return seat

    def renew(self, campaign: Campaign, name: str) -> None:
        """Give the seat a new link. The old one stops working."""
        with self._changing() as file:
            seats = [it.but(token=_new_token()) if it.name == name else it for it in self.of(campaign)]
            file.campaigns[_key(campaign)] = seats

    def revoke(self, campaign: Campaign, name: str) -> None:
        with self._changing() as file:
            file.campaigns[_key(campaign)] = [seat for seat in self.of(campaign) if seat.name != name]

    def renew_gm(self) -> None:
        with self._changing() as file:
            file.gm = _new_token()

    @contextmanager
    def _changing(self) -> Iterator[_SeatFile]:
        with self._lock:
            file = self._current().model_copy(deep=True)
            yield file
            self._save(file)

    def _save(self, file: _SeatFile) -> None:
        write_whole(self._path, file.model_dump_json(indent=1).encode(), private=True)
        self._file = file

    def _current(self) -> _SeatFile:
        with self._lock:
            if (version := self.version) and version != self._read_at:
                try:
                    self._file = _SeatFile.model_validate_json(Document.read(self._path).data)
                except ValidationError:
                    raise BadInput(self._path, "is damaged. Delete it, and hand out new links.") from None
                self._read_at = version
            return self._file


def _key(campaign: Campaign) -> str:
    """What seats are filed under. With the seed in it, a new campaign under an old name gets none."""
    return _digest((str(campaign.path), campaign.seed))


def _digest(thing: object) -> str:
    return sha256(repr(thing).encode()).hexdigest()[:24]


def _is_same(token: str, expected: str) -> bool:
    return secrets.compare_digest(token.encode(), expected.encode())


def _free_slug(name: str, taken: set[str]) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain[:_LONGEST_SLUG])) or "campaign"
    return next(
        slug for number in count(1) if (slug := f"{stem}-{number}" if number > 1 else stem) not in taken
    )
