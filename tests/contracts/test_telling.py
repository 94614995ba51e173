"""What the command line says and reads under a contract."""

import re
from pathlib import Path

import pytest

FORD = """
[[track]]
name = "Ford"
turns = "6"
salvage = "defender"
objectives = [
  { name = "Cross", points = 200, side = "attacker" },
  { name = "Hold", points = 150, side = "defender" },
]
"""


@pytest.mark.parametrize("pack", ["hinterlands", "draconis", "mercenaries"])
def test_no_verb_says_wp(books, pack):
    books.new(pack).mech("Anvil")
    books.serve()
    books.fight("--points 200 --enemy-points 0 --damage Anvil=heavy")
    books("month")
    books.fight("--points 0 --enemy-points 100", track="Recon")
    books("ledger export books.csv")
    verbs = (
        "status",
        "ledger show",
        "statement show",
        "track list",
        "track show Strike",
        "recap",
        "recap Strike",
    )
    said = (
        books(*verbs)
        + books.cli("log")
        + books.cli("retcon --set month.upkeep=400 --from 1")
        + Path("books.csv").read_text("utf-8")
    )
    assert "combat pay" in said
    assert re.findall(r".*\bWP\b.*|.*C-bill.*", said) == []


def test_a_track_file_gives_points_sides_turns_and_salvage(books):
    books.new().mech("Anvil")
    books.serve()
    Path("ford.toml").write_text(FORD, "utf-8")
    books("track add ford.toml")
    assert "Ford: 6 turns" in books("track show Ford")
    for _twice in range(2):
        before = books.sp
        books.fight("--objective Hold", track="Ford", role="defender")
        assert books.sp - before == 750


def test_a_track_file_with_a_cost_and_the_2009_arc_are_refused(books):
    books.new()
    Path("ford.toml").write_text(FORD + "cost = 100\n", "utf-8")
    assert "cost" in books.refused("track add ford.toml")
    assert "not written for the contract edition" in books.refused("track add salt-road")


def test_the_statement_counts_borrowing_as_neither_income_nor_cost(books):
    books.new(flags="--sp=-100").mech("Anvil")
    books("month")
    books.serve(pay=13)
    months = books.cli.json("statement show")["months"]
    assert [(it["sums"], it["sp"], it["debt"]) for it in months] == [
        ([{"category": "opening", "sp": -100}], 0, 100),
        ([{"category": "upkeep and pay", "sp": -500}], 0, 600),
        ([{"category": "upkeep and pay", "sp": 500}], 0, 100),
    ]
