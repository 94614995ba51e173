"""The base of every typed model, the kinds of text and number in them, and validation."""

import re
from functools import lru_cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from warchest.base.errors import BadInput
from warchest.base.limits import LARGEST_NUMBER
from warchest.base.problems import problems_in
from warchest.base.shapes import shape_of
from warchest.base.typed import as_meant

Model = TypeVar("Model", bound=BaseModel)

# What a terminal would obey, or XML and UTF-8 cannot hold.
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# For a model that many others hold, each of which would otherwise work out its schema afresh.
BUILT_AT_ONCE = ConfigDict(defer_build=False)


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
    """`data` as a `model`, however its numbers and choices are spelt; or a BadInput with every problem."""
    try:
        return model.model_validate(data)  # stored records pass at once, and are too many to respell
    except ValidationError:
        pass
    try:
        return model.model_validate(as_meant(data, shape_of(model)))
    except ValidationError as error:
        raise BadInput(source, problems_in(error, model)) from None
