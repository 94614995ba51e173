from unittest.mock import ANY

import pytest

from warchest.battletech.measures import skilled_bv
from warchest.systems.chaos import SYSTEM


def rich(books, rules="taharqa", pilot="--gunnery 4 --piloting 5 --xp 99"):
    books.new(rules, "--wp 9000 --sp-per-wp 1").mech("A", pilot=pilot)
    return books


def spent_on(books, advance):
    xp = books.pilot("A pilot")["xp"]
    return books.cost_of(f"train 'A pilot' {advance}"), xp - books.pilot("A pilot")["xp"]


def test_the_worked_example_of_a_recruit(books):
    assert rich(books).cost_of("recruit Kit --bonus 2 --dice 8,3,6") == 350
    kit = books.pilot("Kit")
    assert (kit["gunnery"], kit["piloting"], kit["edge"], kit["command"]) == (3, 3, 1, 1)


@pytest.mark.parametrize(
    ("bonus", "dice", "sp", "skills", "command"),
    [
        (0, "5,1,1", 50, (6, 7), 0),
        (1, "5,1,1", 150, (4, 6), 0),
        (0, "9,6,6", 50, (3, 4), 0),
        (3, "8,6,1", 650, (2, 5), 1),
        (4, "8,5,5", 1050, (1, 2), 2),
    ],
)
def test_recruits_by_level(books, bonus, dice, sp, skills, command):
    assert rich(books).cost_of(f"recruit Kit --bonus {bonus} --dice {dice}") == sp
    kit = books.pilot("Kit")
    assert ((kit["gunnery"], kit["piloting"]), kit["command"]) == (skills, command)


def test_undoing_a_recruit_and_trying_again_gives_the_same_one(books):
    rich(books)
    rolls = books.cli.json("recruit Kit")["rolls"]
    books("undo")
    assert books.cli.json("recruit 'Someone else'")["rolls"] == rolls


@pytest.mark.parametrize(
    ("dice", "cause"), [("13,3,6", "cannot show 13"), ("8,3", "recruit's piloting"), ("8,3,6,2", "Too many")]
)
def test_wrong_dice_are_refused_naming_the_roll(books, dice, cause):
    assert cause in rich(books).refused(f"recruit Kit --dice {dice}")
    assert books.money == (9000, 0)


@pytest.mark.parametrize(
    ("level", "sp", "gunnery"), [("green", 100, 5), ("regular", 200, 4), ("veteran", 300, 3)]
)
def test_hiring_by_the_book(books, level, sp, gunnery):
    assert rich(books, "chaos").cost_of(f"recruit Kit --level {level}") == sp
    assert (books.pilot("Kit")["gunnery"], books.pilot("Kit")["piloting"]) == (gunnery, gunnery + 1)


def test_by_the_book_a_skill_improves_once_between_tracks(books):
    rich(books, "chaos").tracks("name = 'T' | cost = 0")
    assert [spent_on(books, skill) for skill in ("gunnery", "piloting")] == [(200, 0), (150, 0)]
    assert "Steps between tracks" in books.refused("train 'A pilot' gunnery")
    books("track start T", "track finish --victory none", "train 'A pilot' gunnery")
    assert books.pilot("A pilot")["gunnery"] == 2


def test_a_green_pilot_reaches_elite_for_30_xp_and_315_sp(books):
    rich(books, pilot="--gunnery 5 --piloting 6 --xp 30")
    books(*["train 'A pilot' gunnery", "train 'A pilot' piloting"] * 3)
    pilot = books.pilot("A pilot")
    assert (pilot["gunnery"], pilot["piloting"], pilot["xp"], books.money) == (2, 3, 0, (9000 - 315, 0))
    assert "Experience" in books.refused("train 'A pilot' edge")


@pytest.mark.parametrize("skill", ["gunnery", "piloting"])
def test_every_step_of_a_skill(books, skill):
    rich(books, pilot="--gunnery 7 --piloting 7 --xp 99")
    steps = [(15, 2), (15, 2), (25, 4), (50, 6), (150, 8), (200, 10), (250, 12)]
    assert [spent_on(books, skill) for _ in steps] == steps
    assert "cannot be bettered" in books.refused(f"train 'A pilot' {skill}")


def test_every_step_of_command_and_edge(books):
    steps = [(50, 2), (100, 2), (150, 4), (200, 4), (250, 6), (300, 6)]
    assert [spent_on(books if index else rich(books), "command") for index in range(6)] == steps
    assert [spent_on(books, "edge") for _ in range(3)] == [(50, 2)] * 3
    assert "Most Edge" in books.refused("train 'A pilot' edge")
    assert "no price" in books.refused("train 'A pilot' command")


@pytest.mark.parametrize(
    ("ability", "price"),
    [
        ("'dodge maneuver'", (50, 4)),
        *((f"'{name}'", (100, 6)) for name in ("Maneuvering Ace", "Melee Specialist", "Pain Resistance")),
        ("'Weapon Specialist' --weapon PPC", (200, 10)),
        *((f"'{kind} Specialist'", (150, 6)) for kind in ("Laser", "Ballistic", "Missile")),
    ],
)
def test_abilities(books, ability, price):
    assert spent_on(rich(books), ability) == price


def test_one_specialism_but_melee_is_outside_it(books):
    rich(books)("train 'A pilot' 'Laser Specialist'", "train 'A pilot' 'Melee Specialist'")
    assert "One specialism" in books.refused("train 'A pilot' 'Missile Specialist'")


def test_xp_for_tracks_and_kills_with_the_odd_one_carried_over(books):
    rich(books, pilot="--gunnery 4 --piloting 5").mech("Reserve")
    books.tracks("name = 'T' | cost = 0 | repeatable = true")
    for kills, xp in (3, 2), (0, 3), (1, 5):
        books("track start T --deploy A", f"track finish --victory total --kills 'A pilot={kills}'")
        assert books.pilot("A pilot")["xp"] == xp
    assert books.pilot("Reserve pilot")["xp"] == 0


def test_the_commander_has_four_edge_and_the_best_command_bonus_leads(books):
    rich(books, pilot="--gunnery 4 --piloting 5 --commander --command 1")
    books.mech("B", pilot="--gunnery 4 --piloting 5 --command 3")
    books.tracks("name = 'T' | cost = 0")
    assert [books.pilot(f"{name} pilot")["edge"] for name in "AB"] == [4, 1]
    assert "initiative +3" in books("track prepare T")


@pytest.mark.parametrize(
    ("bv", "skills", "rated"), [(1310, (4, 6), 1245), (1000, (0, 0), 2420), (1897, (3, 4), 2504)]
)
def test_bv_with_skills_rounds_halves_up(bv, skills, rated):
    assert skilled_bv(bv, *skills, SYSTEM.load_pack()) == rated


def test_a_units_and_a_pilots_history(books, cli):
    books.new("taharqa").mech("Lark", cost=16_000_000)
    books.mech("Wren")
    books.tracks("name = 'Raid' | cost = 0")
    books("track start Raid", "track finish --victory total --damage Lark=heavy --kills 'Wren pilot=2'")
    books("repair Lark", "rearm Wren", "rearm Lark", "undo")
    assert [(it["summary"], it["details"][:1]) for it in cli.json("unit history lark")["history"]][1:] == [
        ("Finished Raid with a total victory: 0 WP", ["Lark: heavy damage"]),
        ("Repaired Lark (heavy damage): 100 SP", [ANY]),
    ]
    assert "Wren pilot: +2 XP" in books("pilot history 'wren pilot'")
    assert "Did you mean: Lark" in books.refused("unit history Larc")
