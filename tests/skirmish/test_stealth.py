"""Hiding and spotting, and what each person is told of a hidden figure."""

import pytest

from tests.skirmish.playing import MISS, PASS, Table, figure, told
from warchest import Forbidden, Impossible, Refused
from warchest.base.errors import UnknownName
from warchest.journal import SPECTATOR, Viewer
from warchest.systems.skirmish import SYSTEM

BLUE, RED, RED_TOO = (Viewer("player", seat) for seat in ("Blue seat", "Red seat", "Other red seat"))


def ambush(*weapons, hidden=True, **ghost):
    """Ash needs a 5 to see, and Ghost a 5 to hide."""
    return Table(
        "scrapyard",
        figure(
            "Ash", "Blue", "TK assault rifle", skills={"Perception": 2, "Small Arms": 4}, player=BLUE.seat
        ),
        figure(
            "Ghost",
            "Red",
            *weapons,
            skills={"Stealth": 3, "Small Arms": 4},
            player=RED.seat,
            hidden=hidden,
            **ghost,
        ),
        figure("Rex", "Red", player=RED_TOO.seat),
    )


def seen(table, viewer):
    state = SYSTEM.view(table.world.state(SYSTEM), viewer)
    return SYSTEM.report(state, table.rules, table.skirmish.id)


def test_starting_hidden_takes_the_house_rule_and_the_skill():
    for pack, skills in ("atow", {"Stealth": 3}), ("scrapyard", {}):
        with pytest.raises(Refused, match="Stealth"):
            Table(pack, figure("Ghost", "Red", skills=skills, hidden=True))


def test_it_cannot_be_targeted_but_a_zone_or_a_blast_reaches_it():
    table = ambush(BOD=10)
    assert [table.refused(verb, "Ash", target="Ghost") for verb in ("shoot", "melee")] == ["Stealth"] * 2
    table("suppress", "Ash", caught={"Ghost": "none"}, dice=[4, PASS])
    table("figure-edit", "Ash", issued=["Grenade"])
    for verb, fields in (
        ("drop", {}),
        ("ready", {"weapon": "Grenade"}),
        ("cook", {}),
        ("throw", {"dice": [PASS]}),
    ):
        table(verb, "Ash", overrule="to save a turn", **fields)
    table("blast", caught={"Ghost": 10}, dice=[PASS])
    assert (table["Ghost"].damage, table["Ghost"].hidden) == (4 + 2, True)


@pytest.mark.parametrize(
    ("perception", "stealth", "where", "spotted"),
    [
        (8, 7, {}, True),
        (8, 8, {}, False),
        (4, 3, {}, True),
        (10, 7, {"range": "medium"}, True),
        (10, 7, {"range": "medium", "cover": "light"}, False),
    ],
)
def test_spotting_is_opposed_and_a_tie_stays_hidden(perception, stealth, where, spotted):
    table = ambush()
    table("look", "Ash", dice=[perception])
    table("figure-edit", "Ghost", edge=0)
    table("spot", "Ghost", **where, dice=[stealth])
    assert ("Ghost" in str(seen(table, SPECTATOR))) is spotted


def test_stealth_is_rolled_afresh_for_each_look_and_before_the_figure_acts():
    table = ambush()
    for _ in range(2):
        table("look", "Ash", dice=[8])
    table.done("Ash")
    table("spot", "Ghost", dice=[9])
    assert table.refused("aim", "Ghost") == "Stealth"
    table("spot", "Ghost", dice=[6])
    assert not table["Ghost"].hidden


def test_a_look_finds_nothing_on_a_double_one_or_with_no_line_of_sight():
    table = ambush()
    table("look", "Ash", dice=[MISS])
    assert table["Ghost"].searches == ()
    table("look", "Ash", dice=[PASS])
    table("spot", "Ghost", out_of_sight=True)
    assert (table["Ghost"].hidden, table["Ghost"].searches) == (True, ())


@pytest.mark.parametrize(("silenced", "easier"), [((), 4), (["TK assault rifle"], 2)])
def test_firing_in_its_last_activation_gives_it_away(silenced, easier):
    table = ambush(silenced=silenced)
    table("figure-edit", "Ghost", edge=0)
    table.done("Ash")
    table("shoot", "Ghost", target="Ash", dice=[MISS])
    for margin in easier, 0:
        table.done(*table.queue)
        table.next_turn()
        table("look", "Ash", dice=[5])
        assert "stays hidden" in told(table("spot", "Ghost", dice=[5 + margin], preview=True))
        assert "is spotted" in told(table("spot", "Ghost", dice=[4 + margin], preview=True))
        table("spot", "Ghost", out_of_sight=True)


@pytest.mark.parametrize(("roll", "hidden"), [(5, True), (4, False)])
def test_hiding_again_is_a_complex_check_out_of_sight(roll, hidden):
    table = ambush(hidden=False)
    table.done("Ash")
    assert table.refused("hide", "Ghost", watched=True) == "Stealth"
    table("hide", "Ghost", dice=[roll])
    assert (table["Ghost"].hidden, table["Ghost"].simple) == (hidden, 2)


def test_the_book_has_no_hiding():
    table = Table("atow", figure("Ash", "Blue", skills={"Stealth": 3}), figure("Rex", "Red"))
    assert table.refused("hide", "Ash") == "Stealth"


@pytest.mark.parametrize(
    ("verb", "fields"), [("melee", {"target": "Ash"}), ("hurt", {"damage": 10}), ("reveal", {})]
)
def test_melee_falling_or_choice_reveals_it(verb, fields):
    table = ambush()
    table.done("Ash")
    table(verb, "Ghost", roll=True, **fields)
    assert not table["Ghost"].hidden


def test_its_whole_side_sees_it_and_nobody_else():
    table = ambush()
    assert ["Ghost" in str(seen(table, it)) for it in (RED, RED_TOO, BLUE, SPECTATOR)] == [
        True,
        True,
        False,
        False,
    ]


def test_an_enemy_cannot_name_it_or_learn_it_from_a_refusal():
    table = ambush()
    with pytest.raises(Impossible) as unknown:
        table("shoot", "Ash", target="Ghos", by=BLUE)
    with pytest.raises(UnknownName):
        table("shoot", "Ash", target=table["Ghost"].id, by=BLUE)
    table("hold", "Ash")
    with pytest.raises(Refused) as out_of_turn:
        table("aim", "Ash", by=BLUE)
    with pytest.raises(Refused) as interrupting:
        table("interrupt", "Ash", by=BLUE)
    assert "Ghost" not in f"{unknown.value} {out_of_turn.value} {interrupting.value}"
    assert seen(table, BLUE)["next"] == "Play waits for someone unseen."


def test_a_look_tells_the_looker_the_same_whether_or_not_anyone_is_there():
    outcomes = [ambush(hidden=hidden)("look", "Ash", dice=[PASS], by=BLUE) for hidden in (True, False)]
    assert outcomes[0] == outcomes[1]


def test_its_fire_is_felt_without_its_name_or_its_numbers():
    table = ambush("Automatic rifle")
    table.done("Ash")
    table("suppress", "Ghost", zone="the lane")
    assert seen(table, BLUE)["zones"] == [{"zone": "the lane", "shooter": "someone unseen", "inside": []}]
    table.done("Ghost", "Rex")
    table.next_turn()
    assert (
        str(table("enter", "Ash", zone="the lane", by=BLUE, preview=True).needs)
        == "2d6 for a hidden trooper's attack"
    )
    outcome = table("enter", "Ash", zone="the lane", by=BLUE, dice=[MISS])
    assert (told(outcome), outcome.rolls) == ("Ash enters the lane\nSomeone unseen fires at Ash", ())


def test_players_run_only_their_own_figures():
    table = ambush()
    table("aim", "Ash", by=BLUE)
    for verb, fields in ("done", {"figure": "Ash"}), ("initiative", {}), ("blast", {}), ("call", {}):
        with pytest.raises(Forbidden):
            table(verb, by=RED, **fields)
    with pytest.raises(Forbidden):
        table("aim", "Ash", by=BLUE, overrule="please")
