"""Drawing open pages again after a change, in the time that is left over from people's own requests."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import Message

# In seconds. A request that is older is waiting for something, such as a slow upload, and not working.
_BUSY_FOR = 0.1
_LONGEST_TURN = 0.5
_DEADLINE = "warchest.redraw"
_OF_THE_CONNECTION = ("type", "asgi", "http_version", "method", "scheme", "server", "client", "headers")


class Redraws:
    """One page is drawn at a time, and it pauses whenever somebody is waiting for an answer."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._begun: dict[object, float] = {}

    @contextmanager
    def interrupted(self) -> Iterator[None]:
        """Around a person's own request."""
        self._begun[request := object()] = time.monotonic()
        try:
            yield
        finally:
            del self._begun[request]

    def give_way(self, request: Request) -> None:
        """For a redraw's thread to call often, since Python would share its time evenly with theirs."""
        while is_redraw(request) and self._is_interrupted(request.scope[_DEADLINE]):
            time.sleep(0.003)

    def _is_interrupted(self, deadline: float) -> bool:
        return time.monotonic() < min(deadline, max(self._begun.copy().values(), default=0) + _BUSY_FOR)

    async def draw(self, request: Request, address: str) -> tuple[str, str]:
        """The digest and HTML that this browser would get at an address. No digest, unless that is a page."""
        async with self._turn:
            deadline = time.monotonic() + _LONGEST_TURN / 2
            while self._is_interrupted(deadline):
                await asyncio.sleep(0.003)
            drawing = asyncio.create_task(_draw(request, address, deadline))
            await asyncio.wait([drawing], timeout=_LONGEST_TURN)
        return await drawing


def is_redraw(request: Request) -> bool:
    return _DEADLINE in request.scope


def is_the_scripts(request: Request) -> bool:
    """Whether a page that is already open is being kept up to date, rather than someone opening it."""
    return is_redraw(request) or "warchest-turn" in request.headers


async def _draw(request: Request, address: str, deadline: float) -> tuple[str, str]:
    path, _, query = address.partition("?")
    scope = {key: request.scope.get(key) for key in _OF_THE_CONNECTION}
    scope |= {"path": unquote(path), "query_string": query.encode(), _DEADLINE: deadline}
    answer: list[Message] = []
    bodies: asyncio.Queue[Message] = asyncio.Queue()
    bodies.put_nowait({"type": "http.request"})

    async def collect(message: Message) -> None:
        answer.append(message)

    await request.app(scope, bodies.get, collect)
    digest = Headers(raw=answer[0]["headers"]).get("etag", "").strip('"')
    return digest, b"".join(part["body"] for part in answer[1:]).decode() if digest else ""
