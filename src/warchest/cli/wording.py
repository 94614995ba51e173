"""An error in the command line's terms: fields as flags, and each way out with its flag or verb."""

import shlex
from collections.abc import Callable

from cyclopts import CoercionError, CycloptsError, UnusedCliTokensError

from warchest.base.errors import BadInput, Problem, WarchestError, WayOut
from warchest.base.problems import FieldPath

# Where the field's bare flag would not say enough.
_FLAGS = {
    "designs": '--design "NAME=DESIGN"',
    "encoding": "--encoding names another code page",
    "overrule": '--overrule "why"',
    **{scope: f"--{scope} NAME" for scope in ("force", "war", "fleet", "skirmish")},
}


def flag_for(field: str) -> str:
    return f"--{field.replace('_', '-')}"


def worded(error: WarchestError, typed_as: Callable[[str], str | None] = lambda field: None) -> str:
    """`typed_as` gives the flag or argument that stands for a field, if the verb has one."""
    if isinstance(error, BadInput) and not error.ways_out:
        typed = [as_typed(problem, typed_as) for problem in error.problems]
        if typed != list(error.problems):
            return "\n".join(map(str, typed))
    return error.worded(_with_hint)


def usage_worded(error: CycloptsError) -> str:
    """The parser's own words, but for those that show Python."""
    if isinstance(error, UnusedCliTokensError):
        return f"This is more than the command takes: {shlex.join(error.unused_tokens or ())}"
    if isinstance(error, CoercionError) and error.argument and error.msg:
        return f"{error.argument.name}: {error.msg}"
    return str(error)


def as_typed(problem: Problem, typed_as: Callable[[str], str | None]) -> Problem:
    """`fates.Kit` is `--fate Kit`, and `slots[2].type` is `--slot (number 2) type`."""
    keys = problem.place.keys if isinstance(problem.place, FieldPath) else ()
    if not keys or not (flag := typed_as(str(keys[0]))):
        return problem
    rest = (f"(number {key + 1})" if isinstance(key, int) else key.replace("_", " ") for key in keys[1:])
    return problem._replace(place=" ".join((flag, *rest)))


def _with_hint(way: WayOut) -> str:
    if way.command:
        return f"{way.text.removesuffix('.')} (`warchest {way.command}`)."
    if way.field:
        return f"{way.text.removesuffix('.')} ({_FLAGS.get(way.field) or flag_for(way.field)})."
    return way.text
