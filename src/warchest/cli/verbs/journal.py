"""Reading the journal, and stepping back and forth in it."""

from typing import Annotated, Literal

from cyclopts import Parameter, validators
from rich.console import RenderableType

from warchest.base.errors import Impossible
from warchest.campaign import SYSTEMS, LogEntry, Outcome
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, WRITING, ForceName, Reading, Writing, WrongUsage
from warchest.cli.verb_table import MAIN_GAME, Verb
from warchest.gate import EVERYTHING
from warchest.journal import Line

Of = Annotated[str | None, Parameter(help="Only this one's latest entry.")]


def log(
    entry: Annotated[int | None, Parameter(help="Show this entry alone, with its working.")] = None,
    /,
    *,
    last: Annotated[
        int | None,
        Parameter(help="Only this many of the newest entries.", validator=validators.Number(gte=0)),
    ] = None,
    working: Annotated[bool, Parameter(help="Show every line, roll and sum.")] = False,
    force: Annotated[str | None, Parameter(help="Only this force's entries, and those for all.")] = None,
    options: Reading = READING,
) -> None:
    """List the journal: who did what, and rolled what."""
    with options.open() as campaign:
        head = campaign.head()
        if entry is not None and not 1 <= entry <= head:
            raise WrongUsage(f"There is no entry {entry}: the journal runs from 1 to {head}.")
        scopes = (campaign.scope(SYSTEMS[MAIN_GAME], force), EVERYTHING) if force else ()
        wanted = campaign.entries_about(*scopes) if force else range(1, head + 1)
        ids = {entry} if entry else set(wanted[::-1][:last])
        entries = [logged for logged in campaign.log(min(ids, default=head), entry) if logged.id in ids]
    in_full = working or entry is not None
    parts = (part for logged in entries for part in _shown(logged, in_full))
    output.reply(options.json, {"entries": [logged.as_data() for logged in entries]}, *parts)


def _shown(entry: LogEntry, in_full: bool) -> list[RenderableType]:
    state = " (not in force)" if not entry.live else " (retconned)" if entry.retconned else ""
    heading = f"{entry.id:>4}  {entry.date or entry.at[:10]}  {entry.seat}"
    if in_full:
        entered = f"  (entered {entry.at[:10]})" if entry.date else ""
        return [
            output.text(heading + entered + state, "bold"),
            *output.lines_shown(entry.lines, entry.rolls, depth=3),
        ]
    return [output.text(f"{heading}  {entry.summary}{state}", "" if entry.live else "dim")]


def _correction(kind: Literal["undo", "redo"], help_text: str) -> Verb:
    def run(
        *,
        force: ForceName = None,
        war: Of = None,
        fleet: Of = None,
        skirmish: Of = None,
        options: Writing = WRITING,
    ) -> None:
        if options.dice or options.price is not None:
            raise Impossible(f"There are no dice to roll and no price to set: {kind} decides nothing.")
        given = {"force": force, "war": war, "fleet": fleet, "skirmish": skirmish}
        named = [(system.name, given[system.scope]) for system in SYSTEMS.all() if given[system.scope]]
        if len(named) > 1:
            raise WrongUsage("Name one force, war, fleet or skirmish.")
        game, name = named[0] if named else (MAIN_GAME, None)
        with options.open() as campaign:
            if options.dry_run:
                target = campaign.next_to(kind, name, game=game).id
                summary = campaign.log(target, target)[0].summary
                outcome = Outcome((Line(text=f"Would {kind} entry {target}: {summary}"),))
            else:
                outcome = (campaign.undo if kind == "undo" else campaign.redo)(name, game=game)
                note_saved()
        output.report(options.json, outcome)

    run.__doc__ = help_text
    return run


undo = _correction("undo", "Take back the latest entry. Nothing is deleted, and redo restores it.")
redo = _correction("redo", "Restore the entry that was undone last.")
