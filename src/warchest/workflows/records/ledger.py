"""Every posting to a force's balances, in the story's order."""

from collections.abc import Iterator

from warchest.gate import Gate
from warchest.journal import Effect
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.effects import ForceEffect, Posted
from warchest.systems.chaos.postings import Posting, with_balances


def ledger(campaign: Gate, force: str | None = None) -> list[Posting]:
    """Money is no secret, so every viewer has the same one."""
    return _postings(campaign, campaign.scope(SYSTEM, force))


def opening_wp(campaign: Gate, force: str) -> int:
    """What the force with this id had in hand once the entry that founded it was made."""
    home = campaign.journal.store.first_home(force)
    return next((it.wp_balance for it in reversed(_postings(campaign, force, home, home))), 0)


def effects_on(
    campaign: Gate, force: str, first: int = 1, last: int | None = None
) -> Iterator[tuple[int, Effect]]:
    """What has happened to the force with this id, each with the entry at which it stands."""
    journal = campaign.journal
    with campaign.reading():
        rows = journal.live_rows(first, last)
    for row in rows:
        if force in row.scopes:
            effects = journal.codec.effects(row.effects)
            yield from ((row.home, it) for it in effects if isinstance(it, ForceEffect) and it.force == force)


def _postings(campaign: Gate, force: str, first: int = 1, last: int | None = None) -> list[Posting]:
    with campaign.reading():
        entries, dates = campaign.journal.entries(), campaign.dates()
        posted = (
            (home, dates.of(home, force) or entries[home - 1].at.partition("T")[0], effect)
            for home, effect in effects_on(campaign, force, first, last)
            if isinstance(effect, Posted)
        )
        return list(with_balances(posted))
