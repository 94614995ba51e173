"""A flag's text as its value. Left alone, cyclopts rounds 2.5 to a whole number and minds a choice's case."""

import re
from collections.abc import Sequence
from typing import Any

from cyclopts import Parameter, Token, convert

from warchest.base.problems import should_be
from warchest.base.shapes import Shape, shape_of
from warchest.base.typed import as_choice, as_numeral

_WHOLE = re.compile(r"[+-]?\d[\d_]{0,99}(\.0)?")


def _converted(annotation: Any, tokens: Sequence[Token]) -> Any:
    shape = shape_of(annotation)
    row = shape.parts[0] if shape.type is list else shape
    shapes = (row.part(at % len(row.parts)) if row.parts else row for at in range(len(tokens)))
    return convert(
        annotation,
        [token.evolve(value=_spelt(token.value, it)) for token, it in zip(tokens, shapes, strict=True)],
    )


def _spelt(text: str, shape: Shape) -> str:
    if shape.type is int and not shape.choices and _WHOLE.fullmatch(as_numeral(text)):
        return as_numeral(text)
    members = (shape, *shape.alternatives)
    choices = [choice for member in members for choice in member.choices]
    if (choice := as_choice(text, choices)) in choices:
        return str(choice)
    if choices or shape.type is int:
        wanted = ["a whole number"] * (shape.type is int and not shape.choices) + list(map(str, choices))
        raise ValueError(should_be(" or ".join(filter(None, (", ".join(wanted[:-1]), wanted[-1]))), text))
    return text


EVERY_FLAG = Parameter(negative=(), show_default=False, converter=_converted)
