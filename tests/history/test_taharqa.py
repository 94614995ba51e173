"""Six tracks with gunnery steps and abilities 2 XP cheaper, then reworked under the real table.

Each track costs what it pays. A track gives Ada 2 XP, Bo 1 and Cy 3.

    After track  Advance             SP   XP then  XP by the table
    1            Ada gunnery 5 → 4   25   2        4
    2            Bo Dodge Maneuver   50   2        4
    2            Cy gunnery 4 → 3    50   4        6
    3            Ada gunnery 4 → 3   50   4        6
    6            Ada gunnery 3 → 2   150  6        8
    6            Bo Pain Resistance  100  4        6
    6            Cy piloting 5 → 4   25   4        4
"""

from pathlib import Path

import pytest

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
TRAINING = {
    1: ["Ada gunnery"],
    2: ["Bo 'Dodge Maneuver'", "Cy gunnery"],
    3: ["Ada gunnery"],
    6: ["Ada gunnery", "Bo 'Pain Resistance'", "Cy piloting"],
}
AS_PLAYED = {
    "Ada": ("2/5", 0, []),
    "Bo": ("4/5", 0, ["Dodge Maneuver", "Pain Resistance"]),
    "Cy": ("3/4", 10, []),
}
RETCON = "retcon --rules taharqa"


@pytest.fixture(autouse=True)
def _as_first_played(played):
    played(six_tracks)


def six_tracks(books):
    Path("cheaper.toml").write_text(CHEAPER)
    books.new("cheaper.toml")
    for name, gunnery in ("Ada", 5), ("Bo", 4), ("Cy", 4):
        books(
            f"pilot add {name} --gunnery {gunnery} --piloting 5", f"unit add 'Griffin GRF-1N' --pilot {name}"
        )
    books.tracks(
        *(f'name = "T{n}" | cost = 100 | objectives = [{{ name = "Win", wp = 100 }}]' for n in range(1, 7))
    )
    for number in range(1, 7):
        books(
            f"track start T{number}",
            "track finish --victory total --objective Win --kills Ada=2 --kills Cy=4",
        )
        books(*(f"train {lesson}" for lesson in TRAINING.get(number, ())))


def roster(books):
    pilots = books.status["pilots"]
    return {it["name"]: (f"{it['gunnery']}/{it['piloting']}", it["xp"], it["abilities"]) for it in pilots}


def test_the_preview_lists_what_is_no_longer_affordable_and_changes_nothing(books, cli, entry):
    preview = cli.json(RETCON)
    assert [(it["entry"], it["cause"]) for it in preview["conflicts"]] == [
        (entry("Ada trained gunnery 5"), "Experience: Gunnery 5 → 4 takes 4 XP, and Ada has 2."),
        (entry("Dodge"), "Experience: Dodge Maneuver takes 4 XP, and Bo has 2."),
        (entry("Ada trained gunnery 4"), "Experience: Gunnery 4 → 3 takes 6 XP, and Ada has 4."),
        (entry("Ada trained gunnery 3"), "Experience: Gunnery 3 → 2 takes 8 XP, and Ada has 6."),
        (entry("Pain"), "Experience: Pain Resistance takes 6 XP, and Bo has 4."),
    ]
    [difference] = preview["differences"]
    assert (difference["text"], difference["entry"]) == ("Cy: XP 10 → 8", entry("Cy trained gunnery"))
    assert "50 SP and 6 XP (was: 50 SP and 4 XP)" in difference["cause"]
    assert "Keep, drop or edit 5 conflicts first" in books.refused(f"{RETCON} --apply")
    assert (roster(books), books.money) == (AS_PLAYED, (550, 0))


def test_kept_advances_stand_at_their_old_prices_as_overrules(books, cli, entry):
    books(f"{RETCON} --apply --conflicts keep")
    assert (roster(books), books.money) == (AS_PLAYED | {"Cy": ("3/4", 8, [])}, (550, 0))
    assert books.status["rules"] == "taharqa"
    assert "The GM overruled: kept in a retcon" in cli(f"log {entry('Dodge')}")
    again = cli.json(RETCON)
    assert (again["differences"], again["conflicts"], cli.json("check")["notices"]) == ([], [], [])


def test_dropped_advances_leave_xp_for_the_later_ones(books, cli):
    done = cli.json(f"{RETCON} --apply --conflicts drop")
    assert [it["choice"] for it in done["conflicts"]] == ["drop", "drop"]
    # Ada's 12 XP buy two steps for 10, and Bo's 6 buy Pain Resistance. Only 75 + 100 + 75 SP are spent.
    assert roster(books) == {
        "Ada": ("3/5", 2, []),
        "Bo": ("4/5", 0, ["Pain Resistance"]),
        "Cy": ("3/4", 8, []),
    }
    assert books.money == (750, 0)
    books("undo")
    assert (roster(books), books.money, books.status["rules"]) == (AS_PLAYED, (550, 0), "cheaper")
    books("redo")
    assert books.money == (750, 0)


def test_each_conflict_can_have_its_own_choice(books, entry):
    first, second = entry("Ada trained gunnery 5"), entry("Ada trained gunnery 4")
    choices = f"--keep {first} --drop {second} --change {entry('Dodge')} advance=edge --drop {entry('Pain')}"
    books(f"{RETCON} {choices} --apply")
    # Ada pays 2 XP, and after track 6 has 10 for a step of 6. Bo's Edge takes 2, which leaves 4.
    assert roster(books) == {"Ada": ("3/5", 4, []), "Bo": ("4/5", 4, []), "Cy": ("3/4", 8, [])}
    assert (books.pilot("Bo")["edge"], books.money) == (2, (1000 - 75 - 50 - 75, 0))


def test_the_real_table_can_begin_part_of_the_way_through(books, entry):
    books(f"{RETCON} --from {entry('Started T4')} --apply --conflicts drop")
    assert roster(books) == {
        "Ada": ("3/5", 6, []),
        "Bo": ("4/5", 4, ["Dodge Maneuver"]),
        "Cy": ("3/4", 10, []),
    }
