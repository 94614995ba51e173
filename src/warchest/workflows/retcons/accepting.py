"""Writing a retcon into the journal, as one entry."""

from dataclasses import replace

from warchest.base.errors import Impossible, Stale
from warchest.base.exact import counted
from warchest.base.records import Label, Record, validated
from warchest.gate import Outcome, access
from warchest.gate.gate import Gate
from warchest.gate.safekeeping import backed_up
from warchest.journal.journal import Journal
from warchest.workflows.retcons.previews import RetconPreview
from warchest.workflows.retcons.request import Retcon
from warchest.workflows.retcons.retconning import preview


def accept(
    campaign: Gate, retcon: Retcon | RetconPreview, why: str, head: int | None, once: str | None
) -> Outcome:
    access.require_gm(campaign.viewer, "change the past")
    if (earlier := campaign.made_once(once)) is not None:
        return campaign.outcome_of(earlier)
    journal, seat = campaign.journal, campaign.viewer.seat
    shown = preview(campaign, retcon) if isinstance(retcon, Retcon) else retcon
    note = _note(shown, validated(_Why, {"why": why}, "The retcon").why)
    with journal.writing() as writer:
        if (earlier := journal.store.entry_made_once(once)) is not None:
            return campaign.outcome_of(earlier)
        _require_acceptable(journal, shown, head)
        warnings = backed_up(journal, "before retcon")
        writer.retcon(seat, shown._rewrite.steps, shown._rewrite.replacing, note, once)
        outcome = campaign.outcome_of(writer.id)  # before the commit, after which nothing may fail
    return replace(outcome, lines=outcome.lines + warnings)


def _require_acceptable(journal: Journal, shown: RetconPreview, head: int | None) -> None:
    if shown._rewrite.campaign != journal.store.path.resolve():
        raise Impossible("That preview is of another campaign.")
    if shown._rewrite.digest != journal.store.digest(journal.head()) or head not in (None, shown.head):
        raise Stale("The journal has moved since this preview. Check the new one, and accept again.")
    if shown.unsettled:
        listed = "".join(
            f"\n  {each.step}  {each.summary}. {each.cause}{'' if each.can_keep else ' It cannot be kept.'}"
            for each in shown.unsettled[:10]
        )
        raise Impossible(f"Keep, drop or edit {counted(len(shown.unsettled), 'conflict')} first:{listed}")


class _Why(Record):
    why: Label


def _note(shown: RetconPreview, why: str) -> str:
    """Its first line is the entry's summary, and the rest its working."""
    choices = (
        f"{'Kept' if each.choice == 'keep' else 'Dropped'} at entry {each.entry}: {each.summary}"
        for each in shown.conflicts
    )
    ends = (difference.text for difference in (*shown.differences, *shown.release_differences))
    return "\n".join([*([why] if why else ()), *shown.changes, *choices, *ends])
