"""What the JSON API takes and gives."""

from typing import Annotated, Any, Literal

from pydantic import (
    Base64Bytes,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    StrictInt,
    StringConstraints,
    TypeAdapter,
)
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import core_schema

from warchest.base import errors
from warchest.base.records import Count, Prose, Record
from warchest.base.shapes import shapes_of
from warchest.campaign import Order
from warchest.gate import Role
from warchest.gate.commands import command, command_models
from warchest.journal import Unasked

REQUEST = "The request"
Key = Annotated[str, StringConstraints(min_length=1, max_length=200)]


class _AnyCommand:
    """Describes a field as any one command. The games are loaded only when that is asked for."""

    def __get_pydantic_json_schema__(self, _schema: Any, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        commands = command_models()
        listed = handler(core_schema.tuple_schema([TypeAdapter(it).core_schema for it in commands.values()]))
        references = dict(zip(commands, listed["prefixItems"], strict=True))
        for kind, model in commands.items():
            schema = handler.resolve_ref_schema(references[kind])
            unasked = {name for name, shape in shapes_of(model).items() if shape.tag(Unasked) == Unasked()}
            asked = {name: it for name, it in schema["properties"].items() if name not in unasked}
            schema["properties"] = {"kind": {"const": kind, "type": "string"}} | asked
            schema["required"] = list(dict.fromkeys(["kind", *schema.get("required", ())]))
        mapping = {kind: reference["$ref"] for kind, reference in references.items()}
        return {
            "oneOf": list(references.values()),
            "discriminator": {"propertyName": "kind", "mapping": mapping},
        }


class Write(Record):
    model_config = ConfigDict(defer_build=False)  # FastAPI builds its bodies with the route

    once: Key | None = Field(
        None, description="Any text. A second request with it changes nothing, and gets the first's answer."
    )
    campaign: Key | None = Field(None, description="Act only if the open campaign has this `id`.")


class PictureFile(Record):
    model_config = ConfigDict(defer_build=False)

    data: Base64Bytes = Field(description="The file itself, in base64.")


class Picture(Record):
    picture: str = Field(description="Its key, for a command's `picture`.")


class OneOrder(Record):
    """A command, with real dice or the GM's say."""

    command: Annotated[dict[str, Any], _AnyCommand()]
    dice: tuple[StrictInt | tuple[StrictInt, ...], ...] = Field(
        (), description="Totals, or lists of faces, in the order of rolling. With none, Warchest rolls."
    )
    roll_rest: bool = Field(False, description="Have Warchest roll whatever is left after these dice.")
    overrule: Prose = Field("", description="Why the GM waives the rules, or sets the price.")
    private_note: bool = Field(False, description="Keep `overrule` from the players.")
    price: Count | None = Field(None, description="In SP. Needs `overrule`.")

    def order(self) -> Order:
        fields = dict(self.command)
        if not isinstance(kind := fields.pop("kind", None), str):
            raise errors.BadInput(REQUEST, [errors.Problem("command.kind", "should name a command")])
        return Order(
            command(kind, **fields), self.dice, self.overrule, self.price, self.roll_rest, self.private_note
        )


class _Guarded(Write):
    shown: str | None = Field(None, description="A preview's `shown`: do only what that preview showed.")


class Single(OneOrder, _Guarded):
    """One order."""

    def all(self) -> list[Order]:
        return [self.order()]


class Several(_Guarded):
    """Orders that make one entry: all of them, or none."""

    orders: tuple[OneOrder, ...]

    def all(self) -> list[Order]:
        return [order.order() for order in self.orders]


class Correction(Write):
    """Within the whole campaign, unless `game` or `name` says otherwise."""

    game: str | None = Field(None, description="Left out beside a `name`, it is chaos.")
    name: str | None = Field(None, description="A force, war, fleet or skirmish, if the game has several.")
    entry: StrictInt | None = Field(None, description="Act only if this is the entry in question.")


class Held(Record):
    """A force, war, fleet or skirmish."""

    game: str
    name: str


class About(Record):
    id: str = Field(description="The same for as long as its file is neither moved nor renamed.")
    name: str
    seat: str
    role: Role
    holds: list[Held]


class Rules(Record):
    """The fields of the command `rules.adopt`."""

    game: str
    pack: dict[str, Any]


class Revision(Record):
    revision: str


class Line(Record):
    text: str
    working: list[str]
    warning: bool


class Roll(Record):
    dice: str
    for_: str = Field(alias="for")
    total: int
    typed: bool


class Needed(Record):
    dice: str
    for_: str = Field(alias="for")


class Outcome(Record):
    entry: int | None
    summary: str
    lines: list[Line]
    rolls: list[Roll]
    needs: Needed | None = Field(description="The roll at which a preview stopped.")


class Preview(Outcome):
    shown: str


class Entry(Record):
    id: int
    kind: Literal["do", "undo", "redo", "retcon"]
    at: str
    seat: str
    summary: str
    live: bool
    retconned: bool
    date: str | None = Field(description="In the campaign's own world, once it has a date.")
    lines: list[Line]
    rolls: list[Roll]


class Log(Record):
    entries: list[Entry]


class Problem(Record):
    place: str
    cause: str


class Error(Record):
    """Nothing was changed."""

    error: str = Field(description="Its kind, such as refused, impossible, bad-input, stale or forbidden.")
    message: str
    field: str
    rule: str | None = Field(None, description="Of a refusal, which the GM can overrule.")
    suggestions: list[str] = []
    problems: list[Problem] = []
