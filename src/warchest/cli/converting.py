"""A flag's text as its value. Left alone, cyclopts rounds 2.5 to a whole number and minds a choice's case."""

import re
from collections.abc import Sequence
from typing import Any

from cyclopts import Parameter, Token, convert

from warchest.base.shapes import Shape, shape_of

_NOT_WHOLE = re.compile(r"(?![+-]?\d+\.0$)[+-]?[\d_]*[.,e][\d.,e+-]+", re.IGNORECASE)


def _converted(annotation: Any, tokens: Sequence[Token]) -> Any:
    shape = shape_of(annotation)
    item = shape.parts[0] if shape.parts else shape
    return convert(annotation, [token.evolve(value=_spelt(token, item)) for token in tokens])


def _spelt(token: Token, shape: Shape) -> str:
    text = token.value
    if shape.type is int and _NOT_WHOLE.fullmatch(text.strip()):
        raise ValueError(
            f'{token.keyword or ""} "{text}" should be a whole number, with no thousands mark.'.lstrip()
        )
    return next((choice for choice in map(str, shape.choices) if choice.lower() == text.lower()), text)


EVERY_FLAG = Parameter(negative=(), show_default=False, converter=_converted)
