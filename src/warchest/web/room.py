"""What one running server holds: the open campaign, who is seated, and a few things between two requests."""

import secrets
import threading
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, TypeVar

from warchest.base.files import Document, write_whole
from warchest.campaign import Campaign, Outcome
from warchest.journal import Viewer
from warchest.web import campaign_files
from warchest.web.fetch import Fetch
from warchest.web.seats import Seats
from warchest.web.submissions import Submissions

Thing = TypeVar("Thing")


class ViewerCache(Generic[Thing]):
    """The last few things put by, each for the viewer who put it there."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = threading.Lock()
        self._things: dict[tuple[Viewer, str], Thing] = {}

    def put(self, viewer: Viewer, thing: Thing, key: str = "") -> str:
        key = key or secrets.token_urlsafe(9)
        with self._lock:
            self._things[viewer, key] = thing
            if len(self._things) > self._size:
                del self._things[next(iter(self._things))]
        return key

    def get(self, viewer: Viewer, key: str) -> Thing | None:
        return self._things.get((viewer, key))


class Room:
    """`folder` is where new campaigns go. `addresses` are this computer's on the network, under `--lan`."""

    def __init__(self, folder: Path, *, lan: bool = False, addresses: Sequence[str] = ()) -> None:
        self.folder = folder
        self.lan = lan
        self.addresses = tuple(addresses)
        self.seats = Seats()
        self.campaign: Campaign | None = None
        self.submissions = Submissions()
        self.notices = ViewerCache[Outcome](256)
        self.uploads = ViewerCache[list[Document]](8)
        self.fetch = Fetch(self.touch)
        self._opened: dict[Path, Campaign] = {}
        self._inodes: dict[Path, int] = {}
        self.touch()

    def open(self, path: Path) -> Campaign:
        """The campaign before it stays open, since a request may still be using it."""
        path = path.resolve()
        inode = path.stat().st_ino if path.exists() else 0
        if self._inodes.get(path) != inode:  # such as by a backup put in its place
            self.let_go(path)
        campaign, self._inodes[path] = self._opened.get(path) or Campaign.open(path), inode
        self._opened[path] = campaign
        try:
            campaign.journal.world()
        except BaseException:
            self.let_go(path)
            raise
        campaign_files.note_opened(path)
        self.campaign = campaign
        self.touch()
        return campaign

    def open_demo(self, *, afresh: bool = False) -> Campaign:
        """The demo keeps what was done to it, until it is started afresh."""
        path = campaign_files.demo_path()
        if afresh or not path.exists():
            from warchest.campaign.demo import make_demo

            with TemporaryDirectory() as folder:
                made = Path(folder, path.name)
                make_demo(made).close()
                self.let_go(path)
                write_whole(path, made.read_bytes())
        return self.open(path)

    def let_go(self, path: Path) -> None:
        if campaign := self._opened.pop(path.resolve(), None):
            if campaign is self.campaign:
                self.campaign = None
            campaign.close()

    def close(self) -> None:
        for path in list(self._opened):
            self.let_go(path)

    def touch(self) -> None:
        """Have open pages refresh, after a change that is outside the campaign."""
        self._stamp = secrets.token_hex(4)

    @property
    def revision(self) -> str:
        campaign = self.campaign
        return f"{self._stamp}.{campaign.revision if campaign else ''}"
