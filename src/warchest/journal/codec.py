"""Turns steps into rows of JSON text, and back."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic_core import from_json, to_json

from warchest.base.errors import UnknownName
from warchest.base.names import nearest
from warchest.base.records import Record
from warchest.dice import Roll
from warchest.journal.adoption import AdoptRules, RulesAdopted
from warchest.journal.commands import Command
from warchest.journal.effects import Effect, Line
from warchest.journal.entries import Overrule, Step
from warchest.journal.schema import StepRow
from warchest.journal.system import Systems


def as_data(record: Record) -> dict[str, Any]:
    """A record as the file holds it."""
    if isinstance(record, Command | Effect):
        return {"kind": record.kind, **record.as_stored()}
    return record.model_dump(mode="json", exclude_defaults=True)


def _text(value: object) -> str:
    return to_json(value).decode()


def as_row(entry: int, step: Step) -> StepRow:
    return StepRow(
        entry=entry,
        id=step.id,
        home=step.home,
        game=step.command.system,
        scope=step.scope,
        rules=step.rules,
        command=_text(as_data(step.command)),
        rolls=_text([as_data(roll) for roll in step.rolls]),
        overrule=_text(step.overrule and as_data(step.overrule)),
        prices=_text(step.prices),
        effects=_text([as_data(effect) for effect in step.effects]),
        lines=_text([as_data(line) for line in step.lines]),
        shared_with=",".join(step.scopes[1:]),
    )


class Codec:
    def __init__(self, systems: Systems) -> None:
        self._systems = systems
        self._effect_readers: dict[str, Callable[[Any], Effect]] = {}
        # The same machines are mended week after week, so many steps' effects are word for word alike.
        # The rest are kept too, since the service records read them all again.
        self.effects = cache(self._effects)

    def command_type(self, kind: str) -> type[Command]:
        if kind == AdoptRules.kind:
            return AdoptRules
        commands = self._systems[kind.partition(".")[0]].commands
        if kind not in commands:
            raise UnknownName(f'No command is called "{kind}".', nearest(kind, commands))
        return commands[kind]

    def command(self, data: dict[str, Any]) -> Command:
        """The command that `as_data` gave, in this release or an earlier one."""
        fields = dict(data)
        kind = str(fields.pop("kind", ""))
        return self.command_type(kind).from_stored(fields)

    def _effects(self, text: str) -> tuple[Effect, ...]:
        effects = []
        for fields in from_json(text):
            kind = fields.pop("kind")
            effects.append((self._effect_readers.get(kind) or self._effect_reader(kind))(fields))
        return tuple(effects)

    def _effect_reader(self, kind: str) -> Callable[[Any], Effect]:
        """Make the reader of one kind. Opening spends its time here, so most are only validated."""
        is_rules = kind == RulesAdopted.kind
        model = RulesAdopted if is_rules else self._systems[kind.partition(".")[0]].effect(kind)
        model.model_rebuild()
        self._effect_readers[kind] = (
            model.from_stored if model.upgrades else model.__pydantic_validator__.validate_python
        )
        return self._effect_readers[kind]

    def rolls(self, text: str) -> tuple[Roll, ...]:
        return () if text == "[]" else tuple(map(Roll.model_validate, from_json(text)))

    def lines(self, text: str) -> tuple[Line, ...]:
        return tuple(map(Line.model_validate, from_json(text)))

    def step(self, row: StepRow) -> Step:
        return Step(
            id=row.id,
            home=row.home,
            scopes=row.scopes,
            rules=row.rules,
            command=self.command(from_json(row.command)),
            rolls=self.rolls(row.rolls),
            overrule=None if row.overrule == "null" else Overrule.model_validate_json(row.overrule),
            prices=from_json(row.prices),
            effects=self.effects(row.effects),
            lines=self.lines(row.lines),
        )
