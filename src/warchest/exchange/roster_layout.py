"""What each column of a roster's sheet means: guessed, unless the GM has said."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from warchest.base.cells import letters_of
from warchest.base.errors import BadInput, UnknownName
from warchest.base.files import Document
from warchest.base.grids import column_letters
from warchest.base.sheets import Row, Worksheet, heading_key, read_sheet
from warchest.battletech.profiles import WRITTEN_FIELDS
from warchest.catalog import Catalog
from warchest.catalog.mekbay import TECH_LEVELS
from warchest.exchange.roster_columns import (
    COLUMNS,
    CONDITIONS,
    FIELDS,
    LIKELY_COLUMNS,
    STATUSES,
    field_named,
)

RowUse = Literal["read", "heading", "skip"]


@dataclass(frozen=True)
class Steering:
    """What the GM says about a sheet. Fields go by their headings in the manual, and rows by number."""

    columns: Mapping[str, str] = field(default_factory=dict)  # by heading or "column F"; empty passes it over
    rows: Mapping[int, RowUse] = field(default_factory=dict)
    cells: Mapping[int, Mapping[str, str]] = field(default_factory=dict)  # by field, in place of the sheet's
    worksheet: str = ""
    header_row: int | None = None


class Layout(NamedTuple):
    sheet: Worksheet
    guessed: frozenset[str]  # the keys of columns that may well mean something else
    declined: frozenset[int]  # the columns that the GM passed over


def _is_among(words: Iterable[str]) -> Callable[[str], bool]:
    known = set(map(letters_of, words))
    return lambda text: letters_of(text) in known


def _has_a_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


# Headings that people also use for other things, such as a pilot's "Veteran" or a 'Mech's "Assault".
_AMBIGUOUS = {
    "level": _is_among(TECH_LEVELS),
    "grade": _is_among(CONDITIONS),
    **dict.fromkeys(("experience", "exp", "skill", "pilotskill", "weight"), _has_a_digit),
}
_STATUS_HEADINGS = ("status", "state", "health")
_DESIGN_HEADINGS = ("mechtype", "mechmodel", "machine", "vehicle", "ride", "unittype", "type", "model")
_PERSON_HEADINGS = ("name", "callsign")
# Too rare, or too slight, to stop an import for.
_NEVER_SURE = ("keep", "stored", "experimental_parts", "pilot_player", *WRITTEN_FIELDS)
# After any other heading, a bracket may change the meaning: "Cost (SP)".
_MAY_BE_EXPLAINED = ("design", "pilot", "skills", "gunnery", "piloting", "condition", "xp", "player", "lance")
_CELLS_TO_JUDGE_BY = 30


def layout_of(document: Document, steering: Steering, catalog: Catalog) -> Layout:
    named = {heading: field_named(it) if it.strip() else "" for heading, it in steering.columns.items()}
    wanted = {key: [*headings, *LIKELY_COLUMNS.get(key, ())] for key, headings in COLUMNS.items()}
    wanted |= {heading: [] for heading in (*named, *_STATUS_HEADINGS, *_PERSON_HEADINGS, "mech type")}
    sheet = read_sheet(
        document, wanted, worksheet=steering.worksheet, header_row=steering.header_row, any_headings=True
    )
    told = {_column_called(heading, sheet): key for heading, key in named.items()}
    guesser = _Guesser(sheet, told, catalog)
    guessed = guesser.guess()
    sheet.columns = dict(sorted(guesser.columns.items(), key=lambda column: column[1]))
    return Layout(sheet, guessed, frozenset(index for index, key in told.items() if not key))


def _column_called(heading: str, sheet: Worksheet) -> int:
    indexes = range(len(sheet.header))
    for names in [f"column {column_letters(index)}" for index in indexes], sheet.header:
        keys = list(map(heading_key, names))
        if heading.strip() and heading_key(heading.strip()) in keys:
            return keys.index(heading_key(heading.strip()))
    in_use = (sheet.heading(index) for index in indexes if sheet.is_in_use(index))
    raise UnknownName(f'{sheet.source} has no column headed "{heading}".', in_use)


class _Guesser:
    def __init__(self, sheet: Worksheet, told: Mapping[int, str], catalog: Catalog) -> None:
        self.sheet, self.told, self.catalog = sheet, told, catalog
        self.headings = [letters_of(heading) for heading in sheet.header]
        self.columns: dict[str, int] = {}
        for index, key in told.items():
            if key and self.columns.setdefault(key, index) != index:
                both = f"{sheet.heading(self.columns[key])} and {sheet.heading(index)}"
                raise BadInput(sheet.source, f"{both} cannot both be {FIELDS[key].heading}. Change one.")

    def guess(self) -> frozenset[str]:
        """Fills in `columns`, and gives the keys that are no more than guesses."""
        for key in (key for key in COLUMNS if key != "callsign"):
            self._take_headed(key, (key, *COLUMNS[key]), self.headings)
        self._find_design()
        sure = {key for key, index in self.columns.items() if key not in _NEVER_SURE or index in self.told}
        bare = [letters_of(re.sub(r"[(\[（].*", "", heading)) for heading in self.sheet.header]
        for key, headings in LIKELY_COLUMNS.items():
            self._take_headed(key, headings, self.headings)
        for key in _MAY_BE_EXPLAINED:
            self._take_headed(key, COLUMNS[key], bare)
        for index in self._free(_STATUS_HEADINGS):
            grades, fates = (self._share(index, _is_among(words)) for words in (CONDITIONS, STATUSES))
            if grades or fates:
                self.columns.setdefault("condition" if grades >= fates else "pilot_status", index)
        for index in self._free(_PERSON_HEADINGS):
            if self._share(index, self.catalog.get) < 0.5:
                self.columns.setdefault("pilot", index)
        self._take_headed("callsign", COLUMNS["callsign"], self.headings)  # unless it is their only name
        self._drop_design_beside_chassis()
        return frozenset(self.columns.keys() - sure)

    def _take_headed(self, key: str, wanted: Iterable[str], headings: list[str]) -> None:
        for heading in map(letters_of, wanted):
            for index in (index for index, it in enumerate(headings) if it == heading):
                bears_out = _AMBIGUOUS.get(heading)
                is_belied = bears_out and (cells := self._cells(index)) and not any(map(bears_out, cells))
                if self._is_free(index) and not is_belied:
                    self.columns.setdefault(key, index)

    def _drop_design_beside_chassis(self) -> None:
        """The chassis would be read in its place, and it must then be named among the unread."""
        design, chassis = self.columns.get("design"), self.columns.get("chassis")
        if design is None or chassis is None or (design in self.told and chassis in self.told):
            return
        if design in self.told:
            del self.columns["chassis"]
        elif all(_at(row, chassis) or not _at(row, design) for row in self.sheet.below if not row.is_total):
            del self.columns["design"]

    def _find_design(self) -> None:
        """Under any heading, the column in which the catalogue knows the most names."""
        if "design" in self.columns or "chassis" in self.columns:
            return
        loose = {key: self.columns[key] for key in ("type", "model", "unit_name") if key in self.columns}
        indexes = [
            index
            for index in range(len(self.headings))
            if index not in self.told and (self._is_free(index) or index in loose.values())
        ]
        shares = {
            index: self._share(index, lambda name: self.catalog.get(name) or self.catalog.variants(name))
            for index in indexes
        }
        best = max(shares, key=shares.__getitem__, default=None)
        if best is None or not shares[best]:
            best = next(iter(self._free(_DESIGN_HEADINGS)), None)
        if best is not None:
            self.columns = {key: index for key, index in self.columns.items() if index != best}
            self.columns["design"] = best

    def _is_free(self, index: int) -> bool:
        return index not in self.told and index not in self.columns.values()

    def _free(self, headings: Iterable[str]) -> list[int]:
        headed = (self.headings.index(heading) for heading in headings if heading in self.headings)
        return list(filter(self._is_free, headed))

    def _cells(self, index: int) -> list[str]:
        return [text for row in self.sheet.rows(ragged=True) if (text := _at(row, index))]

    def _share(self, index: int, fits: Callable[[str], object]) -> float:
        cells = self._cells(index)[:_CELLS_TO_JUDGE_BY]
        return sum(bool(fits(text)) for text in cells) / len(cells) if cells else 0


def _at(row: Row, index: int) -> str:
    return row.texts[index] if index < len(row.texts) else ""
