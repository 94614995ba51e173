"""Rosters in spreadsheets, as people keep them and as MekBay exports a force."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import get_args

from warchest.base.errors import BadInput, Problem
from warchest.base.files import Document
from warchest.base.limits import UNITS_IN_A_FORCE
from warchest.base.sheets import Row
from warchest.battletech.rules import BattleTechRules
from warchest.exchange.design_names import DesignNames, UnknownDesigns
from warchest.exchange.roster_cells import with_typed
from warchest.exchange.roster_columns import FIELDS
from warchest.exchange.roster_designs import DesignReader, design_name
from warchest.exchange.roster_layout import RowUse, Steering, layout_of
from warchest.exchange.roster_row_uses import guessed_use, lance_headed_by
from warchest.exchange.roster_rows import read_row
from warchest.exchange.rosters import RosterFile, RosterRow

AS_GUESSED = Steering()
_PAIRED = {"gunnery", "piloting"}
_QUOTED = 60  # characters of a row that is not read


@dataclass
class SheetLine:
    """A row of the sheet, and how it was taken."""

    row: Row
    use: RowUse
    listed: RosterRow | None = None
    unanswered: Problem | None = None  # which design it is
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class SheetReading:
    """All that was made of a sheet, whatever is wrong in its rows."""

    def __init__(
        self, document: Document, names: DesignNames, rules: BattleTechRules, steering: Steering = AS_GUESSED
    ) -> None:
        self.names, self.steering = names, steering
        self.sheet, self.guessed, self._declined = layout_of(document, steering, names.catalog)
        if len(self.sheet.below) > UNITS_IN_A_FORCE and len(list(self.sheet.rows())) > UNITS_IN_A_FORCE:
            raise BadInput(document.name, f"is over the limit of {UNITS_IN_A_FORCE:,} units in a force")
        self._check_steering()
        encoding = document.code_page_warnings() if self.sheet.delimiter else []
        self._general = [*encoding, *self.sheet.warnings, *self._about_the_layout()]
        self.lines = list(self._read(rules))

    @property
    def has_designs(self) -> bool:
        return "design" in self.sheet or "chassis" in self.sheet

    @property
    def problems(self) -> list[Problem]:
        """Other than the names that are still to be asked about."""
        if not self.has_designs:
            return [Problem("", "has no column for the design: Unit, Mech, Design, or Chassis and Model")]
        return [problem for line in self.lines for problem in line.problems]

    def so_far(self) -> RosterFile:
        """The rows that could be read."""
        rows = tuple(line.listed for line in self.lines if line.listed and not line.unanswered)
        by_row = (warning for line in self.lines for warning in line.warnings)
        return RosterFile(rows, (*self._general, *by_row, *self.names.left_out()))

    def roster(self) -> RosterFile:
        source, unanswered = self.sheet.source, [line.unanswered for line in self.lines if line.unanswered]
        if self.problems:
            raise BadInput(source, dict.fromkeys([*self.problems, *unanswered]))
        if unanswered:
            raise UnknownDesigns(source, unanswered, self.names.unknown)
        read = self.so_far()
        return RosterFile.of(source, read.rows, read.warnings)

    def _check_steering(self) -> None:
        numbers, word = {row.number for row in self.sheet.below}, self.sheet.row_word
        problems = [
            Problem(f"{word} {number}", "is empty, or is not below the headings")
            for number in sorted({*self.steering.rows, *self.steering.cells} - numbers)
        ] + [
            Problem(f"{word} {number}", f'can be {" or ".join(get_args(RowUse))}, but not "{use}"')
            for number, use in self.steering.rows.items()
            if use not in get_args(RowUse)
        ]
        if problems:
            raise BadInput(self.sheet.source, problems)

    def _about_the_layout(self) -> Iterator[str]:
        sheet = self.sheet
        for row in sheet.above:
            yield f"{_quoted(row)} stands above the headings, and is not read."
        guesses = [
            f"{sheet.heading(index)} as {FIELDS[key].heading}"
            for key, index in sheet.columns.items()
            if key in self.guessed and sheet.heading(index) != FIELDS[key].heading
        ]
        if guesses:
            yield f"These columns' meanings were guessed: {', '.join(guesses)}."
        for key in ("lance", "player"):
            if "extras" not in sheet and _is_written_once([row[key].text for row in sheet.rows(ragged=True)]):
                yield f"A blank {FIELDS[key].heading} means none, and not the same as the row above."
        if unread := [it for it in sheet.unknown if it not in map(sheet.heading, self._declined)]:
            yield f"These columns were not read: {', '.join(unread)}."

    def _read(self, rules: BattleTechRules) -> Iterator[SheetLine]:
        rows = [with_typed(row, self.steering.cells.get(row.number, {})) for row in self.sheet.below]
        if not self.has_designs:
            yield from (SheetLine(row, self.steering.rows.get(row.number, "read")) for row in rows)
            return
        designs, lance = DesignReader(self.names, rules, rows), ""
        for row in rows:
            told = self.steering.rows.get(row.number)
            use, why = (told, "") if told else guessed_use(row, self._is_design)
            if use == "read":
                yield self._line(row, lance, designs, is_told=bool(told))
                continue
            lance = lance_headed_by(row) if use == "heading" else lance
            how = "is taken as the heading of the units below it" if use == "heading" else "is left out"
            yield SheetLine(row, use, warnings=[f"{_quoted(row)} {why}, and {how}."] if why else [])

    def _is_design(self, name: str) -> bool:
        return bool(name) and (self.names.is_answered(name) or self.names.get(name) is not None)

    def _line(self, row: Row, lance: str, designs: DesignReader, *, is_told: bool) -> SheetLine:
        sheet, notes = self.sheet, []
        sheet.problems = []
        if row.has_slipped and not is_told:
            row.refuse_slipped()
            return SheetLine(row, "read", problems=sheet.problems)
        line = self._attempt(row, lance, designs)
        while doubtful := self._doubtful(line, lance, designs):
            notes += [
                f"{place[0].upper()}{place[1:]} is passed over: it {cause.rstrip('.')}."
                for place, cause in doubtful.values()
            ]
            skills = _PAIRED if _PAIRED & doubtful.keys() else ()
            passed_over = with_typed(line.row, dict.fromkeys([*doubtful, *skills], ""))
            line = self._attempt(passed_over, lance, designs)
        if row.has_slipped:
            beyond = ", ".join(filter(None, row.texts[len(sheet.header) :]))[:_QUOTED]
            notes.append(f'{row.place.capitalize()}: "{beyond}" is under no heading, and is not read.')
        if not (line.listed or line.problems or design_name(row)):
            notes.append(f"{_quoted(row)} names neither a design nor a pilot, and is left out.")
        return replace(line, row=row, warnings=[*notes, *line.warnings])

    def _attempt(self, row: Row, lance: str, designs: DesignReader) -> SheetLine:
        sheet = self.sheet
        sheet.problems, sheet.warnings = [], []
        listed, unanswered = read_row(row, lance, designs, self.guessed)
        problems = list(dict.fromkeys(sheet.problems))
        return SheetLine(row, "read", None if problems else listed, unanswered, problems, sheet.warnings)

    def _doubtful(self, line: SheetLine, lance: str, designs: DesignReader) -> dict[str, Problem]:
        """The faults that come of a guess at a column, by key. A guess must never stop an import."""
        if not (line.problems and self.guessed):
            return {}
        row = line.row
        unguessed = with_typed(row, dict.fromkeys(self.guessed - row.typed.keys(), ""))
        sure = self._attempt(unguessed, lance, designs).problems
        keys = {row[key].place: key for key in FIELDS.keys() - {"design", "chassis", *row.typed}}
        return {keys[it.place]: it for it in line.problems if it not in sure and it.place in keys}


def _is_written_once(cells: list[str]) -> bool:
    """Whether a column looks like merged cells that have come apart, as they do in a CSV file."""
    filled = list(filter(None, cells))
    return bool(cells and cells[0]) and len(set(filled)) == len(filled) <= len(cells) / 2


def _quoted(row: Row) -> str:
    text = ", ".join(filter(None, row.texts))
    return f'{row.place.capitalize()}, "{text[:_QUOTED]}{"…" if text[_QUOTED:] else ""}",'


def read_roster_sheet(document: Document, names: DesignNames, rules: BattleTechRules) -> RosterFile:
    return SheetReading(document, names, rules).roster()
