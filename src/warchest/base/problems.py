"""Pydantic's errors as problems in a person's words."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from warchest.base.errors import Problem
from warchest.base.names import nearest
from warchest.base.shapes import Shape, shape_of, shapes_of

Keys = tuple[int | str, ...]

_UNKNOWN = Shape(object)
# By pydantic's type of error, with its context filled in.
_SHOULD = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "be a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "be true or false"),
    **dict.fromkeys(("string_type", "string_unicode"), "be text"),
    **dict.fromkeys(("tuple_type", "list_type", "frozen_set_type", "set_type"), "be a list"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), "be a table"),
    "int_parsing_size": "be a smaller number",
    "greater_than": "be more than {gt:,}",
    "greater_than_equal": "be {ge:,} or more",
    "less_than": "be less than {lt:,}",
    "less_than_equal": "be {le:,} or less",
    "string_too_long": "be at most {max_length:,} characters long",
    "too_short": "list at least {min_length:,}",
    "too_long": "list at most {max_length:,}",
}


class FieldPath(str):
    """A place in a model, as `track[2].cost`, counting from 1. Each face words its `keys` for itself."""

    keys: Keys

    @classmethod
    def of(cls, keys: Keys) -> Self:
        path = cls("".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip("."))
        path.keys = keys
        return path


class _Located(NamedTuple):
    details: ErrorDetails
    keys: Keys
    shape: Shape  # of what is at `keys`; for an unknown key, of what holds it
    members: dict[Keys, int | str]  # which member of each union on the way this error is about


def problems_in(error: ValidationError, model: type[BaseModel]) -> list[Problem]:
    errors = [_located(details, model) for details in error.errors()]
    # A value that fits no member of a union fails them all. It was meant for the one that it got furthest in.
    meant: dict[Keys, int | str] = {}
    for each in sorted(errors, key=lambda it: -len(it.keys)):
        meant = each.members | meant
    # Pydantic also calls a list too short when it has refused the items in it.
    holders = {it.keys[:depth] for it in errors for depth in range(len(it.keys))}
    found = (
        Problem(FieldPath.of(it.keys), _cause(it.details, it.shape))
        for it in errors
        if it.members.items() <= meant.items()
        and not (it.details["type"] == "too_short" and it.keys in holders)
    )
    return list(dict.fromkeys(found))


def _located(details: ErrorDetails, model: type[BaseModel]) -> _Located:
    keys: Keys = ()
    holder = shape = shape_of(model)
    members: dict[Keys, int | str] = {}
    for key in details["loc"]:
        if key == "[key]":
            shape = holder.part(0) if holder.parts else _UNKNOWN
        elif shape.alternatives and keys not in members:
            members[keys] = key
        else:
            keys, holder, shape = (*keys, key), shape, _within(shape, key)
    return _Located(details, keys, holder if details["type"] == "extra_forbidden" else shape, members)


def _within(shape: Shape, key: int | str) -> Shape:
    if shape.is_model:
        return shapes_of(shape.type).get(str(key), _UNKNOWN)
    if not shape.parts:
        return _UNKNOWN
    return shape.part(key) if isinstance(key, int) and shape.type is not dict else shape.parts[-1]


def _cause(details: ErrorDetails, shape: Shape) -> str:
    kind, given, context = details["type"], details["input"], details.get("ctx", {})
    if kind == "extra_forbidden":
        return _unknown_key(str(details["loc"][-1]), list(shapes_of(shape.type)) if shape.is_model else [])
    if kind == "value_error":
        return str(context["error"])
    if kind == "missing" or given is None:
        return "is missing"
    if kind == "string_too_short" or (isinstance(given, str) and not given.strip()):
        return "cannot be empty"
    if kind == "literal_error":
        return should_be(context["expected"].replace("'", ""), given)
    if kind not in _SHOULD:
        return f"cannot be {_quoted(given)}"
    should = f"should {_SHOULD[kind].format(**context)}"
    return should if isinstance(given, dict | list | tuple) else f"{should}, not {_quoted(given)}"


def should_be(what: str, given: object) -> str:
    return f"should be {what}, not {_quoted(given)}"


def _quoted(given: Any) -> str:
    if isinstance(given, bool | int | float | Decimal):
        return str(given).lower()[:40]
    if isinstance(given, list | tuple | dict | BaseModel):
        return "a list" if isinstance(given, list | tuple) else "a table"
    text = str(given)
    return f'"{text[:40]}{"…" * (len(text) > 40)}"'


def _unknown_key(key: str, keys: Sequence[str]) -> str:
    if close := nearest(key, keys, 1):
        return f'unknown key; did you mean "{close[0]}"?'
    return f"unknown key; the keys here are {', '.join(keys)}"
