"""The past as the GM looks it over: an old entry's steps, and the world that each of them met."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from warchest.base.errors import Impossible
from warchest.base.names import folded
from warchest.base.shapes import Shape, shape_of, shapes_of
from warchest.gate import SYSTEMS, access
from warchest.gate.gate import Gate
from warchest.journal import Command
from warchest.journal.adoption import RULES
from warchest.journal.codec import as_data
from warchest.journal.entries import Step
from warchest.journal.resolving import with_names
from warchest.journal.story import Story
from warchest.journal.world import World


class Recalled(NamedTuple):
    step: Step
    command: Command  # as it can be decided again
    world: World  # that it met


def _story(campaign: Gate) -> Story:
    access.require_gm(campaign.viewer, "change the past")
    return Story(campaign.journal)


def recalled(campaign: Gate, step: str) -> Recalled:
    story, journal = _story(campaign), campaign.journal
    row = story.rows[index := story.find_one(step)]
    return Recalled(
        journal.read_step(row), story.pending(row).command, journal.world_after(story.rows[:index])
    )


def changeable_steps(campaign: Gate, entry: int) -> list[Step]:
    """Those of an entry, but for a game's first rules, which cannot be left out."""
    story = _story(campaign)
    story.check_entry(entry)
    rows = (row for row in story.rows if row.home == entry and row.id not in story.first_rules)
    return list(map(campaign.journal.read_step, rows))


def world_after(campaign: Gate, entry: int) -> World:
    """As the story now has it, which a later retcon may have changed."""
    access.require_gm(campaign.viewer, "change the past")
    return campaign.journal.world_after(campaign.journal.live_rows(1, min(max(entry, 0), campaign.head())))


def retcon_since(campaign: Gate, entry: int) -> int | None:
    """A later retcon that decided this entry again."""
    return campaign.journal.timeline().first_retcon_over(entry)


def changed(campaign: Gate, step: str, changes: Mapping[str, str]) -> Command:
    """A step's command with new values at keys such as `victory`, `damage.Atlas` and `salvage.2.grade`."""
    _was, command, world = recalled(campaign, step)
    if command.system != RULES:
        system = SYSTEMS[command.system]
        command = with_names(command, system, world.state(system))
    fields = as_data(command)
    if "victory" in changes:
        fields.pop("suggested", None)  # a result that the GM states no longer follows the objectives
    for key, value in changes.items():
        fields = _with(fields, shape_of(type(command)), key, value)
    return campaign.journal.codec.command(fields)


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
