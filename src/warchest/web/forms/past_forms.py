"""The form for a command in the past: it offers what there was then, and keeps whatever is not touched."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from starlette.datastructures import FormData

from warchest.base.errors import WarchestError
from warchest.base.records import validated
from warchest.base.shapes import Shape, shape_of, shapes_of
from warchest.gate import World
from warchest.journal import Command
from warchest.systems.chaos.rules import ChaosRules
from warchest.web.forms.controls import Control, ControlBuilder
from warchest.web.forms.order_forms import fields_in_use
from warchest.web.forms.reading import askable, is_design, is_list, read_fields
from warchest.workflows.tracks.ties import contest_names, contests_in


@dataclass
class PastForm:
    """`recorded` holds the fields as they stand: all of an old command's, or just a new one's scope."""

    model: type[Command]
    world: World
    recorded: dict[str, Any]

    def __post_init__(self) -> None:
        self.system = self.world.systems[self.model.kind.partition(".")[0]]
        rules = self.world.rules(self.system)
        self._rules = rules if isinstance(rules, ChaosRules) else None
        lacks = self._rules.game.lacks if self._rules else ()
        in_use = (
            it
            for it in fields_in_use(self.model, rules)
            if it not in lacks or self.recorded.get(it) not in (None, {})
        )
        self.asked = [name for name in in_use if name != self.system.scope]

    def controls(self, form: FormData | None, problems: dict[str, str]) -> list[Control]:
        """With what was typed in `form`, if it has been sent."""
        values = self._typed(form) if form else _as_shown(shape_of(self.model), self.recorded)
        return ControlBuilder(self._names, problems, rules=self._rules).controls(
            self.model, values, self.asked
        )

    def command(self, form: FormData) -> Command:
        scope = {name: value for name, value in self.recorded.items() if name == self.system.scope}
        fields = _merged(shape_of(self.model), self.recorded, self._typed(form) | scope)
        return validated(self.model, fields, "The form")

    def _typed(self, form: FormData) -> dict[str, Any]:
        return read_fields(self.model, form, self.asked) if self.asked else {}

    def _names(self, kind: str) -> Mapping[str, str] | None:
        if kind == "contest":
            return contest_names(contests_in(self.world))
        try:
            return self.system.names(
                self.world.state(self.system), kind, self.recorded.get(self.system.scope, "")
            )
        except WarchestError:
            return None


def _as_shown(shape: Shape, value: Any) -> Any:
    """A design is shown by its name alone, and what has no place on a form is not shown."""
    if is_design(shape) and isinstance(value, dict):
        return f"{value['chassis']} {value.get('model', '')}".strip()
    if shape.is_model and isinstance(value, dict):
        shapes = shapes_of(shape.type)
        return {
            name: _as_shown(shapes[name], value[name])
            for name in askable(shape.type)
            if value.get(name, "") != ""
        }
    if is_list(shape) and isinstance(value, list):
        return [_as_shown(shape.parts[0], item) for item in value]
    if shape.type is dict and isinstance(value, dict):
        return {key: _as_shown(shape.parts[1], item) for key, item in value.items()}
    return value


def _merged(shape: Shape, recorded: Any, typed: Any) -> Any:
    """What was typed, but as it was recorded wherever the two read the same."""
    shown = _as_shown(shape, recorded)
    if recorded is not None and _plain(shown) == _plain(typed):
        return recorded
    if is_design(shape):
        is_amended = isinstance(typed, dict) and isinstance(recorded, dict) and typed.get("chassis") == shown
        return (
            recorded | {key: it for key, it in typed.items() if it and key != "chassis"}
            if is_amended
            else typed
        )
    if isinstance(recorded, dict) and isinstance(typed, dict):
        parts = shapes_of(shape.type) if shape.is_model else dict.fromkeys(recorded | typed, shape.parts[1])
        fields = {
            key: _merged(parts[key], recorded.get(key), typed.get(key))
            if key in shown or key in typed
            else it
            for key, it in (recorded | typed).items()
        }
        return {key: value for key, value in fields.items() if value is not None}
    if isinstance(recorded, list) and isinstance(typed, list) and shape.parts[0].is_model:
        return _merged_rows(shape.parts[0], recorded, typed)
    return typed


def _merged_rows(shape: Shape, recorded: list[Any], typed: list[Any]) -> list[Any]:
    """Rows left alone find their own, and those that were changed take the rest, if none came or went."""
    left, own = list(recorded), []
    for row in typed:
        same = (at for at, old in enumerate(left) if _plain(_as_shown(shape, old)) == _plain(row))
        own.append(None if (at := next(same, None)) is None else left.pop(at))
    rest = iter(left if len(recorded) == len(typed) else ())
    return [old or _merged(shape, next(rest, None), row) for old, row in zip(own, typed, strict=True)]


def _plain(value: Any) -> Any:
    """As a form would send it back: text, with nothing for what is blank, and ticks in no order."""
    if isinstance(value, dict):
        return {key: plain for key, item in value.items() if (plain := _plain(item)) is not None} or None
    if isinstance(value, list):
        items = [plain for item in value if (plain := _plain(item))]
        return (sorted(items) if all(isinstance(item, str) for item in items) else items) or None
    return None if value is None or value is False else " ".join(str(value).split())
