"""Turns a campaign into JSON Lines, and back. docs/file-format.md describes the lines."""

import re
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field
from pydantic_core import from_json, to_json

from warchest.base.errors import BadInput, Problem
from warchest.base.files import Document
from warchest.base.records import Count, Model, Positive, Record, validated
from warchest.journal import digests
from warchest.journal.drafts import DraftTable
from warchest.journal.entries import EntryKind
from warchest.journal.journal import Journal
from warchest.journal.pictures import Pictures
from warchest.journal.schema import FORMAT_VERSION, EntryRow, StepRow, check_format_version, head_of, insert
from warchest.journal.store import new_file

_JSON_COLUMNS = ("command", "rolls", "overrule", "prices", "effects", "lines")


class _Heading(Record):
    line: Literal["warchest"] = "warchest"
    format: Positive
    about: dict[str, str]


class _Entry(Record):
    line: Literal["entry"] = "entry"
    id: Positive
    kind: EntryKind
    target: Positive | None
    at: str
    seat: str
    release: str
    scopes: tuple[str, ...]
    note: str
    once: str | None
    reach: tuple[Positive, ...] | None = None
    digest: str | None = None

    @classmethod
    def of(cls, row: EntryRow, digest: str) -> "_Entry":
        lists = {"scopes": row.scopes.split(","), "reach": row.reach and row.reach.split(",")}
        return cls.model_validate(row._asdict() | lists | {"digest": digest})

    def row(self) -> EntryRow:
        reach = None if self.reach is None else ",".join(map(str, self.reach))
        who = self.id, self.kind, self.target, self.at, self.seat, self.release
        return EntryRow(*who, ",".join(self.scopes), self.note, self.once, reach, self.digest)


class _Step(Record):
    """It belongs to the entry above it."""

    line: Literal["step"] = "step"
    id: Annotated[str, Field(pattern=r"^\d+\.\d+$")]
    home: Positive
    game: str
    scope: str
    shared_with: tuple[str, ...] = ()
    rules: str
    command: dict[str, Any]
    rolls: list[Any]
    overrule: dict[str, Any] | None
    prices: dict[str, int]
    effects: list[Any]
    lines: list[Any]

    @classmethod
    def of(cls, row: StepRow) -> "_Step":
        fields = row._asdict() | {column: from_json(getattr(row, column)) for column in _JSON_COLUMNS}
        del fields["entry"]
        return cls.model_validate(fields | {"shared_with": row.scopes[1:]})

    def row(self, entry: int) -> StepRow:
        texts = (to_json(getattr(self, column)).decode() for column in _JSON_COLUMNS)
        where = entry, self.id, self.home, self.game, self.scope, self.rules
        return StepRow._make((*where, *texts, ",".join(self.shared_with)))


class _Draft(Record):
    line: Literal["draft"] = "draft"
    key: str
    version: Positive
    seat: str
    body: Any

    def row(self) -> tuple[object, ...]:
        return self.key, self.version, self.seat, None if self.body is None else to_json(self.body).decode()


class _Picture(Record):
    line: Literal["picture"] = "picture"
    sha256: str
    media_type: str
    data: Base64Bytes


class _End(Record):
    line: Literal["end"] = "end"
    lines: Count


def exported(journal: Journal) -> bytes:
    with journal.store.reading():
        journal.entries()
        journal.world()
        journal.store.verify()
        lines = [to_json(line) for line in _lines(journal)]
    return b"\n".join([*lines, to_json(_End(lines=len(lines) + 1)), b""])


def _lines(journal: Journal) -> Iterator[Record]:
    store, digest = journal.store, digests.BEFORE_THE_FIRST
    yield _Heading(format=FORMAT_VERSION, about=store.about())
    for entry, steps in store.rows(journal.head()):
        digest = entry.digest or digests.link(digest, entry, steps)
        with journal.decoding(entry.id):
            yield _Entry.of(entry, digest)
            yield from map(_Step.of, steps)
    if journal.until is None:
        yield from (validated(_Draft, vars(draft), store.path) for draft in DraftTable(store).every())
    yield from (_Picture.model_construct(**picture._asdict()) for picture in Pictures(store).every())


Numbered = tuple[int, dict[str, Any]]


def rebuild(source: Document, path: Path) -> None:
    """Make the campaign file that an export describes, in the present format. It is not yet verified."""
    heading, *body = _parsed(source)
    with new_file(path, _read(_Heading, heading, source).about) as db:
        for line in body:
            _add(db, line, source)
        digests.fill_in(db, head_of(db))


def _add(db: Connection, line: Numbered, source: Document) -> None:
    match line[1].get("line"):
        case "entry":
            insert(db, "entry", [_read(_Entry, line, source).row()])
        case "step" if entry := head_of(db):
            insert(db, "step", [_read(_Step, line, source).row(entry)])
        case "draft":
            insert(db, "draft", [_read(_Draft, line, source).row()])
        case "picture":
            picture = _read(_Picture, line, source)
            insert(db, "picture", [(picture.sha256, picture.media_type, picture.data)])
        case _:
            kinds = "an entry, one of its steps, a draft or a picture"
            raise BadInput(source.name, f"line {line[0]}: should be {kinds}")


def _parsed(source: Document) -> list[Numbered]:
    """Every line but the last, once that has shown that none is missing."""
    texts = re.split(r"\r\n?|\n", source.text())
    lines = [(number, _object(text)) for number, text in enumerate(texts, 1) if text.strip()]
    if not lines or lines[0][1].get("line") != "warchest":
        raise BadInput(source.name, "is not a Warchest export, or is cut short in its first line")
    if isinstance(version := lines[0][1].get("format"), int):
        check_format_version(source.name, version)
    if lines[-1][1].get("line") != "end":
        raise BadInput(source.name, f"is cut short: it stops at line {lines[-1][0]}, before its end")
    if broken := [Problem(f"line {number}", "is not a JSON object") for number, data in lines if not data]:
        raise BadInput(source.name, broken[:20])
    if (stated := _read(_End, lines[-1], source).lines) != len(lines):
        raise BadInput(source.name, f"is damaged: it was written with {stated} lines, and has {len(lines)}")
    return lines[:-1]


def _object(text: str) -> dict[str, Any]:
    try:
        data = from_json(text)
    except ValueError:
        return {}
    return data if isinstance(data, dict) else {}


def _read(model: type[Model], line: Numbered, source: Document) -> Model:
    return validated(model, line[1], f"{source.name}, line {line[0]}")
