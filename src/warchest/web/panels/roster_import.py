"""What the import page shows, and how its fields change the import."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from warchest.base.errors import UnknownName, WarchestError
from warchest.base.exact import shown
from warchest.base.files import NotText
from warchest.base.grids import column_letters
from warchest.battletech.designs import Design
from warchest.campaign import Campaign
from warchest.catalog import load_catalog
from warchest.exchange.design_names import Question, UnknownDesigns, what_it_lacks
from warchest.exchange.roster_cells import NEEDED_FIGURES
from warchest.exchange.roster_columns import FIELDS, type_named
from warchest.exchange.roster_layout import RowUse
from warchest.exchange.roster_table import KEYS
from warchest.web.pending_imports import LEAVE_OUT, OTHER, OWN, PendingImport, Reply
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
_CHOSEN = ("type", "tech_base")
_OWN_FIGURES = (*NEEDED_FIGURES, *_CHOSEN, "troopers")
_ROWS_THAT_MAY_HEAD = 15


class Column(NamedTuple):
    at: int
    heading: str
    key: str  # empty where it is not read
    is_guessed: bool
    sample: str


@dataclass
class Asked:
    """A question about a design, as its fields show it."""

    question: Question
    reply: Reply

    @property
    def field(self) -> str:
        return f"design.{sha256(self.question.name.encode()).hexdigest()[:10]}"

    @property
    def choice(self) -> str:
        """With no reply, what the import does unasked."""
        question = self.question
        if self.reply.choice:
            return self.reply.choice
        if question.is_custom or not question.nearest:
            return OWN
        return question.taken_as.name if question.taken_as else ""

    @property
    def options(self) -> dict[str, str]:
        taken = [self.question.taken_as] if self.question.taken_as and self.choice not in (OWN, OTHER) else []
        designs = {design.name: _described(design) for design in (*self.question.nearest, *taken)}
        return designs | {OTHER: "Another design", OWN: "Our own design", LEAVE_OUT: "Leave it out"}

    @property
    def figures(self) -> list[str]:
        """Those that a design of one's own needs, and the file does not give."""
        stated = self.question.stated
        type_ = type_named(self.reply.figures.get("type") or stated.get("type", ""))
        has_troopers = type_ in ("battle-armor", "infantry") or self.reply.figures.get("troopers")
        return [key for key in _OWN_FIGURES if key not in stated and (key != "troopers" or has_troopers)]

    def shown(self, key: str) -> str:
        return self.reply.figures.get(key) or (Design.model_fields[key].default if key in _CHOSEN else "")

    @property
    def lacking(self) -> list[str]:
        return [key for key in self.figures if key in NEEDED_FIGURES and not self.reply.figures.get(key)]

    @property
    def what_it_lacks(self) -> str:
        return what_it_lacks(self.lacking)

    @property
    def is_open(self) -> bool:
        if self.choice == OTHER:
            return not load_catalog().get(self.reply.other)
        return self.choice != LEAVE_OUT and not self.question.taken_as

    @property
    def problem_with_other(self) -> str:
        try:
            if self.choice == OTHER and self.reply.other:
                load_catalog().find(self.reply.other)
        except UnknownName as error:
            hint = f" Did you mean: {'; '.join(error.suggestions)}?" if error.suggestions else ""
            return f'"{self.reply.other}" is not one design in the catalogue.{hint}'
        return ""


def _described(design: Design) -> str:
    return f"{design.name} · {shown(design.tons)} t · BV {shown(design.bv)}"


class ImportPanel:
    def __init__(self, campaign: Campaign, pending: PendingImport) -> None:
        self.pending = pending
        self.found = RosterImport(campaign, pending.document, pending.force, pending.answers(load_catalog()))
        self.reading = self.found.reading
        questions = self.found.names.questions.values()
        self.asked = [Asked(it, pending.replies.get(it.name, Reply())) for it in questions]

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
        return [key for key in KEYS if any(it.values.get(key) or key in it.was for it in self.saved)]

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
