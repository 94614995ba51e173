"""Finding a campaign's backups, which needs no open campaign: a damaged one has them too."""

from warchest.journal.backup_names import backed_up_in, folder_of
from warchest.journal.backups import KEPT, Backup, backups_of

__all__ = ["KEPT", "Backup", "backed_up_in", "backups_of", "folder_of"]
