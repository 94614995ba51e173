"""What one running server holds: its open campaigns, who is seated, and a few things between requests."""

import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from warchest.base.errors import WarchestError
from warchest.base.files import Document, campaigns_in, write_whole
from warchest.campaign import Campaign, Outcome
from warchest.web import campaign_files
from warchest.web.catalogue_download import CatalogueDownload
from warchest.web.pending_imports import PendingImport
from warchest.web.presence import Presence
from warchest.web.seats import Seats
from warchest.web.submissions import Submissions
from warchest.web.viewer_cache import ViewerCache


class Site:
    """Serves the campaigns in `folder`, and any that the GM opens from elsewhere.

    `addresses` are this computer's on the network, under `--lan`.
    """

    def __init__(self, folder: Path, *, lan: bool = False, addresses: Sequence[str] = ()) -> None:
        self.folder = folder
        self.lan = lan
        self.addresses = tuple(addresses)
        self.seats = Seats()
        self.presence = Presence()
        self.submissions = Submissions()
        self.notices = ViewerCache[Outcome](256)
        self.uploads = ViewerCache[list[Document]](8)
        self.imports = ViewerCache[PendingImport](16)
        self.download = CatalogueDownload(self.refresh_pages)
        self.latest = ""  # the slug of the campaign that the GM opened last
        self._opened: dict[Path, Campaign] = {}
        self._opening = threading.Lock()
        self.refresh_pages()

    @property
    def campaign(self) -> Campaign | None:
        """The one that the GM gets at an address that names none."""
        return self.find(self.latest) if self.latest else None

    def open(self, path: Path) -> Campaign:
        """Make this the GM's latest campaign. The others stay open."""
        path = path.resolve()
        campaign = self._load(path)
        try:
            campaign.games()  # reads the whole journal, so that a damaged one is refused now
        except BaseException:
            self.close_campaign(path)
            raise
        campaign_files.note_opened(path)
        self.latest = self.seats.register(campaign)
        self.refresh_pages()
        return campaign

    def open_demo(self, *, afresh: bool = False, contracts: bool = False) -> Campaign:
        """Open a demo, which keeps what was done to it until it is started afresh."""
        path = campaign_files.demo_path(contracts=contracts)
        if afresh or not path.exists():
            from warchest.campaign.demo import make_demo

            with TemporaryDirectory() as folder:
                made = Path(folder, path.name)
                make_demo(made, contracts=contracts).close()
                self.close_campaign(path)
                write_whole(path, made.read_bytes())
        return self.open(path)

    def find(self, slug: str) -> Campaign | None:
        """The campaign that an address names, opened if need be. None if it cannot be served just now."""
        if not ((path := self.seats.path_of(slug)) and path.is_file()):
            self.register_folder()  # it may have been renamed
            path = self.seats.path_of(slug)
        if campaign := path and self._opened.get(path):
            return campaign
        if path and path in self._in_folder():
            with suppress(WarchestError):
                if self.seats.register(campaign := self._load(path)) == slug:
                    return campaign
        return None

    def register_folder(self) -> None:
        """Give each campaign in the folder its slug, and its seats if it has been moved or renamed."""
        for path in self._in_folder() - self._opened.keys():
            with suppress(WarchestError), Campaign.open(path) as campaign:
                self.seats.register(campaign)

    def _in_folder(self) -> set[Path]:
        return {path.resolve() for path in campaigns_in(self.folder)}

    def _load(self, path: Path) -> Campaign:
        with self._opening:
            if path not in self._opened:
                self._opened[path] = Campaign.open(path)
                self._opened[path].keep_mirror()
            return self._opened[path]

    def close_campaign(self, path: Path) -> None:
        if campaign := self._opened.pop(path.resolve(), None):
            campaign.close()

    def close(self) -> None:
        for path in list(self._opened):
            self.close_campaign(path)

    def refresh_pages(self) -> None:
        """Have open pages drawn again, after a change that is outside any campaign."""
        self._stamp = secrets.token_hex(4)

    def revision(self, campaign: Campaign | None) -> str:
        """A text that changes whenever anything does that a page of this campaign might show."""
        own = campaign and (campaign.revision, self.presence.out_of_touch(campaign.path))
        return sha256(repr((self._stamp, self.seats.version, own)).encode()).hexdigest()[:16]
