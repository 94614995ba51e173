"""Downloading MekBay's list of units: the only time that Warchest uses the internet, and only when asked."""

import ssl
from collections.abc import Callable
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import truststore

from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.base.limits import FILE_BYTES
from warchest.release import RELEASE

MEKBAY_ADDRESS = "https://db.mekbay.com/units.json"
LICENCE = (
    "MekBay's unit data comes from the MegaMek project, under the Creative Commons "
    "Attribution-NonCommercial-ShareAlike 4.0 licence (creativecommons.org/licenses/by-nc-sa/4.0). "
    "You may use it, but not commercially; if you pass it on, give credit and keep the same licence. "
    "The copy is yours, and is no part of Warchest."
)
PATIENCE_SECONDS = 30

_SOURCE = "MekBay's units.json"
_CHUNK_BYTES = 2**18


def fetch_mekbay(progress: Callable[[int, int | None], object] = lambda received, size: None) -> Document:
    """`progress` is told the bytes received so far, and how many are coming if the server says."""
    try:
        request = Request(MEKBAY_ADDRESS, headers={"User-Agent": f"Warchest/{RELEASE}"})
        # Python on a Mac may have no certificates of its own, so the system's are used.
        certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with urlopen(request, timeout=PATIENCE_SECONDS, context=certificates) as answer:
            data, size = bytearray(), answer.length
            while len(data) <= FILE_BYTES and (chunk := answer.read(_CHUNK_BYTES)):
                data += chunk
                progress(len(data), size)
    except HTTPError as error:
        error.close()
        raise BadInput(
            _SOURCE, f"could not be downloaded: the server answered {error.code} {error.reason}"
        ) from None
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        advice = "Is this computer online?"
        if isinstance(cause, ssl.SSLCertVerificationError):
            advice = "This computer does not trust the site's certificate. Is its clock right?"
        raise BadInput(_SOURCE, f"could not be downloaded ({cause}). {advice}") from None
    document = Document(_SOURCE, bytes(data))
    if size and len(data) < size:
        raise BadInput(_SOURCE, f"was cut short after {len(data):,} of {size:,} bytes. Try again")
    return document
