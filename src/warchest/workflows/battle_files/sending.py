"""Sending either side to MegaMek, and remembering the user's unit files."""

from functools import reduce
from pathlib import Path
from typing import Literal

from warchest.base.errors import Impossible
from warchest.base.files import Document
from warchest.base.names import pick
from warchest.exchange.megamek.blueprints import Blueprints, read_blueprints, remember
from warchest.exchange.megamek.exporting import Export, export_side
from warchest.exchange.megamek.writing import VERSION
from warchest.gate import Gate
from warchest.systems.chaos import SYSTEM

Exported = Literal["roster", "deployed", "opfor"]


def export_mul(
    campaign: Gate,
    side: Exported = "roster",
    force: str | None = None,
    *,
    player: str | None = None,
    version: str = VERSION,
) -> Export:
    """The file's bytes, and what to know before loading it. `player` narrows it to their units."""
    whose, rules = campaign.state(SYSTEM).force(campaign.scope(SYSTEM, force)), campaign.rules(SYSTEM)
    if side == "opfor":
        if whose.opfor is None:
            raise Impossible("There is no OpFor to export. The GM accepts one first.")
        enemies = ((enemy.unit, enemy.pilot) for enemy in whose.opfor.enemies)
        return export_side(enemies, rules, campaign.seed, leader=whose.opfor.leader, version=version)
    if side == "deployed" and whose.sortie is None:
        raise Impossible("Nothing is deployed. Prepare a track first.")
    ids = whose.sortie.deployed if side == "deployed" and whose.sortie else whose.units
    seats = [(unit, whose.pilots.get(unit.pilot)) for unit in map(whose.unit, ids)]
    if player:
        runners = [unit.player or (pilot.player if pilot else "") for unit, pilot in seats]
        wanted = pick("player of these units", player, {name: name for name in runners if name})
        seats = [seat for seat, runner in zip(seats, runners, strict=True) if runner == wanted]
    return export_side(seats, rules, campaign.seed, name=whose.name, leader=whose.commander, version=version)


def remember_unit_files(*sources: str | Path | Document) -> tuple[int, tuple[str, ...]]:
    """Keep the figures of the `.mtf` and `.blk` files in folders or zips, for every campaign.

    Gives the number of designs read, and why any file was left out.
    """
    found = reduce(Blueprints.plus, map(read_blueprints, sources), Blueprints())
    remember(found)
    return len(found), found.skipped
