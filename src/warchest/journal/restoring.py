"""Makes a new campaign from an export, or from a copy of a campaign, sound or not."""

import os
from contextlib import closing
from pathlib import Path

from warchest.base.errors import BadInput, Unavailable
from warchest.base.files import Document
from warchest.journal.database import DAMAGED, DamagedEntry
from warchest.journal.exports import rebuild
from warchest.journal.journal import Journal
from warchest.journal.salvage import Salvaged, salvage
from warchest.journal.store import Store, claim
from warchest.journal.system import Systems

_BEYOND_SAVING = "is too badly damaged for any of it to be got back. Use a backup, or another copy"


def restore(source: Document, path: Path, systems: Systems) -> Salvaged | None:
    """Write over nothing, and if that fails leave no file. For a damaged copy, return what was left out."""
    claim(path)
    made, mended = (path.with_name(f".{path.name}.{os.urandom(4).hex()}") for _ in range(2))
    try:
        is_a_copy = source.suffix == ".warchest" or source.data.startswith(b"SQLite")
        if is_a_copy:
            made.write_bytes(source.data)
        else:
            rebuild(source, made)
        salvaged = None
        try:
            with closing(Store.open(made)) as store:
                Journal(store, systems).verify()
        except BadInput as error:
            if not is_a_copy or isinstance(error, Unavailable):
                raise
            if (salvaged := salvage(made, mended, systems, source.name)) is None:
                if error.problems[0].cause == DAMAGED:  # whose advice is to do just this
                    raise BadInput(source.name, _BEYOND_SAVING) from None
                raise
        (mended if salvaged else made).replace(path)
        return salvaged
    except BaseException as error:
        path.unlink()
        if isinstance(error, BadInput) and error.source in (str(made), str(mended)):
            problems = error.cause if isinstance(error, DamagedEntry) else error.problems
            raise BadInput(path if isinstance(error, Unavailable) else source.name, problems) from None
        if isinstance(error, OSError):
            raise BadInput(path, f"cannot be written: {error.strerror}") from None
        raise
    finally:
        made.unlink(missing_ok=True)
        mended.unlink(missing_ok=True)
