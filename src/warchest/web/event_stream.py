"""Tells an open page when it would look different, and sends it the page as it now is.

No page says what it depends on. After any change its own address is drawn again, for its own viewer and
through the guard, and is sent only if its digest has changed.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

from fastapi import Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import StreamingResponse
from starlette.types import Message

from warchest.base.errors import WarchestError
from warchest.campaign import Campaign
from warchest.web.addresses import SEAT
from warchest.web.site import Site

PATH = "/events"
SECONDS_BETWEEN_LOOKS = 0.1
# A dead link looks like a quiet one, so a stream ends this soon. A page that is still there opens another.
STREAM_SECONDS = 10

LONGEST_TURN = 0.1  # in seconds, so that neither a slow upload nor a slow page holds up the others
_REDRAW = "warchest.redraw"
_OF_THE_CONNECTION = ("type", "asgi", "http_version", "method", "scheme", "server", "client", "headers")


class RevisionWatcher:
    """Reads a campaign's revision at intervals, once for all its streams, so any process's write is seen."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._looks: dict[Path | None, asyncio.Task[str]] = {}

    async def now(self, campaign: Campaign | None) -> str:
        """Empty if the campaign cannot be read."""
        with suppress(WarchestError):
            return await run_in_threadpool(self._site.revision, campaign)
        return ""

    async def next(self, campaign: Campaign | None) -> str:
        key = campaign.path if campaign else None
        if key not in self._looks or self._looks[key].done():
            self._looks[key] = asyncio.create_task(self._look(campaign))
        return await asyncio.shield(self._looks[key])

    async def _look(self, campaign: Campaign | None) -> str:
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        return await self.now(campaign)


class Redraws:
    """Has open pages drawn again one at a time, and after the requests for which someone is waiting."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._begun: dict[object, float] = {}

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Around a person's own request."""
        self._begun[request := object()] = time.monotonic()
        try:
            yield
        finally:
            del self._begun[request]

    async def draw(self, request: Request, address: str) -> tuple[str, str]:
        async with self._turn:
            until = time.monotonic() + LONGEST_TURN
            while time.monotonic() < min(until, max(self._begun.values(), default=0) + LONGEST_TURN):
                await asyncio.sleep(0.002)
            drawing = asyncio.create_task(_draw(request, address))
            await asyncio.wait([drawing], timeout=LONGEST_TURN)
        return await drawing


def is_redraw(request: Request) -> bool:
    return _REDRAW in request.scope


class EventStreams:
    """Serves `/events`. Every stream ends once `is_stopping`, or Ctrl-C would wait for it."""

    def __init__(self, site: Site, is_stopping: Callable[[], bool]) -> None:
        self._site = site
        self._is_stopping = is_stopping
        self._watcher = RevisionWatcher(site)

    async def open(
        self,
        request: Request,
        tab: Annotated[str, Query(max_length=40)],
        page: str = "",
        digest: str = "",
        revision: str = "",
    ) -> StreamingResponse:
        """`page` is the address to follow, which was drawn with this `digest` at this `revision`."""
        return StreamingResponse(
            self._events(request, tab, page, digest, revision), media_type="text/event-stream"
        )

    async def _events(
        self, request: Request, tab: str, page: str, digest: str, drawn_at: str
    ) -> AsyncIterator[str]:
        """`page` has new HTML, `current` says that the page is up to date, and `renew` ends the stream."""
        campaign, viewer = request.state.campaign, request.state.viewer
        is_a_players = viewer.role == "player" and SEAT not in request.state.place.chosen
        until, is_first = time.monotonic() + STREAM_SECONDS, True
        with (
            self._site.presence.listening(campaign.path, viewer.seat, tab) if is_a_players else nullcontext()
        ):
            revision = await self._watcher.now(campaign)
            while revision and not self._is_stopping():
                if page and revision != drawn_at:
                    newest, html = await request.app.state.redraws.draw(request, page)
                    if not newest:  # the page will ask for itself, and be told why
                        return
                    if newest != digest:
                        yield _event("page", html)
                    digest, drawn_at = newest, revision
                if is_first:
                    is_first = False
                    yield _event("current", "")
                if time.monotonic() > until:
                    yield _event("renew", drawn_at)
                    return
                if await request.is_disconnected():
                    return
                revision = await self._watcher.next(campaign)


def _event(name: str, text: str) -> str:
    return f"event: {name}\ndata: {json.dumps(text)}\n\n"


async def _draw(request: Request, address: str) -> tuple[str, str]:
    """The digest and HTML that this browser would get at an address. No digest, unless that is a page."""
    path, _, query = address.partition("?")
    if (path := unquote(path)).endswith(PATH):
        return "", ""
    scope = {key: request.scope.get(key) for key in _OF_THE_CONNECTION}
    answer: list[Message] = []
    bodies: asyncio.Queue[Message] = asyncio.Queue()
    bodies.put_nowait({"type": "http.request"})

    async def collect(message: Message) -> None:
        answer.append(message)

    await request.app(
        scope | {_REDRAW: True, "path": path, "query_string": query.encode()}, bodies.get, collect
    )
    digest = Headers(raw=answer[0]["headers"]).get("etag", "").strip('"')
    return digest, b"".join(part["body"] for part in answer[1:]).decode() if digest else ""
