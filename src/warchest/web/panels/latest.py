"""The newest entries of one fleet or skirmish, for its own page."""

from itertools import islice

from warchest.gate.log import LogEntry
from warchest.web.visit import Visit

ENTRIES_SHOWN = 6


def latest_entries(visit: Visit, scope: str) -> list[LogEntry]:
    """Those that are in force and that this viewer may see, newest first."""
    campaign = visit.campaign
    ids = reversed(campaign.entries_about(scope))
    seen = (entry for id_ in ids for entry in campaign.log(id_, id_) if entry.live and entry.kind == "do")
    return list(islice(seen, ENTRIES_SHOWN))
