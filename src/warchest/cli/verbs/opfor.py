"""Rolling the opposing force, and putting it on the table."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from warchest.base.files import write_whole
from warchest.cli import opfor_output, output
from warchest.cli.exits import note_saved
from warchest.cli.model_flags import from_flags, parameters_of, with_signature
from warchest.cli.options import READING, WRITING, ForceName, Pack, Reading, Writing
from warchest.dice import parse_typed
from warchest.opfor.builder import OpForBuilder
from warchest.opfor.wishes import Wishes
from warchest.systems.chaos import SYSTEM
from warchest.workflows.opfor_draft import OpForDraft

Mul = Annotated[Path | None, Parameter(help="Also write the force to this .mul file, for MegaMek.")]


def _write_mul(builder: OpForBuilder, path: Path | None) -> None:
    if path:
        data, warnings = builder.summary.export()
        write_whole(path, data)
        for warning in warnings:
            output.warn(warning)


@with_signature(parameters_of(Wishes))
def roll(
    *,
    rules: Pack = "",
    dice: Annotated[
        str, Parameter(help="Real dice: every pilot's 2d6, then each one's gunnery and piloting dice.")
    ] = "",
    mul: Mul = None,
    save: Annotated[bool, Parameter(help="With --budget, make it the draft for the track.")] = False,
    dry_run: Annotated[bool, Parameter(help="Leave the track's draft as it is.")] = False,
    force: ForceName = None,
    options: Reading = READING,
    **flags: Any,
) -> None:
    """Roll an OpFor: for the track being prepared or played, or with --budget and no campaign."""
    wishes = from_flags(Wishes, {name: value for name, value in flags.items() if value is not None})
    wishes = wishes.but(tables=wishes.tables and str(Path(wishes.tables).absolute()))
    with ExitStack() as stack:
        if wishes.budget is None or save:
            campaign = stack.enter_context(options.open())
            stack.enter_context(campaign.writing())  # no draft is saved if the file fails
            builder: OpForBuilder = (draft := OpForDraft(campaign, force))
            draft.is_saving, draft.rules = not dry_run, SYSTEM.load_pack(rules) if rules else draft.rules
        else:
            builder = OpForBuilder(options.rules(SYSTEM, rules))
        builder.roll(dice=parse_typed(dice), **dict(wishes))
        _write_mul(builder, mul)
    if mul or (isinstance(builder, OpForDraft) and builder.is_saving):
        note_saved()
    opfor_output.report(options.json, builder)


def show(*, mul: Mul = None, force: ForceName = None, options: Reading = READING) -> None:
    """Show the OpFor that is being built, or was accepted."""
    with options.open() as campaign:
        draft = OpForDraft(campaign, force)
    _write_mul(draft, mul)
    if mul:
        note_saved()
    opfor_output.report(options.json, draft)


def accept(*, force: ForceName = None, options: Writing = WRITING) -> None:
    """Put the draft on the table. It stays secret until it is revealed."""
    with options.open() as campaign:
        options.carry_out(campaign, OpForDraft(campaign, force).command())


def escaped(*, force: ForceName = None, options: Reading = READING) -> None:
    """List the enemies who escaped, and may return."""
    with options.open() as campaign:
        enemies = campaign.state(SYSTEM).force(campaign.scope(SYSTEM, force)).at_large.values()
        game = campaign.rules(SYSTEM).game
    rows = [(it.name, it.unit.grade, it.pilot.name, game.levels(it.pilot), it.pilot.wounds) for it in enemies]
    keys = "unit", "grade", "pilot", "skills", "wounds"
    table = output.table("At large", [key.capitalize() for key in keys], rows)
    data = {"enemies": [dict(zip(keys, row, strict=True)) for row in rows]}
    output.reply(options.json, data, table if rows else "No enemy is at large.")
