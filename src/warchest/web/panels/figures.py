"""A pack's figures as the Rules page lays them out, and as the GM types them."""

import json
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from pydantic import BaseModel

from warchest.packs import Formula, Pack, Source
from warchest.web.templating import words
from warchest.workflows.rulebooks import figure_from


class Row(NamedTuple):
    """Neighbouring figures that are alike, such as one repair formula for several types of unit."""

    keys: tuple[str, ...]
    value: Any
    source: Source

    @property
    def within(self) -> str:
        """The part of its table that holds it, such as one weapon."""
        return " › ".join(map(words, self.keys[0].split(".")[1:-1]))

    @property
    def label(self) -> str:
        return ", ".join(words(key.rpartition(".")[2]) for key in self.keys)


class Table(NamedTuple):
    name: str
    source: Source
    rows: list[Row]

    def lines(self) -> list[list[Row]]:
        """The figures within one part share a line, where they share a source."""
        lines: dict[object, list[Row]] = {}
        for row in self.rows:
            lines.setdefault((row.within or row.keys, row.source), []).append(row)
        return list(lines.values())


def tables_of(pack: Pack) -> list[Table]:
    by_table = groupby(pack.figures().items(), lambda figure: figure[0].partition(".")[0])
    return [Table(name, pack.source(name), list(_rows(pack, dict(figures)))) for name, figures in by_table]


def _rows(pack: Pack, figures: Mapping[str, Any]) -> Iterator[Row]:
    alike: dict[object, list[str]] = {}
    for key, value in figures.items():
        is_formula = bool(formula_names(pack, key))
        alike.setdefault((key.rpartition(".")[0], value, pack.source(key)) if is_formula else key, []).append(
            key
        )
    return (Row(tuple(keys), figures[keys[0]], pack.source(keys[0])) for keys in alike.values())


def formula_names(pack: Pack, key: str) -> tuple[str, ...]:
    """The names that the formula at `key` may use; none where the figure is no formula."""
    part: Any = pack
    for name in key.split("."):
        if isinstance(part, BaseModel):
            part = vars(part).get(name)
        elif isinstance(part, Mapping):
            part = next((item for known, item in part.items() if str(known) == name), None)
    return tuple(part.names) if isinstance(part, Formula) else ()


def as_typed(value: Any) -> str:
    """What `from_typed` reads back: a plain list with commas, and anything deeper as in a pack's file."""
    if isinstance(value, list) and _is_plain(value):
        return ", ".join(map(str, value))
    return _toml(value) if isinstance(value, bool | list) else "" if value is None else str(value)


def from_typed(text: str, before: Any) -> Any:
    if isinstance(before, list) and not text.lstrip().startswith("["):
        return [from_typed(item, next(iter(before), None)) for item in text.split(",") if item.strip()]
    value = figure_from(text)
    is_text_in_digits = isinstance(before, str) and not isinstance(value, str)  # a schedule such as 100
    return text.strip() if is_text_in_digits else value


def _is_plain(items: list[Any]) -> bool:
    return not any(isinstance(item, list | dict | bool) or "," in str(item) for item in items)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{key} = {_toml(item)}" for key, item in value.items() if item is not None)
        return f"{{ {', '.join(pairs)} }}"
    return (
        f"[{', '.join(map(_toml, value))}]"
        if isinstance(value, list)
        else json.dumps(value, ensure_ascii=False)
    )
