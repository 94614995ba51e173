"""Finding a campaign's backups, which needs no open campaign: a damaged one has them too."""

from warchest.journal.backups import backups_of, folder_of

__all__ = ["backups_of", "folder_of"]
