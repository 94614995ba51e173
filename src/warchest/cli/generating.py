"""A verb for any command model: its fields become the arguments and flags."""

import inspect
from typing import Annotated, Any, Literal

from cyclopts import Parameter
from pydantic import ValidationError

from warchest.base.records import Model, problems_in
from warchest.base.shapes import Shape, shapes_of
from warchest.cli.options import WRITING, Writing, WrongUsage
from warchest.cli.registry import Verb, extras_of
from warchest.journal import Command, Flag, Unasked


def verb_for(model: type[Command]) -> Verb:
    extras = {f"extra_{index}": flags for index, flags in enumerate(extras_of(model.words))}

    def run(*arguments: Any, options: Writing = WRITING, **flags: Any) -> None:
        given = dict(zip(model.positional, arguments, strict=False)) | flags
        amenders = [given.pop(name, None) or extra() for name, extra in extras.items()]
        shapes = shapes_of(model)
        fields = {name: _value(value, shapes[name]) for name, value in given.items() if value is not None}
        with options.open() as campaign:
            for amender in amenders:
                fields = amender.amend(fields, campaign)
            options.carry_out(campaign, from_flags(model, fields))

    keyword = inspect.Parameter.KEYWORD_ONLY
    in_order = [*model.positional, *(name for name in model.model_fields if name not in model.positional)]
    parameters = [
        *(_parameter(model, name) for name in in_order if not shapes_of(model)[name].tag(Unasked)),
        *(
            inspect.Parameter(name, keyword, default=None, annotation=extra | None)
            for name, extra in extras.items()
        ),
        inspect.Parameter("options", keyword, default=WRITING, annotation=Writing),
    ]
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__doc__ = model.__doc__
    return run


def from_flags(model: type[Model], fields: dict[str, Any]) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise WrongUsage("\n".join(map(str, problems_in(error, model)))) from None


def flag_of(name: str, shape: Shape) -> str:
    flag = shape.tag(Flag)
    return f"--{flag.name if flag else name.replace('_', '-')}"


def _parameter(model: type[Command], name: str) -> inspect.Parameter:
    field, shape = model.model_fields[name], shapes_of(model)[name]
    is_switch = shape.type is bool and field.default is not False  # needs a --no- form
    positional = name in model.positional
    settings = Parameter(
        name=None if positional else flag_of(name, shape),
        help=field.description,
        negative=f"--no-{flag_of(name, shape)[2:]}" if is_switch else (),
        show_default=False,
    )
    typed = _typed_as(shape)
    return inspect.Parameter(
        name,
        inspect.Parameter.POSITIONAL_ONLY if positional else inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if field.is_required() else None,
        annotation=Annotated[typed if field.is_required() else typed | None, settings],
    )


def _typed_as(shape: Shape) -> Any:
    """Anything richer than these arrives as text, for the model to read."""
    if shape.choices:
        return Literal[shape.choices]
    if shape.type in (tuple, dict):
        return list[str]
    return shape.type if shape.type in (bool, int) else str


def _value(given: Any, shape: Shape) -> Any:
    if shape.type is not dict:
        return given
    flag, pairs = shape.tag(Flag), {}
    for item in given:
        key, equals, value = item.rpartition("=")
        if flag and flag.bare is not None and not (equals and value.strip().lstrip("-").isdecimal()):
            key, value = item, flag.bare
        elif not equals:
            raise WrongUsage(f'"{item}" should be written as NAME=VALUE.')
        if key.strip() in pairs:
            raise WrongUsage(f'"{key}" is given twice.')
        pairs[key.strip()] = value.strip().lower() if shape.parts[1].choices else value.strip()
    return pairs
