"""Every posting to a force's balances, in the story's order."""

from warchest.gate import Gate
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.effects import Posted
from warchest.systems.chaos.warchest_points.accounts import Posting, with_balances


def ledger(campaign: Gate, force: str | None = None) -> list[Posting]:
    """Money is no secret, so every viewer has the same one."""
    return _postings(campaign, campaign.scope(SYSTEM, force))


def opening_wp(campaign: Gate, force: str) -> int:
    """What the force with this id had in hand once the entry that founded it was made."""
    home = campaign.journal.store.first_home(force)
    return next((it.wp_balance for it in reversed(_postings(campaign, force, home, home))), 0)


def _postings(campaign: Gate, force: str, first: int = 1, last: int | None = None) -> list[Posting]:
    journal = campaign.journal
    with campaign.reading():
        rows, entries = journal.live_rows(first, last), journal.entries()
    posted = (
        (row.home, entries[row.home - 1].at.partition("T")[0], effect)
        for row in rows
        if force in row.scopes
        for effect in journal.codec.effects(row.effects)
        if isinstance(effect, Posted) and effect.force == force
    )
    return list(with_balances(posted))
