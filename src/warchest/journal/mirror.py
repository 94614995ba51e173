"""A copy of the campaign file in memory, from which to rescue what a swap of the file would lose."""

import sqlite3

from warchest.journal.schema import format_of, head_of, insert


class Mirror:
    def __init__(self, file: sqlite3.Connection) -> None:
        self.db = sqlite3.connect(":memory:", check_same_thread=False)
        self.db.deserialize(file.serialize())

    def can_follow(self, file: sqlite3.Connection) -> bool:
        return format_of(self.db) == format_of(file)

    def follow(self, file: sqlite3.Connection) -> None:
        """Add the rows that the file has gained, in a transaction that is left open."""
        head = (head_of(self.db),)
        revision = self.db.execute("SELECT coalesce(max(version), 0) FROM draft").fetchone()
        insert(self.db, "entry", file.execute("SELECT * FROM entry WHERE id > ?", head))
        insert(
            self.db, "step", file.execute("SELECT * FROM step WHERE entry > ? ORDER BY entry, rowid", head)
        )
        insert(self.db, "draft", file.execute("SELECT * FROM draft WHERE version > ?", revision))
        if format_of(file) > 1:
            keys = "SELECT sha256 FROM picture"
            for key in set(file.execute(keys)) - set(self.db.execute(keys)):
                insert(self.db, "picture", file.execute("SELECT * FROM picture WHERE sha256 = ?", key))
