"""What someone asks for. The command line, the forms and the API are all built from these models."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import StringConstraints

from warchest.base.errors import Impossible, WayOut
from warchest.base.shapes import shapes_of
from warchest.journal.effects import Decision
from warchest.journal.referee import Referee
from warchest.journal.stored import Stored
from warchest.journal.viewers import Viewer


@dataclass(frozen=True)
class Names:
    """Tags a field that names a `kind` of thing. The name becomes an id before the command is decided."""

    kind: str


@dataclass(frozen=True)
class Flag:
    """Tags a field whose flag is not its name. In a dict, a key given alone takes the value `bare`."""

    name: str
    bare: str | None = None


@dataclass(frozen=True)
class Typed:
    """Tags a field with how the command line takes it, which a form has no need to say."""

    pattern: str


@dataclass(frozen=True)
class Unasked:
    """Tags a field that the product fills in, so that it has no flag and no place on a form."""

    is_for_programs: bool = False  # the API lists it all the same


@dataclass(frozen=True)
class Only:
    """Tags a field that only one edition of its game has, by `Pack.family`."""

    family: str


# What `Campaign.add_picture` returns, or empty for none. The command line and the pages take a file.
PictureKey = Annotated[str, StringConstraints(max_length=1000), Unasked(is_for_programs=True)]


class Right(Enum):
    NONE = "none"
    ASK = "ask"
    DO = "do"


class Command(Stored):
    """A request to change a game. A subclass's docstring is its help, and so is each field's description."""

    kind: ClassVar[str]  # stored for ever, as `system.what-to-do`
    words: ClassVar[str] = ""  # on the command line; empty where a hand-written verb stands in
    heading: ClassVar[str] = ""  # on its form, where `words` would not do: "Begin a war"
    positional: ClassVar[tuple[str, ...]] = ()
    family: ClassVar[str] = ""  # the one edition that has it, by `Pack.family`
    founds: ClassVar[bool] = False  # makes a force, war, fleet or skirmish, whose id is `ref.new_id()`
    is_internal: ClassVar[bool] = False  # the product orders it as part of something else, so it has no form
    reveals: ClassVar[bool] = False  # shows a secret, so a player cannot undo it
    previews_own_rolls: ClassVar[bool] = False  # its `automatic` ones, which no choice of anyone's can sway
    backed_up: ClassVar[str] = ""  # the occasion, where the campaign is backed up after it: "track end"

    def decide(self, ref: Referee[Any, Any]) -> Decision:
        """Yield what happens, purely. Each effect has reached `ref.state` by the time its `yield` returns."""
        raise NotImplementedError

    def scopes(self, state: Any, own: str) -> tuple[str, ...]:
        """Every force, war, fleet or skirmish that the step belongs to, such as both sides of a battle.

        `own` is the one that the command names or founds, and comes first. `state` is as it was before.
        """
        return (own,)

    def why_no_choice(self, state: Any, rules: Any) -> str:
        """A sentence on the rule that leaves it nothing to name, said in place of "No ... is called"."""
        return ""

    def followers(self, state: Any) -> Iterable["Command"]:
        """Commands that follow it in its entry, each a step of its own. `state` is as it left things."""
        return ()

    def with_real_dice(self) -> Self:
        """As it is decided when dice are typed for it, where it would otherwise keep its rolls to itself."""
        return self

    def right(self, state: Any, player: Viewer) -> Right:
        """What this player may do about it. The GM may do everything, and a spectator nothing."""
        return Right.NONE

    def answerers(self, state: Any) -> tuple[str, ...]:
        """The seats, besides the GM's, that may grant a request for it if they could do it themselves."""
        return ()

    @property
    def pictures(self) -> tuple[str, ...]:
        """The keys of the pictures that it names, which are saved with its entry."""
        return ()

    @property
    def is_aside(self) -> bool:
        """Whether it bears on no rule, as a new call sign does not. Its effects must apply to any state."""
        return False

    @classmethod
    @cache
    def foreign_fields(cls, family: str) -> tuple[str, ...]:
        """Those that belong to another edition than this one."""
        tags = ((name, shape.tag(Only)) for name, shape in shapes_of(cls).items())
        return tuple(name for name, only in tags if only and only.family != family)

    def require_family(self, family: str) -> None:
        if self.family not in ("", family):
            raise Impossible(f"That is part of {self.family}, and this campaign plays {family}.")
        for name in self.foreign_fields(family):
            if getattr(self, name) != type(self).model_fields[name].default:
                raise Impossible(
                    f"This campaign plays {family}, which has no such thing as that.",
                    WayOut("Leave it out.", name),
                    field=name,
                )

    @property
    def system(self) -> str:
        return self.kind.partition(".")[0]
