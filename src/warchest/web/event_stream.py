"""Tells an open page when it would look different, and sends it the page as it now is.

No page says what it depends on. After any change its own address is drawn again, for its own viewer and
through the guard, and is sent only if its digest has changed.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Annotated

from fastapi import Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import StreamingResponse

from warchest.base.errors import WarchestError
from warchest.campaign import Campaign
from warchest.web.addresses import SEAT
from warchest.web.redraws import is_redraw
from warchest.web.site import Site

PATH = "/events"
SECONDS_BETWEEN_LOOKS = 0.1
LOOKS_IN_A_WATCH = 10  # after which each stream sees whether its page is still there
A_SHOPS_PACE = 5  # with so many campaigns, it takes only every fifth look
# A dead link looks like a quiet one, so a stream ends this soon. A page that is still there opens another.
STREAM_SECONDS = 10


class RevisionWatcher:
    """Reads a campaign's revision at intervals, once for all its streams, so any process's write is seen."""

    def __init__(self, site: Site, is_stopping: Callable[[], bool]) -> None:
        self._site = site
        self._is_stopping = is_stopping
        self._watches: dict[tuple[Path | None, str], asyncio.Task[str]] = {}

    async def now(self, campaign: Campaign | None) -> str:
        """Empty if the campaign cannot be read."""
        with suppress(WarchestError):
            return await run_in_threadpool(self._site.revision, campaign)
        return ""

    async def after(self, campaign: Campaign | None, revision: str) -> str:
        """The next revision, or this one again if there is none for a while."""
        key = campaign.path if campaign else None, revision
        if key not in self._watches:
            self._watches[key] = asyncio.create_task(self._watch(campaign, revision))
            self._watches[key].add_done_callback(lambda _: self._watches.pop(key))
        return await asyncio.shield(self._watches[key])

    async def _watch(self, campaign: Campaign | None, revision: str) -> str:
        for look in range(1, LOOKS_IN_A_WATCH + 1):
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            if self._is_stopping():
                break
            is_skipped = self._site.is_shop and look % A_SHOPS_PACE
            if not is_skipped and (newest := await self.now(campaign)) != revision:
                return newest
        return revision


class EventStreams:
    """Serves `/events`. Every stream ends once `is_stopping`, or Ctrl-C would wait for it."""

    def __init__(self, site: Site, is_stopping: Callable[[], bool]) -> None:
        self._site = site
        self._is_stopping = is_stopping
        self._watcher = RevisionWatcher(site, is_stopping)

    async def open(
        self,
        request: Request,
        tab: Annotated[str, Query(max_length=40)],
        page: str = "",
        digest: str = "",
        revision: str = "",
    ) -> StreamingResponse:
        """`page` is the address to follow, which was drawn with this `digest` at this `revision`."""
        if is_redraw(request):
            raise HTTPException(404, "A stream cannot follow a stream.")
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
                    newest, html = await self._site.redraws.draw(request, page)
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
                revision = await self._watcher.after(campaign, revision)


def _event(name: str, text: str) -> str:
    return f"event: {name}\ndata: {json.dumps(text)}\n\n"
