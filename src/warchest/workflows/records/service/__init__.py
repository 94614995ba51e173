"""Service records: derived from the journal and never stored, so that they follow every undo and retcon."""

from weakref import WeakKeyDictionary

from warchest.base.garbage import uncollected
from warchest.gate import Gate
from warchest.journal.journal import Journal
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.state import Chaos
from warchest.workflows.records.service.model import ServiceRecords
from warchest.workflows.records.service.reading import RecordReader

_ENTRIES_AT_ONCE = 500  # so that a long journal's text is never all in memory
_known: WeakKeyDictionary[Journal, tuple[Chaos, Edition, ServiceRecords]] = WeakKeyDictionary()


def service_records(campaign: Gate) -> ServiceRecords:
    """Everybody's, judged by today's honours. They hold no secret, so every viewer has the same ones."""
    journal = campaign.journal
    with campaign.reading():
        state, rules = journal.world().state(SYSTEM), campaign.rules(SYSTEM)
        known = _known.get(journal)
        # The state is a new object whenever a step of this game changes, and only then.
        if not known or known[0] is not state or known[1] is not rules:
            known = _known[journal] = state, rules, _read(journal, RecordReader(state, rules))
        return known[2]


def _read(journal: Journal, reader: RecordReader) -> ServiceRecords:
    with uncollected():
        for first in range(1, journal.head() + 1, _ENTRIES_AT_ONCE):
            for row in journal.live_rows(first, first + _ENTRIES_AT_ONCE - 1):
                if row.game == SYSTEM.name:
                    reader.read(row, journal.codec.effects(row.effects))
    return reader.records
