"""Checks every request's Host, origin, size and token before any route sees it."""

import re
import socket
from ipaddress import IPv6Address, ip_address

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from warchest.base.errors import BadInput
from warchest.base.limits import FILE_BYTES
from warchest.web.addresses import SEAT, Place, split_place
from warchest.web.admission import admit
from warchest.web.errors import turned_away
from warchest.web.site import Site

REQUEST_BYTES = FILE_BYTES + 2**20  # a file at the limit, and the form around it
COOKIE_SECONDS = 365 * 24 * 3600
TOKENS_IN_A_COOKIE = 20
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
_NO_SEATS = "Warchest cannot read its seats. Start it again to be told why."
_TOO_BIG = f"That is over the limit of {FILE_BYTES // 2**20} MB for a file."


def link(host: str, port: int, token: str) -> str:
    return f"http://{host}:{port}/?token={token}"


def _cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, and each port may be another server."""
    return f"warchest-seat-{request.url.port or 80}"


def _tokens_held(request: Request) -> list[str]:
    return request.cookies.get(_cookie_name(request), "").split(".")[:TOKENS_IN_A_COOKIE]


def remember(response: Response, request: Request, token: str) -> None:
    """Have the browser hold this token, before those that it has."""
    tokens = ".".join(filter(None, dict.fromkeys([token, *_tokens_held(request)])))
    response.set_cookie(_cookie_name(request), tokens, COOKIE_SECONDS, httponly=True, samesite="lax")


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        place, path = split_place(scope["path"])
        scope["path"] = path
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
            self._check_source(request)
            if not path.startswith("/static/"):
                await run_in_threadpool(self._admit, request, place, added)  # it may open a campaign
        except HTTPException as refusal:
            await turned_away(request, refusal)(scope, receive, send_guarded)
        else:
            await self._app(scope, _within_limit(receive), send_guarded)

    def _check_source(self, request: Request) -> None:
        host = request.headers.get("host", "")
        if not self._is_ours(host):
            raise HTTPException(421, "Warchest does not answer to that name. Use the link that it gave you.")
        if request.method not in ("GET", "HEAD") and _is_from_elsewhere(request, host):
            raise HTTPException(403, "That came from another site, so nothing was changed.")

    def _admit(self, request: Request, place: Place, added: Response) -> None:
        is_write = request.method != "GET"
        linked = "" if is_write else request.query_params.get("token", "")
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        tokens = [bearer] if scheme.lower() == "bearer" else _tokens_held(request)
        try:
            viewer, campaign, place = admit(self._site, place, tokens, linked=linked, is_write=is_write)
        except BadInput:  # whose message names a path, which is not for a stranger
            raise HTTPException(503, _NO_SEATS) from None
        if linked and SEAT not in place.chosen:
            remember(added, request, linked)
        request.state.viewer, request.state.place = viewer, place
        request.state.campaign = campaign and campaign.seen_by(viewer)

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
            return name == "localhost" or (self._site.lan and name in (own, f"{own}.local"))
        return address.is_loopback or (
            self._site.lan and (address.is_private or name in self._site.addresses)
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
