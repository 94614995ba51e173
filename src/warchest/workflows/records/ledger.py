"""Every posting to a force's balances, in the story's order."""

from typing import NamedTuple

from warchest.gate import Gate
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.effects import Posted


class Posting(NamedTuple):
    entry: int
    date: str
    reason: str
    wp: int
    sp: int
    cbills: int
    wp_balance: int
    sp_balance: int
    cbills_balance: int


def ledger(campaign: Gate, force: str | None = None) -> list[Posting]:
    """Money is no secret, so every viewer has the same one."""
    journal, id_ = campaign.journal, campaign.scope(SYSTEM, force)
    with journal.store.reading():
        rows, entries = journal.live_rows(), journal.entries()
    postings: list[Posting] = []
    wp = sp = cbills = 0
    for row in rows:
        for posted in journal.codec.effects(row.effects) if row.scope == id_ else ():
            if isinstance(posted, Posted):
                wp, sp, cbills = wp + posted.wp, sp + posted.sp, cbills + posted.cbills
                when = row.home, entries[row.home - 1].at.partition("T")[0]
                postings.append(
                    Posting(*when, posted.reason, posted.wp, posted.sp, posted.cbills, wp, sp, cbills)
                )
    return postings


def opening_wp(campaign: Gate, force: str) -> int:
    """What the force with this id had in hand once the entry that founded it was made."""
    journal = campaign.journal
    home = journal.store.first_home(force)
    rows = (row for row in journal.live_rows(home, home) if row.scope == force)
    return sum(it.wp for row in rows for it in journal.codec.effects(row.effects) if isinstance(it, Posted))
