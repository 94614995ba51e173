"""A campaign as JSON Lines, and back. docs/file-format.md describes the lines."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field
from pydantic_core import from_json, to_json

from warchest.base.errors import BadInput, Problem
from warchest.base.files import Document
from warchest.base.records import Count, Model, Positive, Record, validated
from warchest.journal.codec import StepRow
from warchest.journal.drafts import DraftTable
from warchest.journal.entries import Entry, EntryKind
from warchest.journal.journal import Journal
from warchest.journal.store import FORMAT_VERSION, Store, check_format_version
from warchest.journal.system import Systems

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


class _Step(Record):
    """It belongs to the entry above it."""

    line: Literal["step"] = "step"
    id: Annotated[str, Field(pattern=r"^\d+\.\d+$")]
    home: Positive
    game: str
    scope: str
    rules: str
    command: dict[str, Any]
    rolls: list[Any]
    overrule: dict[str, Any] | None
    prices: dict[str, int]
    effects: list[Any]
    lines: list[Any]


class _Draft(Record):
    line: Literal["draft"] = "draft"
    key: str
    version: Positive
    seat: str
    body: Any


class _End(Record):
    line: Literal["end"] = "end"
    lines: Count


def exported(journal: Journal) -> bytes:
    with journal.store.reading():
        journal.store.verify()
        journal.world()
        lines = [to_json(line) for line in _lines(journal)]
    return b"\n".join([*lines, to_json(_End(lines=len(lines) + 1)), b""])


def _lines(journal: Journal) -> Iterator[Record]:
    store = journal.store
    yield _Heading(format=FORMAT_VERSION, about=store.about())
    once = dict(store.query("SELECT id, once FROM entry WHERE once NOT NULL"))
    held = defaultdict(list)
    for row in store.steps(1, journal.head()):
        held[row.entry].append(row)
    for entry in journal.entries():
        with journal.decoding(entry.id):
            yield _Entry.model_validate(
                entry._asdict() | {"scopes": sorted(entry.scopes), "once": once.get(entry.id)}
            )
            for row in held.pop(entry.id, ()):
                fields = row._asdict() | {column: from_json(getattr(row, column)) for column in _JSON_COLUMNS}
                del fields["entry"]
                yield _Step(**fields)
    if journal.until is None:
        yield from (validated(_Draft, vars(draft), store.path) for draft in DraftTable(store).every())


def restore(source: Document, path: Path, systems: Systems) -> None:
    """Make a new campaign from an export, or from a copy of a campaign. If that fails, no file is left."""
    Store.claim(path)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        if source.suffix == ".warchest" or source.data.startswith(b"SQLite"):
            partial.write_bytes(source.data)
        else:
            _rebuild(source, partial)
        _verify(partial, systems)
        partial.replace(path)
    except BaseException as error:
        path.unlink()
        if isinstance(error, BadInput) and error.source == str(partial):
            raise BadInput(source.name, error.problems) from None
        if isinstance(error, OSError):
            raise BadInput(path, f"cannot be written: {error.strerror}") from None
        raise
    finally:
        partial.unlink(missing_ok=True)


def _verify(path: Path, systems: Systems) -> None:
    store = Store.open(path)
    try:
        Journal(store, systems).verify()
    finally:
        store.close()


def _rebuild(source: Document, path: Path) -> None:
    heading, *body = _parsed(source)
    store = Store.create(path, _read(_Heading, heading, source).about)
    try:
        with store.writing():
            entry = 0
            for line in body:
                if line[1].get("line") == "draft":
                    draft = _read(_Draft, line, source)
                    text = None if draft.body is None else to_json(draft.body).decode()
                    store.query(
                        "REPLACE INTO draft VALUES (?, ?, ?, ?)", draft.key, draft.version, draft.seat, text
                    )
                elif entry and line[1].get("line") == "step":
                    store.append_steps([_row(entry, _read(_Step, line, source))])
                elif line[1].get("line") != "entry":
                    raise BadInput(
                        source.name, f"line {line[0]}: should be an entry, one of its steps, or a draft"
                    )
                else:
                    read = _read(_Entry, line, source)
                    entry = read.id
                    who = read.id, read.kind, read.target, read.at, read.seat, read.release
                    store.append(Entry(*who, frozenset(read.scopes), read.note), (), read.once)
    finally:
        store.close()


def _row(entry: int, step: _Step) -> StepRow:
    texts = (to_json(getattr(step, column)).decode() for column in _JSON_COLUMNS)
    return StepRow(entry, step.id, step.home, step.game, step.scope, step.rules, *texts)


Numbered = tuple[int, dict[str, Any]]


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
