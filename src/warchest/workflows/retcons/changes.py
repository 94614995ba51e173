"""Each thing that a correction changes in a step, beside its own old value."""

from collections.abc import Iterator
from typing import Any

from warchest.base.exact import shown
from warchest.base.shapes import shapes_of
from warchest.journal import Command
from warchest.journal.adoption import RULES
from warchest.journal.commands import Unasked
from warchest.journal.replaying import PendingStep
from warchest.journal.resolving import with_names
from warchest.journal.world import World

_KEY_WORDS = {key: key.upper() for key in ("wp", "sp", "xp", "bv", "pv")} | {
    "cbills": "C-bills",
    "sp_per_wp": "SP per WP",
}
_FILLED_IN = ("key", "sheet")  # parts of a row that nobody types


def changes(was: PendingStep, now: PendingStep, world: World) -> tuple[str, ...]:
    """Empty where one command has given way to another, and has no parts to compare."""
    if was.command.kind != now.command.kind or now.command.system == RULES:
        return ()
    old, new = _parts(was, world), _parts(now, world)
    old["dice"] = ", ".join(str(roll.total) for roll in was.rolls)
    totals = (sum(die) if isinstance(die, tuple | list) else die for die in now.dice)
    new["dice"] = ", ".join(map(str, totals)) or old["dice"]
    return tuple(_compared((), old, new)) or ("Nothing in it is changed",)


def _parts(step: PendingStep, world: World) -> dict[str, Any]:
    system = world.systems[step.command.system]
    command: Command = with_names(step.command, system, world.state(system))
    typed = {name for name, shape in shapes_of(type(command)).items() if not shape.tag(Unasked)}
    prices = ", ".join(f"{shown(price)} {currency.upper()}" for currency, price in step.waiver.prices.items())
    return command.model_dump(mode="json", include=typed) | {
        "overrule": step.waiver.note,
        "GM's price": prices,
    }


def _compared(path: tuple[str, ...], was: Any, now: Any) -> Iterator[str]:
    if _is_table(was) and _is_table(now) and len(was) == len(now):
        for old, new in zip(was, now, strict=True):
            yield from _compared((*path, _told(old, briefly=True)), old, new)
    elif isinstance(was, dict) and isinstance(now, dict) and was.get("chassis") == now.get("chassis"):
        for key in was | now:
            if key not in _FILLED_IN:
                yield from _compared(
                    (*path, _KEY_WORDS.get(key, key.replace("_", " "))), was.get(key), now.get(key)
                )
    elif _told(was) != _told(now) and not _is_reordered(was, now):
        label = " › ".join(path)
        yield f"{label[:1].upper()}{label[1:]}: {_told(now)} (was: {_told(was)})"


def _is_reordered(was: Any, now: Any) -> bool:
    """A form gives its ticks in its own order."""
    return isinstance(was, list) and isinstance(now, list) and sorted(map(str, was)) == sorted(map(str, now))


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)


def _told(value: Any, *, briefly: bool = False) -> str:
    """A row goes by its first part, as a wreck by its design, and then by its grade or its worth."""
    if isinstance(value, dict) and "chassis" in value:
        return f"{value['chassis']} {value.get('model', '')}".strip()
    if isinstance(value, dict) and value:
        first, *rest = [part for key, part in value.items() if key not in _FILLED_IN and part] or [None]
        return _told(first) + (f" ({', '.join(map(_told, rest))})" if rest and not briefly else "")
    if isinstance(value, list):
        return ", ".join(map(_told, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (
        shown(value)
        if isinstance(value, int) and value > 9999
        else "none"
        if value in (None, "", {})
        else str(value)
    )
