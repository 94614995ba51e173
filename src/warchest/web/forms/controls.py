"""A form's controls, drawn up from a model's fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from warchest.base.shapes import Shape, shapes_of
from warchest.battletech.designs import CARD_FIGURES, GRADES, AlphaStrikeCard
from warchest.battletech.games import CARD_SKILLS, GAMES, Game, Measure, classic_skills
from warchest.battletech.measures import UNITS_OF
from warchest.battletech.rules import BattleTechRules
from warchest.journal import Names
from warchest.web.forms.reading import askable, is_design, is_list
from warchest.web.templating import grade_options, words

Options = Sequence[tuple[str, str]]  # values and their labels
Kind = Literal[
    "text", "number", "prose", "lines", "tick", "ticks", "select", "design", "group", "rows", "pair"
]

_LINE_CHARACTERS = 200  # a text that may be longer gets a box of several lines
_DESIGN_FIGURES = ("type", "tons", "cost", "bv", "tech_base", "tech_level", "troopers", "omni", "quirks")
_BESIDE_A_CARD = ("type", "tons", "tech_base", "troopers", "omni")


@dataclass
class Control:
    kind: Kind
    name: str
    label: str
    value: Any = None
    help: str = ""
    problem: str = ""
    required: bool = False
    default: str = ""  # what a blank stands for
    signed: bool = False  # a phone's number pad has no minus sign
    options: Options = ()
    parts: list["Control"] = field(default_factory=list)


@dataclass
class ControlBuilder:
    """`names` lists the things of a kind, by id. `choices` narrow a field, and `hints` only suggest."""

    names: Callable[[str], Mapping[str, str] | None] = lambda kind: None
    problems: dict[str, str] = field(default_factory=dict)  # each is taken out as it finds its control
    choices: Mapping[str, Options] = field(default_factory=dict)
    hints: Mapping[str, Sequence[str]] = field(default_factory=dict)
    rules: BattleTechRules | None = None  # whose figures a design is typed in by, and a force measured by

    @property
    def game(self) -> Game:
        return self.rules.game if self.rules else GAMES["classic"]

    def controls(
        self, model: type[BaseModel], data: Any, fields: Iterable[str] | None = None, prefix: str = ""
    ) -> list[Control]:
        values, shapes = data if isinstance(data, Mapping) else {}, shapes_of(model)
        return [
            self._field(prefix + name, shapes[name], model.model_fields[name], values.get(name))
            for name in (askable(model) if fields is None else fields)
        ]

    def _field(self, name: str, shape: Shape, info: FieldInfo, value: Any) -> Control:
        if shape.type is bool and not shape.optional and value is None:
            value = info.default is True
        control = self._control(name, info.title or words(name.rpartition(".")[2]), shape, value)
        control.help, control.required = info.description or "", info.is_required()
        if isinstance(info.default, int | str) and not isinstance(info.default, bool):
            control.default = dict(control.options).get(str(info.default), str(info.default))
        return control

    def _control(self, name: str, label: str, shape: Shape, value: Any) -> Control:
        control = Control("text", name, label, value)
        if is_design(shape) and name not in self.choices:
            self._design(control, shape)
        elif shape.is_model and name not in self.choices:
            control.kind, control.parts = "group", self._group(name, shape.type, value)
        elif shape.type is dict:
            self._pairs(control, *shape.parts)
        elif is_list(shape):
            self._list(control, shape.parts[0])
        else:
            self._scalar(control, shape)
        own = [place for place in self.problems if f"{place}.".startswith(f"{name}.")]
        control.problem = ". ".join(dict.fromkeys(self.problems.pop(place) for place in own))
        return control

    def _group(self, name: str, model: type[BaseModel], value: Any) -> list[Control]:
        """Under Alpha Strike one Skill stands for gunnery and piloting, unless that would change them."""
        parts = self.controls(model, value, prefix=f"{name}.")
        pair = [it for it in parts if it.name in (f"{name}.gunnery", f"{name}.piloting")]
        skills: dict[Any, int | None] = {(None, None): None, **{classic_skills(it): it for it in CARD_SKILLS}}
        if not self.game.has_cards or (stated := tuple(it.value for it in pair)) not in skills:
            return parts
        options = [(str(it), str(it)) for it in CARD_SKILLS]
        skill = Control("select", f"{name}.skill", "Skill", skills[stated], options=options)
        skill.problem, skill.required = pair[0].problem, pair[0].required
        return [skill if it is pair[0] else it for it in parts if it is not pair[1]]

    def _options(self, name: str, shape: Shape) -> Options | None:
        if name in self.choices:
            return self.choices[name]
        if shape.choices == get_args(Measure):
            return [(it, words(UNITS_OF[it])) for it in self.game.measures]
        if shape.choices == GRADES:
            return grade_options(GRADES)
        if shape.choices:
            return [(str(choice), words(choice)) for choice in shape.choices]
        tag = shape.tag(Names)
        known = self.names(tag.kind) if tag else None
        return None if known is None else list(known.items())

    def _scalar(self, control: Control, shape: Shape) -> None:
        if shape.type is bool and (not shape.optional or isinstance(control.value, bool)):
            control.kind = "tick"
        elif shape.type is bool:
            control.kind, control.options = "select", [("true", "Yes"), ("false", "No")]
        elif (options := self._options(control.name, shape)) is not None:
            control.kind, control.options = "select", options
            if str(control.value) not in dict(options):  # it may have been given by name
                control.value = next((id_ for id_, label in options if label == control.value), None)
        elif shape.type is not str:
            control.kind, control.signed = "number", min(_bounds(shape, "ge", "gt"), default=-1) < 0
        elif max(_bounds(shape, "max_length"), default=0) > _LINE_CHARACTERS:
            control.kind = "prose"
        else:
            control.options = [(hint, hint) for hint in self.hints.get(control.name.rpartition(".")[2], ())]

    def _design(self, control: Control, shape: Shape) -> None:
        control.kind = "design"
        figures = control.value if isinstance(control.value, Mapping) else {}
        if figures:
            control.value = f"{figures.get('chassis', '')} {figures.get('model', '')}".strip()
        asked: tuple[str, ...] = _BESIDE_A_CARD if self.game.has_cards else _DESIGN_FIGURES
        if self.rules and "cost" not in self.rules.needed_figures and not figures.get("cost"):
            asked = tuple(it for it in asked if it != "cost")
        control.parts = self.controls(shape.type, figures, asked, f"{control.name}.")
        if self.game.has_cards:
            card = figures.get("card") or {}
            control.parts[2:2] = self.controls(AlphaStrikeCard, card, CARD_FIGURES, f"{control.name}.card.")
        for part in control.parts:
            part.required = False

    def _list(self, control: Control, item: Shape) -> None:
        items = control.value if isinstance(control.value, list) else []
        control.value = items
        if item.is_model:
            control.kind = "rows"
            rows = enumerate([*items, None])
            control.parts = [
                self._control(f"{control.name}.{at}", control.label, item, it) for at, it in rows
            ]
        elif (options := self._options(control.name, item)) is not None:
            control.kind, control.options = "ticks", options
        else:
            control.kind = "lines"

    def _pairs(self, control: Control, key: Shape, item: Shape) -> None:
        """A row for each possible key where those are known; otherwise the rows so far, and a blank one."""
        given = control.value if isinstance(control.value, Mapping) else {}
        options = self._options(control.name, key)
        control.kind = "rows" if options is None else "group"
        for at, (id_, label) in enumerate([(it, "") for it in (*given, "")] if options is None else options):
            if cause := self.problems.pop(f"{control.name}.{id_}", ""):
                self.problems[f"{control.name}.{at}.value"] = cause
            value = self._control(f"{control.name}.{at}.value", label or "Value", item, given.get(id_))
            control.parts.append(Control("pair", f"{control.name}.{at}.key", label, id_, parts=[value]))


def _bounds(shape: Shape, *kinds: str) -> list[int]:
    tags = [inner for tag in shape.tags for inner in getattr(tag, "metadata", [tag])]
    return [bound for tag in tags for kind in kinds if (bound := getattr(tag, kind, None)) is not None]
