"""Numbers and choices as people type them, in the forms that Python and the models read."""

import re
from collections.abc import Iterable
from typing import Any

from pydantic import PlainValidator

from warchest.base.shapes import Shape, shapes_of

MINUS_SIGNS = str.maketrans("−–—‐‑", "-----")


def as_numeral(text: str) -> str:
    """`–1,250` as `-1250`. What is no such number is left for its reader to refuse."""
    bare = text.strip().translate(MINUS_SIGNS)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?%?", bare):
        return bare.replace(",", "")
    return bare if re.fullmatch(r"[-+]?[\d./]+ ?%?", bare) else text.strip()


def as_whole_numeral(text: str) -> str:
    """As `as_numeral`, where no fraction is possible, so that `1.000` and `1 000` can only be a thousand."""
    bare = text.strip().translate(MINUS_SIGNS)
    is_grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}([.\s'’]\d{3})+", bare)
    return re.sub(r"[.\s'’]", "", bare) if is_grouped else as_numeral(text)


def without_percent_sign(given: object) -> object:
    """`75%` as `75`, for a field that holds a percentage."""
    return given.strip().removesuffix("%").strip() if isinstance(given, str) else given


def as_choice(text: str, choices: Iterable[Any]) -> Any:
    """The choice that `text` spells in any case or spacing, such as `Inner Sphere`; or else `text`."""
    return next((choice for choice in choices if _spelling(str(choice)) == _spelling(text)), text)


def _spelling(text: str) -> str:
    bare = text.strip().translate(MINUS_SIGNS).casefold().lstrip("'’").replace("armour", "armor")
    return re.sub(r"(?<=\w)[\s_-]+", "-", bare)


def as_meant(value: Any, shape: Shape) -> Any:
    """Data for a field or a model, with every typed number and choice in it respelt."""
    if isinstance(value, str) and shape.choices:
        return as_choice(value, shape.choices)
    if isinstance(value, str) and shape.type is int and not shape.tag(PlainValidator):
        return as_whole_numeral(value)
    if isinstance(value, str) and shape.type in (int, float):  # an exact number may have decimals
        return as_numeral(value)
    if isinstance(value, dict) and shape.is_model:
        shapes = shapes_of(shape.type)
        return {name: as_meant(it, shapes[name]) if name in shapes else it for name, it in value.items()}
    if isinstance(value, dict) and shape.type is dict:
        keys, items = shape.parts
        respelt = {as_meant(key, keys): as_meant(item, items) for key, item in value.items()}
        return respelt if len(respelt) == len(value) else value
    if isinstance(value, list | tuple) and shape.parts:
        return [as_meant(item, shape.part(index)) for index, item in enumerate(value)]
    return value
