"""The form for any command: which fields a page has fixed, which it asks for, and the command they make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import Field, ValidationError
from pydantic_core import to_jsonable_python

from warchest.base.errors import BadInput, Impossible, Problem, Stale, WarchestError
from warchest.base.memo import cached_property
from warchest.base.records import Record, validated
from warchest.base.shapes import shapes_of
from warchest.campaign import SYSTEMS, LogEntry
from warchest.gate import CALENDAR, resolve, resolve_scope
from warchest.journal import Command, Names, Right, System
from warchest.packs import Pack
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.pilots import AddPilot, EditPilot
from warchest.web.errors import NotFound
from warchest.web.forms.controls import Control, ControlBuilder
from warchest.web.forms.reading import askable, is_list, read_fields
from warchest.web.templating import words
from warchest.web.versions import version_of
from warchest.web.visit import Visit
from warchest.workflows.tracks.ties import contest_names, contests


class FormSpec(Record):
    """What a page says of a form. It travels in the form, so it is trusted no more than what is typed."""

    title: str = ""
    given: dict[str, Any] = {}
    ask: tuple[str, ...] | None = None  # None is every field that is not given
    was: dict[str, Any] = {}  # the values that the form starts with
    choices: dict[str, list[tuple[str, str]]] = {}
    version: str = ""  # of what the order acts on
    drawn: Annotated[str, Field(pattern=r"^([0-9]{1,15}-\w+)?$")] = ""  # for an edit, the visit's `drawing`


@cache
def model_of(kind: str) -> type[Command]:
    game = kind.partition(".")[0]
    if game not in (*SYSTEMS.names, CALENDAR) or kind not in SYSTEMS[game].commands:
        raise NotFound("There is no such order.")
    return SYSTEMS[game].commands[kind]


@dataclass
class OrderForm:
    visit: Visit
    kind: str
    spec: FormSpec

    @property
    def model(self) -> type[Command]:
        return model_of(self.kind)

    @property
    def system(self) -> System[Any, Any]:
        return SYSTEMS[self.kind.partition(".")[0]]

    @property
    def title(self) -> str:
        return self.spec.title or title_of(self.model)

    @cached_property
    def given(self) -> dict[str, Any]:
        """With the tab's force, war, fleet or skirmish, or the only one, unless the page names or asks it."""
        scope, known = self.system.scope, self.visit.scopes(self.system.name)
        is_settled = scope in self.spec.given or scope in (self.spec.ask or ())
        if scope not in self.model.model_fields or is_settled or not known:
            return self.spec.given
        if self.system.name == "chaos":
            return {scope: self.visit.text(scope) or self.visit.force.id} | self.spec.given
        chosen = self.visit.place.chosen.get(scope) or (next(iter(known)) if len(known) == 1 else "")
        return ({scope: chosen} if chosen else {}) | self.spec.given

    @cached_property
    def asked(self) -> list[str]:
        fields = fields_in_use(self.model, self.visit.campaign.rules(self.system))
        if self.system.name == "chaos":
            fields = [name for name in fields if name not in self.visit.game.lacks]
        if self.spec.ask is not None:
            return [name for name in self.spec.ask if name in fields]
        required = (name for name in fields if self.model.model_fields[name].is_required())
        in_order = dict.fromkeys((*self.model.positional, *required, *fields))
        return [name for name in in_order if name not in self.given]

    @cached_property
    def typed(self) -> dict[str, Any]:
        return read_fields(self.model, self.visit.form, self.asked) if self.asked else {}

    def command(self) -> Command:
        values, scope = self.given | self._changes(), self.system.scope
        if scope in (self.spec.ask or ()) and scope not in values:
            raise BadInput("The form", [Problem(scope, "is missing")])
        try:
            command = validated(self.model, values, "The form")
        except BadInput as error:
            blank = (Problem(name, "is missing") for name in self._demanded if name not in values)
            raise BadInput(error.source, (*error.problems, *blank)) from None
        for entry in self._overtaken_by():
            raise Stale(
                f"{entry.seat} changed this while you had it open: {entry.summary}. Yours is still below."
            )
        return command

    @property
    def _demanded(self) -> list[str]:
        """Fields that the model lets be blank, and these rules do not."""
        if self.model is not AddPilot or self.visit.rules.skills_unless_stated():
            return []
        return [name for name in self.visit.game.skill_names if name in self.asked]

    def _overtaken_by(self) -> list[LogEntry]:
        """The entries, since an edit's form was drawn, that changed the same record."""
        if not self.spec.drawn:
            return []
        shapes = shapes_of(self.model)
        fields = self.typed | self.given
        named = {
            name: it for name, it in fields.items() if name in self.given or name in self.model.positional
        }
        subject = {
            name: it for name, it in named.items() if name in shapes and shapes[name].tag(Names) is not None
        }
        head = int(self.spec.drawn.partition("-")[0])
        return self.visit.campaign.entries_naming(subject, head + 1, self.kind if len(subject) <= 1 else "")

    def _changes(self) -> dict[str, Any]:
        """An edit states only what differs from how the form began, and emptying a field is a change."""
        changes, shapes = dict(self.typed), shapes_of(self.model)
        for name in self.asked:
            if name in self.spec.was and self.model.model_fields[name].default is None and self._is_edit:
                empty: Any = [] if is_list(shapes[name]) else "" if shapes[name].type is str else None
                before, now = self.spec.was[name], changes.pop(name, empty)
                if str(now) != str(before) and (now not in (None, "", []) or before):
                    changes[name] = now
        return changes

    @property
    def _is_edit(self) -> bool:
        return self.kind.endswith(("-edit", ".edit"))

    def controls(self, values: Mapping[str, Any], problems: dict[str, str] | None = None) -> list[Control]:
        players = self.visit.site.seats.players(self.visit.campaign)
        builder = ControlBuilder(
            self._names,
            {} if problems is None else problems,
            self.spec.choices,
            {"player": players},
            self.visit.rules if self.system.name == "chaos" else None,
        )
        return builder.controls(self.model, values, self.asked)

    def _names(self, kind: str) -> Mapping[str, str] | None:
        if kind == "contest":
            return contest_names(contests(self.visit.campaign))
        system, state = self.system, self.visit.state(self.system)
        try:
            named = self.given.get(system.scope) or self.visit.text(system.scope)
            has_scope = kind != system.scope and system.scope in self.model.model_fields
            return system.names(state, kind, resolve_scope(system, state, str(named)) if has_scope else "")
        except WarchestError:
            return None

    @property
    def is_offered(self) -> bool:
        """Whether to show this viewer the form. The campaign decides for itself when it is sent."""
        viewer, rules = self.visit.viewer, self.visit.campaign.rules(self.system)
        if not is_in_use(self.model, rules):
            return False
        if viewer.role != "player" or self.model.right is Command.right:
            return viewer.is_gm
        try:
            state = self.visit.state(self.system)
            force = state.forces.get(self.given.get("force")) if self.system.name == "chaos" else None
            if force and not state.admits(viewer, force):
                return False
            given = self.model.model_validate(self.given)
            command = resolve(given, self.system, state, lambda: rules, {"design": str})
            return command.right(state, viewer) is not Right.NONE
        except (ValidationError, WarchestError):  # the right depends on what is yet to be typed
            return True

    @property
    def travelling(self) -> str:
        """The spec as the form's hidden field has it."""
        drawn = self.visit.drawing if self._is_edit else ""
        version = "" if self._is_edit else version_of(self.visit, self.system.name, self.given)
        return self.spec.but(given=self.given, version=version, drawn=drawn).model_dump_json(
            exclude_defaults=True
        )


def is_in_use(model: type[Command], rules: Pack) -> bool:
    return model.family in ("", rules.family) and not model.is_internal


def can_be_filled_in(model: type[Command]) -> bool:
    """False where it needs something that only its own page can give it."""
    return {name for name, field in model.model_fields.items() if field.is_required()} <= set(askable(model))


def fields_in_use(model: type[Command], rules: Pack) -> list[str]:
    """Those that a form can ask for, and that mean something under these rules."""
    unused = set(model.foreign_fields(rules.family))
    if isinstance(rules, Edition) and model in (AddPilot, EditPilot):
        unused |= rules.lacks
    if isinstance(rules, Edition) and not rules.time.repairs_take_time:
        unused.add("days_out")
    return [name for name in askable(model) if name not in unused]


def title_of(model: type[Command]) -> str:
    return model.heading or words(model.words or model.kind.replace(".", " ").removeprefix("chaos "))


def make(
    visit: Visit,
    kind: str,
    title: str,
    given: Mapping[str, Any],
    ask: Sequence[str] | None,
    was: Mapping[str, Any],
    choices: Mapping[str, Any],
) -> OrderForm:
    options = {name: as_options(listed) for name, listed in choices.items()}
    values = to_jsonable_python({"title": title, "given": given, "ask": ask, "was": was, "choices": options})
    return OrderForm(visit, kind, FormSpec(**values))


def as_options(listed: Any) -> list[tuple[str, str]]:
    """From labels by value, pairs of value and label, or bare values."""
    pairs = listed.items() if isinstance(listed, Mapping) else listed
    return [
        (str(it[0]), str(it[1])) if isinstance(it, tuple | list) else (str(it), words(it)) for it in pairs
    ]


def posted(visit: Visit, kind: str) -> OrderForm:
    model_of(kind)
    try:
        return OrderForm(visit, kind, FormSpec.model_validate_json(visit.text("_spec") or "{}"))
    except ValidationError:
        raise Impossible("That form cannot be read. Load the page again.") from None
