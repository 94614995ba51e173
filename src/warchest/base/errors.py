"""Everything that can go wrong for a user. Each message is fit to show as it is."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

Found = TypeVar("Found")


class WayOut(NamedTuple):
    """What a person can do about an error, as a sentence that is fit for any face.

    `field` is what to fill in and `command` the words of what to do first, for a face to name in its own way.
    """

    text: str
    field: str = ""
    command: str = ""


class WarchestError(Exception):
    """An error after which nothing has changed. `field` names the command's field at fault, where one is."""

    _BEFORE_WAYS_OUT = " "

    def __init__(self, message: str, *ways_out: WayOut, field: str = "") -> None:
        super().__init__(message)
        self.ways_out = ways_out
        self.field = field

    def __str__(self) -> str:
        return self.worded(lambda way: way.text)

    def worded(self, word: Callable[[WayOut], str]) -> str:
        """The whole message, with each way out as a face words it."""
        return self._BEFORE_WAYS_OUT.join(
            filter(None, (str(self.args[0]), " ".join(map(word, self.ways_out))))
        )


class Problem(NamedTuple):
    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class BadInput(WarchestError):
    """A file or a form that cannot be used, with every problem found in it."""

    _BEFORE_WAYS_OUT = "\n"

    def __init__(self, source: object, problems: str | Iterable[Problem], *ways_out: WayOut) -> None:
        self.source = str(source)
        self.problems = (Problem("", problems),) if isinstance(problems, str) else tuple(problems)
        if len(self.problems) == 1:
            super().__init__(f"{source}: {self.problems[0]}", *ways_out)
        else:
            listed = "".join(f"\n  {problem}" for problem in self.problems)
            super().__init__(f"{source} has {len(self.problems)} problems:{listed}", *ways_out)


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

    def __init__(self, message: str, suggestions: Iterable[str] = (), *ways_out: WayOut) -> None:
        self.suggestions = tuple(suggestions)
        hint = [WayOut(f"Did you mean: {'; '.join(self.suggestions)}?")] if self.suggestions else []
        super().__init__(message, *ways_out, *hint)


class Refused(WarchestError):
    """A rule of the game says no. The GM can overrule it."""

    def __init__(self, rule: str, cause: str, way_out: str | WayOut = "", *, field: str = "") -> None:
        way = WayOut(way_out) if isinstance(way_out, str) else way_out
        super().__init__(f"{rule}: {cause}", way, field=field)
        self.rule, self.cause, self.way_out = rule, cause, way.text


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
