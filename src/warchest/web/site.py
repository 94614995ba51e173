"""What one running server holds: its open campaigns, who is seated, and a few things between requests."""

import os
import secrets
import threading
from collections import defaultdict
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from warchest.base.errors import WarchestError
from warchest.base.files import campaigns_in, data_folder, write_whole
from warchest.base.memo import cached_property
from warchest.campaign import Campaign
from warchest.web import campaign_files
from warchest.web.calculations import Calculations
from warchest.web.catalogue_download import CatalogueDownload
from warchest.web.interim import Interim
from warchest.web.origins import LocalOrigin, Origin
from warchest.web.presence import Presence
from warchest.web.redraws import Redraws
from warchest.web.workers import InProcesses, InThread
from warchest.workflows.seats import Seats


class Site:
    """Serves the campaigns in `folder`, and any that the host opens from elsewhere.

    At a table the host is the GM. A shop has many campaigns, which share only what its host gives them.
    """

    def __init__(self, folder: Path, origin: Origin | None = None, *, is_shop: bool = False) -> None:
        self.folder = folder
        self.origin = origin or LocalOrigin()
        self.is_shop = is_shop or self.origin.is_public
        self.seats = Seats()
        self.presence = Presence()
        self.interims: defaultdict[str, Interim] = defaultdict(Interim)  # by slug; the host's has none
        self.workers = InProcesses() if self.is_shop else InThread()
        self.calculations = Calculations(self.workers)
        self.redraws = Redraws()
        self.download = CatalogueDownload(self.refresh_pages)
        self.latest = ""  # the slug of the campaign that the host opened last
        self._opened: dict[Path, Campaign] = {}
        self._opening: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)
        self._stamps: dict[Path | None, str] = {}
        self.refresh_pages()

    @property
    def usual(self) -> str:
        """The slug of the campaign that the host gets at an address that names none, if any."""
        return self.latest if not self.is_shop and self.campaign else ""

    @property
    def campaign(self) -> Campaign | None:
        """The one that the host opened last."""
        return self.find(self.latest) if self.latest else None

    def without_folders(self, text: str) -> str:
        """Where the server keeps its files is for the host alone, even in a message about one."""
        for folder in self._folders:
            text = text.replace(folder, "")
        return text

    @cached_property
    def _folders(self) -> list[str]:
        folders = {self.folder.resolve(), data_folder().resolve()}
        return sorted((f"{it}{os.sep}" for it in folders if len(it.parts) > 2), reverse=True)

    def data_folder_of(self, slug: str) -> Path:
        """Where a campaign's own additions to the catalogue and the like are kept."""
        return data_folder() / "campaigns" / slug

    def named(self, typed: str) -> Path:
        """The file that the host means. A shop's are all in its folder."""
        if self.is_shop:
            return self.folder / Path(typed).name
        return self.folder / os.path.expanduser(typed)  # noqa: PTH111, as Path's can raise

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
        for path in self._in_folder() - self._opened.keys() - self.seats.listings_by_path().keys():
            with suppress(WarchestError), Campaign.open(path) as campaign:
                self.seats.register(campaign)

    def _in_folder(self) -> set[Path]:
        return {path.resolve() for path in campaigns_in(self.folder)}

    def _load(self, path: Path) -> Campaign:
        with self._opening[path]:
            if path not in self._opened:
                self._opened[path] = Campaign.open(path)
                self._opened[path].keep_mirror()
            return self._opened[path]

    def close_campaign(self, path: Path) -> None:
        if campaign := self._opened.pop(path.resolve(), None):
            campaign.close()

    def close(self) -> None:
        self.calculations.close()
        self.workers.close()
        for path in list(self._opened):
            self.close_campaign(path)

    def refresh_pages(self, campaign: Campaign | None = None) -> None:
        """Have a campaign's open pages drawn again, or everyone's, after a change outside its file."""
        self._stamps[campaign.path if campaign else None] = secrets.token_hex(4)

    def revision(self, campaign: Campaign | None) -> str:
        """A text that changes whenever anything does that a page of this campaign might show."""
        own = campaign and (
            campaign.revision,
            self._stamps.get(campaign.path),
            self.presence.version(campaign.path),
            self.seats.version_of(campaign),
        )
        return sha256(repr((self._stamps[None], self.seats.gm_token, own)).encode()).hexdigest()[:16]
