"""The base of every typed model, and validation that reports in a user's words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from warchest.base.errors import BadInput, Problem
from warchest.base.limits import LARGEST_NUMBER
from warchest.base.names import nearest
from warchest.base.shapes import Shape, shape_of, shapes_of

Model = TypeVar("Model", bound=BaseModel)

# What a terminal would obey, or XML and UTF-8 cannot hold.
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self  # immutable, so copies of the state can share it

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def _prose(text: str) -> str:
    text = text.replace("\r\n", "\n").strip()
    if CONTROL_CHARACTERS.search(text):
        raise ValueError("holds a control character")
    return text


@lru_cache(maxsize=4096)  # opening a campaign reads the same names over and over
def _label(text: str) -> str:
    return " ".join(_prose(text).split())


@lru_cache(maxsize=4096)
def _name(text: str) -> str:
    if not (name := _label(text)):
        raise ValueError("cannot be empty")
    return name


Prose = Annotated[str, StringConstraints(max_length=20_000), AfterValidator(_prose)]
Label = Annotated[str, StringConstraints(max_length=200), AfterValidator(_label)]  # one line; may be empty
Name = Annotated[str, StringConstraints(max_length=200), AfterValidator(_name)]
Amount = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Count = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Positive = Annotated[int, Field(ge=1, le=LARGEST_NUMBER)]


def validated(model: type[Model], data: object, source: object) -> Model:
    """`data` as a `model`, or a BadInput that lists every problem in `source`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise BadInput(source, problems_in(error, model)) from None


def problems_in(error: ValidationError, model: type[BaseModel]) -> list[Problem]:
    errors = error.errors()
    # Pydantic also calls a list too short when it has refused the items in it.
    holders = {details["loc"][:depth] for details in errors for depth in range(len(details["loc"]))}
    causes = (
        details for details in errors if details["type"] != "too_short" or details["loc"] not in holders
    )
    found = (Problem(_place(details["loc"]), _cause(details, model)) for details in causes)
    return list(dict.fromkeys(found))


def _place(path: Sequence[int | str]) -> str:
    """As `track[2].cost`, counting from 1. Pydantic's names for a union's members are left out."""
    parts = (f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in path if "[" not in str(key))
    return "".join(parts).lstrip(".")


def _cause(details: ErrorDetails, model: type[BaseModel]) -> str:
    match details["type"]:
        case "extra_forbidden":
            *parents, key = details["loc"]
            keys = _keys_at(shape_of(model), parents)
            if close := nearest(str(key), keys, 1):
                return f'unknown key; did you mean "{close[0]}"?'
            return f"unknown key; the keys here are {', '.join(keys)}"
        case "missing":
            return "is missing"
        case "value_error":
            return str(details["ctx"]["error"])
    cause = re.sub(
        r"^(Input|String|Tuple|Dictionary) |,? unable to parse .*| or instance of \w+", "", details["msg"]
    )
    cause = cause.replace("a valid tuple", "a list").replace("a valid dictionary", "a table")
    given = details["input"]
    return cause if isinstance(given, dict | list | tuple) else f"{cause}, not {str(given)[:40]!r}"


def _keys_at(shape: Shape, path: Sequence[int | str]) -> list[str]:
    for key in path:
        if shape.is_model:
            shape = shapes_of(shape.type).get(str(key), shape)
        elif shape.parts:
            shape = shape.parts[-1]
    return list(shapes_of(shape.type)) if shape.is_model else []
