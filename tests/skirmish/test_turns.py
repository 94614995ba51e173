"""Initiative, Lead, activations, movement, holding, Overwatch and the end."""

import pytest

from tests.skirmish.playing import MISS, Table, figure
from warchest import Impossible
from warchest.systems.skirmish import SYSTEM


def trio(pack, ash=None, rex=None, **options):
    ash, rex = figure("Ash", "Blue", **ash or {}), figure("Rex", "Red", **rex or {})
    return Table(pack, ash, figure("Bo", "Blue"), rex, **options)


def test_initiative_is_highest_first_then_rfl_then_a_re_roll(pack):
    table = trio(pack, rex={"RFL": 6}, start=False)
    table("initiative", dice=[7, 7, 7, 4, 4, 3, 9])
    assert table.queue == ["Rex", "Bo", "Ash"]
    table.done(*table.queue)
    table("initiative", dice=[8, 12, 7])  # no extra die: initiative is not a check
    assert (table.queue, table.skirmish.turn) == (["Bo", "Ash", "Rex"], 2)


def platoon(pack, initiative):
    return Table(
        pack,
        figure("Ash", "Blue", squad="One", skills={"Leadership": 3}),
        figure("Bo", "Blue", squad="one"),
        figure("Cy", "Blue", skills={"Leadership": 1}, leader=True),
        figure("Rex", "Red", squad="One", RFL=9),
        initiative=initiative,
        start=False,
    )


def test_squads_roll_once_with_their_leaders_leadership(pack):
    table = platoon(pack, "squad")
    table("initiative", dice=[6, 4, 8])
    assert [(name, table[name].initiative) for name in table.queue] == [
        ("Ash", 9),
        ("Bo", 9),
        ("Rex", 8),
        ("Cy", 5),
    ]


def test_teams_roll_once_with_the_named_leader(pack):
    table = platoon(pack, "team")
    table("initiative", dice=[7, 8])  # 7 + Cy's 1 ties, and Rex has the RFL
    assert table.queue == ["Rex", "Ash", "Bo", "Cy"]


def test_a_squad_acts_in_any_order_but_one_at_a_time(pack):
    table = platoon(pack, "squad")
    table("initiative", dice=[6, 4, 8])
    assert table.refused("aim", "Cy") == "Initiative order"
    table("aim", "Bo")
    assert table.refused("aim", "Ash") == "Initiative order"
    table.done("Bo", "Ash")
    assert table.queue == ["Rex", "Cy"]


def leaders(pack, **options):
    ash, bo = figure("Ash", "Blue", skills={"Leadership": 5}), figure("Bo", "Blue", skills={"Leadership": 2})
    return Table(pack, ash, bo, figure("Cy", "Blue"), figure("Rex", "Red"), **options)


def test_lead_adds_the_best_bonus_to_the_next_turn_alone():
    table = leaders("scrapyard")
    for leader in "Ash", "Bo":
        table("lead", leader, friend="Cy")
        assert table[leader].simple == 1
        table.done(leader)
    for initiative in 7 + 3, 7:
        table.done(*table.queue)
        table("initiative", dice=[2, 3, 7, 9])
        assert table["Cy"].initiative == initiative


def test_who_may_lead_whom():
    table = leaders("scrapyard")
    assert [table.refused("lead", "Ash", friend=it) for it in ("Ash", "Rex")] == ["Lead", "Lead"]
    table.done("Ash", "Bo")
    assert table.refused("lead", "Cy", friend="Ash") == "Lead"
    assert leaders("atow").refused("lead", "Ash", friend="Cy") == "Lead"
    teams = leaders("scrapyard", initiative="team", start=False)
    teams("initiative", dice=[9, 2])
    assert teams.refused("lead", "Ash", friend="Cy") == "Lead"


def test_two_simple_actions_or_one_complex(pack):
    table = trio(pack)
    table("shoot", "Ash", target="Rex", dice=[MISS])
    assert table.refused("aim", "Ash") == "Actions"
    table("shoot", "Ash", target="Rex", dice=[MISS])
    assert table.refused("stow", "Ash") == "Actions"
    table.done("Ash")
    table("aim", "Bo")
    assert table.refused("stow", "Bo") == "Actions"


def test_five_incidental_actions(pack):
    table = trio(pack)
    for stance in "crouch", "stand", "prone", "stand", "crouch":
        table("stance", "Ash", stance=stance)
    assert table.refused("drop", "Ash") == "Actions"


@pytest.mark.parametrize(("pace", "metres"), [("walk", 11), ("run", 23), ("sprint", 46), ("crawl", 3)])
def test_movement(pack, pace, metres):
    table = trio(pack, ash={"STR": 4, "RFL": 7, "skills": {"Running": 2}})
    assert table.refused("move", "Ash", pace=pace, metres=metres + 1) == "Movement"
    table("move", "Ash", pace=pace)
    assert table["Ash"].metres == metres


def test_the_legs_of_a_move_add_up(pack):
    table = trio(pack)
    table("move", "Ash", pace="walk", metres=6)
    assert table.refused("move", "Ash", pace="walk", metres=5) == "Movement"
    table("move", "Ash", pace="run")
    assert table["Ash"].metres == 20


def test_the_prone_stand_before_they_walk(pack):
    table = trio(pack)
    table("stance", "Ash", stance="prone")
    assert table.refused("move", "Ash", pace="walk") == "Movement"


def test_by_the_book_a_holder_interrupts_without_a_roll():
    table = trio("atow")
    table("hold", "Ash")
    table.done("Bo")
    table("shoot", "Rex", target="Bo", dice=[MISS])
    assert table.refused("aim", "Ash") == "Initiative order"
    table("interrupt", "Ash")
    table.done("Ash")
    assert (table.queue, table["Rex"].simple) == (["Rex"], 1)


@pytest.mark.parametrize(
    ("rfl", "dice", "first"),
    [
        (5, [9, 8], "Ash"),
        (5, [8, 9], "Rex"),
        (5, [4, 3], "Ash"),  # both fail
        (5, [3, 4], "Rex"),
        (6, [8, 7], "Rex"),  # equal margins, and the higher RFL
        (4, [7, 8], "Ash"),
        (5, [7, 7], "Ash"),  # then the holder
    ],
)
def test_overwatch(rfl, dice, first):
    table = Table("scrapyard", figure("Ash", "Blue"), figure("Rex", "Red", RFL=rfl), figure("Bo", "Blue"))
    table("hold", "Ash")
    table("interrupt", "Ash", dice=dice)
    assert table.queue == [first, "Rex" if first == "Ash" else "Ash", "Bo"]


def test_an_unused_hold_completes_at_the_turns_end(pack):
    table = trio(pack)
    table("hold", "Ash")
    table.done("Bo", "Rex")
    assert (table.queue, table.refused("hold", "Ash")) == (["Ash"], "Holding")
    table.done("Ash")
    assert table.skirmish.phase == "between-turns"


def test_only_a_whole_activation_is_held_and_only_a_holder_interrupts(pack):
    table = trio(pack)
    table("move", "Ash", pace="walk")
    assert (table.refused("hold", "Ash"), table.refused("interrupt", "Bo")) == ("Holding", "Holding")


def test_a_turn_is_finished_before_the_next(pack):
    with pytest.raises(Impossible, match="still under way"):
        trio(pack).next_turn()


def won(table):
    return {contest.name: contest.won for contest in SYSTEM.contests(table.world.state(SYSTEM))}


def test_it_ends_when_one_side_is_left(pack):
    table = trio(pack)
    table("withdraw", "Ash")
    assert won(table) == {"Yard: Blue": None, "Yard: Red": None}
    table("withdraw", "Bo")
    assert won(table) == {"Yard: Blue": False, "Yard: Red": True}
    with pytest.raises(Impossible, match="victory for Red"):
        table("aim", "Rex")


@pytest.mark.parametrize(("winner", "blue"), [("blue", True), ("", False)])
def test_the_gm_calls_it(pack, winner, blue):
    table = trio(pack)
    table("call", winner=winner)
    assert won(table) == {"Yard: Blue": blue, "Yard: Red": False}


def test_the_gm_overrules_and_the_step_records_just_those_rules(pack):
    table = trio(pack)
    table("figure-edit", "Rex", stunned=True)
    table("shoot", "Rex", target="Ash", dice=[MISS], overrule="a snap shot")
    assert table.steps[0].overrule.rules == ("Initiative order", "Stun")
    assert (table.queue, table["Rex"].simple, table["Rex"].in_hand.loaded) == (["Ash", "Bo", "Rex"], 0, 19)
