from pathlib import Path

import pytest

from tests.chaos.conftest import books  # noqa: F401

CHEAPER = """
extends = "taharqa"

[training.gunnery]
6 = { xp = 0 }
5 = { xp = 2 }
4 = { xp = 4 }
3 = { xp = 6 }
2 = { xp = 8 }
1 = { xp = 10 }

[training.abilities]
"Dodge Maneuver" = { xp = 2 }
"Maneuvering Ace" = { xp = 4 }
"Melee Specialist" = { xp = 4 }
"Pain Resistance" = { xp = 4 }
"Weapon Specialist" = { xp = 8 }
"Laser Specialist" = { xp = 4 }
"Ballistic Specialist" = { xp = 4 }
"Missile Specialist" = { xp = 4 }
"""


@pytest.fixture
def cheaper(cli):
    """Taharqa's rules as he first played them."""
    Path("cheaper.toml").write_text(CHEAPER)
    return "cheaper.toml"


@pytest.fixture
def entry(cli):
    """The number of the latest entry whose summary holds these words."""
    return lambda words: [it["id"] for it in cli.json("log")["entries"] if words in it["summary"]][-1]


@pytest.fixture
def raid(books):  # noqa: F811
    """1,000 WP at 1 SP each. A raid costs 100 and pays 300, and leaves the Atlas, at 16 million, heavy."""
    books.new("taharqa")
    books.mech("Atlas", 100, cost=16_000_000, pilot="--gunnery 4 --piloting 5 --xp 5")
    books.tracks(
        'name = "Raid" | cost = 100 | repeatable = true | objectives = [{ name = "Depot", wp = 300 }]'
    )
    books("track start Raid", "track finish --victory total --objective Depot --damage Atlas=heavy")
    return books
