"""Pictures at the size at which they are shown, and as data inside a page that needs no other file."""

from base64 import b64encode
from functools import lru_cache
from html import escape

from warchest.base import images
from warchest.base.files import Document
from warchest.gate import Gate
from warchest.workflows.pictures import silhouettes

THUMBNAIL = 192


def scaled(campaign: Gate, key: str, side: int = images.LONGEST_SIDE) -> bytes | None:
    """A picture at most `side` pixels each way, if this viewer may see it."""
    data = campaign.picture(key) if key else None
    return _smaller(data, side) if data and side < images.LONGEST_SIDE else data


@lru_cache(maxsize=96)
def _smaller(data: bytes, side: int) -> bytes:
    return images.shrunk(Document("A picture in the campaign", data), side)


def data_url(campaign: Gate, key: str, side: int = images.LONGEST_SIDE) -> str:
    """For an image's `src`. It is empty where there is no such picture for this viewer."""
    data = scaled(campaign, key, side)
    return f"data:{images.MEDIA_TYPE};base64,{b64encode(data).decode()}" if data else ""


def picture_or_silhouette(campaign: Gate, key: str, silhouette: str, alt: str, side: int = 480) -> str:
    """An `img` element, or else an `svg` one. It is HTML, with `alt` escaped."""
    source = data_url(campaign, key, side)
    return f'<img src="{source}" alt="{escape(alt)}">' if source else silhouettes.svg(silhouette)
