"""The catalogue's download, which goes on in the background while pages show how far it has got."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from warchest.base.errors import WarchestError
from warchest.catalog import ImportReport, import_catalog

_SECONDS_BETWEEN_NEWS = 0.5


@dataclass
class CatalogueDownload:
    on_news: Callable[[], None]
    received: int = 0
    size: int | None = None
    is_running: bool = False
    report: ImportReport | None = None
    error: WarchestError | None = None
    thread: threading.Thread | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)
    _told_at: float = 0

    def start(self) -> None:
        """Unless it is running already."""
        with self._lock:
            if not self.is_running:
                self.received, self.size, self.report, self.error, self.is_running = 0, None, None, None, True
                self.thread = threading.Thread(target=self._run, daemon=True)
                self.thread.start()

    def _run(self) -> None:
        from warchest.catalog.fetching import fetch_mekbay

        try:
            self.report = import_catalog([fetch_mekbay(self._progress)])
        except WarchestError as error:
            self.error = error
        finally:
            self.is_running = False
            self.on_news()

    def _progress(self, received: int, size: int | None) -> None:
        self.received, self.size = received, size
        if time.monotonic() - self._told_at > _SECONDS_BETWEEN_NEWS:
            self._told_at = time.monotonic()
            self.on_news()
