"""Two rival companies on opposing contracts, with one track fought and the second just rolled."""

from typing import Any

from warchest.catalog import starter_catalog
from warchest.gate import Gate, Order
from warchest.gate.commands import command
from warchest.journal import Command
from warchest.workflows.demos import colour
from warchest.workflows.rulebooks import use_rules

RAIDERS, GUARDS = "Vesper Free Lance", "Tallow's Wardens"
OWNERS = {RAIDERS: "Ada", GUARDS: "Ben"}
# Each unit's design, its name, and its pilot with gunnery and piloting.
ROSTERS = {
    RAIDERS: (
        ("Thunderbolt TDR-5S", "Last Orders", "Odile Vesper", 3, 5),
        ("Wolverine WVR-6R", "Nightjar", "Tomas Achterberg", 4, 4),
    ),
    GUARDS: (
        ("Marauder MAD-3R", "Landlord", "Hesper Tallow", 3, 4),
        ("Hunchback HBK-4G", "Doorman", "Kwame Ruiz", 4, 5),
    ),
}
RAID, WATCH = "Raid on the Glassworks", "Watch over the Glassworks"


def _order(verb: str, /, **fields: Any) -> Command:
    return command(f"chaos.{verb}", **fields)


def play(campaign: Gate) -> None:
    campaign.do(use_rules("hinterlands"))
    colour.set_date(campaign, "3152-02-01")
    for chapter in _muster, _sign, _strike, _second_month:
        chapter(campaign)


def _muster(campaign: Gate) -> None:
    for force, rows in ROSTERS.items():
        campaign.do(_order("force-found", name=force, owners=[OWNERS[force]]))
        joining = []
        for at, (design, name, pilot, gunnery, piloting) in enumerate(rows):
            skills = {"gunnery": gunnery, "piloting": piloting}
            joining += [
                _order("pilot-add", force=force, name=pilot, commander=not at, **skills),
                _order(
                    "unit-add", force=force, design=starter_catalog().find(design), name=name, pilot=pilot
                ),
            ]
        campaign.do(*joining)
        colour.introduce(campaign, [row[2] for row in rows], force)


def _sign(campaign: Gate) -> None:
    job = {"months": 3, "tracks": 3, "schedule": "111", "terrain": "light industrial"}
    raid = {"pay": 7, "support": 3, "transport": 8, "salvage": 7, "command": 8}
    watch = {"pay": 8, "support": 5, "transport": 7, "salvage": 3, "command": 7}
    campaign.do(_order("contract-offer", name=RAID, employer="the Lantern Combine", **job, **raid))
    campaign.do(
        _order(
            "contract-offer",
            name=WATCH,
            employer="the Guild of Glaziers",
            type="garrison",
            opposes=RAID,
            **job,
            **watch,
        )
    )
    campaign.do(_order("contract-sign", force=RAIDERS, contract=RAID, support=4))
    campaign.do(_order("contract-sign", force=GUARDS, contract=WATCH, pay=9))
    for offer in RAID, WATCH:
        campaign.do(_order("contract-withdraw", contract=offer))
    escort = {"pay": 6, "support": 7, "transport": 7, "salvage": 6, "command": 8}
    campaign.do(
        _order(
            "contract-offer",
            name="The Long Way to Sorrel",
            employer="a travelling court",
            type="expedition",
            months=6,
            tracks=2,
            schedule="010010",
            terrain="hills",
            **escort,
        )
    )
    for _travel_then_the_first in range(2):
        for force in ROSTERS:
            campaign.do(_order("month", force=force))


def _strike(campaign: Gate) -> None:
    campaign.do(
        Order(
            _order("track-start", force=RAIDERS, track="Strike", role="attacker", against=[GUARDS]),
            dice=[2, 1],
        )
    )
    campaign.do(
        _order(
            "track-finish",
            force=RAIDERS,
            points=200,
            enemy_points=0,
            damage={"Last Orders": "heavy", "Nightjar": "minor", "Landlord": "minor", "Doorman": "heavy"},
            wounds={"Odile Vesper": 1, "Kwame Ruiz": 2},
            ammo_spent=["Last Orders", "Doorman"],
        )
    )
    for force, owner in OWNERS.items():
        colour.report(campaign, owner, "Strike", force)
    campaign.do(
        _order("repair", force=RAIDERS, unit="Nightjar"), _order("heal", force=RAIDERS, pilot="Odile Vesper")
    )
    campaign.do(
        _order("repair", force=GUARDS, unit="Doorman"),
        _order("rearm", force=GUARDS, unit="Doorman", tons=2),
        _order("heal", force=GUARDS, pilot="Kwame Ruiz", wounds=1),
    )


def _second_month(campaign: Gate) -> None:
    for force in ROSTERS:
        campaign.do(_order("month", force=force))
    campaign.do(Order(_order("track-roll", force=RAIDERS), dice=[5, 4]))
