"""How each kind of refusal is answered: its status, and its words for people and for programs."""

import re
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from warchest.base import errors
from warchest.base.errors import BadInput, Refused, UnknownName, WarchestError
from warchest.web.templating import TEMPLATES, unflagged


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
    500: "fault",
    503: "unavailable",
}


def status_of(error: WarchestError) -> int:
    return next(status for kind, status, _ in _KINDS if isinstance(error, kind))


def is_for_a_program(request: Request) -> bool:
    return f"{request.scope['path']}/".startswith(("/api/", "/openapi.json/"))


def as_json(error: WarchestError) -> Response:
    data: dict[str, Any] = {
        "error": next(name for kind, _, name in _KINDS if isinstance(error, kind)),
        "message": unflagged(error),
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
        return {error.field: unflagged(error)}
    return {
        re.sub(r"\[(\d+)\]", lambda row: f".{int(row[1]) - 1}", place): _as_sentence(cause)
        for place, cause in error.problems
    }


def _as_sentence(cause: str) -> str:
    return "This is needed" if cause in ("is missing", "cannot be empty") else cause[:1].upper() + cause[1:]
