"""A mercenary company, three tracks into The Salt Road, with the last battle's damage still to mend."""

from typing import Any

from warchest.battletech.designs import Design
from warchest.catalog import starter_catalog
from warchest.gate import Gate, Order
from warchest.gate.commands import command
from warchest.journal import Command
from warchest.workflows.demos import colour
from warchest.workflows.rulebooks import use_rules
from warchest.workflows.tracks.track_files import built_in_arc, read_tracks

# Each unit's design, its name, and its pilot with gunnery and piloting.
LANCES = {
    "Command lance": (
        ("Marauder MAD-3R", "Creditor", "Ines Calloway", 3, 4),
        ("Thunderbolt TDR-5S", "Old Reliable", "Bram Okonkwo", 4, 5),
        ("Catapult CPLT-C1", "Small Print", "Mei Tanaka", 4, 5),
        ("Hunchback HBK-4G", "Last Word", "Dmitri Vale", 4, 5),
    ),
    "Striker lance": (
        ("Wolverine WVR-6R", "Magpie", "Sunniva Roe", 4, 4),
        ("Phoenix Hawk PXH-1", "Tailwind", "Joaquín Serra", 4, 5),
        ("Jenner JR7-D", "Bad Penny", "Pip Adeyemi", 5, 5),
        ("Locust LCT-1V", "Errand", "Wren Halloran", 5, 6),
    ),
    "Support lance": (
        ("Manticore Heavy Tank", "Doorstop", "Crew Farouk", 4, 5),
        ("Vedette Medium Tank", "Kettle", "Crew Lindqvist", 4, 5),
        ("Pegasus Scout Hover Tank", "Skipping Stone", "Crew Mbeki", 4, 5),
        ("IS Standard Battle Armor [Laser](Sqd4)", "The Bailiffs", "Squad Novak", 4, 5),
    ),
}
COMMAND, STRIKER, SUPPORT = (tuple(row[1] for row in rows) for rows in LANCES.values())
COMMANDER = "Ines Calloway"


def _order(verb: str, /, **fields: Any) -> Command:
    return command(f"chaos.{verb}", **fields)


def _design(name: str) -> Design:
    """From the starter list, so that the demo is the same whatever has been imported."""
    return starter_catalog().find(name)


def play(campaign: Gate, *ties: Command) -> None:
    colour.set_date(campaign, "3067-03-01")
    _muster(campaign)
    for tie in ties:
        campaign.do(tie)
    for chapter in _landfall, _silent_mast, _mirage:
        chapter(campaign)


def _muster(campaign: Gate) -> None:
    campaign.do(use_rules("taharqa"), _order("force-found", name="Calloway's Collectors"))
    for lance, rows in LANCES.items():
        joining = []
        for design, name, pilot, gunnery, piloting in rows:
            leads = {"commander": True, "command": 1} if pilot == COMMANDER else {}
            joining += [
                _order("pilot-add", name=pilot, gunnery=gunnery, piloting=piloting, **leads),
                _order("unit-add", design=_design(design), name=name, pilot=pilot, lance=lance, player=lance),
            ]
        campaign.do(*joining)
    colour.introduce(campaign, [row[2] for rows in LANCES.values() for row in rows])
    campaign.do(*(_order("track-add", track=track) for track in read_tracks(built_in_arc("salt-road"))))


def _landfall(campaign: Gate) -> None:
    deployed = (*COMMAND, *STRIKER[1:])
    campaign.do(
        _order("track-start", track="Landfall at Dry Harbour", deploy=deployed, options=["Noon glare"])
    )
    campaign.do(
        _order(
            "track-finish",
            victory="total",
            objectives={"Take the quay": 1, "Scatter the levy": 1},
            damage={"Creditor": "minor", "Last Word": "heavy", "Bad Penny": "minor"},
            wounds={"Dmitri Vale": 1},
            kills={"Dmitri Vale": 2, "Ines Calloway": 1, "Pip Adeyemi": 1},
            ammo_spent=["Last Word", "Small Print"],
            salvage=[{"design": _design("Commando COM-2D"), "grade": "crippled"}],
            prisoners=["Sergeant Oyelaran=4/6"],
        )
    )
    colour.report(campaign, "Command lance", "Landfall at Dry Harbour")
    campaign.do(
        *(_order("repair", unit=unit) for unit in ("Creditor", "Last Word", "Bad Penny", "Commando COM-2D")),
        *(_order("rearm", unit=unit) for unit in ("Last Word", "Small Print")),
        _order("heal", pilot="Dmitri Vale"),
    )
    campaign.do(
        _order("prisoner-recruit", prisoner="Sergeant Oyelaran"),
        _order("pilot-assign", pilot="Sergeant Oyelaran", unit="Commando COM-2D"),
        _order(
            "unit-edit",
            unit="Commando COM-2D",
            name="Back Pay",
            lance="Striker lance",
            player="Striker lance",
        ),
    )


def _silent_mast(campaign: Gate) -> None:
    campaign.do(_order("track-start", track="The Silent Mast", deploy=(*STRIKER, "Back Pay", *SUPPORT[2:])))
    campaign.do(
        _order(
            "track-finish",
            victory="partial",
            objectives={"Huts searched": 2, "Bring out the keeper": 1, "Mast destroyed": 1},
            damage={"Errand": "destroyed", "Tailwind": "minor", "Skipping Stone": "heavy"},
            suits_damaged={"The Bailiffs": 2},
            wounds={"Wren Halloran": 2},
            kills={"Sunniva Roe": 2, "Pip Adeyemi": 1},
        )
    )
    colour.report(campaign, "Striker lance", "The Silent Mast")
    campaign.do(
        _order("sell", unit="Errand"),
        *(_order("repair", unit=unit) for unit in ("Tailwind", "Skipping Stone", "The Bailiffs")),
        _order("heal", pilot="Wren Halloran"),
    )
    campaign.do(_order("train", pilot="Wren Halloran", advance="piloting"))
    campaign.do(Order(_order("market-search", design=_design("Panther PNT-9R")), dice=[(5, 4)]))
    campaign.do(
        _order(
            "market-accept",
            name="Second Chance",
            pilot="Wren Halloran",
            lance="Striker lance",
            player="Striker lance",
        )
    )


def _mirage(campaign: Gate) -> None:
    """Captain Sable gets away, and so comes back in the last track."""
    sable = {"pilot": "Captain Sable", "gunnery": 2, "piloting": 3, "command": 3, "leader": True}
    fates = {
        "Victor VTR-9B": "escaped,minor",
        "Dragon DRG-1N": "destroyed",
        "Griffin GRF-1N": "salvaged,crippled",
        "Rifleman RFL-3N": "salvaged,destroyed",
        "Centurion CN9-A": "escaped,heavy",
    }
    hers, *lancers = ({"design": _design(name), "gunnery": 3, "piloting": 4} for name in fates)
    campaign.do(
        _order("track-start", track="Mirage", deploy=(*COMMAND, "Magpie"), options=["High noon"]),
        _order("opfor-accept", units=[hers | sable, *lancers]),
    )
    campaign.do(
        _order(
            "track-finish",
            victory="partial",
            objectives={"Hold the Glass": 1},
            damage={
                "Creditor": "heavy",
                "Old Reliable": "crippled",
                "Small Print": "minor",
                "Magpie": "minor",
            },
            wounds={"Bram Okonkwo": 3, "Ines Calloway": 1},
            kills={"Ines Calloway": 1, "Dmitri Vale": 2},
            ammo_spent=["Small Print", "Last Word"],
            enemies=fates,
            downed={
                "Dragon DRG-1N": "Creditor",
                "Griffin GRF-1N": "Last Word",
                "Rifleman RFL-3N": "Last Word",
                "Old Reliable": "Victor VTR-9B",
            },
        )
    )
