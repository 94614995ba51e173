"""Everything that can go wrong for a user. Each message is fit to show as it is."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

Found = TypeVar("Found")


class WarchestError(Exception):
    """Nothing was changed. `field` names the command's field at fault, where one is."""

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class Problem(NamedTuple):
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class BadInput(WarchestError):
    """A file or a form that cannot be used, with every problem found in it."""

    def __init__(self, source: object, problems: str | Iterable[Problem]) -> None:
        self.source = str(source)
        self.problems = (Problem("", problems),) if isinstance(problems, str) else tuple(problems)
        if len(self.problems) == 1:
            super().__init__(f"{source}: {self.problems[0]}")
        else:
            listed = "".join(f"\n  {problem}" for problem in self.problems)
            super().__init__(f"{source} has {len(self.problems)} problems:{listed}")


class Unavailable(BadInput):
    """A sound campaign file that cannot be used just now: it is locked, read-only, closed or out of room."""


class Impossible(WarchestError):
    """A request that makes no sense, which no GM can overrule."""


def found(thing: Found | None, otherwise: str) -> Found:
    if thing is None:
        raise Impossible(otherwise)
    return thing


class UnknownName(Impossible):
    """A name that matches nothing, or more than one thing."""

    def __init__(self, message: str, suggestions: Iterable[str] = ()) -> None:
        self.suggestions = tuple(suggestions)
        hint = f" Did you mean: {'; '.join(self.suggestions)}?" if self.suggestions else ""
        super().__init__(message + hint)


class Refused(WarchestError):
    """A rule of the game says no. The GM can overrule it."""

    def __init__(self, rule: str, cause: str, way_out: str = "", *, field: str = "") -> None:
        super().__init__(f"{rule}: {cause} {way_out}".rstrip(), field=field)
        self.rule, self.cause, self.way_out = rule, cause, way_out


class BadDice(WarchestError):
    """Typed dice that are too few, too many or impossible."""

    def __init__(self, message: str) -> None:
        super().__init__(message, field="dice")


class Forbidden(WarchestError):
    """Not this person's to see or do."""


class NeedsApproval(Forbidden):
    """A player may ask for this, but only the GM can do it."""


class Stale(WarchestError):
    """The campaign has changed since this was shown."""
