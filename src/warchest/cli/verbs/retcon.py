"""Changing the past."""

import shlex
from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, Literal

from cyclopts import Parameter

from warchest.campaign import Campaign, Order
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.model_flags import order_from
from warchest.cli.options import READING, Reading, WrongUsage
from warchest.cli.retcon_output import shown, what_next
from warchest.cli.verb_table import MAIN_GAME
from warchest.dice import parse_typed
from warchest.workflows.retcons.recalling import changed
from warchest.workflows.retcons.request import Retcon
from warchest.workflows.rulebooks import figure_from

Pairs = list[tuple[str, str]] | None


def retcon(
    *,
    rules: Annotated[
        str | None, Parameter(help="A built-in pack or a TOML file to play the past by.")
    ] = None,
    figures: Annotated[
        list[str] | None, Parameter(name="--set", help="KEY=VALUE: change one rule, up to the present.")
    ] = None,
    game: Annotated[str, Parameter(help="Whose rules: chaos, conflict, fleet or skirmish.")] = MAIN_GAME,
    start: Annotated[
        int | None, Parameter(name="--from", help="The first entry to decide again; else from the start.")
    ] = None,
    remove: Annotated[list[str] | None, Parameter(help="An entry, or one step of it: 12 or 12.2.")] = None,
    change: Annotated[
        Pairs, Parameter(help='ID KEY=VALUE: one part of an entry, as 12 "damage.Atlas=minor".')
    ] = None,
    correct: Annotated[Pairs, Parameter(help='ID COMMAND: all of an entry, as 12 "repair Atlas".')] = None,
    insert_after: Annotated[
        list[tuple[int, str]] | None, Parameter(help='ID COMMAND: something forgotten, as 12 "rearm Atlas".')
    ] = None,
    by_the_rules: Annotated[
        list[str] | None, Parameter(help="An entry whose overrule and GM's price are taken off.")
    ] = None,
    keep: Annotated[
        list[str] | None, Parameter(help="A conflict to let stand; ID=8,3,6 gives the dice that it lacks.")
    ] = None,
    drop: Annotated[list[str] | None, Parameter(help="A conflict to leave out.")] = None,
    conflicts: Annotated[
        Literal["keep", "drop", "keep-or-drop"] | None, Parameter(help="The choice for every other conflict.")
    ] = None,
    apply: Annotated[bool, Parameter(help="Save it, as one entry that can be undone.")] = False,
    dry_run: Annotated[bool, Parameter(help="Only preview, even with --apply.")] = False,
    head: Annotated[
        int | None, Parameter(help="With --apply: refuse unless this is still the newest entry.")
    ] = None,
    why: Annotated[str, Parameter(help="For the journal.")] = "",
    options: Reading = READING,
) -> None:
    """Change the past's rules, or correct, remove or insert an entry, and work out all that follows."""
    if rules and figures:
        raise WrongUsage("Give --rules or --set, not both.")
    if not (
        rules or figures or remove or change or correct or insert_after or by_the_rules or start is not None
    ):
        raise WrongUsage(
            "Say what to change: --rules, --set, --remove, --change, --correct or --insert-after."
        )
    plan = Retcon(start=start, otherwise=conflicts)
    first = 1 if start is None else start
    if rules:
        plan = plan.use_rules(rules, start=first)
    if figures:
        typed = _settings(figures, "KEY=FIGURE")
        plan = plan.set_figures({key: figure_from(typed[key]) for key in typed}, game=game, start=first)
    with options.open() as campaign:
        plan = _with_steps(plan, campaign, remove or (), change or (), correct or (), insert_after or ())
        for step in map(_step, by_the_rules or ()):
            if step not in plan.corrected:
                plan = plan.correct(step, changed(campaign, step, {}))
            plan = plan.but(corrected=plan.corrected | {step: plan.corrected[step].but(by_the_rules=True)})
        preview = campaign.preview_retcon(_with_choices(plan, keep or (), drop or ()))
        if dry_run or not apply:
            output.reply(
                options.json, preview.as_data() | {"entry": None}, *shown(preview), *what_next(preview)
            )
            return
        outcome = campaign.retcon(preview, why=why, head=head)
        note_saved()
    for warning in (line.text for line in outcome.lines if line.warning):
        output.warn(warning)
    done = output.text(f"Saved as entry {outcome.entry}. `warchest undo` takes it back.", "bold")
    output.reply(options.json, preview.as_data() | {"entry": outcome.entry}, *shown(preview), done)


def _settings(typed: Iterable[str], form: str) -> dict[str, str]:
    pairs = [setting.partition("=") for setting in typed]
    if not all(equals and key.strip() for key, equals, _value in pairs):
        raise WrongUsage(f"Write each change as {form}.")
    return {key.strip(): value.strip() for key, _equals, value in pairs}


def _with_steps(
    plan: Retcon,
    campaign: Campaign,
    remove: Iterable[str],
    change: Iterable[tuple[str, str]],
    correct: Iterable[tuple[str, str]],
    insert: Iterable[tuple[int, str]],
) -> Retcon:
    for step in remove:
        plan = plan.remove(_step(step))
    changes = defaultdict(list)
    for step, setting in change:
        changes[_step(step)].append(setting)
    for step, settings in changes.items():
        plan = plan.correct(step, changed(campaign, step, _settings(settings, "KEY=VALUE")))
    for step, line in correct:
        plan = plan.correct(_step(step), _order(line, campaign))
    for entry, line in insert:
        plan = plan.insert(_order(line, campaign), after=entry)
    return plan


def _with_choices(plan: Retcon, keep: Iterable[str], drop: Iterable[str]) -> Retcon:
    for step, _equals, dice in (choice.partition("=") for choice in keep):
        plan = plan.keep(_step(step), parse_typed(dice))
    for step in drop:
        plan = plan.drop(_step(step))
    return plan


def _step(typed: str) -> str:
    if not all(part.isascii() and part.isdecimal() and len(part) <= 12 for part in typed.split(".", 1)):
        raise WrongUsage(
            f'"{typed}" should be an entry\'s number, as `warchest log` shows it, or a step: 12.2.'
        )
    return typed


def _order(line: str, campaign: Campaign) -> Order:
    try:
        words = shlex.split(line)
    except ValueError:
        raise WrongUsage(f"A quotation mark is not closed in: {line}") from None
    return order_from(words[1:] if words[:1] == ["warchest"] else words, campaign)
