"""A roster that has been uploaded and is not yet saved, with all that the GM has said about it."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from warchest.base.files import Document
from warchest.catalog import Catalog
from warchest.exchange.roster_layout import RowUse, Steering
from warchest.workflows.rosters.importing import Answers

OTHER, OWN, LEAVE_OUT = "-other", "-own", "-out"  # a reply's choice, where it is not a design's name


@dataclass
class Reply:
    """Which design a name is. What was typed for one choice outlasts a change of mind."""

    choice: str = ""
    other: str = ""
    figures: dict[str, str] = field(default_factory=dict)

    @property
    def design(self) -> str:
        return self.other if self.choice == OTHER else "" if self.choice in (OWN, LEAVE_OUT) else self.choice


@dataclass
class SheetChoices:
    header_row: int | None = None
    columns: dict[str, str] = field(default_factory=dict)
    rows: dict[int, RowUse] = field(default_factory=dict)
    cells: dict[int, dict[str, str]] = field(default_factory=dict)


@dataclass
class PendingImport:
    campaign: Path
    force: str
    upload: Document
    encoding: str = ""
    worksheet: str = ""
    update: bool = False
    sheets: dict[str, SheetChoices] = field(default_factory=dict)  # by worksheet
    replies: dict[str, Reply] = field(default_factory=dict)  # by the name asked about
    entry: int | None = None  # once it is saved

    @property
    def document(self) -> Document:
        return replace(self.upload, encoding=self.encoding) if self.encoding else self.upload

    @property
    def choices(self) -> SheetChoices:
        return self.sheets.setdefault(self.worksheet, SheetChoices())

    def answers(self, catalog: Catalog) -> Answers:
        """Those that apply as things stand."""
        told, top = self.choices, self.choices.header_row or 0
        rows = {number: use for number, use in told.rows.items() if number > top}
        cells = {number: typed for number, typed in told.cells.items() if number > top}
        designs, custom = {}, {}
        for name, reply in self.replies.items():
            if reply.choice == OWN:
                custom[name] = {key: text for key, text in reply.figures.items() if text}
            elif reply.choice == LEAVE_OUT or (reply.design and catalog.get(reply.design)):
                designs[name] = reply.design
        steering = Steering(dict(told.columns), rows, cells, self.worksheet, told.header_row)
        return Answers(steering, designs, custom, update=self.update)
