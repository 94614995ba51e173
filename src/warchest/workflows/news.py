"""What others have done since some entry, as far as one person may see it."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from warchest.base.names import folded
from warchest.gate import EVERYTHING, Gate, LogEntry
from warchest.journal.entries import Entry
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Chaos

OWN_LISTED, OTHERS_LISTED = 8, 5


class Item(NamedTuple):
    """`own` is what the entry says of the reader's force, where its `text` does not speak of that."""

    id: int
    seat: str
    text: str
    own: str = ""


class News(NamedTuple):
    """Newest first. A player's `own` touch a force of theirs, or everyone; the rest are `others`."""

    own: list[Item]
    others: list[Item]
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
        scopes, names = {EVERYTHING, *(force.id for force in forces)}, [force.name for force in forces]
        own = _seen(campaign, [it for it in fresh if not forces or it.scopes & scopes], OWN_LISTED + 1, names)
        others = _seen(campaign, [it for it in fresh if forces and not it.scopes & scopes], OTHERS_LISTED + 1)
    return News(
        own[:OWN_LISTED], others[:OTHERS_LISTED], len(own) > OWN_LISTED or len(others) > OTHERS_LISTED
    )


def _seen(campaign: Gate, entries: Sequence[Entry], most: int, own: Sequence[str] = ()) -> list[Item]:
    state = campaign.state(SYSTEM)
    logged = ((entry, it) for entry in entries for it in campaign.log(entry.id, entry.id) if it.live)
    return [_item(entry, it, state, own) for entry, it in islice(logged, most)]


def _item(entry: Entry, logged: LogEntry, state: Chaos, own: Sequence[str]) -> Item:
    about, text = [force.name for id_, force in state.forces.items() if id_ in entry.scopes], logged.summary
    if len(about) == 1 < len(state.forces) and not _names_any(text, about):
        text = f"{about[0]}: {text}"
    if not own or _names_any(text, own):
        return Item(logged.id, logged.seat, text)
    facts = (line for line in logged.lines if not line.warning)
    told = (it for line in facts for it in (line.text, *line.working) if _names_any(it, own))
    return Item(logged.id, logged.seat, text, max(told, key=lambda it: it.startswith((*own,)), default=""))


def _names_any(text: str, names: Sequence[str]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in names)
