"""Seeing, checking and changing the rules."""

from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from warchest.base.errors import UnknownName
from warchest.base.names import nearest
from warchest.battletech.games import Play
from warchest.campaign import SYSTEMS
from warchest.cli import output
from warchest.cli.options import READING, WRITING, Json, Reading, Writing, WrongUsage
from warchest.cli.verb_table import MAIN_GAME
from warchest.packs.model import MEANINGS
from warchest.workflows.rulebooks import change_game, figure_from, find_pack, set_rules, use_rules

Game = Annotated[str, Parameter(help="chaos (the default), conflict, fleet or skirmish.")]
PackName = Annotated[str, Parameter(help="A built-in pack's name, or a TOML file.")]


def list_packs(*, as_json: Json = False) -> None:
    """List the built-in packs."""
    packs = [
        {"name": name, "game": system.name, "title": system.load_pack(name).title}
        for system in SYSTEMS.all()
        for name in system.packs
    ]
    rows = (list(pack.values()) for pack in packs)
    output.reply(as_json, {"packs": packs}, output.table("", ["Pack", "Game", "What it is"], rows))


def show(
    table: Annotated[str, Parameter(help="Only this table, such as repair.")] = "",
    /,
    *,
    rules: Annotated[str | None, Parameter(help="A pack to show in place of the campaign's.")] = None,
    game: Game = MAIN_GAME,
    options: Reading = READING,
) -> None:
    """Show the figures in force, each with its mark and source."""
    pack = find_pack(rules)[1] if rules else options.rules(SYSTEMS[game], None)
    figures: list[dict[str, Any]] = [
        {"key": key, "value": value, "mark": pack.source(key).mark, "source": pack.source(key).text}
        for key, value in pack.figures().items()
        if not table or f"{key}.".startswith(f"{table.lower()}.")
    ]
    if not figures:
        tables = dict.fromkeys(key.partition(".")[0] for key in pack.figures())
        raise UnknownName(f'No table is called "{table}".', nearest(table, tables) or tables)
    marks = [
        f"{mark}: {meaning}" for mark, meaning in MEANINGS.items() if any(f["mark"] == mark for f in figures)
    ]
    shown = output.table(
        pack.title or pack.name, ["Key", "Figure", "Mark", "Source"], (list(f.values()) for f in figures)
    )
    output.reply(options.json, {"name": pack.name, "figures": figures}, shown, *marks)


def check(pack: Path, /, *, as_json: Json = False) -> None:
    """Check a pack that you wrote, and list every problem in it."""
    system, loaded = find_pack(str(pack))
    output.reply(
        as_json, {"name": loaded.name, "game": system.name}, f"{pack} is a sound {system.title} pack."
    )


def use(pack: PackName, /, *, options: Writing = WRITING) -> None:
    """Play by another pack from now on. To apply it to the past too, see retcon."""
    with options.open() as campaign:
        options.carry_out(campaign, use_rules(pack))


def set_figures(
    changes: Annotated[list[str], Parameter(help='KEY=VALUE, such as "repair.heavy=2 * tons".')],
    /,
    *,
    game: Game = MAIN_GAME,
    options: Writing = WRITING,
) -> None:
    """Change figures from now on, as house rules."""
    pairs = [change.partition("=") for change in changes]
    if not all(equals for _key, equals, _figure in pairs):
        raise WrongUsage("Write each change as KEY=VALUE.")
    with options.open() as campaign:
        figures = {key.strip(): figure_from(figure) for key, _, figure in pairs}
        options.carry_out(campaign, set_rules(campaign, figures, game=game))


def play(game: Play, /, *, options: Writing = WRITING) -> None:
    """Change between classic BattleTech and Alpha Strike. Every force repairs fully first."""
    with options.open() as campaign:
        options.carry_out(campaign, *change_game(campaign, game))
