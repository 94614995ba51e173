"""From flat fields to a model's data: `track.objectives.0.name` is a field of the first objective."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel, PlainValidator
from starlette.datastructures import FormData

from warchest.base.shapes import Shape, shapes_of
from warchest.base.typed import as_choice, as_numeral, as_whole_numeral
from warchest.battletech.games import CARD_SKILLS, Game
from warchest.journal import Names, Unasked


def askable(model: type[BaseModel]) -> list[str]:
    return [name for name, shape in shapes_of(model).items() if not shape.tag(Unasked)]


_SKILLS: dict[str | None, int] = {str(it): it for it in CARD_SKILLS}


def is_design(shape: Shape) -> bool:
    return shape.tag(Names) == Names("design")


def is_list(shape: Shape) -> bool:
    return shape.type in (tuple, list, frozenset, set)


def read_fields(
    model: type[BaseModel], form: FormData, names: Iterable[str] | None = None, prefix: str = ""
) -> dict[str, Any]:
    """What was typed, not yet validated. Blank fields and blank rows are left out."""
    shapes = shapes_of(model)
    values = {name: _read(shapes[name], form, prefix + name) for name in names or askable(model)}
    return {name: value for name, value in values.items() if value is not None}


def _texts(form: FormData, name: str) -> list[str]:
    return [value for value in form.getlist(name) if isinstance(value, str)]


def _text(form: FormData, name: str) -> str | None:
    """The last value wins, which is how a ticked box overrides the hidden "false" before it."""
    return next((text.strip() for text in reversed(_texts(form, name))), "") or None


def _rows(form: FormData, name: str) -> list[str]:
    after = (key.removeprefix(f"{name}.").partition(".")[0] for key in form if key.startswith(f"{name}."))
    return [f"{name}.{row}" for row in dict.fromkeys(after)]


def _read(shape: Shape, form: FormData, name: str) -> Any:
    if is_design(shape):
        return _read_design(shape, form, name)
    if shape.is_model:
        fields = read_fields(shape.type, form, prefix=f"{name}.")
        if (skill := _text(form, f"{name}.skill")) in _SKILLS and "skill" not in shape.type.model_fields:
            fields |= Game.with_level("skill", _SKILLS[skill])
        return fields if any(value not in (False, []) for value in fields.values()) else None
    if shape.type is dict:
        return dict(_read_pairs(shape.parts[1], form, name)) or None
    if is_list(shape):
        return _read_list(shape.parts[0], form, name)
    text = _text(form, name)
    return None if text is None else _scalar(shape, text)


def _read_pairs(item: Shape, form: FormData, name: str) -> Iterator[tuple[str, Any]]:
    """Where a row's name is typed too, half a row is kept with a blank in it, for the model to refuse."""
    for row in _rows(form, name):
        key, value = _text(form, f"{row}.key"), _read(item, form, f"{row}.value")
        if value is not None or (key and f"{row}.key.typed" in form):
            yield key or "", "" if value is None else value


def _read_design(shape: Shape, form: FormData, name: str) -> Any:
    """A catalogue's name, unless figures were typed in for it."""
    figures, named = read_fields(shape.type, form, prefix=f"{name}."), _text(form, name)
    if any(figure is not False for figure in figures.values()):
        unless_given = {it: 0 for it in ("cost", "bv") if f"{name}.{it}" not in form}  # the rules need none
        return ({"chassis": named} if named else {}) | unless_given | figures
    return named


def _read_list(item: Shape, form: FormData, name: str) -> list[Any] | None:
    if rows := _rows(form, name):
        return [value for row in rows if (value := _read(item, form, row)) is not None] or None
    lines = (line.strip() for text in _texts(form, name) for line in text.splitlines())
    return [_scalar(item, line) for line in lines if line] or None


def _scalar(shape: Shape, text: str) -> Any:
    if shape.type is bool:
        return {"true": True, "on": True, "false": False}.get(text, text)
    if shape.choices:
        return as_choice(text, shape.choices)
    if shape.type is int and not shape.tag(PlainValidator):  # an exact number may have decimals
        return as_whole_numeral(text)
    return text if shape.type is str else as_numeral(text)
