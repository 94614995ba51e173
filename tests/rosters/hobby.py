"""Sheets as groups keep them, and the rosters that they stand for."""

from pathlib import Path

from warchest import roster_commands
from warchest.base.files import Document
from warchest.systems.chaos import SYSTEM

FILES = Path(__file__).parent / "files"
WOLF = "Mad Cat (Timber Wolf) Prime"
# Design, lance, player, condition, pilot, skills, XP and kills, as the sheets have them.
KELLS = [
    ("Atlas AS7-D", "Command", "Ann", "intact", "Vera Kell", "2/3", 7, 5),
    ("Warhammer WHM-6R", "Command", "Ann", "minor", "Tom Ruiz", "3/4", 2, 1),
    (WOLF, "Command", "Bob", "crippled", "Ida Berg", "3/4", 4, 3),
    ("Marauder MAD-3R", "Command", "Bob", "intact", "Li Wei", "4/4", 0, 0),
    ("Frankenhawk FH-1X", "Recon", "Cy", "intact", "Pat Doyle", "3/4", 1, 0),
    ("Locust LCT-1V", "Recon", "Cy", "destroyed", "Sam Oyo", "4/5", 0, 0),
]
NEED_NO_ANSWER = {
    "roster-name-column.xlsx": [
        ("Atlas AS7-D", "", "", "intact", "A One", "3/4", 0, 0),
        (WOLF, "", "", "intact", "C Three", "4/5", 0, 0),
    ],
    "roster-merged-cells.xlsx": [
        ("Atlas AS7-D", "Command", "Ann", "intact", "A One", "3/4", 0, 0),
        ("Warhammer WHM-6R", "Command", "Ann", "intact", "B Two", "3/4", 0, 0),
        ("Locust LCT-1V", "Recon", "Bob", "intact", "C Three", "4/5", 0, 0),
        ("Wasp WSP-1A", "Recon", "Bob", "intact", "D Four", "4/5", 0, 0),
    ],
    "roster-heading-rows.xlsx": [
        ("Atlas AS7-D", "Command Lance", "", "intact", "A One", "3/4", 0, 0),
        ("Locust LCT-1V", "Recon Lance", "", "intact", "C Three", "4/5", 0, 0),
    ],
    "roster-short-names.xlsx": [
        (WOLF, "", "", "intact", "A One", "3/4", 0, 0),
        ("Warhammer WHM-6R", "", "", "intact", "B", "4/5", 0, 0),
        ("Elemental Battle Armor [Laser](Sqd5)", "", "", "intact", "C", "4/5", 0, 0),
        ("Manticore Heavy Tank", "", "", "intact", "D", "4/5", 0, 0),
    ],
    "mekbay-alpha-strike-force.csv": [
        ("Archer ARC-2R", "Fire Lance", "", "minor", "Imre Vale", "3/4", 0, 0),
        ("Locust LCT-1V", "Fire Lance", "", "intact", "Oda Brand", "5/6", 0, 0),
    ],
}
TOLD = {
    "roster-name-column.xlsx": ["Name as Pilot"],
    "roster-merged-cells.xlsx": ['Row 1, "Roster", stands above the headings'],
    "roster-heading-rows.xlsx": [
        'Row 3, "Command Lance", names a formation, and is taken as the heading of the units below it.',
        'Row 7, "Total BV: 2329", is a total, and is left out.',
    ],
    "roster-short-names.xlsx": [
        '"Manticore" is taken to be the Manticore Heavy Tank, which its tons and BV fit'
    ],
    "mekbay-alpha-strike-force.csv": ["5 is an Alpha Strike Skill, which is taken as 5/6", "adjustedPV"],
}


def force_of(campaign):
    return next(iter(campaign.state(SYSTEM).forces.values()))


def mustered(campaign):
    """As KELLS. It fails if there is a spare pilot."""
    force = force_of(campaign)
    assert len(force.pilots) == len(force.units)
    seats = ((unit, force.pilots[unit.pilot]) for unit in force.units.values())
    return [(u.design.name, u.lance, u.player, u.grade, p.name, p.skills, p.xp, p.kills) for u, p in seats]


def take(campaign, file, **answers):
    """Imports a file or a CSV's text, and gives the warnings as one text."""
    source = Document("roster.csv", file.encode()) if isinstance(file, str) else file
    commands, warnings = roster_commands(campaign, source, **answers)
    if commands:
        campaign.do(*commands)
    return "\n".join(warnings)
