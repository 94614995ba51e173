"""Turning the cells of one row into the fields of a design, a unit or a pilot."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from pydantic import ValidationError

from warchest.base.cells import Cell
from warchest.base.problems import problems_in
from warchest.base.records import Model
from warchest.base.sheets import Row, Worksheet
from warchest.battletech.designs import AlphaStrikeCard, Design, UnitType
from warchest.catalog.mekbay import TECH_BASES, TECH_LEVELS
from warchest.exchange.roster_columns import FIELDS, field_named, type_named

_LOOSELY_CALLED = (("vtol", "vehicle"), ("battle-armor", "infantry"))
_MEKBAY_BV = re.compile(r"[\d,. ]+\((\d+)\)")  # current (base)


def own_design(row: Row, name: str, stated: Mapping[str, Any]) -> Design | None:
    """It may have no BV or no cost, where the rules need none."""
    return made(Design, row, {"chassis": name, "bv": 0, "cost": 0, **stated})


def warn(row: Row, text: str) -> None:
    row.sheet.warnings.append(f"{row.place.capitalize()}: {text}.")


def with_typed(row: Row, typed: Mapping[str, str]) -> Row:
    """The row with these cells, by their fields' headings, in place of its own."""
    cells = {field_named(heading): str(text) for heading, text in typed.items()}
    return Row(row.sheet, row.number, row.values, {**row.typed, **cells})


def blank_row(source: str) -> Row:
    """For figures that are typed in with no sheet."""
    return Row(Worksheet(source, [], [], {}), 1, [])


def made(model: type[Model], row: Row, fields: Mapping[str, Any], name: str = "design") -> Model | None:
    """None leaves a field unset. `name` is the column that names the thing."""
    try:
        return model.model_validate({key: value for key, value in fields.items() if value is not None})
    except ValidationError as error:
        for place, cause in problems_in(error, model):
            key = place.partition("[")[0] or next((it for it in ("troopers", "tons") if it in cause), "")
            key = "skills" if key in ("gunnery", "piloting") and not row[key] else key
            row[key if key in FIELDS else name].refuse(cause)
        return None


def listed(cell: Cell, exported: Sequence[str]) -> tuple[str, ...]:
    return tuple(exported) if exported and cell.written == "; ".join(exported) else cell.listed()


def card_with_pv(row: Row, card: AlphaStrikeCard | None) -> AlphaStrikeCard | None:
    """None where the row states no PV."""
    if (pv := row["pv"].whole()) is None:
        return None
    if pv < 1:
        row["pv"].refuse("should be 1 or more")
    return (card or AlphaStrikeCard(pv=0)).but(pv=pv)


def stated_figures(row: Row, known: Design | None) -> dict[str, Any]:
    base_bv = _MEKBAY_BV.fullmatch(row["bv"].text)
    figures = {
        "tons": row["tons"].number(),
        "cost": row["cost"].rounded(),
        "bv": int(base_bv[1]) if base_bv else row["bv"].whole(),
        "card": card_with_pv(row, known.card if known else None),
        "type": _type(row, known),
        "troopers": row["troopers"].whole(),
        "tech_base": row["tech_base"].choice(TECH_BASES),
        "tech_level": row["tech_level"].choice(TECH_LEVELS),
        "omni": row["omni"].flag(),
        "quirks": row["quirks"].listed() or None,
        "motion": row["motion"].text or None,
    }
    return {key: value for key, value in figures.items() if value is not None}


def could_be(design: Design, type_: UnitType | None) -> bool:
    return type_ in (None, design.type) or (design.type, type_) in _LOOSELY_CALLED


def _type(row: Row, known: Design | None) -> UnitType | None:
    """People also write a class or a role here, which matters only where nothing else gives the type."""
    type_, word = type_named(row["type"].text, row["subtype"].text), row["type"].text[:40]
    if word and not type_ and known:
        warn(row, f'"{word}" is not a type of unit, so the {known.name} keeps its own')
    elif word and not type_:
        row["type"].refuse(f'should be one of {", ".join(get_args(UnitType))}, not "{word}"')
    return None if known and could_be(known, type_) else type_
