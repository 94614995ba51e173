"""Putting right the roster and the story: seats, removals, marks and loose ends."""

import pytest

from warchest.battletech.designs import GRADE_NAMES

A, B, C, D = (f'name = "{name}" | cost = 10' for name in "ABCD")


def leading(track, *names):
    return f"{track} | next = {list(names)}"


@pytest.mark.parametrize(
    ("troopers", "lances"),
    [([7, 7, 7], 1), ([10] * 4, 2), ([11], 2), ([28, 7, 7, 7], 2), ([28, 21, 28], 4)],
)
def test_beside_one_mech_only_a_platoon_is_a_whole_lance(books, troopers, lances):
    books.new(flags="").mech("Anvil")
    one_lance = books.status["sp_per_wp"]
    for number, count in enumerate(troopers):
        books(f"unit add Foot{number} --type infantry --troopers {count} --tons 1 --cost 9000 --bv 20")
    books.tracks(A)
    assert f" {lances} mapsheet" in books("track prepare A")
    counted = books.status["sp_per_wp"]
    books(f"force edit --size-modifier {lances}")
    assert counted == books.status["sp_per_wp"] == one_lance * lances


@pytest.fixture
def pair(books):
    books.new().mech("Anvil")
    books.mech("Bolt")
    return books


def seats(books):
    return {name: unit["pilot"] for name, unit in books.units.items()}


def test_taking_an_occupied_unit_tells_of_both_who_are_left_without(pair):
    told = pair("pilot assign 'Anvil pilot' Bolt")
    assert "Bolt pilot now has no unit" in told
    assert "Anvil now has no pilot" in told
    assert seats(pair) == {"Anvil": None, "Bolt": "Anvil pilot"}


def test_two_pilots_swap_and_one_alone_cannot(pair):
    pair("pilot assign 'Anvil pilot' Bolt --swap")
    assert seats(pair) == {"Anvil": "Bolt pilot", "Bolt": "Anvil pilot"}
    assert "two active pilots" in pair.refused("pilot assign 'Anvil pilot' Bolt --swap")


def test_a_pilot_entered_by_mistake_leaves_their_seat_and_their_command(pair):
    pair("force edit --commander 'Anvil pilot'")
    told = pair("pilot remove 'Anvil pilot'")
    assert "Anvil now has no pilot" in told
    assert "now has no commander" in told
    assert [pilot["name"] for pilot in pair.status["pilots"]] == ["Bolt pilot"]
    assert seats(pair) == {"Anvil": None, "Bolt": "Bolt pilot"}


def test_a_force_entered_by_mistake_goes_and_an_undo_brings_it_back(pair):
    pair("force add Slip --wp 70", "pilot add Nobody --gunnery 4 --piloting 5 --force Slip")
    assert "0 units, 1 pilot and 70 WP" in pair("force remove Slip")
    assert pair.status["force"].casefold() == "lancers"
    assert "Removed the force Slip" in pair("log")
    assert pair.cli.json("check")["notices"] == []
    pair("undo")
    assert pair.cli.json("status --force Slip")["wp"] == 70


@pytest.mark.parametrize("finish", [(), ("track finish --victory none",)])
def test_whoever_has_fought_stays_in_the_story(pair, finish):
    pair.tracks(A)
    pair("track start A", *finish)
    assert "Dismiss them" in pair.refused("pilot remove 'Anvil pilot'")
    assert "Retire it" in pair.refused("force remove Lancers")


def test_selling_a_unit_that_is_marked_to_keep_warns(pair):
    pair("unit edit Anvil --keep")
    assert "Anvil is marked to keep" in pair("sell Anvil")
    assert "marked to keep" not in pair("sell Bolt")


def test_a_corrected_design_renames_the_unit_only_when_asked(books):
    books.new()("unit add 'Atlas AS7-D'", "unit add 'Locust LCT-1V'", "unit add 'Griffin GRF-1N'")
    books("unit edit 'Atlas AS7-D' --design 'Locust LCT-1V' --rename")
    books("unit edit 'Griffin GRF-1N' --design 'Locust LCT-1V'")
    assert list(books.units) == ["Locust LCT-1V #2", "Locust LCT-1V", "Griffin GRF-1N"]


@pytest.mark.parametrize(
    ("tracks", "first"),
    [
        ((leading(A, "B"), leading(B, "A")), ["A"]),
        ((leading(A, "B"), leading(B, "A"), C), ["A", "C"]),
        ((D, leading(A, "B"), leading(B, "A", "D")), ["A"]),
        ((leading(A, "B"), leading(B, "A"), leading(C, "B")), ["C"]),
    ],
)
def test_a_story_that_leads_back_to_its_first_track_starts_there(books, tracks, first):
    books.new().tracks(*tracks)
    assert books.open_tracks == first


def test_a_next_track_that_is_not_entered_is_asked_for(pair):
    pair.tracks(leading(A, "B"))
    pair("track start A", "track finish --victory none")
    assert pair.status["next"] == "A leads to B, which the GM has still to enter."
    pair.tracks(B)
    assert pair.open_tracks == ["B"]


def test_a_mark_tells_what_it_gives_up_and_can_be_taken_back(pair):
    pair.tracks(leading(A, "B"), leading(B, "C"), C)
    pair("track prepare A")
    told = pair("track mark B played --borrowed")
    for text in "B is out of order", "prepared for A is given up", "No longer open: A", "Open now: C":
        assert text in told

    pair("track mark B unplayed")

    assert [track["standing"] for track in pair.status["tracks"]] == ["open", "closed", "closed"]
    assert not pair.status["borrowed"]
    assert "no mark to take back" in pair.refused("track mark B unplayed")


@pytest.mark.parametrize(("first", "second", "between"), [("A", "B", ["C"]), ("B", "A", ["B"])])
def test_marks_are_taken_back_in_any_order(pair, first, second, between):
    pair.tracks(leading(A, "B"), leading(B, "C"), C)
    pair("track mark A played", "track mark B played", f"track mark {first} unplayed")
    assert pair.open_tracks == between
    pair(f"track mark {second} unplayed")
    assert pair.open_tracks == ["A"]


def test_a_size_modifier_fixed_when_squads_counted_as_lances_stands_with_a_notice(books, monkeypatch):
    books.new(flags="").mech("Anvil")
    one_lance = books.status["sp_per_wp"]
    for number in range(3):
        books(f"unit add Foot{number} --type infantry --troopers 7 --tons 1 --cost 9000 --bv 20")
    with monkeypatch.context() as earlier:
        earlier.setattr("warchest.systems.chaos.warchest_points.purse.formations", lambda *_: 4)
        books("convert 1")
    assert books.status["sp_per_wp"] == 4 * one_lance
    [notice] = books.cli.json("check")["notices"]
    assert "would now be decided differently" in notice["text"]


def test_a_posting_that_was_only_worded_otherwise_is_worth_no_notice(books, monkeypatch):
    books.new(flags="").mech("Anvil")
    books("unit edit Anvil --grade heavy")
    with monkeypatch.context() as earlier:
        earlier.setitem(GRADE_NAMES, "heavy", "badly bent")
        books("repair Anvil")
    assert "badly bent" in books("ledger show")
    assert books.cli.json("check")["notices"] == []
