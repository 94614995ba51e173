"""Reading a field's annotation, for whatever is built from the models: flags, forms, name look-ups."""

import builtins
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel

Tag = TypeVar("Tag")


@dataclass(frozen=True)
class Shape:
    """A type without its `Annotated` and `| None` wrappers. Of a union, the first member stands for all."""

    type: Any
    tags: tuple[object, ...] = ()
    parts: tuple["Shape", ...] = ()  # a tuple's item, or a dict's key and value
    choices: tuple[Any, ...] = ()
    optional: bool = False
    alternatives: tuple["Shape", ...] = ()  # a union's other members

    def tag(self, kind: builtins.type[Tag]) -> Tag | None:
        return next((tag for tag in reversed(self.tags) if isinstance(tag, kind)), None)

    def part(self, index: int) -> "Shape":
        """The shape of a sequence's item at this place."""
        return self.parts[min(index, len(self.parts) - 1)]

    @property
    def is_model(self) -> bool:
        return isinstance(self.type, type) and issubclass(self.type, BaseModel)


def shape_of(annotation: Any, tags: tuple[object, ...] = (), optional: bool = False) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return shape_of(arguments[0], (*arguments[1:], *tags), optional)
    if origin in (Union, UnionType):
        first, *others = (member for member in arguments if member is not NoneType)
        shape = shape_of(first, tags, optional or NoneType in arguments)
        return replace(shape, alternatives=tuple(map(shape_of, others))) if others else shape
    if origin is Literal:
        return Shape(type(arguments[0]), tags, choices=arguments, optional=optional)
    parts = tuple(shape_of(argument) for argument in arguments if argument is not ...)
    return Shape(origin or annotation, tags, parts, optional=optional)


@cache
def shapes_of(model: type[BaseModel]) -> dict[str, Shape]:
    return {
        name: shape_of(field.annotation, tuple(field.metadata)) for name, field in model.model_fields.items()
    }
