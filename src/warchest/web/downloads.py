"""Files for the browser to save."""

import re
from urllib.parse import quote

from starlette.responses import Response


def file_name(text: str) -> str:
    """Users' text as a name that every system's disks accept."""
    return re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', "_", text).strip(". ") or "warchest"


def download(name: str, content: bytes | str, media_type: str = "application/octet-stream") -> Response:
    name = file_name(name)
    plain = re.sub(r"[^A-Za-z0-9._ -]", "_", name)
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
