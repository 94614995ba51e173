"""The designs that can be named, found by their names or searched."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from warchest.base.errors import UnknownName, WayOut
from warchest.base.garbage import uncollected
from warchest.base.memo import by_identity, cached_property
from warchest.base.names import folded
from warchest.base.records import validated
from warchest.battletech.designs import PARTICULARS, Design, TechBase, UnitType
from warchest.catalog.listings import Listing, Listings
from warchest.catalog.searching import Index
from warchest.catalog.spellings import chassis_spellings, spellings, with_and_without_standard

_SUGGESTIONS = 5


class Catalog:
    def __init__(
        self, listings: Listings, renames: Mapping[str, str], well_known: Collection[str] = ()
    ) -> None:
        self._listings = listings
        self._renames = renames
        self._well_known = well_known
        self._built: dict[str, Design] = {}
        self._completed = by_identity(self._complete)

    def __len__(self) -> int:
        return len(self._listings)

    def get(self, name: str) -> Design | None:
        """The one design that `name` surely means."""
        keys = self._meant_by(name)
        return self._design(keys[0]) if len(keys) == 1 else None

    def find(self, name: str) -> Design:
        """As `get`, but an unknown or ambiguous name is an error that suggests the nearest."""
        keys = self._meant_by(name)
        if len(keys) == 1:
            return self._design(keys[0])
        if keys:
            raise UnknownName(f'More than one design is called "{name}".', self._names(keys))
        raise UnknownName(
            f'No design in the catalogue is called "{name}".',
            self._names(self._index.suggestions(name, _SUGGESTIONS)),
            WayOut("You can import more designs.", command="catalog import"),
            WayOut("Or type in this one's tons, cost and BV by hand."),
        )

    def search(
        self, text: str, limit: int = 20, type: UnitType | None = None, tech_base: TechBase | None = None
    ) -> list[Design]:
        """The designs most like `text`, which may be unfinished or misspelt, best first."""

        def wanted(key: str) -> bool:
            listing = self._listings[key]
            return type in (None, listing.type) and tech_base in (None, listing.figure("tech_base"))

        limit = min(max(limit, 0), len(self))
        keys = dict.fromkeys(
            [*filter(wanted, self._meant_by(text)), *self._index.search(text, limit, wanted)]
        )
        return [self._design(key) for key in list(keys)[:limit]]

    def designs(self) -> Sequence[Design]:
        """All of them, in order of name."""
        return self._all

    def variants(self, chassis: str) -> list[Design]:
        """Every model of a chassis, which may go by either of its Clan names."""
        keys = self._by_chassis.get(folded(chassis), [])
        exact = [key for key in keys if folded(self._listings[key].chassis) == folded(chassis)]
        return [self._design(key) for key in sorted(exact or keys)]

    def numbered(self, mul_id: int) -> list[Design]:
        """The designs with this number in the Master Unit List. A few numbers have more than one."""
        return [self._design(key) for key in self._by_mul_id.get(mul_id, [])]

    def with_particulars(self, design: Design) -> Design:
        """`design`, with what it lacks taken from the design of its name and type here, if there is one."""
        return self._completed(design)

    def _complete(self, design: Design) -> Design:
        known = self.get(design.name)
        if known is None or known.type != design.type:
            return design
        lacking = (field for field in PARTICULARS if getattr(design, field) in (None, ""))
        return design.but(**{field: getattr(known, field) for field in lacking})

    def listings(self) -> Iterable[Listing]:
        return self._listings.values()

    def listing(self, design: Design) -> Listing:
        """Where one of this catalogue's designs came from."""
        return self._listings[folded(design.name)]

    def _meant_by(self, name: str) -> list[str]:
        for candidate in self._names_over_time(folded(name)):
            if candidate in self._listings:
                return [candidate]
            if keys := self._by_spelling.get(candidate):
                return sorted(keys)
        return []

    def _names_over_time(self, name: str) -> Iterator[str]:
        """`name`, then what it was renamed to, and so on. The list of changes may run in a circle."""
        waiting, seen = [name], set()
        while waiting:
            for spelling in with_and_without_standard(waiting.pop(0)):
                if spelling not in seen:
                    seen.add(spelling)
                    yield spelling
                    if spelling in self._renames:
                        waiting.append(self._renames[spelling])

    def _design(self, key: str) -> Design:
        if key not in self._built:
            listing = self._listings[key].unpacked()
            self._built[key] = validated(Design, listing.figures, f"The catalogue's {listing.name}")
        return self._built[key]

    def _names(self, keys: list[str]) -> list[str]:
        return [self._listings[key].name for key in keys]

    @cached_property
    def _all(self) -> tuple[Design, ...]:
        with uncollected():
            return tuple(map(self._design, sorted(self._listings)))

    @cached_property
    def _index(self) -> Index:
        return Index(self._listings, self._well_known)

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        keys = defaultdict(list)
        for key, listing in self._listings.items():
            for spelling in spellings(listing.chassis, listing.model, listing.type):
                keys[spelling].append(key)
        return keys

    @cached_property
    def _by_mul_id(self) -> dict[int | None, list[str]]:
        keys = defaultdict(list)
        for key, listing in sorted(self._listings.items()):
            keys[listing.unpacked().figure("mul_id")].append(key)
        return keys

    @cached_property
    def _by_chassis(self) -> dict[str, list[str]]:
        keys = defaultdict(list)
        for key, listing in self._listings.items():
            for chassis in set(map(folded, chassis_spellings(listing.chassis, listing.type))):
                keys[chassis].append(key)
        return keys
