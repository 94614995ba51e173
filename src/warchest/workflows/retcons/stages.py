"""The retcon that the GM is putting together on the pages, a change at a time."""

from collections.abc import Sequence

from warchest.gate.drafts import DraftBody
from warchest.gate.gate import Gate
from warchest.workflows.retcons.request import Retcon

_STAGES_KEPT = 30  # how far "Take back" reaches


class RetconStages(DraftBody):
    """The retcon as it stood after each change."""

    filed_as = "retcon"

    items: tuple[Retcon, ...]


def stages_of(campaign: Gate) -> tuple[list[Retcon], int]:
    """With the draft's version."""
    draft = campaign.drafts.get(RetconStages)
    return (list(draft.body.items), draft.version) if draft else ([], 0)


def save_stages(campaign: Gate, stages: Sequence[Retcon], *, seen: int | None = None) -> None:
    if stages:
        campaign.drafts.put(RetconStages(items=tuple(stages[-_STAGES_KEPT:])), seen=seen)
    else:
        campaign.drafts.discard(RetconStages, seen=seen)
