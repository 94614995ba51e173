"""What others have done since some entry, as far as one person may see it."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from warchest.base.names import folded
from warchest.gate import EVERYTHING, Gate, LogEntry
from warchest.systems.chaos import SYSTEM

OWN_LISTED, OTHERS_LISTED = 8, 5


class News(NamedTuple):
    """Newest first. A player's `own` touch a force of theirs, or everyone; the rest are `others`."""

    own: list[LogEntry]
    others: list[LogEntry]
    has_more: bool


def news_since(campaign: Gate, entry: int) -> News:
    """Only the entries that are listed are read, however many there are."""
    viewer = campaign.viewer
    with campaign.reading():
        undone = campaign.journal.timeline().undone
        fresh = [
            it
            for it in reversed(campaign.journal.entries()[entry:])
            if folded(it.seat) != folded(viewer.seat)
            and it.id not in undone
            and not (it.kind in ("undo", "redo") and (it.target or 0) > entry)  # of what was never seen
        ]
        forces = [] if viewer.is_gm or not fresh else campaign.state(SYSTEM).forces_of(viewer)
        scopes = {EVERYTHING, *(force.id for force in forces)}
        own = _seen(campaign, [it.id for it in fresh if not forces or it.scopes & scopes], OWN_LISTED + 1)
        others = _seen(
            campaign, [it.id for it in fresh if forces and not it.scopes & scopes], OTHERS_LISTED + 1
        )
    return News(
        own[:OWN_LISTED], others[:OTHERS_LISTED], len(own) > OWN_LISTED or len(others) > OTHERS_LISTED
    )


def _seen(campaign: Gate, ids: Sequence[int], most: int) -> list[LogEntry]:
    return list(islice((it for id_ in ids for it in campaign.log(id_, id_) if it.live), most))
