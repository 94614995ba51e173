"""What the import page shows, and how its fields change the import."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import NamedTuple

from warchest.base.errors import WarchestError
from warchest.base.files import NotText
from warchest.base.grids import column_letters
from warchest.base.memo import cached_property
from warchest.campaign import Campaign
from warchest.catalog import load_catalog
from warchest.exchange.design_names import UnknownDesigns
from warchest.exchange.roster_columns import FIELDS
from warchest.exchange.roster_layout import RowUse
from warchest.exchange.roster_table import keys_for
from warchest.web.panels.design_questions import Asked
from warchest.web.pending_imports import OTHER, OWN, PendingImport, Reply
from warchest.workflows.rosters.importing import RosterImport, SavedRow

CODE_PAGES = {
    "cp1252": "Windows-1252, Western European",
    "cp1250": "Windows-1250, Central European",
    "cp1251": "Windows-1251, Cyrillic",
    "cp1253": "Windows-1253, Greek",
    "cp1254": "Windows-1254, Turkish",
    "cp1255": "Windows-1255, Hebrew",
    "cp1257": "Windows-1257, Baltic",
    "mac_roman": "Mac Roman",
    "cp850": "DOS, Western European",
    "cp932": "Shift JIS, Japanese",
    "gb18030": "GB 18030, Simplified Chinese",
    "cp950": "Big5, Traditional Chinese",
    "cp949": "Windows-949, Korean",
    "utf_8": "Unicode (UTF-8)",
}
ROW_USES: dict[RowUse, str] = {"read": "Unit or pilot", "heading": "Lance heading", "skip": "Leave out"}
_ROWS_THAT_MAY_HEAD = 15


class Column(NamedTuple):
    at: int
    heading: str
    key: str  # empty where it is not read
    is_guessed: bool
    sample: str


class ImportPanel:
    def __init__(self, campaign: Campaign, pending: PendingImport) -> None:
        self.pending = pending
        self.found = RosterImport(campaign, pending.document, pending.force, pending.answers(load_catalog()))
        self.reading = self.found.reading
        questions = self.found.names.questions.values()
        self.asked = [Asked(it, pending.replies.get(it.name, Reply()), self.found.rules) for it in questions]

    @cached_property
    def _rehearsal(self) -> tuple[list[SavedRow], list[str], WarchestError | None]:
        try:
            return self.found.saved_rows(), self.found.remarks, None
        except WarchestError as error:  # such as more troopers lost than a unit has
            return [], list(self.found.roster.warnings), error

    @property
    def saved(self) -> list[SavedRow]:
        return self._rehearsal[0]

    @property
    def warnings(self) -> list[str]:
        return self._rehearsal[1]

    @property
    def trouble(self) -> WarchestError | None:
        """What is wrong that no question and no row tells of."""
        obstacle = self.found.obstacle
        is_told = isinstance(obstacle, UnknownDesigns) or (self.reading and self.reading.problems)
        return self._rehearsal[2] or (None if is_told else obstacle)

    @property
    def can_be_steered(self) -> bool:
        return bool(self.reading) or self.found.obstacle is None or bool(self.asked or self.code_page)

    @property
    def is_ready(self) -> bool:
        return bool(self.saved) and not self.found.obstacle and not any(it.is_open for it in self.asked)

    @property
    def digest(self) -> str:
        """Stands for all that would be saved."""
        return sha256(repr((self.pending.update, self.saved)).encode()).hexdigest()[:16]

    @property
    def saved_keys(self) -> list[str]:
        return [
            key
            for key in keys_for(self.found.rules.game)
            if any(it.values.get(key) or key in it.was for it in self.saved)
        ]

    @property
    def code_page(self) -> str:
        """The one that was tried, or nothing where none is needed."""
        if self.pending.encoding or isinstance(self.found.obstacle, NotText):
            return self.pending.encoding or "cp1252"
        return self.pending.upload.code_page if self.reading and self.reading.sheet.delimiter else ""

    @cached_property
    def columns(self) -> list[Column]:
        if not (reading := self.reading):
            return []
        sheet, keys = reading.sheet, {at: key for key, at in reading.sheet.columns.items()}
        rows = [line.row for line in reading.lines if line.use == "read"]
        columns = []
        for at in filter(sheet.is_in_use, range(len(sheet.header))):
            key, cells = keys.get(at, ""), (text for row in rows for text in row.texts[at : at + 1] if text)
            sample = "" if key == "extras" else ", ".join(list(dict.fromkeys(cells))[:2])[:40]
            columns.append(Column(at, sheet.heading(at), key, key in reading.guessed, sample))
        return columns

    @property
    def worksheets(self) -> dict[str, str]:
        return {name: name for name in self.reading.sheet.worksheets} if self.reading else {}

    @property
    def header_rows(self) -> dict[str, str]:
        assert self.reading
        sheet = self.reading.sheet
        texts = {row.number: row.texts for row in (*sheet.above, *sheet.below[:_ROWS_THAT_MAY_HEAD])}
        texts |= {sheet.header_row: sheet.header} if sheet.header_row else {}
        rows = {str(at): f"Row {at}: {', '.join(filter(None, texts[at]))[:40]}" for at in sorted(texts)}
        return rows | {"0": "There are none"}

    def drawn(self) -> Iterator[tuple[str, str]]:
        """Each field of the page's form, and what it shows."""
        yield "update", "true" if self.pending.update else ""
        yield "encoding", self.code_page
        if reading := self.reading:
            yield from ((f"column.{it.at}", it.key) for it in self.columns)
            yield from ((f"row.{line.row.number}", line.use) for line in reading.lines)
            yield "header_row", str(reading.sheet.header_row)
            yield "worksheet", reading.sheet.worksheet
        for it in self.asked:
            yield f"{it.field}.other", it.reply.other
            yield from ((f"{it.field}.{key}", it.shown(key)) for key in it.figures)
            yield it.field, it.choice

    def take(self, sent: Mapping[str, str]) -> bool:
        """Keeps each of these fields that differs from what is shown, and says whether any did."""
        changed = [(name, sent[name]) for name, value in self.drawn() if sent.get(name, value) != value]
        by_field = {it.field: it for it in self.asked}
        for name, value in changed:
            kind, _, which = name.partition(".")
            if kind == "design":
                field, _, part = which.partition(".")
                self._take_reply(by_field[f"design.{field}"], part, value)
            else:
                self._take_setting(kind, which, value)
        return bool(changed)

    def _take_reply(self, asked: Asked, part: str, value: str) -> None:
        reply = self.pending.replies.setdefault(asked.question.name, asked.reply)
        if part == "other":
            reply.other, reply.choice = value, OTHER
        elif part:
            reply.figures[part], reply.choice = value, OWN
        else:
            reply.choice = value

    def _take_setting(self, kind: str, which: str, value: str) -> None:
        pending, told = self.pending, self.pending.choices
        if kind == "update":
            pending.update = bool(value)
        elif kind == "encoding" and value in CODE_PAGES:
            pending.encoding = value
        elif kind == "column" and (not value or value in FIELDS):
            # A meaning moves from the column that had it.
            told.columns = {heading: key for heading, key in told.columns.items() if not key or key != value}
            told.columns[f"column {column_letters(int(which))}"] = value
        elif kind == "row":
            told.rows |= {int(which): use for use in ROW_USES if use == value}
        elif kind == "header_row" and value in self.header_rows:
            told.header_row = int(value)
        elif kind == "worksheet" and self.reading and value in self.reading.sheet.worksheets:
            pending.sheets[self.reading.sheet.worksheet], pending.worksheet = told, value
