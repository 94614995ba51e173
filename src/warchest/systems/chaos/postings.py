"""A force's postings, with the balances after each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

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


def with_balances(postings: Iterable[tuple[int, str, Posted]]) -> Iterator[Posting]:
    """Each is given with its entry and its date."""
    wp = sp = cbills = 0
    for entry, date, posted in postings:
        wp, sp, cbills = wp + posted.wp, sp + posted.sp, cbills + posted.cbills
        yield Posting(entry, date, posted.reason, posted.wp, posted.sp, posted.cbills, wp, sp, cbills)
