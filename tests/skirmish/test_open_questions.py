"""What the table has been asked stays open until it is answered, or its lapse is told."""

import pytest

from tests.skirmish.playing import MISS, PASS, Table, figure, told
from tests.skirmish.test_edge import brawl, damage, offered
from tests.skirmish.test_stealth import BLUE, RED, ambush, seen
from warchest import BadInput, Impossible


def warnings(outcome):
    return [line.text for line in outcome.lines if line.warning]


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("figure-edit", {"figure": "Ash", "squad": "First"}),
        ("figure-add", figure("Sol", "Red")),
        ("hurt", {"figure": "Ash", "damage": 0}),
    ],
)
def test_a_parry_outlives_the_gms_bookkeeping(pack, verb, fields):
    table = brawl(pack, 8, 6)
    assert warnings(table(verb, **fields)) == []
    assert (offered(table), damage(table)) == ([("Rex", "parry", 2)], (0, 0))


def test_playing_on_warns_before_any_roll_and_after_its_own_summary(pack):
    table = Table(pack)
    table("shoot", "Ash", target="Rex", range="medium", dice=[4])  # needs 5
    for verb, fields, summary in (
        ("done", {}, "Ash's activation ends"),
        ("shoot", {"target": "Rex"}, "Ash fires"),
    ):
        preview = table(verb, "Ash", preview=True, **fields)
        assert preview.summary.startswith(summary)
        assert warnings(preview) == ["Ash loses the chance to spend 1 Edge to hit Rex"]


def test_edge_spent_on_one_check_is_not_offered_for_another(pack):
    table = Table(pack)
    # 4 damage of 10 is a penalty of 1. By the book that needs 8, and by the house rule 12 − 5 − 5 + 1 = 3.
    table("figure-edit", "Rex", attributes={"WIL": 4})
    conscious = {"atow": 7, "scrapyard": 3}[pack]
    table("hurt", "Rex", damage=4, dice=[conscious, 7])  # bleeding: 12 − 5 + 1 = 8
    assert offered(table) == [("Rex", "consciousness", 1), ("Rex", "bleeding", 1)]
    spent = table("edge-spend", "Rex", check="consciousness")
    assert (offered(table), table["Rex"].edge, table["Rex"].bleeding) == ([], 0, True)
    assert warnings(spent) == ["Rex loses the chance to spend 1 Edge not to bleed"]


def test_a_blow_lands_once_its_target_cannot_pay_to_parry(pack):
    table = brawl(pack, 8, 6)
    table("edge-pledge", "Rex", points=2, dice=[PASS])
    assert (offered(table), damage(table)) == ([], (0, 1 + 2 + 1))


def test_edge_points_follow_edg_less_what_is_spent(pack):
    table = Table(pack, start=False)
    table("figure-edit", "Ash", attributes={"EDG": 4})
    assert table["Ash"].edge == 4
    table.next_turn()
    table("edge-pledge", "Ash", points=3)
    table("figure-edit", "Ash", attributes={"EDG": 6})
    assert table["Ash"].edge == 3
    table("figure-edit", "Ash", attributes={"EDG": 2}, edge=5)
    assert table["Ash"].edge == 5


def nearly_spotted():
    table = ambush()
    table("look", "Ash", dice=[8])
    return table, table("spot", "Ghost", dice=[7])


def shown_to_blue(table, *outcomes):
    lines = [line for outcome in outcomes for line in outcome.lines if line.is_seen_by(BLUE)]
    return str((seen(table, BLUE), lines))


def test_the_enemy_learns_nothing_of_a_spotting_that_edge_turns():
    table, spotting = nearly_spotted()
    assert "Ghost" not in shown_to_blue(table, spotting)
    assert "Ghost" not in told(table("done", "Ash", by=BLUE, preview=True))
    played_on = table("done", "Ash", by=BLUE)
    assert offered(table) == [("Ghost", "stealth", 1)]
    spent = table("edge-spend", "Ghost", by=RED)
    assert "Ghost" not in shown_to_blue(table, spotting, played_on, spent)


def test_a_spotting_that_is_let_stand_shows_the_figure():
    table, _ = nearly_spotted()
    assert "Ghost is spotted by Ash" in shown_to_blue(table, table("edge-decline", "Ghost", by=RED))
    assert not table["Ghost"].hidden


def test_the_gm_may_still_fire_at_once_on_a_figure_that_lost_its_spotting():
    table, _ = nearly_spotted()
    shot = table("shoot", "Ash", target="Ghost", dice=[MISS])
    assert (table["Ghost"].hidden, warnings(shot)) == (
        False,
        ["Ghost loses the chance to spend 1 Edge to stay hidden"],
    )


@pytest.mark.parametrize(
    ("answer", "after"), [("spend", ("active", True)), ("decline", ("unconscious", False))]
)
def test_a_hidden_figure_is_not_seen_to_fall_while_edge_could_keep_it_up(answer, after):
    table = ambush(BOD=4, WIL=4)
    hurt = table("hurt", "Ghost", damage=1, dice=[3])  # needs 12 − 4 − 4
    assert "Ghost" not in shown_to_blue(table, hurt)
    table(f"edge-{answer}", "Ghost")
    assert (table["Ghost"].status, table["Ghost"].hidden) == after


def swept(**ghost):
    """Ash needs 3, and 1 more for recoil."""
    table = ambush(BOD=10, **ghost)
    table("suppress", "Ash", zone="the gate", by=BLUE)
    table.done("Ash")
    return table


def test_who_hid_in_a_zone_is_still_asked_after_the_shooters_activation():
    table = swept()
    assert seen(table, RED)["questions"] == ["Was Ghost hiding in the gate when it came under fire?"]
    assert seen(table, BLUE)["questions"] == []
    assert table.needs("swept", "Ghost", cover="light") == 4 + 1
    table("swept", "Ghost", dice=[4, PASS], by=RED)
    assert (table["Ghost"].damage, table["Ghost"].hidden, table["Ghost"].sweeps) == (4, True, ())
    assert seen(table, RED)["zones"][0]["inside"] == ["Ghost"]


def test_it_is_still_asked_once_the_zone_has_lifted():
    table = swept()
    table("figure-edit", "Ash", stunned=True)
    assert table.skirmish.zones == {}
    table("swept", "Ghost", dice=[4, PASS])
    assert table["Ghost"].damage == 4


@pytest.mark.parametrize(
    ("verb", "fields"), [("swept", {"outside": True}), ("enter", {"zone": "the gate", "dice": [MISS]})]
)
def test_it_is_asked_only_once(verb, fields):
    table = swept()
    assert warnings(table(verb, "Ghost", **fields)) == []
    with pytest.raises(Impossible, match="No suppression fire"):
        table("swept", "Ghost")


def test_acting_without_an_answer_warns_its_own_side_alone():
    table = swept()
    moved = table("move", "Ghost", pace="walk")
    assert warnings(moved) == ["Nobody said whether Ghost was in the gate, so that fire passes by"]
    assert "Ghost" not in shown_to_blue(table, moved)


def test_a_zone_stops_counting_as_its_shooter_activates_again():
    table = Table("scrapyard", figure("Ash", "Blue"), figure("Rex", "Red", skills={"Melee": 3}))
    table("suppress", "Ash", caught={"Rex": "none"}, dice=[MISS])
    table.done("Ash", "Rex")
    table.next_turn()
    assert "Rex fights back, and needs 5" in told(table("melee", "Ash", target="Rex", dice=[MISS, MISS]))


def test_what_an_action_throws_away_is_in_its_preview(pack):
    table = Table(pack)
    table("shoot", "Ash", target="Rex", dice=[MISS])
    assert warnings(table("reload", "Ash", preview=True)) == [
        "The old magazine is thrown away with 19 rounds in it"
    ]
    table.done("Ash")
    table("aim", "Rex")
    assert warnings(table("move", "Rex", pace="walk", preview=True)) == ["Rex's careful aim is lost"]
    assert warnings(table("stance", "Rex", stance="crouch", preview=True)) == []


def test_one_more_weapon_joins_a_ready_made_figures_own(pack):
    table = Table(pack, start=False)
    usual = list(dict.fromkeys(table.rules.archetypes["Gunner"].weapons))
    added = table("figure-add", name="Sol", side="Red", archetype="Gunner", extra_weapons=["vibroblade"])
    assert ([it.name for it in table["Sol"].items], warnings(added)) == ([*usual, "Vibroblade"], [])
    replaced = table("figure-add", name="Tam", side="Red", archetype="Gunner", weapons=["Vibroblade"])
    assert warnings(replaced) == [f"Tam goes without the Gunner's usual {' and '.join(usual)}"]
    with pytest.raises(BadInput, match="already carries"):
        table("figure-add", name="Uli", side="Red", archetype="Gunner", extra_weapons=usual[:1])
