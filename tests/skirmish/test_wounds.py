"""Armour, damage, fatigue, stun, consciousness and bleeding."""

import pytest

from tests.skirmish.playing import MISS, PASS, Table, figure, rules_of
from warchest.analysis.shots import chance_to_pass
from warchest.systems.skirmish.wounds import consciousness_check


def squad(pack, **ash):
    return Table(pack, figure("Ash", "Blue", **ash), figure("Bo", "Blue"), figure("Rex", "Red"))


@pytest.mark.parametrize(
    ("pack", "ap", "bd", "row"),
    [
        ("atow", 3, 5, "5/1 4/1 3/1 2/1 1/1 0/0"),
        ("scrapyard", 3, 5, "5/1 3/2 1/3 1/2 1/1 0/0"),
        ("scrapyard", 5, 3, "3/1 3/1 3/1 1/2 1/1 0/0"),
        ("atow", 5, 3, "3/1 3/1 3/1 2/1 1/1 0/0"),
    ],
)
def test_a_bare_hit_against_bar_3_to_8(cli, pack, ap, bd, row):
    hits = [
        cli.json(f"odds shot --rules {pack} --base 3 --ap {ap} --bd {bd} --bar {bar}") for bar in range(3, 9)
    ]
    assert " ".join("{standard}/{fatigue}".format(**hit) for hit in hits) == row


def test_the_sources_example_at_the_table(pack):
    table = Table(pack, figure("Ash", "Blue", "Magnum auto-pistol"), figure("Rex", "Red", armour="Flak"))
    table("shoot", "Ash", target="Rex", dice=[3], roll=True)
    assert table.hurt("Rex") == {"atow": (3, 1), "scrapyard": (1, 3)}[pack]


def test_each_kind_of_damage_meets_its_own_bar():
    damage = {}
    for kind in "MBEX":
        table = squad("atow", armour="Lyran infantry", BOD=10)
        table("hurt", "Ash", damage=7, type=kind, roll=True)
        damage[kind] = table["Ash"].damage
    assert damage == {"M": 4, "B": 2, "E": 3, "X": 4}


def test_a_fully_stopped_hit_does_nothing(pack):
    table = squad(pack, armour="Flak")
    table("hurt", "Ash", damage=5, type="B")
    assert (table.hurt("Ash"), table["Ash"].stunned) == ((0, 0), False)


def test_stun_bars_all_but_incidental_actions_until_cleared(pack):
    table = squad(pack)
    table("hurt", "Ash", damage=1, dice=[PASS])
    assert (table.refused("shoot", "Ash", target="Rex"), table.refused("aim", "Ash")) == ("Stun", "Stun")
    table("move", "Ash", pace="walk")
    table("clear-stun", "Ash")
    table("shoot", "Ash", target="Rex", dice=[MISS])
    assert table["Ash"].simple == 2


def test_full_damage_is_out_of_action_with_nothing_to_roll(pack):
    table = squad(pack)
    table("hurt", "Ash", damage=10)
    assert (table["Ash"].status, table.queue) == ("out", ["Bo", "Rex"])
    assert table.refused("shoot", "Ash", target="Rex") == "The fallen"


def test_full_fatigue_is_unconscious_and_the_excess_is_standard(pack):
    table = squad(pack, armour="Flak", BOD=10)
    table("figure-edit", "Ash", fatigue=9)
    table("hurt", "Ash", damage=5, ap=3, type="B")
    assert (table["Ash"].status, table.hurt("Ash")) == (
        "unconscious",
        (3, 10),
    )  # 3 and 0 over; or 1 and 2 over
    table("hurt", "Ash", damage=1, ap=9)
    assert table.hurt("Ash") == (5, 10)


def test_penalties(pack):
    table = squad(pack)
    expected = {(2, 5): 0, (3, 0): 1, (5, 0): 2, (7, 0): 2, (8, 0): 3, (0, 6): 1, (9, 9): 3 + 4}
    found = {}
    for damage, fatigue in expected:
        table("figure-edit", "Ash", damage=damage, fatigue=fatigue)
        found[damage, fatigue] = table.needs("shoot", "Ash", target="Rex") - 3
    assert found == expected


def test_the_consciousness_check_counts_the_hit_that_forces_it(pack):
    table = squad(pack, BOD=2, WIL=7)
    needed = {"atow": 7 - 1 + 2, "scrapyard": 12 - 2 - 7 + 2}[pack]  # 2 damage of 4 is +2
    assert table.needs("hurt", "Ash", damage=2) == needed
    table("hurt", "Ash", damage=2, dice=[needed - 2, 12, 6, 1])
    assert table["Ash"].status == "unconscious"


@pytest.mark.parametrize(("bod", "wil", "house"), [(2, 4, 72), (4, 4, 92), (5, 5, 97)])
def test_the_chances_of_staying_conscious(pack, bod, wil, house):
    rules = rules_of(pack)
    chance = chance_to_pass(consciousness_check(squad(pack, BOD=bod, WIL=wil)["Ash"], rules), rules)
    assert round(100 * chance) == {"atow": 58, "scrapyard": house}[pack]


@pytest.mark.parametrize(("answer", "phase"), [("edge-spend", "activations"), ("edge-decline", "over")])
def test_the_end_waits_while_edge_could_keep_the_last_figure_up(pack, answer, phase):
    table = Table(pack, figure("Ash", "Blue"), figure("Rex", "Red", BOD=3, WIL=4))
    table("hurt", "Rex", damage=1, dice=[{"atow": 6, "scrapyard": 4}[pack]])
    assert (table["Rex"].status, table.skirmish.phase) == ("unconscious", "activations")
    table(answer, "Rex")
    assert (table.skirmish.phase, table["Rex"].active) == (phase, phase != "over")


def test_edge_pledged_is_worth_two_on_the_next_check_alone(pack):
    table = squad(pack)
    before = table.needs("hurt", "Ash", damage=1)
    table("edge-pledge", "Ash")
    assert table.needs("hurt", "Ash", damage=1) == before - 2
    table("hurt", "Ash", damage=1, dice=[PASS])
    assert (table.needs("hurt", "Ash", damage=1), table["Ash"].edge) == (before, 0)


@pytest.mark.parametrize(("damage", "bleeding", "bleeds"), [(2, [], False), (3, [8], False), (3, [7], True)])
def test_a_hit_of_half_bod_forces_a_bod_check(pack, damage, bleeding, bleeds):
    table = squad(pack)
    table("hurt", "Ash", damage=damage, dice=[PASS, *bleeding])  # 12 − 5 BOD + 1 injury
    assert table["Ash"].bleeding is bleeds


def test_bleeding_costs_a_point_each_turn_until_stopped(pack):
    table = squad(pack, skills={"MedTech": 2})
    table("figure-edit", "Bo", bleeding=True)
    for damage, first_aid in (1, 3), (1, 5):
        table("stop-bleeding", "Ash", patient="Bo", dice=[first_aid])
        table.done("Ash", "Bo", "Rex")
        assert (table.hurt("Bo"), table["Bo"].stunned) == ((damage, 0), False)
        table.next_turn()


def test_bleeding_can_end_a_skirmish(pack):
    table = Table(pack)
    table("figure-edit", "Rex", bleeding=True, damage=9)
    table.done("Ash", "Rex")
    assert (table["Rex"].status, table.skirmish.winner) == ("out", "Blue")


def test_edge_after_a_failed_bleeding_check_or_first_aid(pack):
    table = squad(pack, skills={"MedTech": 2}, EDG=2)
    table("figure-edit", "Bo", bleeding=True)
    table("stop-bleeding", "Ash", patient="Bo", dice=[4])
    table("edge-spend", "Ash")
    table("hurt", "Ash", damage=3, dice=[PASS, 7])
    table("edge-spend", "Ash")
    assert (table["Ash"].bleeding, table["Bo"].bleeding, table["Ash"].edge) == (False, False, 0)


def test_recovering_removes_bod_points_of_fatigue(pack):
    table = squad(pack)
    table("figure-edit", "Ash", fatigue=7)
    table("recover", "Ash")
    assert (table["Ash"].fatigue, table["Ash"].simple) == (2, 2)
