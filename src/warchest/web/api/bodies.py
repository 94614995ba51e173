"""Reading a request's body as JSON, whatever content type it claims: `curl -d` calls it a form."""

from collections.abc import Callable, Coroutine
from json import detect_encoding
from typing import Annotated, Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import BeforeValidator
from pydantic_core import from_json

from warchest.base.errors import BadInput
from warchest.base.records import validated
from warchest.web.api import models


class _RawRequest(Request):
    async def body(self) -> bytes:
        return await super().body() or b"{}"

    async def json(self) -> bytes:
        return await self.body()


class RawBodyRoute(APIRoute):
    """Gives a body's validator its bytes, so that every fault in them is told as Warchest tells it."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_raw(request: Request) -> Response:
            return await handle(_RawRequest(request.scope, request.receive))

        return handle_raw


def _parsed(body: bytes) -> Any:
    try:
        return from_json(body.decode(detect_encoding(body)), allow_inf_nan=False)
    except ValueError as error:
        raise BadInput(models.REQUEST, f"is not JSON: {error}") from None


def _orders(body: bytes) -> models.Write:
    data = _parsed(body)
    is_several = isinstance(data, dict) and "orders" in data
    return validated(models.Several if is_several else models.Single, data, models.REQUEST)


def _correction(body: bytes) -> models.Correction:
    return validated(models.Correction, _parsed(body), models.REQUEST)


def _picture(body: bytes) -> models.PictureFile:
    return validated(models.PictureFile, _parsed(body), models.REQUEST)


PictureFile = Annotated[models.PictureFile, BeforeValidator(_picture)]
Orders = Annotated[models.Single | models.Several, BeforeValidator(_orders)]
Correction = Annotated[models.Correction, BeforeValidator(_correction)]
