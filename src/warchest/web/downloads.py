"""Files for the browser to save."""

import re
from urllib.parse import quote

from starlette.responses import Response

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def file_name(text: str) -> str:
    """Users' text as a name that every system's disks accept."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', "_", text).strip(". ") or "warchest"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def download(name: str, content: bytes | str, media_type: str = "application/octet-stream") -> Response:
    name = file_name(name)
    plain = re.sub(r"[^A-Za-z0-9._ -]", "_", name)
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
