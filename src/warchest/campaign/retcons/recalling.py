"""An old step's command, recalled so that the GM can change part of it."""

from collections.abc import Mapping
from typing import Any

from warchest.base.errors import Impossible
from warchest.base.names import folded
from warchest.base.shapes import Shape, shape_of, shapes_of
from warchest.journal import Command
from warchest.journal.adoption import RULES
from warchest.journal.codec import as_data
from warchest.journal.journal import Journal
from warchest.journal.resolving import with_names
from warchest.journal.story import Story
from warchest.journal.world import World


def recalled(journal: Journal, step: str) -> tuple[Command, World]:
    """A step's command, and the world that it met."""
    story = Story(journal)
    index = story.find_one(step)
    return story.pending(story.rows[index]).command, journal.world_after(story.rows[:index])


def changed(journal: Journal, step: str, changes: Mapping[str, str]) -> Command:
    """A step's command with new values at keys such as `victory`, `damage.Atlas` and `salvage.2.grade`."""
    command, world = recalled(journal, step)
    if command.system != RULES:
        system = journal.systems[command.system]
        command = with_names(command, system, world.state(system))
    fields = as_data(command)
    for key, value in changes.items():
        fields = _with(fields, shape_of(type(command)), key, value)
    return journal.codec.command(fields)


def _with(whole: Any, shape: Shape, key: str, value: str) -> Any:
    """An empty value takes the field, name or row out."""
    if not key:
        return [value] if shape.type is tuple else value
    head, _, rest = key.partition(".")
    if shape.type is tuple:
        rows = list(whole or ())
        if not head.isdecimal() or not 1 <= int(head) <= len(rows) + 1:
            raise Impossible(f'"{head}" should be a row\'s number, from 1 to {len(rows) + 1}.')
        at = slice(int(head) - 1, int(head))
        rows[at] = [_with(next(iter(rows[at]), None), shape.parts[0], rest, value)] if rest or value else []
        return rows
    table = dict(whole) if isinstance(whole, dict) else {}
    if shape.is_model:
        head, inner = head.replace("-", "_"), shapes_of(shape.type).get(head.replace("-", "_"))
        if inner is None:
            raise Impossible(f'It has no "{head}". It has: {", ".join(shapes_of(shape.type))}.')
    elif shape.type is dict:
        inner = shape.parts[1]
        head, rest = (head, rest) if inner.is_model else (key, "")  # a name may hold a dot
        head = next((name for name in table if folded(name) == folded(head)), head)
    else:
        raise Impossible(f'It has no "{key}" there.')
    if rest or value:
        table[head] = _with(table.get(head), inner, rest, value)
    elif table.pop(head, None) is None and shape.type is dict:
        raise Impossible(f'"{head}" is not listed there.')
    return table
