"""A campaign's file while it is open: its locks, its warnings, and the GM's copies of it."""

import logging
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Self

from warchest import systems
from warchest.base.files import Document
from warchest.gate import access
from warchest.journal import GM
from warchest.journal.journal import Journal
from warchest.journal.store import Store
from warchest.journal.system import Systems
from warchest.journal.watcher import FileSwap

if TYPE_CHECKING:
    from warchest.gate.safekeeping import Checked
    from warchest.journal.salvage import Salvaged

SYSTEMS = Systems(systems)


class CampaignFile:
    """The part of `Gate` that has to do with the file as a whole, whatever has been played in it."""

    def __init__(self, store: Store) -> None:
        self.journal = Journal(store, SYSTEMS)
        self.viewer = GM
        self.path = store.path
        self.location = store.path.resolve()  # the same however the file was named, and from any folder
        self.salvaged: Salvaged | None = None  # where `restore` made this from a damaged file

    @classmethod
    def open(cls, path: str | Path) -> Self:
        return cls(Store.open(Path(path)))

    @classmethod
    def restore(cls, source: str | Path | Document, path: str | Path) -> Self:
        """A new campaign from an export, a backup, or what is sound in a damaged campaign: see `warnings`.

        It writes over nothing, and if it fails leaves no file.
        """
        from warchest.journal.restoring import restore

        salvaged = restore(Document.of(source), Path(path), SYSTEMS)
        campaign = cls.open(path)
        if salvaged:
            campaign.salvaged = salvaged
            logging.getLogger("warchest").warning(salvaged.text)
        return campaign

    def close(self) -> None:
        self.journal.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def reading(self) -> AbstractContextManager[object]:
        """All that is read inside is of one moment."""
        return self.journal.store.reading()

    def writing(self) -> AbstractContextManager[object]:
        """All that is written inside is saved together, or not at all."""
        return self.journal.store.writing()

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the GM must know of the file: that it was swapped while open, or restored only in part."""
        salvaged = [self.salvaged.text] if self.salvaged and self.viewer.is_gm else []
        return (*salvaged, *(swap.text for swap in self.swaps().values()))

    def swaps(self) -> dict[int, FileSwap]:
        """The swaps of the file that the GM has not yet acknowledged, by their numbers. Others see none."""
        numbered = enumerate(self.journal.store.swaps() if self.viewer.is_gm else (), 1)
        return {number: swap for number, swap in numbered if number > self.journal.swaps_acknowledged}

    def acknowledge_swaps(self, up_to: int) -> None:
        access.require_gm(self.viewer, "put that warning away")
        self.journal.acknowledge_swaps(up_to)

    def keep_mirror(self) -> None:
        """Be ready to rescue all that the file holds, should it be swapped. Writing to it does this too."""
        self.journal.store.keep_mirror()

    def check(self) -> "Checked":
        """Verify the file and its backups, and decide every command again. A damaged file is an error."""
        from warchest.gate.safekeeping import check

        access.require_gm(self.viewer, "check the campaign")
        return check(self.journal)

    def export(self, path: str | Path) -> None:
        """Write everything, secrets and drafts included, as JSON Lines that `restore` reads."""
        from warchest.gate.safekeeping import export

        access.require_gm(self.viewer, "export the campaign")
        export(self.journal, Path(path))

    def exported(self, name: str) -> bytes:
        """What `export` writes, for a download of this name."""
        from warchest.gate.safekeeping import export_of

        access.require_gm(self.viewer, "export the campaign")
        return export_of(self.journal, name)

    def image(self) -> bytes:
        """The campaign's whole file, as it stands."""
        access.require_gm(self.viewer, "copy the campaign")
        return self.journal.store.image()

    def backups(self) -> list[Path]:
        """The automatic backups and rescue copies, newest first."""
        from warchest.journal.backups import backups_of

        access.require_gm(self.viewer, "see the backups")
        return [backup.path for backup in backups_of(self.path)]
