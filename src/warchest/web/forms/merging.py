"""Saves a form field by field, so that people who change one record at once do not undo each other.

Each field is compared three ways: as it was shown, as it was sent, and as it is now.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import Json, TypeAdapter, ValidationError
from starlette.datastructures import FormData

from warchest.base.errors import BadInput, Impossible
from warchest.base.memo import cached_property
from warchest.base.records import Record, validated
from warchest.web.forms.reading import read_fields

_VALUES_BY_NAME: TypeAdapter[dict[str, list[str]]] = TypeAdapter(Json[dict[str, list[str]]])
_FIELDS: TypeAdapter[dict[str, Any]] = TypeAdapter(Json[dict[str, Any]])
_CLASH = object()


class Merge(NamedTuple):
    """`changes` are to be saved. `clashes` are the fields that someone else has changed to something else."""

    changes: dict[str, Any]
    clashes: list[str]


def as_shown(record: Record, fields: Sequence[str]) -> str:
    """For the hidden field `PREFIX.seen`, by which a form sent without the script says what it showed."""
    return json.dumps(record.model_dump(mode="json", include=set(fields), exclude_defaults=True))


class SentForm:
    """A form to merge. The script adds `_was`: each field that this person changed, with what it showed."""

    def __init__(self, form: FormData) -> None:
        self._form = form
        self.was = _read(_VALUES_BY_NAME, form["_was"]) if "_was" in form else None

    @cached_property
    def _before(self) -> FormData:
        was = self.was or {}
        kept = [pair for pair in self._form.multi_items() if pair[0] not in was]
        return FormData([*kept, *((name, value) for name, values in was.items() for value in values)])

    def merge(self, now: Record, fields: Sequence[str], prefix: str, title: str) -> Merge:
        """What the form's `PREFIX.FIELD` fields would change in a record."""
        if self.was is None:
            if f"{prefix}.seen" not in self._form:
                return Merge({}, [])
            shown = _read(_FIELDS, self._form[f"{prefix}.seen"])
        else:
            fields = [
                it for it in fields if any(f"{name}.".startswith(f"{prefix}.{it}.") for name in self.was)
            ]
            if not fields:
                return Merge({}, [])
            shown = read_fields(type(now), self._before, fields, f"{prefix}.")
        sent, before = (
            _with(now, fields, read_fields(type(now), self._form, fields, f"{prefix}."), title),
            now,
        )
        with suppress(BadInput):  # it showed something that had been refused
            before = _with(now, fields, shown, title)
        merged = {it: _merged(getattr(before, it), getattr(sent, it), getattr(now, it)) for it in fields}
        return Merge(
            {name: it for name, it in merged.items() if it is not _CLASH and it != getattr(now, name)},
            [name for name, it in merged.items() if it is _CLASH],
        )


def _read(shape: TypeAdapter[dict[str, Any]], text: object) -> dict[str, Any]:
    try:
        return shape.validate_python(text)
    except ValidationError:
        raise Impossible("That form cannot be read. Load the page again.") from None


def _with(record: Record, fields: Sequence[str], values: Mapping[str, Any], title: str) -> Record:
    """A field with no value takes its default."""
    rest = {name: value for name, value in record if name not in fields}
    return validated(type(record), rest | {name: values[name] for name in fields if name in values}, title)


def _merged(before: Any, sent: Any, now: Any) -> Any:
    if sent in (before, now):
        return now
    if now == before:
        return sent
    if not isinstance(now, dict):
        return _CLASH
    each = {key: _merged(*(it.get(key) or None for it in (before, sent, now))) for key in before | sent | now}
    return _CLASH if _CLASH in each.values() else {key: value for key, value in each.items() if value}
