"""What is kept between one request and the next. Each campaign has its own, and so has the host."""

from warchest.base.files import Document
from warchest.campaign import Outcome
from warchest.systems.chaos.editions import Edition
from warchest.web.pending_imports import PendingImport
from warchest.web.submissions import Submissions
from warchest.web.viewer_cache import ViewerCache

_UPLOADED_BYTES = 40 * 2**20  # beyond which only the newest is kept


class Interim:
    def __init__(self) -> None:
        self.submissions = Submissions()
        self.notices = ViewerCache[Outcome](256)
        self.uploads = ViewerCache[list[Document]](_UPLOADED_BYTES, _bytes_in)
        self.imports = ViewerCache[PendingImport](48)
        self.packs = ViewerCache[Edition](8)  # to compare in a forecast
        self.digests = ViewerCache[bytes](256)  # of what a forecast is made from, which is slow to take


def _bytes_in(documents: list[Document]) -> int:
    return sum(len(document.data) + 2**12 for document in documents)
