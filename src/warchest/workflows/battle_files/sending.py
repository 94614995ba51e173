"""Sending either side to MegaMek or MekBay, and remembering the user's unit files."""

from functools import reduce
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from warchest.base.errors import Forbidden, Impossible
from warchest.base.files import Document
from warchest.base.names import pick
from warchest.catalog import load_catalog
from warchest.exchange.megamek.blueprints import Blueprints, read_blueprints, remember
from warchest.exchange.megamek.exporting import CrewedUnit, Export, export_side
from warchest.exchange.megamek.writing import VERSION
from warchest.exchange.mekbay.linking import Link, link_to
from warchest.gate import Gate
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force

Exported = Literal["roster", "deployed", "opfor"]


class _Chosen(NamedTuple):
    seats: list[CrewedUnit]
    name: str = ""
    leader: str = ""


def export_mul(
    campaign: Gate,
    side: Exported = "roster",
    force: str | None = None,
    *,
    player: str | None = None,
    version: str = VERSION,
) -> Export:
    """The file's bytes, and what to know before loading it. `player` narrows it to their units."""
    seats, name, leader = _chosen(campaign, side, force, player)
    return export_side(
        seats, campaign.rules(SYSTEM), campaign.seed, name=name, leader=leader, version=version
    )


def mekbay_link(
    campaign: Gate, side: Exported = "roster", force: str | None = None, *, player: str | None = None
) -> Link:
    """A link that opens the side's record sheets in MekBay, and what it leaves out.

    `player` narrows it to their units. The link of an OpFor that is still secret is for the GM alone.
    """
    seats, name, _leader = _chosen(campaign, side, force, player)
    if not seats:
        raise Impossible("There are no units to open in MekBay.")
    return link_to(name or "OpFor", seats, load_catalog(), campaign.rules(SYSTEM).game)


def players_of(force: Force, side: Exported) -> list[str]:
    """Those who run any unit of the side."""
    seats = [] if side == "opfor" else _own(force, side)
    return list(dict.fromkeys(filter(None, map(_runner, seats))))


def _chosen(campaign: Gate, side: Exported, force: str | None, player: str | None) -> _Chosen:
    whose = campaign.state(SYSTEM).force(campaign.scope(SYSTEM, force))
    if side not in get_args(Exported):
        raise Impossible(f'"{side}" is not a side. It can be roster, deployed or opfor.', field="side")
    if side == "opfor":
        if whose.opfor is None:
            raise Impossible("There is no OpFor to export. The GM accepts one first.")
        return _Chosen(
            [(enemy.unit, enemy.pilot) for enemy in whose.opfor.enemies], leader=whose.opfor.leader
        )
    seats = _own(whose, side)
    if player:
        wanted = pick("player of these units", player, {name: name for name in players_of(whose, side)})
        seats = [seat for seat in seats if _runner(seat) == wanted]
    return _Chosen(seats, whose.name, whose.commander)


def _own(force: Force, side: Exported) -> list[CrewedUnit]:
    if side == "deployed" and force.sortie and not force.sortie.deployed and not force.in_track:
        raise Forbidden(f"What {force.name} deploys is secret until the battle starts.")
    if side == "deployed" and force.sortie is None:
        raise Impossible("Nothing is deployed. Prepare a track first.")
    ids = force.sortie.deployed if side == "deployed" and force.sortie else force.units
    return [(unit, force.pilots.get(unit.pilot)) for unit in map(force.unit, ids)]


def _runner(seat: CrewedUnit) -> str:
    unit, pilot = seat
    return unit.player or (pilot.player if pilot else "")


def remember_unit_files(*sources: str | Path | Document) -> tuple[int, tuple[str, ...]]:
    """Keep the figures of the `.mtf` and `.blk` files in folders or zips, for every campaign.

    Gives the number of designs read, and why any file was left out.
    """
    found = reduce(Blueprints.plus, map(read_blueprints, sources), Blueprints())
    remember(found)
    return len(found), found.skipped
