"""The door: every request's Host, origin, size and token are checked before any route sees it."""

import re
import socket
from ipaddress import IPv6Address, ip_address

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from warchest.base.errors import BadInput
from warchest.base.limits import FILE_BYTES
from warchest.web.errors import turned_away
from warchest.web.room import Room

REQUEST_BYTES = FILE_BYTES + 2**20  # a file at the limit, and the form around it
COOKIE_SECONDS = 365 * 24 * 3600
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_HOST = re.compile(r"(?P<name>[a-z0-9._-]+|\[[0-9a-f:.]+\])(:(?P<port>[0-9]{1,5}))?")
_NO_SEAT = "You have no seat at this table: your link is no longer good, or another campaign is open."
_TOO_BIG = f"That is over the limit of {FILE_BYTES // 2**20} MB for a file."


def link(host: str, port: int, token: str) -> str:
    return f"http://{host}:{port}/?token={token}"


def cookie_name(request: Request, what: str) -> str:
    """Browsers share cookies between ports, and each port may be serving another campaign."""
    return f"warchest-{what}-{request.url.port or 80}"


def remember(response: Response, request: Request, what: str, value: str) -> None:
    response.set_cookie(cookie_name(request, what), value, COOKIE_SECONDS, httponly=True, samesite="lax")


class Guard:
    def __init__(self, app: ASGIApp, room: Room) -> None:
        self._app = app
        self._room = room

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        request, added = Request(scope), Response()

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                for cookie in added.headers.getlist("set-cookie"):
                    headers.append("set-cookie", cookie)
            await send(message)

        try:
            self._admit(request, added)
        except HTTPException as refusal:
            await turned_away(request, refusal)(scope, receive, send_guarded)
        else:
            await self._app(scope, _within_limit(receive), send_guarded)

    def _admit(self, request: Request, added: Response) -> None:
        host = request.headers.get("host", "")
        if not self._is_ours(host):
            raise HTTPException(421, "Warchest does not answer to that name. Use the link that it gave you.")
        if request.method not in ("GET", "HEAD") and _is_from_elsewhere(request, host):
            raise HTTPException(403, "That came from another site, so nothing was changed.")
        if request.scope["path"].startswith("/static/"):
            return
        campaign = self._room.campaign
        linked = request.query_params.get("token") if request.method == "GET" else None
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        token = linked or (bearer if scheme.lower() == "bearer" else "")
        token = token or request.cookies.get(cookie_name(request, "seat"), "")
        try:
            viewer = self._room.seats.viewer(token, campaign)
        except BadInput:  # whose message names a path, which is not for a stranger
            raise HTTPException(
                503, "Warchest cannot read its seats. Start it again to be told why."
            ) from None
        if viewer is None:
            raise HTTPException(401, _NO_SEAT)
        if linked:
            remember(added, request, "seat", linked)
        request.state.viewer, request.state.campaign = viewer, campaign and campaign.seen_by(viewer)

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this computer, but can never be served from our address."""
        parts = _HOST.fullmatch(host.lower())
        if parts is None or int(parts["port"] or 0) >= 2**16:
            return False
        name = parts["name"]
        try:
            address = IPv6Address(name[1:-1]) if name.startswith("[") else ip_address(name)
        except ValueError:
            own = socket.gethostname().lower().removesuffix(".local")
            return name == "localhost" or (self._room.lan and name in (own, f"{own}.local"))
        return address.is_loopback or (
            self._room.lan and (address.is_private or name in self._room.addresses)
        )


def _is_from_elsewhere(request: Request, host: str) -> bool:
    """Browsers name the origin of every write; a program sends neither header."""
    site = request.headers.get("sec-fetch-site", "none")
    origin = request.headers.get("origin", f"http://{host}")
    return site not in ("none", "same-origin") or origin.lower() != f"http://{host}".lower()


def _within_limit(receive: Receive) -> Receive:
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > REQUEST_BYTES:
            raise HTTPException(413, _TOO_BIG)
        return message

    return counting
