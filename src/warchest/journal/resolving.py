"""From the names in a command to ids, wherever a field is tagged with `Names`."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from warchest.base.errors import Impossible, UnknownName, WarchestError, WayOut
from warchest.base.names import pick
from warchest.base.records import Record, validated
from warchest.base.shapes import Shape, shapes_of
from warchest.journal.commands import Command, Names
from warchest.journal.system import State, System

Resolved = TypeVar("Resolved", bound=Record)
LookUp = Callable[[str, str], object]  # (kind, name) to what stands for it


def resolve_scope(system: System[State, Any], state: State, name: str | None) -> str:
    """The id of the force, war, fleet or skirmish with this name, or of the only one."""
    kind, names = system.scope, system.names(state, system.scope, "")
    if name:
        return pick(kind, name, names)
    if len(names) == 1:
        return next(iter(names))
    if names:
        raise UnknownName("", names.values(), WayOut(f"Say which {kind}.", kind))
    raise UnknownName(f"This campaign has no {kind} yet.")


def resolve(
    command: Command,
    system: System[State, Any],
    state: State,
    rules: Callable[[], object],
    elsewhere: Mapping[str, Callable[[str], object]],
) -> Command:
    """`elsewhere` looks up the kinds of thing that the game does not hold, such as designs."""
    scope = ""
    if system.scope in type(command).model_fields:
        try:
            scope = resolve_scope(system, state, getattr(command, system.scope))
        except UnknownName as error:
            error.field = system.scope
            raise
        command = command.but(**{system.scope: scope})

    names_of = cache(lambda kind: system.names(state, kind, scope))

    def look_up(kind: str, name: str) -> object:
        if kind in elsewhere:
            return elsewhere[kind](name)
        if not names_of(kind) and (why := command.why_no_choice(state, rules())):
            raise UnknownName(why)
        return pick(system.nouns.get(kind, kind), name, names_of(kind))

    return _in_record(command, look_up)


def with_names(command: Command, system: System[State, Any], state: State) -> Command:
    """The reverse of `resolve`. An id stays where its name is shared, or is not known."""
    scope = getattr(command, system.scope, "")

    def look_up(kind: str, id_: str) -> str:
        names = system.names(state, kind, scope) if id_.startswith("@") else {}
        return names[id_] if list(names.values()).count(names.get(id_, "")) == 1 else id_

    return _in_record(command, look_up)


def without_the_missing(
    command: Command, system: System[State, Any], state: State
) -> tuple[Command, set[str]]:
    """The command with what is no longer there taken out of its lists and tables, and the ids of those."""
    scope, fields, missing = getattr(command, system.scope, ""), {}, set[str]()
    for field, shape in shapes_of(type(command)).items():
        listed = getattr(command, field)
        if (
            isinstance(listed, tuple | dict)
            and listed
            and shape.parts
            and (names := shape.parts[0].tag(Names))
        ):
            ids = {it for it in listed if isinstance(it, str) and it.startswith("@")}
            gone = ids - system.names(state, names.kind, scope).keys() if ids else ids
            left = [it for it in listed if it not in gone]
            if not left and type(command).model_fields[field].default is None:
                raise Impossible("With none of them named, the game would choose others.", field=field)
            fields[field] = {it: listed[it] for it in left} if isinstance(listed, dict) else left
            missing |= gone
    return validated(type(command), dict(command) | fields, "The order") if missing else command, missing


def _in_record(record: Resolved, look_up: LookUp) -> Resolved:
    changes = {}
    for field, shape in shapes_of(type(record)).items():
        value = getattr(record, field)
        try:
            if value and (resolved := _in_value(value, shape, look_up)) != value:
                changes[field] = resolved
        except WarchestError as error:
            error.field = field
            raise
    return record.but(**changes) if changes else record


def _in_value(value: Any, shape: Shape, look_up: LookUp) -> Any:
    if isinstance(value, str):
        names = shape.tag(Names)
        return look_up(names.kind, value) if names and value else value
    if isinstance(value, Record):
        return _in_record(value, look_up)
    if isinstance(value, tuple) and len(shape.parts) == 1:
        return tuple(_in_value(item, shape.parts[0], look_up) for item in value)
    if isinstance(value, dict) and shape.parts:
        keys, items = shape.parts
        resolved = {
            _in_value(key, keys, look_up): _in_value(item, items, look_up) for key, item in value.items()
        }
        if len(resolved) < len(value):
            raise Impossible(f"One of these is named twice: {', '.join(value)}.")
        return resolved
    return value
