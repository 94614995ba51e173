"""What `inspect_file` found, laid out for people: the terminal and the web app show the same."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from warchest.base.exact import counted

_FOR_SCRIPTS = ("id", "warnings")


class FoundTable(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[str]]


def facts_of(found: Mapping[str, Any]) -> dict[str, str]:
    return {
        _heading(key): _cell(value) for key, value in found.items() if value and not isinstance(value, list)
    }


def tables_of(found: Mapping[str, Any]) -> Iterator[FoundTable]:
    """A column that is blank throughout is left out."""
    for name, rows in found.items():
        if rows and isinstance(rows, list) and name not in _FOR_SCRIPTS:
            keys = [key for key in rows[0] if key not in _FOR_SCRIPTS and any(row[key] for row in rows)]
            yield FoundTable(
                _heading(name), list(map(_heading, keys)), [[_cell(row[key]) for key in keys] for row in rows]
            )


def _heading(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return _pilot(value)
    if isinstance(value, list):
        return "; ".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _pilot(pilot: Mapping[str, Any]) -> str:
    skills = "/".join("?" if pilot[skill] is None else str(pilot[skill]) for skill in ("gunnery", "piloting"))
    hurt = "dead" if pilot["dead"] else pilot["wounds"] and counted(pilot["wounds"], "wound")
    return ", ".join(filter(None, [f"{pilot['name']} {skills}", hurt, pilot.get("ejected") and "ejected"]))
