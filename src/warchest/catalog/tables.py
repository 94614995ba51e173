"""What MekBay's and MegaMek's tables have in common, and the designs gathered from one of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from warchest.base.cells import letters_of
from warchest.base.errors import BadInput, Problem
from warchest.base.exact import counted
from warchest.base.names import folded
from warchest.base.problems import problems_in
from warchest.base.sheets import Row, Worksheet
from warchest.battletech.designs import Cockpit, Design, UnitType
from warchest.catalog.listings import Listing, Listings, Source
from warchest.catalog.spellings import full_name

# Keys are Design's fields where it has one, so that a problem with a field leads back to its cell.
COLUMNS = {
    "chassis": [],
    "model": ["variant"],
    "tons": ["tonnage", "weight"],
    "cost": [],
    "bv": ["battle value"],
    "type": ["unit type"],
    "subtype": [],
    "tech_base": [],
    "mixed": [],
    "clan": [],
    "tech_level": ["level"],
    "rules": [],
    "omni": [],
    "quirks": ["unit quirks"],
    "troopers": [],
    "structure": ["internal"],
    "year": ["intro date"],
    "availability": ["tech rating"],
    "role": [],
    "motion": ["move type"],
    "engine": ["engine name"],
    "equipment": ["equipment (multiple entries)"],
    "notes": [],
    "combined": [],
    "weight_class": ["kf integrity"],
    "gunnery": ["skills", "skill", "pilot"],
    "mul_id": [],
    "cockpit": ["cockpit type", "features"],
    "walk": [],
    "run": [],
    "jump": [],
    "armor": ["armour"],
    "weapons": [],
    "components": [],
    "network": ["c3"],
    **{key: [] for key in ("pv", "tp", "sz", "mv", "tmm", "arm", "str", "th", "ov", "specials")},
    **{key: [] for key in ("dmg_s", "dmg_m", "dmg_l", "dmg_e")},
}

# By words in a table's name for a kind of unit. The first that fits decides.
_KINDS: dict[str, UnitType | None] = {
    "ship$|smallcraft|station|satellite|emplacement|building|handheld|escapepod|squadron|missile": None,
    "proto": "protomech",
    "battlearmou?r": "battle-armor",
    "infantry": "infantry",
    "mek|mech|quadvee|^lam$": "mech",
    "vtol": "vtol",
    "fighter|aero|fixedwing": "fighter",
    "tank|vehicle|naval|hovercraft": "vehicle",
}
_COCKPITS: dict[str, Cockpit] = {
    "commandconsole": "command_console",
    "quadvee": "quadvee",
    "superheavytripod": "superheavy_tripod",
    "tripod": "tripod",
    "dualcockpit": "dual",
}
_HEAVIEST_ASSAULT = 100
_PARTICULAR_NAMES = {
    "mul_id": "Master Unit List id",
    "movement": "movement",
    "armor": "armour",
    "weapons": "list of weapons",
    "network": "C3 equipment",
    "card": "Alpha Strike card",
    "cockpit": "cockpit",
}
_NAMES_IN_A_WARNING = 5


@dataclass(frozen=True)
class Contents:
    """What one file holds."""

    kind: str  # mekbay, megamek, alpha-strike or name-changes
    listings: Listings = field(default_factory=dict)
    renames: dict[str, str] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()

    def designs(self) -> list[Design]:
        return [Design.model_validate(listing.unpacked().figures) for listing in self.listings.values()]


@lru_cache(maxsize=256)
def kinds_named(*words: str) -> tuple[UnitType | None, ...]:
    """The unit types that a table's words could mean, the likeliest first. None is a kind without rules."""
    letters = letters_of(" ".join(words))
    return tuple(kind for pattern, kind in _KINDS.items() if re.search(pattern, letters))


def availability(rating: str) -> str | None:
    """From a rating such as `E/X-X-E-D`, which ends with the Clan Invasion and the Dark Age."""
    if match := re.fullmatch(r"\w/[^-]+-[^-]+-([A-FX])[^-]*-([A-FX])[^-]*", rating.upper()):
        return next((letter for letter in match.groups() if letter != "X"), "F")
    return rating.upper() if re.fullmatch("[A-F]", rating.upper()) else None


def name_of(row: Row) -> str:
    return full_name(row["chassis"].text, row["model"].text)


def mul_id_of(row: Row) -> int | None:
    """Tables write 0 or less for a design that the Master Unit List does not have."""
    return max(row["mul_id"].whole() or 0, 0) or None


def cockpit_of(row: Row) -> Cockpit | None:
    """Only a 'Mech's seats are told apart."""
    words = letters_of(" ".join(row[key].text for key in ("cockpit", "type", "subtype", "motion")))
    cockpit = next((it for word, it in _COCKPITS.items() if word in words), None)
    if cockpit is None or kinds_named(row["type"].text or "mech", row["subtype"].text)[:1] != ("mech",):
        return None
    is_superheavy = cockpit == "tripod" and (row["tons"].number() or 0) > _HEAVIEST_ASSAULT
    return "superheavy_tripod" if is_superheavy else cockpit


def common_figures(row: Row) -> dict[str, Any]:
    """None stands for what the table does not state."""
    for key in "chassis", "bv", "cost":
        if not row[key]:
            row[key].refuse("is missing")
    role = row["role"].text
    return {
        "chassis": row["chassis"].text,
        "model": row["model"].text,
        "tons": row["tons"].number(),
        "cost": row["cost"].rounded(),
        "bv": row["bv"].whole(),
        "year": row["year"].whole(),
        "availability": availability(row["availability"].text),
        "quirks": row["quirks"].listed() if "quirks" in row.sheet else None,
        "role": None if role.casefold() in ("", "none", "undetermined") else role,
    }


class Gathering:
    """The designs of one sheet, with what the user should know about those that are not plain."""

    def __init__(self, sheet: Worksheet, source: Source) -> None:
        self._sheet, self._source = sheet, source
        self._listings: Listings = {}
        self._notes: dict[str, list[str]] = defaultdict(list)
        self._without_rules: Counter[str] = Counter()
        self.warnings = list(sheet.warnings)

    def require(self, *keys: str) -> None:
        if lacking := [key for key in keys if key not in self._sheet]:
            raise BadInput(
                self._sheet.source, [Problem("header", f'has no "{key}" column') for key in lacking]
            )

    def note(self, what: str, row: Row) -> None:
        self._notes[what].append(name_of(row))

    def leave_out(self, kind: str) -> None:
        self._without_rules[kind] += 1

    def particulars(self, row: Row, readers: Mapping[str, Callable[[Row], object]]) -> dict[str, Any]:
        """What each reader finds. No price hangs on these, so one that cannot be read is only noted."""
        problems, found = self._sheet.problems, {}
        for field_name, read in readers.items():
            earlier = len(problems)
            try:
                value = _particular(field_name).validate_python(read(row))
            except ValidationError:
                row.refuse("")
            if problems[earlier:]:
                del problems[earlier:]
                self.note(f"The {_PARTICULAR_NAMES[field_name]} could not be read, so was left out", row)
            else:
                found[field_name] = value
        return found

    def add(self, row: Row, figures: dict[str, Any], estimated: Iterable[str] = ()) -> None:
        stated = {key: value for key, value in figures.items() if value is not None}
        try:
            design = Design.model_validate(stated)
        except ValidationError as error:
            self._refuse(row, error)
            return
        unstated = (set(Design.model_fields) - set(stated)) | set(estimated)
        self.keep(row, Listing.of(design, self._source, unstated))

    def keep(self, row: Row, listing: Listing) -> None:
        if self._listings.setdefault(folded(listing.name), listing) != listing:
            self.note("Listed again with other stats, so the first row stands", row)

    def _refuse(self, row: Row, error: ValidationError) -> None:
        refused = {problem.place for problem in self._sheet.problems[-len(COLUMNS) :]}
        for place, cause in problems_in(error, Design):
            key = place.partition("[")[0]
            if not key:
                row.refuse(cause)
            elif row[key].place not in refused:
                row[key].refuse(cause)

    def contents(self, kind: str) -> Contents:
        self._sheet.check()
        warnings = [*self.warnings, *(f"{what}: {some_of(names)}." for what, names in self._notes.items())]
        if self._without_rules:
            kinds = ", ".join(f"{name} ({count:,})" for name, count in self._without_rules.most_common())
            total = counted(self._without_rules.total(), "unit")
            warnings.append(f"Left out {total} of kinds that the campaign has no rules for: {kinds}.")
        if not self._listings:
            raise BadInput(self._sheet.source, " ".join(["holds no designs that can be used.", *warnings]))
        return Contents(kind, self._listings, warnings=tuple(warnings))


@cache
def _particular(field_name: str) -> TypeAdapter[Any]:
    return TypeAdapter(Design.model_fields[field_name].rebuild_annotation())


def some_of(names: list[str]) -> str:
    if len(names) > _NAMES_IN_A_WARNING:
        return f"{len(names):,} designs, such as {names[0]}"
    return "; ".join(names)
