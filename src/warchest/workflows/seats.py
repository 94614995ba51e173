"""Who may join which campaign, and by which link."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import quote

from warchest.base.errors import Impossible, UnknownName
from warchest.base.limits import SEATS_IN_A_CAMPAIGN
from warchest.base.names import folded, nearest
from warchest.gate import Gate
from warchest.journal import GM
from warchest.workflows.seat_file import CampaignListing, Seat, SeatFile, Ticket, digest, is_same, new_token

_LONGEST_SLUG = 30


class Seats:
    """Keeps the host's token for the data folder, and each campaign's seats. Processes may share the file."""

    def __init__(self) -> None:
        self._file = SeatFile()

    @property
    def gm_token(self) -> str:
        return self._file.current().gm

    def of(self, campaign: Gate) -> list[Seat]:
        return self._file.current().campaigns.get(_key(campaign), [])

    def version_of(self, campaign: Gate) -> int:
        """Changes whenever one of its seats does, in any process."""
        file, key = self._file.current(), _key(campaign)
        return hash((file.listings.get(key), *file.campaigns.get(key, ())))

    def players(self, campaign: Gate) -> list[str]:
        return [seat.name for seat in self.of(campaign) if seat.role == "player"]

    def at(self, slug: str) -> list[Seat]:
        """The same by its slug, for which the campaign need not be open."""
        file = self._file.current()
        return next((file.campaigns.get(key, []) for key, it in file.listings.items() if it.slug == slug), [])

    def is_hosts(self, token: str) -> bool:
        return is_same(token, self.gm_token)

    def invited_to(self, token: str) -> CampaignListing | None:
        listings = self._file.current().listings.values()
        return next((it for it in listings if it.is_invitation(token) or it.has_applicant(token)), None)

    @property
    def address(self) -> str:
        """That of the server that is running, or that ran last."""
        return self._file.current().address

    def link(self, token: str) -> str:
        return link(self.address, token)

    def note_address(self, address: str) -> None:
        if address != self._file.current().address:
            with self._file.changing() as file:
                file.address = address

    def ticket(self, token: str) -> Ticket | None:
        return self._file.current().tickets.get(digest(token))

    def listing(self, slug: str) -> CampaignListing | None:
        return next((it for it in self._file.current().listings.values() if it.slug == slug), None)

    def listing_of(self, campaign: Gate) -> CampaignListing | None:
        return self._file.current().listings.get(_key(campaign))

    def listings_by_path(self) -> dict[Path, CampaignListing]:
        """Where a file has been replaced by another campaign, the newer."""
        return {it.path: it for it in self._file.current().listings.values()}

    def path_of(self, slug: str) -> Path | None:
        return listing.path if (listing := self.listing(slug)) else None

    def register(self, campaign: Gate) -> str:
        """The campaign's slug. One that was moved or renamed keeps the slug and the seats that it had."""
        key, origin = _key(campaign), digest(campaign.seed)
        if listing := self._file.current().listings.get(key):
            return listing.slug
        with self._file.changing() as file:
            gone = [old for old, it in file.listings.items() if it.origin == origin and not it.path.exists()]
            quoted_path = quote(bytes(campaign.location))
            if gone and key not in file.campaigns | file.listings:
                old = max(reversed(gone), key=lambda it: bool(file.campaigns.get(it)))
                file.listings[key] = file.listings.pop(old).but(quoted_path=quoted_path)
                file.campaigns[key] = file.campaigns.pop(old, [])
            slug = _free_slug(campaign.location.stem, {it.slug for it in file.listings.values()})
            new = CampaignListing(slug=slug, origin=origin, quoted_path=quoted_path)
            return file.listings.setdefault(key, new).slug

    def in_copies(self, campaign: Gate) -> list[tuple[CampaignListing, list[Seat]]]:
        """The campaign's other copies that have seats, if it has none itself."""
        file, origin = self._file.current(), digest(campaign.seed)
        copies = ((it, file.campaigns.get(key)) for key, it in file.listings.items() if it.origin == origin)
        return [] if self.of(campaign) else [(listing, seats) for listing, seats in copies if seats]

    def take_over(self, campaign: Gate, slug: str) -> list[Seat]:
        """Move a copy's seats and its invitation to this campaign, so that the players' links lead here."""
        key, copies = _key(campaign), [listing.slug for listing, _ in self.in_copies(campaign)]
        with self._file.changing() as file:
            old = next((key for key, it in file.listings.items() if it.slug == slug), "")
            if slug not in copies or old not in file.campaigns:
                raise Impossible("Those seats are no longer there to be moved.")
            seats = file.campaigns[key] = file.campaigns.pop(old)
            was = file.listings[old]
            file.listings[key] = file.listings[key].but(invitation=was.invitation, is_public=was.is_public)
            file.listings[old] = was.but(invitation="", is_public=False)
            file.listings[key] = file.listings[key].but(applicants=file.listings[old].applicants)
            file.listings[old] = file.listings[old].but(applicants=())
        return seats

    def add(self, campaign: Gate, seat: Seat) -> Seat:
        """The seat of this name and role, which is new unless it was there already."""
        if folded(seat.name) == folded(GM.seat) and seat.role != "gm":
            raise Impossible("That is the GM's own seat. Choose another name.", field="name")
        with self._seating(campaign) as seats:
            for other in seats:
                if folded(other.name) == folded(seat.name):
                    if other.role != seat.role:
                        role = "GM" if other.role == "gm" else other.role
                        raise Impossible(f"{other.name} is already seated as a {role}.", field="name")
                    return other
            _require_room(seats)
            seats.append(seat)
        return seat

    def require_room(self, campaign: Gate) -> None:
        _require_room(self.of(campaign))

    def note_applicant(self, campaign: Gate, token: str, forgetting: Collection[str] = ()) -> None:
        """Let this token reach the pages for joining, even after the invitation is closed."""
        self.register(campaign)
        key = _key(campaign)
        with self._file.changing() as file:
            kept = (it for it in file.listings[key].applicants if it != token and it not in forgetting)
            file.listings[key] = file.listings[key].but(applicants=(*kept, token))

    def seat_applicant(self, campaign: Gate, seat: Seat) -> None:
        """The applicant's token becomes the seat's, in place of any that has been given its name since."""
        key = _key(campaign)
        with self._file.changing() as file:
            others = (it for it in file.campaigns.get(key, []) if folded(it.name) != folded(seat.name))
            file.campaigns[key] = [*others, seat]
            kept = tuple(it for it in file.listings[key].applicants if it != seat.token)
            file.listings[key] = file.listings[key].but(applicants=kept)

    def renew(self, campaign: Gate, name: str) -> Seat:
        """Give the seat a new link. The old one stops working."""
        with self._seating(campaign) as seats:
            old = _named(seats, name)
            new = seats[seats.index(old)] = old.but(token=new_token())
        return new

    def revoke(self, campaign: Gate, name: str) -> Seat:
        with self._seating(campaign) as seats:
            seats.remove(seat := _named(seats, name))
        return seat

    @contextmanager
    def _seating(self, campaign: Gate) -> Iterator[list[Seat]]:
        self.register(campaign)
        key = _key(campaign)
        with self._file.changing() as file:
            yield file.campaigns.setdefault(key, [])

    def renew_gm(self) -> None:
        with self._file.changing() as file:
            file.gm = new_token()

    def invite(self, campaign: Gate, *, is_open: bool = True) -> str:
        """Make a new invitation, or have none. The old one stops working."""
        return self._relist(campaign, invitation=new_token() if is_open else "").invitation

    def publish(self, campaign: Gate, *, is_public: bool = True) -> None:
        self._relist(campaign, is_public=is_public)

    def _relist(self, campaign: Gate, **changes: object) -> CampaignListing:
        self.register(campaign)
        key = _key(campaign)
        with self._file.changing() as file:
            listing = file.listings[key] = file.listings[key].but(**changes)
        return listing


def link(address: str, token: str) -> str:
    return f"{address}/?token={token}"


def _require_room(seats: list[Seat]) -> None:
    if len(seats) >= SEATS_IN_A_CAMPAIGN:
        raise Impossible(f"A campaign has a limit of {SEATS_IN_A_CAMPAIGN} seats.", field="name")


def _named(seats: list[Seat], name: str) -> Seat:
    for seat in seats:
        if folded(seat.name) == folded(name):
            return seat
    raise UnknownName(f'Nobody is seated as "{name}".', nearest(name, [seat.name for seat in seats]))


def _key(campaign: Gate) -> str:
    """What seats are filed under. With the seed in it, a new campaign under an old name gets none."""
    return digest((str(campaign.location), campaign.seed))


def _free_slug(name: str, taken: set[str]) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain[:_LONGEST_SLUG])) or "campaign"
    return next(
        slug for number in count(1) if (slug := f"{stem}-{number}" if number > 1 else stem) not in taken
    )
