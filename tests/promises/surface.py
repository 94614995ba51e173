"""The public surface, one promise to a line. A later release may add lines, and may lose none.

A line that begins with `requires` lists all that a caller must give, so that nothing joins the list.
"""

import inspect
import re
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

import warchest
from warchest.analysis.contracts.outlook import Advice, ContractForecast, ContractOutlook, Negotiation
from warchest.analysis.forecast.outlook import Forecast, Outlook
from warchest.analysis.forecast.sampling import Spread
from warchest.analysis.planner import Plan
from warchest.base.shapes import shape_of, shapes_of
from warchest.campaign import SYSTEMS
from warchest.catalog import ImportReport
from warchest.cli.main import app_for
from warchest.cli.verb_table import all_verbs
from warchest.dice import Roll, Wanted
from warchest.gate.safekeeping import Checked
from warchest.journal import Line
from warchest.journal.checking import Notice
from warchest.journal.differences import Difference
from warchest.journal.snapshots import Snapshot
from warchest.systems.chaos.postings import Posting
from warchest.web.api.routes import router
from warchest.workflows.debrief.shared import SharedDebrief
from warchest.workflows.opfor_draft import OpForDraft
from warchest.workflows.retcons.previews import Conflict, RetconPreview
from warchest.workflows.seating import Seating
from warchest.workflows.war.war_table import WarTable

# Programs are handed these, and read them, but never make them.
RESULTS = (
    RetconPreview,
    Conflict,
    Difference,
    Checked,
    Notice,
    Line,
    Roll,
    Wanted,
    Forecast,
    Outlook,
    Spread,
    ContractForecast,
    ContractOutlook,
    Advice,
    Negotiation,
    Plan,
    Posting,
    ImportReport,
)
# The command line and the web app use these too, so a member is public only if the manual has `war.member`.
SHARED = {
    warchest.Campaign: "[Cc]ampaign",
    WarTable: "war",
    OpForDraft: "draft",
    SharedDebrief: "debrief",
    Seating: "seats",
}
MANUAL = Path(__file__).parents[2] / "docs" / "library.md"


def record(path):
    path.write_text("".join(f"{line}\n" for line in sorted(promises())), encoding="utf-8")


def promises():
    return {*_library(), *_commands(), *_command_line(), *_routes()}


def _library():
    for name in warchest.__all__:
        member = getattr(warchest, name)
        yield f"library {name}"
        if inspect.isfunction(member):
            yield from _signature(f"library {name}", member)
        elif inspect.isclass(member):
            yield from _class(f"library {name}", member)
    for class_ in SHARED.keys() - {warchest.Campaign}:
        yield from _class(f"result {class_.__name__}", class_)
    for result in RESULTS:
        yield from (f"result {result.__name__}.{name}" for name in _attributes(result))


def _attributes(class_):
    own = (name for base in class_.__mro__ if base.__module__.startswith("warchest") for name in vars(base))
    declared = [field.name for field in fields(class_)] if is_dataclass(class_) else []
    names = (*own, *declared, *getattr(class_, "model_fields", ()))
    public = {name for name in names if not name.startswith(("_", "model_"))}
    return public & named_in_the_manual(class_) if class_ in SHARED else public


def named_in_the_manual(class_):
    return set(re.findall(rf"\b{SHARED[class_]}\.(\w+)", MANUAL.read_text(encoding="utf-8")))


def _class(title, class_):
    yield from (
        f"{title} is a {base.__name__}" for base in class_.__mro__[1:] if base.__name__ in warchest.__all__
    )
    if issubclass(class_, BaseModel):
        yield from _model(title, class_)
    elif class_ is warchest.Order:
        yield from _signature(title, class_)
    for name in _attributes(class_):
        yield f"{title}.{name}"
        if inspect.isroutine(member := getattr(class_, name, None)) and callable(member):
            yield from _signature(f"{title}.{name}", member)


def _signature(title, function):
    parameters = [it for it in inspect.signature(function).parameters.values() if it.name != "self"]
    for position, it in enumerate(parameters):
        if it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD):
            yield f"{title} takes any {it.kind.description} arguments"
            continue
        default = "" if it.default is it.empty else f" = {_literal(it.default)}"
        if it.kind is not it.KEYWORD_ONLY:
            yield f"{title} argument {position + 1} is {it.name}{default}"
        if it.kind is not it.POSITIONAL_ONLY:
            yield f"{title} keyword {it.name}{default}"
    fixed = (it for it in parameters if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD))
    yield _requires(title, (it.name for it in fixed if it.default is it.empty))


def _requires(title, names):
    return f"requires {title}: {' '.join(sorted(names))}"


def _commands():
    for kind, model in warchest.command_models().items():
        yield from _model(f"command {kind}", model)
    for system in SYSTEMS.all():
        yield from (f"pack {name}" for name in system.packs)
        yield from (f"effect {kind}" for kind in system.effects)
        for kind, model in system.effects.items():
            yield from _model(f"effect {kind}", model)


def _model(title, model):
    """Only what differs from a default is stored, so a changed default would change saved campaigns."""
    yield _requires(title, (name for name, field in model.model_fields.items() if field.is_required()))
    for name, shape in shapes_of(model).items():
        field = model.model_fields[name]
        default = (
            "" if field.is_required() else f" = {_literal(field.get_default(call_default_factory=True))}"
        )
        yield f"{title} {name}{default}"
        yield from _shape(f"{title} {name}", shape)


def _literal(value):
    if " at 0x" in repr(value):  # which differs in every run
        return type(value).__name__
    return (
        "{}" if isinstance(value, BaseModel) and not value.model_dump(exclude_defaults=True) else repr(value)
    )


def _shape(title, shape):
    if shape.is_model:
        yield from _model(title, shape.type)
        if issubclass(shape.type, Snapshot):  # 1.0.0 recorded the state's own class here
            yield f"{title} takes {shape.type.live.__name__}"
    elif shape.choices:
        yield from (f"{title} may be {choice}" for choice in shape.choices)
    else:
        yield f"{title} takes {getattr(shape.type, '__name__', shape.type)}"
    if shape.optional:
        yield f"{title} may be null"
    for index, part in enumerate(shape.parts):
        yield from _shape(f"{title}[{index}]", part)


def _command_line():
    for words in all_verbs():
        app = app_for(words.split())
        for word in words.split():
            app = app[word]
        title, arguments = (
            f"warchest {words}",
            [it for it in app.assemble_argument_collection() if it.parse and not it.children],
        )
        yield title
        for it in arguments:
            names = [f"argument {it.index + 1}"] if it.index is not None else []
            for name in names + [name for name in it.names if name.startswith("-")]:
                yield f"{title} {name}"
                yield from (f"{title} {name} may be {choice}" for choice in it.get_choices() or ())
        yield _requires(
            title, (it.name if it.index is None else str(it.index + 1) for it in arguments if it.required)
        )


def _routes():
    for route in router.routes:
        [method] = route.methods
        title = f"{method} {route.path}"
        yield title
        yield from (f"{title} query {it.name} = {it.default!r}" for it in route.dependant.query_params)
        for body in route.dependant.body_params:
            for model in get_args(body.field_info.annotation) or [body.field_info.annotation]:
                yield from _model(f"{title} body {model.__name__}", model)
        if shape_of(route.response_model).is_model:
            gives = _model(f"{title} gives", route.response_model)
            yield from (it for it in gives if not it.startswith("requires"))
