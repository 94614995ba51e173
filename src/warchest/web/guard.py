"""Checks every request's origin, token, rate and size before any route sees it."""

import math
from contextlib import ExitStack
from urllib.parse import quote

from anyio import to_thread
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from warchest.base import limits
from warchest.base.data_files import own_data_in
from warchest.base.errors import BadInput, WarchestError
from warchest.campaign import Campaign
from warchest.gate.backups import folder_of
from warchest.web import event_stream, quotas
from warchest.web.addresses import SEAT, Place, split_place
from warchest.web.admission import JOINING, NOT_OPEN, Admission, Credentials, admit, is_under
from warchest.web.cookies import remember, tokens_held
from warchest.web.errors import is_for_a_program, turned_away
from warchest.web.redraws import is_redraw, is_the_scripts
from warchest.web.site import Site

FORM_BYTES = 2**20  # around a file at the limit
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
_NO_SEATS = "Warchest cannot read its seats. Start it again to be told why."
_NOT_YET = (
    "You have no seat at this table. If your link has been replaced, ask your GM for the new one. "
    "If you are new, open your invitation."
)


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._rates = quotas.Rates()
        self._in_flight = quotas.InFlight()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        # Threads are rationed by campaign instead, or one locked file could take them all.
        to_thread.current_default_thread_limiter().total_tokens = math.inf
        place, scope["path"] = split_place(scope["path"])
        request, added = Request(scope), Response()

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in (HEADERS | self._site.origin.headers).items():
                    headers.setdefault(name, value)
                for cookie in added.headers.getlist("set-cookie"):
                    headers.append("set-cookie", cookie)
            await send(message)

        with ExitStack() as held:
            try:
                self._site.origin.check(request)
                app = self._app
                if not scope["path"].startswith("/static/"):
                    app, receive = await self._let_in(request, place, receive, added, held)
            except HTTPException as refusal:
                app = turned_away(request, refusal)
            await app(scope, receive, send_guarded)

    async def _let_in(
        self, request: Request, place: Place, receive: Receive, added: Response, held: ExitStack
    ) -> tuple[ASGIApp, Receive]:
        """What is to answer the request, and how it reads the body. `held` lasts until it has answered."""
        given, is_stream = _credentials(request), request.scope["path"] == event_stream.PATH
        if not (is_stream or is_redraw(request)):
            held.enter_context(self._site.redraws.interrupted())
        admission = await run_in_threadpool(self._admit, request, place, given)
        if given.linked and SEAT not in admission.place.chosen:
            remember(added, request, admission.token or given.linked)
        if onward := self._onward(request, admission, given):
            return RedirectResponse(onward, 303, {"Referrer-Policy": "no-referrer"}), receive
        receive = _within(self._most_bytes(admission), request, receive)
        slug = admission.place.campaign
        if not is_stream:
            held.enter_context(self._in_flight.one_more(slug))
        if slug:
            is_confined = self._site.is_shop or admission.rank != "host"
            held.enter_context(own_data_in(self._site.data_folder_of(slug), is_written=is_confined))
        campaign = await run_in_threadpool(self._open, request, admission) if slug else None
        request.state.admission, request.state.viewer = admission, admission.viewer
        request.state.place = admission.place
        request.state.campaign = campaign and campaign.seen_by(admission.viewer)
        return self._app, receive

    def _admit(self, request: Request, place: Place, given: Credentials) -> Admission:
        is_counted = self._site.origin.is_public and not is_redraw(request)
        client = self._site.origin.client(request)
        try:
            admission = admit(self._site, place, request.scope["path"], given, is_write=_is_write(request))
        except BadInput:  # whose message names a path, which is not for a stranger
            raise HTTPException(503, _NO_SEATS) from None
        except HTTPException as refusal:
            if is_counted:
                is_guess = refusal.status_code == 401 and given.tokens
                (self._rates.count_wrong_link if is_guess else self._rates.count_request)(client)
            raise
        if is_counted:
            self._rates.count_request(client if admission.is_outsider else admission.token)
        return admission

    def _onward(self, request: Request, admission: Admission, given: Credentials) -> str:
        """Where to send the browser instead, if anywhere."""
        path = request.scope["path"]
        is_opened = not (_is_write(request) or is_the_scripts(request))
        is_page = is_opened and not is_for_a_program(request) and path != event_stream.PATH
        if admission.rank == "invited" and not is_under(path, JOINING):
            if not is_page:
                raise HTTPException(401, _NOT_YET)
            return admission.place.link(JOINING)
        if given.linked and is_page and self._site.origin.is_public:
            # No page is ever at an address with a token, so none can be its referrer.
            query = request.url.remove_query_params("token").query
            return admission.place.link(f"/{quote(path.lstrip('/'))}{'?' if query else ''}{query}")
        return ""

    def _most_bytes(self, admission: Admission) -> int:
        if admission.is_outsider:
            return limits.STRANGERS_BYTES
        is_rationed = self._site.origin.is_public and admission.rank != "host"
        return limits.UPLOAD_BYTES if is_rationed else limits.FILE_BYTES

    def _open(self, request: Request, admission: Admission) -> Campaign:
        slug = admission.place.campaign
        if not (campaign := self._site.find(slug)):
            raise HTTPException(503, NOT_OPEN)
        if admission.rank == "host":  # who is told what is wrong with a file, and can mend it
            return campaign
        try:
            listing = self._site.seats.listing_of(campaign)
        except WarchestError:
            listing = None
        if not listing or listing.slug != slug:  # another campaign has been copied over it
            raise HTTPException(503, NOT_OPEN)
        if _is_write(request) and self._site.origin.is_public:
            quotas.check_disk(campaign.path, folder_of(campaign.path), self._site.data_folder_of(slug))
        return campaign


def _is_write(request: Request) -> bool:
    return request.method != "GET"


def _credentials(request: Request) -> Credentials:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    linked = "" if _is_write(request) else request.query_params.get("token", "")
    return Credentials(linked, [bearer] if scheme.lower() == "bearer" else tokens_held(request))


def _within(file_bytes: int, request: Request, receive: Receive) -> Receive:
    """Refuses a body that is too big: at once if it says its size, or else when it has grown so."""
    most, received, declared = file_bytes + FORM_BYTES, 0, request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > most:
        raise quotas.too_big(file_bytes)

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > most:
            raise quotas.too_big(file_bytes)
        return message

    return counting
