"""Starting a campaign."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from warchest.base.records import validated
from warchest.battletech.games import Play
from warchest.battletech.rules import Formation
from warchest.campaign import Campaign, Outcome
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.model_flags import from_flags
from warchest.cli.options import Json
from warchest.cli.verb_table import MAIN_GAME
from warchest.gate import AdoptRules
from warchest.gate.dates import SetDate
from warchest.journal import Command
from warchest.systems.chaos.forces import FoundForce
from warchest.systems.chaos.rules import TechRating
from warchest.systems.chaos.state import Affiliation
from warchest.workflows.rulebooks import find_pack


def new(
    file: Annotated[Path, Parameter(help="The file to make, such as lancers.warchest.")],
    /,
    *,
    rules: Annotated[
        str, Parameter(help="A built-in pack's name, or a TOML file; chaos if left out.")
    ] = "chaos",
    play: Annotated[Play | None, Parameter(help="The game on the table; classic if left out.")] = None,
    force: Annotated[str, Parameter(help="The first force's name; the file's if left out.")] = "",
    date: Annotated[str, Parameter(help="The date in its own world, such as 3050-03-01.")] = "",
    wp: Annotated[int | None, Parameter(help="Its warchest; the pack's if left out.")] = None,
    sp: Annotated[int | None, Parameter(help="Its SP, under contracts; the pack's if left out.")] = None,
    scale: Annotated[int | None, Parameter(help="Its Scale, under contracts.")] = None,
    reputation: Annotated[int | None, Parameter(help="Its Reputation, under contracts.")] = None,
    veteran: Annotated[bool, Parameter(help="The veteran start, where the rules have one.")] = False,
    size_modifier: Annotated[
        int | None, Parameter(help="Counted from the starting roster if left out.")
    ] = None,
    tech_rating: Annotated[TechRating | None, Parameter(help="Sets the multiplier from WP to SP.")] = None,
    sp_per_wp: Annotated[str | None, Parameter(help="A flat rate in place of the pack's.")] = None,
    affiliation: Affiliation | None = None,
    formation: Formation | None = None,
    seed: Annotated[
        str | None, Parameter(help="Makes the product's dice repeatable. Keep it secret.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Make a campaign file. With a Chaos Campaign pack, it starts with one force."""
    path = file if file.suffix else Path(f"{file}.warchest")
    system, pack = find_pack(rules, play)
    commands: list[Command] = [AdoptRules.of(system, pack)]
    if date:
        commands.append(validated(SetDate, {"date": date}, "The new campaign"))
    hint = f"See what comes next with `warchest {system.name} --help`."
    if system.name == MAIN_GAME:
        rates = {"wp": wp, "size_modifier": size_modifier, "tech_rating": tech_rating, "sp_per_wp": sp_per_wp}
        rates |= {"sp": sp, "scale": scale, "reputation": reputation, "veteran": veteran or None}
        who = {"name": force or path.stem, "affiliation": affiliation, "formation": formation}
        commands.append(from_flags(FoundForce, who | rates))
        hint = "Next: `warchest pilot add` and `warchest unit add`. Then `warchest status` says what to do."
    with Campaign.create(path, *commands, seed=seed) as campaign:
        note_saved()
        [entry] = campaign.log()
    output.report(as_json, Outcome(entry.lines, entry=entry.id), output.text(f"Made {path}. {hint}", "bold"))
