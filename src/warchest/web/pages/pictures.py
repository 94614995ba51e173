"""Serves pictures and silhouettes."""

from functools import cache
from hashlib import sha256

from fastapi import Response

from warchest.base.limits import PICTURE_BYTES, PICTURE_PIXELS
from warchest.web.addresses import Place
from warchest.web.errors import NotFound
from warchest.web.routing import Page
from warchest.web.templating import TEMPLATES
from warchest.web.visit import Visit
from warchest.workflows.pictures import silhouettes

page = Page("Pictures", "/pictures")

# An address names its content, which so never changes. No proxy may keep it for another person.
_KEPT = {"Cache-Control": "private, max-age=31536000, immutable"}


@page.get("/silhouettes.svg")
def sprite(visit: Visit) -> Response:
    return Response(silhouettes.sprite(), media_type="image/svg+xml", headers=_KEPT)


@page.get("/{key}")
def picture(visit: Visit, key: str, small: bool = False) -> Response:
    from warchest.base.images import LONGEST_SIDE, MEDIA_TYPE
    from warchest.workflows.pictures.inline import THUMBNAIL, scaled

    if not (data := scaled(visit.campaign, key, THUMBNAIL if small else LONGEST_SIDE)):
        raise NotFound("There is no such picture.")
    return Response(data, media_type=MEDIA_TYPE, headers=_KEPT)


def picture_address(visit: Visit, name: str) -> str:
    """With the campaign but no force, so that a phone fetches each picture once."""
    return Place(visit.place.campaign).link(f"{page.path}/{name}")


@cache
def sprite_name() -> str:
    return f"silhouettes.svg?v={sha256(silhouettes.sprite().encode()).hexdigest()[:10]}"


TEMPLATES.globals |= {
    "PICTURE_BYTES": PICTURE_BYTES,
    "PICTURE_LIMITS": f"Up to {PICTURE_BYTES // 2**20} MB and {PICTURE_PIXELS // 10**6} megapixels. "
    "Warchest shrinks it, and strips where and when it was taken.",
    "picture_address": picture_address,
    "sprite_name": sprite_name,
    "silhouette_for": silhouettes.name_for,
}
