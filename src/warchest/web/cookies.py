"""The cookie in which a browser holds its tokens."""

from starlette.requests import Request
from starlette.responses import Response

from warchest.web.origins import Origin

COOKIE_SECONDS = 365 * 24 * 3600
TOKENS_IN_A_COOKIE = 20


def tokens_held(request: Request) -> list[str]:
    held = request.cookies.get(_origin(request).cookie_name(request), "")
    return list(filter(None, held.split(".")))[:TOKENS_IN_A_COOKIE]


def remember(response: Response, request: Request, token: str) -> None:
    """Have the browser hold this token, before those that it has."""
    origin, tokens = _origin(request), ".".join(dict.fromkeys([token, *tokens_held(request)]))
    name = origin.cookie_name(request)
    response.set_cookie(name, tokens, COOKIE_SECONDS, secure=origin.is_public, httponly=True, samesite="lax")


def visitor(request: Request) -> str:
    """The random mark of a browser that has opened an invitation, and has no token of its own yet."""
    return request.cookies.get(_visitors_cookie(request), "")


def mark_visitor(response: Response, request: Request, mark: str) -> None:
    """An empty mark takes it off."""
    name, seconds = _visitors_cookie(request), COOKIE_SECONDS if mark else 0
    response.set_cookie(name, mark, seconds, secure=_origin(request).is_public, httponly=True, samesite="lax")


def _visitors_cookie(request: Request) -> str:
    return f"{_origin(request).cookie_name(request)}-visitor"


def _origin(request: Request) -> Origin:
    origin: Origin = request.app.state.site.origin
    return origin
