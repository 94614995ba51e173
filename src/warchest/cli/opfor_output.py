"""An OpFor as a table, with its totals and warnings."""

from collections.abc import Iterator

from rich.console import RenderableType

from warchest.base.exact import shown
from warchest.cli import output
from warchest.opfor.builder import OpForBuilder
from warchest.opfor.summary import Row
from warchest.opfor.wishes import Terms
from warchest.workflows.opfor_draft import OpForDraft

_OWN_COLUMN = {"cost": "C-bills>", "points": "Points>"}


def _cells(row: Row, terms: Terms) -> list[object]:
    slot, crew = row.slot, row.slot.crew
    notes = (
        *(crew.name, "leader" * row.leader, f"command +{row.command}" * bool(row.command)),
        *(row.network, "returning" * bool(slot.returning), row.condition, "kept" * slot.kept),
    )
    figures = (
        slot.design.tons,
        *([row.size] if terms.measure in _OWN_COLUMN else []),
        terms.game.value_of(slot.design),
        row.with_skills,
    )
    skills = f"{terms.game.skills_of(crew)} {crew.level or ''}"
    return [
        row.number,
        slot.design.name,
        row.kind,
        skills,
        *map(shown, figures),
        ", ".join(filter(None, notes)),
    ]


def _next(draft: OpForDraft) -> str:
    if not draft.is_saving:
        return "Dry run: nothing was saved."
    if not draft.is_accepted:
        return "A secret draft. Adjust it (`warchest opfor --help`), then `warchest opfor accept`."
    if draft.force.opfor and draft.force.opfor.revealed:
        return "Accepted and revealed."
    return "Accepted, and secret until `warchest opfor reveal`."


def _told(builder: OpForBuilder) -> Iterator[RenderableType]:
    summary, lineup, terms = builder.summary, builder.lineup, builder.terms
    own = [_OWN_COLUMN[terms.measure]] if terms.measure in _OWN_COLUMN else []
    columns = ["#>", "Design", "Class", "Pilot", "Tons>", *own, f"{terms.game.value}>", "With skills>", ""]
    title = (
        f"OpFor{f' for {builder.track.name}' if isinstance(builder, OpForDraft) else ''}: {summary.standing}"
    )
    yield output.table(title, columns, (_cells(row, terms) for row in summary.rows))
    value = f"{terms.game.value} {shown(summary.value)}"
    initiative = f"; initiative +{summary.initiative}" * bool(summary.initiative)
    yield f"{value}; with skills {shown(summary.with_skills)}{initiative}"
    yield output.text(f"Budget: {terms.working}.", "dim")
    if lineup.source:
        yield output.text(f"Drawn from {lineup.source}, with the seed {lineup.seed}.", "dim")
    yield from (output.text(f"Warning: {warning}", "yellow") for warning in summary.warnings)
    if isinstance(builder, OpForDraft):
        yield output.text(_next(builder), "bold")


def report(as_json: bool, builder: OpForBuilder, *first: RenderableType) -> None:
    accepted = {"accepted": builder.is_accepted} if isinstance(builder, OpForDraft) else {}
    output.reply(as_json, builder.as_data() | accepted, *first, *_told(builder))
