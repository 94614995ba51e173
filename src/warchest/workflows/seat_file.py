"""The file of tokens. It lives in the data folder, so that a campaign's own file never holds one."""

import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError

from warchest.base.errors import BadInput
from warchest.base.files import Document, data_folder, write_whole
from warchest.base.json_files import stamp
from warchest.base.memo import cached_property
from warchest.base.names import folded
from warchest.base.records import Name, Record
from warchest.gate import Role
from warchest.journal import Viewer

USUAL_ADDRESS = "http://127.0.0.1:8025"


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Seat(Record):
    name: Name
    role: Role = "player"
    token: str = Field(default_factory=new_token)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.role, self.name)

    @property
    def id(self) -> str:
        """Names the seat in an address, where its token must never be."""
        return f"@{digest(folded(self.name))[:8]}"


class CampaignListing(Record):
    """A campaign's file. `slug` names it in addresses, and its copies and backups share its `origin`."""

    slug: str
    origin: str
    quoted_path: str  # a path's bytes need not be text
    invitation: str = ""  # the token by which anyone may ask to join
    is_public: bool = False  # has a page that needs no token
    applicants: tuple[str, ...] = ()  # the tokens of those who have asked to join, and have no seat yet

    def is_invitation(self, token: str) -> bool:
        return bool(self.invitation) and is_same(token, self.invitation)

    def has_applicant(self, token: str) -> bool:
        return any(is_same(token, it) for it in self.applicants)

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(unquote_to_bytes(self.quoted_path)))


class Ticket(NamedTuple):
    """What a player's token admits to. A campaign last served by release 1.0.0 has no listing yet."""

    seat: Seat
    listing: CampaignListing | None


class SeatList(BaseModel, ignored_types=(cached_property,)):
    gm: str = Field(default_factory=new_token)  # the host's, who is the GM of every campaign
    address: str = USUAL_ADDRESS  # at which the last server could be reached
    campaigns: dict[str, list[Seat]] = {}
    listings: dict[str, CampaignListing] = {}  # by the same keys

    @cached_property
    def tickets(self) -> dict[str, Ticket]:
        """By the token's digest, so that the time a look-up takes tells nothing of any token."""
        seated = ((key, seat) for key, seats in self.campaigns.items() for seat in seats)
        return {digest(seat.token): Ticket(seat, self.listings.get(key)) for key, seat in seated}


class SeatFile:
    """`seats.json`, which is read again only when it changes. Threads and processes may share it."""

    def __init__(self) -> None:
        self._path = data_folder() / "seats.json"
        self._lock = threading.RLock()
        self._other_processes = FileLock(self._path.with_suffix(".lock"))
        self._read_at: tuple[int, ...] = ()
        self._list = SeatList()
        if not self._path.exists():
            with self.changing():  # so that the host's token is kept
                pass

    def current(self) -> SeatList:
        with self._lock:
            if self._path.exists() and (version := stamp(self._path)) != self._read_at:
                try:
                    self._list = SeatList.model_validate_json(Document.read(self._path).data)
                except ValidationError:
                    raise BadInput(self._path, "is damaged. Delete it, and hand out new links.") from None
                self._read_at = version
            return self._list

    @contextmanager
    def changing(self) -> Iterator[SeatList]:
        """Never read a campaign inside this: one that is locked would hold up every other."""
        with self._lock, self._other_processes:
            file = SeatList.model_validate(self.current().model_dump())
            yield file
            self._save(file)

    def _save(self, file: SeatList) -> None:
        write_whole(self._path, file.model_dump_json(indent=1).encode(), private=True)
        self._list = file


def digest(thing: object) -> str:
    return sha256(repr(thing).encode()).hexdigest()[:24]


def is_same(token: str, expected: str) -> bool:
    return secrets.compare_digest(token.encode(), expected.encode())
