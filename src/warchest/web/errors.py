"""How each kind of refusal is answered: its status, and its words for people and for programs."""

import re
from collections.abc import Callable
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from warchest.base import errors
from warchest.base.errors import BadInput, Problem, Refused, UnknownName, WarchestError
from warchest.base.problems import FieldPath
from warchest.gate.commands import command_models
from warchest.web.templating import TEMPLATES, words


class NotFound(WarchestError):
    """There is no such page, or no such thing for a page to show."""


class NoCampaign(WarchestError):
    def __init__(self) -> None:
        super().__init__("No campaign is open.")


class NoForce(WarchestError):
    def __init__(self) -> None:
        super().__init__("This campaign has no force yet.")


_KINDS: tuple[tuple[type[WarchestError], int, str], ...] = (
    (errors.NeedsApproval, 403, "needs-approval"),
    (errors.Forbidden, 403, "forbidden"),
    (NotFound, 404, "not-found"),
    (NoCampaign, 409, "no-campaign"),
    (errors.Stale, 409, "stale"),
    (Refused, 422, "refused"),
    (errors.BadDice, 422, "bad-dice"),
    (errors.Unavailable, 503, "unavailable"),
    (BadInput, 422, "bad-input"),
    (WarchestError, 422, "impossible"),
)
_AT_THE_DOOR = {
    401: "no-seat",
    403: "forbidden",
    404: "not-found",
    405: "wrong-method",
    421: "wrong-host",
    429: "too-many",
    500: "fault",
    503: "unavailable",
    507: "no-room",
}


def status_of(error: WarchestError) -> int:
    return next(status for kind, status, _ in _KINDS if isinstance(error, kind))


def is_for_a_program(request: Request) -> bool:
    return f"{request.scope['path']}/".startswith(("/api/", "/openapi.json/"))


def as_json(error: WarchestError, censor: Callable[[str], str]) -> Response:
    data: dict[str, Any] = {
        "error": next(name for kind, _, name in _KINDS if isinstance(error, kind)),
        "message": censor(str(error)),
        "field": error.field,
    }
    if isinstance(error, Refused):
        data["rule"] = error.rule
    if isinstance(error, UnknownName):
        data["suggestions"] = error.suggestions
    if isinstance(error, BadInput):
        data["problems"] = [problem._asdict() for problem in error.problems]
    return JSONResponse(data, status_of(error))


def turned_away(request: Request, refusal: HTTPException) -> Response:
    """An answer that tells nothing of the campaign, not even its name."""
    status = refusal.status_code
    if is_for_a_program(request):
        data = {"error": _AT_THE_DOOR.get(status, "bad-input"), "message": refusal.detail, "field": ""}
        return JSONResponse(data, status, refusal.headers)
    page = TEMPLATES.get_template("door.html").render(message=refusal.detail, status=status)
    return HTMLResponse(page, status, refusal.headers)


def by_field(error: WarchestError) -> dict[str, str]:
    """What is wrong, by the name of the form's field: `track[2].cost` is `track.1.cost`."""
    if error.field or not isinstance(error, BadInput):
        return {error.field: for_a_page(error)}
    return {
        re.sub(r"\[(\d+)\]", lambda row: f".{int(row[1]) - 1}", place): _as_sentence(cause)
        for place, cause in error.problems
    }


def problems_at(error: WarchestError, field: str) -> dict[str, str]:
    """Those of `by_field` for one field, and for the items of a list that is typed in it."""
    return {at: it for at, it in by_field(error).items() if field in (at, re.sub(r"\.\d.*", "", at))}


def _as_sentence(cause: str) -> str:
    return "This is needed" if cause in ("is missing", "cannot be empty") else cause[:1].upper() + cause[1:]


def _told(problem: Problem) -> str:
    """A problem with its field called by its label: `slots[2].type` is "Slots 2, Type"."""
    if not isinstance(problem.place, FieldPath):
        return str(problem)
    keys = (key for key in problem.place.keys if not str(key).startswith("@"))
    parts = (
        f" {key + 1}" if isinstance(key, int) else f", {words(key) if key.islower() else key}" for key in keys
    )
    label = "".join(parts).lstrip(", ")
    if not label:
        return f"{_as_sentence(problem.cause)}."
    is_predicate = problem.cause.startswith(("should ", "is ", "cannot ", "holds ", "needs "))
    return f"{label}{' ' if is_predicate else ': '}{problem.cause}."


def for_a_page(error: WarchestError) -> str:
    """The whole message. A form's or an order's problems need no heading, since it is on the screen."""
    if not isinstance(error, BadInput) or not any(isinstance(it.place, FieldPath) for it in error.problems):
        return str(error)
    is_on_screen = error.source == "The form" or error.source in command_models()
    told = " ".join(map(_told, error.problems))
    return told if is_on_screen else f"{error.source}: {told}"


def listed_problems(error: WarchestError) -> list[Problem]:
    """A file's problems, where there are enough to need a list."""
    problems = error.problems if isinstance(error, BadInput) else ()
    return [] if len(problems) < 2 or any(isinstance(it.place, FieldPath) for it in problems) else [*problems]


TEMPLATES.filters |= {"for_a_page": for_a_page, "listed_problems": listed_problems}
