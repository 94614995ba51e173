"""A verb for any command model: its fields become the arguments and flags."""

import dataclasses
import inspect
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from cyclopts import App, Parameter
from pydantic import BaseModel, PlainValidator

from warchest.base.errors import BadInput
from warchest.base.records import Model, validated
from warchest.base.shapes import Shape, shape_of, shapes_of
from warchest.base.typed import as_meant, as_numeral
from warchest.campaign import Campaign, Order
from warchest.cli.converting import EVERY_FLAG
from warchest.cli.options import WRITING, Writing, WrongUsage
from warchest.cli.verb_table import Verb, game_commands, load_extra_flags
from warchest.cli.wording import as_typed, flag_for
from warchest.journal import Command, Flag, Typed, Unasked

Function = TypeVar("Function", bound=Verb)


@cache
def verb_for(model: type[Command]) -> Verb:
    def carry_out(common: Writing, command: Callable[[Campaign], Command]) -> None:
        with common.open() as campaign:
            common.carry_out(campaign, command(campaign))

    return _with_flags_of(model, carry_out)


def order_from(words: Sequence[str], campaign: Campaign) -> Order:
    """The order that a command line stands for. Nothing is carried out."""
    for name, model in game_commands(words[0] if words else "").items():
        if name.split() == list(words[: len(name.split())]):
            app = App(result_action="return_value", default_parameter=EVERY_FLAG, help_flags=())
            app.default(_with_flags_of(model, lambda common, command: common.order(command(campaign))))
            order: Order = app(list(words[len(name.split()) :]), exit_on_error=False, print_error=False)
            return order
    raise WrongUsage(f'"{" ".join(words)}" is not a game\'s command, such as "repair Atlas".')


def _with_flags_of(
    model: type[Command], then: Callable[[Writing, Callable[[Campaign], Command]], Any]
) -> Verb:
    """A function with a parameter for each of the model's fields, which hands the command to `then`."""
    extras = {f"extra_{index}": flags for index, flags in enumerate(load_extra_flags(model.words))}
    taken = [field.name for flags in extras.values() for field in dataclasses.fields(flags)]
    keyword = inspect.Parameter.KEYWORD_ONLY
    groups = [
        inspect.Parameter(name, keyword, default=flags(), annotation=flags)
        for name, flags in extras.items()
        if dataclasses.fields(flags)  # or --help would list the class itself
    ]

    @with_signature([*parameters_of(model, model.positional, but=taken), *groups])
    def run(*arguments: Any, common: Writing = WRITING, **flags: Any) -> Any:
        given = dict(zip(model.positional, arguments, strict=False)) | flags
        amenders = [given.pop(name, None) or extra() for name, extra in extras.items()]
        fields = flag_values(model, given)

        def command(campaign: Campaign) -> Command:
            amended = fields
            for amender in amenders:
                amended = amender.amend(amended, campaign)
            return from_flags(model, amended)

        return then(common, command)

    run.__doc__ = model.__doc__
    return run


def with_signature(parameters: Iterable[inspect.Parameter]) -> Callable[[Function], Function]:
    """Show the parser these parameters in place of a function's `*arguments` and `**flags`."""

    def sign(function: Function) -> Function:
        own = (p for p in inspect.signature(function).parameters.values() if p.kind is p.KEYWORD_ONLY)
        signature = inspect.Signature([*parameters, *own])
        vars(function)["__signature__"] = signature
        function.__annotations__ = {name: p.annotation for name, p in signature.parameters.items()}
        return function

    return sign


def parameters_of(
    model: type[BaseModel], positional: Sequence[str] = (), but: Collection[str] = ()
) -> list[inspect.Parameter]:
    asked = (name for name, shape in shapes_of(model).items() if not shape.tag(Unasked) and name not in but)
    return [_parameter(model, name, name in positional) for name in dict.fromkeys((*positional, *asked))]


def flag_values(model: type[BaseModel], given: dict[str, Any]) -> dict[str, Any]:
    """The flags that were given, as the model's fields."""
    shapes = shapes_of(model)
    return {name: _value(value, shapes[name]) for name, value in given.items() if value is not None}


def from_flags(model: type[Model], fields: dict[str, Any]) -> Model:
    """The flags' values as a model, or else their problems, with each field called what the help calls it."""

    def typed_as(name: str) -> str | None:
        if name in getattr(model, "positional", ()):
            return name.upper()
        return _flag(model, name) if name in model.model_fields else None

    try:
        return validated(model, as_meant(fields, shape_of(model)), "")
    except BadInput as error:
        if error.source:  # it is about a record inside one flag, and says which
            raise
        raise WrongUsage("\n".join(str(as_typed(it, typed_as)) for it in error.problems)) from None


def _flag(model: type[BaseModel], name: str) -> str:
    return flag_for(tag.name if (tag := shapes_of(model)[name].tag(Flag)) else name)


def _parameter(model: type[BaseModel], name: str, positional: bool) -> inspect.Parameter:
    field, shape = model.model_fields[name], shapes_of(model)[name]
    flag = _flag(model, name)
    can_be_turned_off = shape.type is bool and field.default is not False
    settings = Parameter(
        name=None if positional else flag,
        help=_help(field.description, shape),
        negative=flag.replace("--", "--no-", 1) if can_be_turned_off else (),
    )
    typed = _typed_as(shape)
    return inspect.Parameter(
        name,
        inspect.Parameter.POSITIONAL_ONLY if positional else inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if field.is_required() else None,
        annotation=Annotated[typed if field.is_required() else typed | None, settings],
    )


def _help(description: str | None, shape: Shape) -> str | None:
    """A field's description, which serves the forms too, and then how its value is typed here."""
    typed = shape.tag(Typed) or (Typed("NAME=VALUE") if shape.type is dict else None)
    return f"{description or ''} Typed as {typed.pattern}.".lstrip() if typed else description


def _typed_as(shape: Shape) -> Any:
    """The type for the parser to read. Anything richer arrives as text, for the model to read."""
    if shape.choices:
        return Literal[shape.choices]
    if shape.type in (tuple, dict):
        return list[str]
    is_exact = shape.tag(PlainValidator)  # such a number may have decimals
    return shape.type if shape.type in (bool, int) and not is_exact else str


def _value(given: Any, shape: Shape) -> Any:
    if shape.type is not dict:
        return given
    flag, pairs = shape.tag(Flag), {}
    for item in given:
        key, equals, value = (part.strip() for part in item.rpartition("="))
        if flag and flag.bare is not None and not (equals and as_numeral(value).lstrip("-").isdecimal()):
            key, value = item, flag.bare
        elif not equals:
            raise WrongUsage(f'"{item}" should be written as NAME=VALUE.')
        if key in pairs:
            raise WrongUsage(f'"{key}" is given twice.')
        pairs[key] = value
    return pairs
