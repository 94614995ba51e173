"""Skirmish figures as the GM writes them in TOML."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from pydantic import Field

from warchest.base.errors import BadInput, Problem
from warchest.base.files import Document
from warchest.base.names import folded
from warchest.base.records import Record, validated
from warchest.systems.skirmish.rules import SkirmishRules
from warchest.systems.skirmish.sheets import FigureSheet, problems_with


class _FigureFile(Record):
    figure: Annotated[tuple[dict[str, Any], ...], Field(min_length=1)]


def read_figures(document: Document, rules: SkirmishRules, taken: Iterable[str] = ()) -> list[FigureSheet]:
    """`taken` are the names that the skirmish already uses. Every problem in the file is listed at once."""
    rows = validated(_FigureFile, document.toml(), document.name).figure
    seen = dict.fromkeys(map(folded, taken), "is already in the skirmish")
    problems = []
    for number, row in enumerate(rows, 1):
        name, found = str(row.get("name", "")), list(_problems(row, rules))
        if folded(name) in seen:
            found.insert(0, Problem("name", seen[folded(name)]))
        elif name:
            seen[folded(name)] = f"is also the name of figure[{number}]"
        whose = f" ({name})" if name else ""
        problems += [Problem(f"figure[{number}].{place}{whose}", cause) for place, cause in found]
    if problems:
        raise BadInput(document.name, problems)
    return [FigureSheet.model_validate(row) for row in rows]


def _problems(row: dict[str, Any], rules: SkirmishRules) -> Iterator[Problem]:
    """Keys that are ill-formed are set aside, so that the rest are still checked against the pack."""
    try:
        sheet = validated(FigureSheet, row, "")
    except BadInput as error:
        yield from error.problems
        faulty = {problem.place.partition(".")[0].partition("[")[0] for problem in error.problems}
        sound = {key: value for key, value in row.items() if key in FigureSheet.model_fields.keys() - faulty}
        sheet = FigureSheet.model_validate(sound | {"name": "?", "side": "?"})
    yield from problems_with(sheet, rules)
