"""Edge spent after an opposed check: melee, Overwatch and spotting."""

import pytest

from tests.skirmish.playing import PASS, Table, figure


def offered(table):
    return [(table.skirmish.name_of(it.figure), it.check, it.points) for it in table.skirmish.offers]


def brawl(pack, *dice):
    """Each needs 5 and has 3 Edge. A knife at STR 5 deals 1 + 2, and 1 for each 4 of margin or part."""
    fighters = [("Ash", "Blue"), ("Rex", "Red")]
    table = Table(pack, *(figure(*each, "Knife", skills={"Melee": 3}, EDG=3, BOD=10) for each in fighters))
    table("melee", "Ash", target="Rex", dice=dice)
    return table


def damage(table):
    return table["Ash"].damage, table["Rex"].damage


def test_edge_parries_a_blow_before_it_lands(pack):
    table = brawl(pack, 8, 6)
    assert (offered(table), damage(table)) == ([("Rex", "parry", 2)], (0, 0))
    table("edge-spend", "Rex")
    assert (offered(table), damage(table), table["Rex"].edge) == ([], (0, 0), 1)


def test_a_point_more_than_a_parry_wins_the_exchange(pack):
    table = brawl(pack, 8, 6)
    table("edge-spend", "Rex", points=3, dice=[PASS])
    assert damage(table) == (4, 0)


@pytest.mark.parametrize("order", [("edge-decline", "Rex"), ("done", "Ash")])
def test_a_blow_that_is_not_parried_lands_with_its_own_margin(pack, order):
    table = brawl(pack, 10, 8)
    table(*order, dice=[PASS, PASS])  # consciousness, and bleeding
    assert (damage(table), table["Rex"].edge) == ((0, 5), 3)


@pytest.mark.parametrize("dice", [(9, 5), (5, 2)])
def test_no_parry_is_offered_beyond_the_figures_edge_or_on_a_double_one(pack, dice):
    table = brawl(pack, *dice, PASS)
    assert (offered(table), table["Rex"].stunned) == ([], True)


@pytest.mark.parametrize(("dice", "points", "dealt"), [((4, 3), (1, 2), 3), ((7, 7), (1, 1), 4)])
def test_where_no_blow_lands_the_first_to_spend_lands_one(pack, dice, points, dealt):
    table = brawl(pack, *dice)
    assert offered(table) == [("Ash", "blow", points[0]), ("Rex", "blow", points[1])]
    table("edge-spend", "Ash", dice=[PASS])
    assert (offered(table), damage(table)) == ([], (0, dealt))


@pytest.mark.parametrize(
    ("reflexes", "dice", "loser", "points"),
    [(5, [7, 8], "Ash", 1), (5, [8, 7], "Rex", 2), (6, [8, 7], "Ash", 1), (6, [9, 7], "Rex", 1)],
)
def test_the_loser_of_overwatch_can_buy_the_first_move(reflexes, dice, loser, points):
    table = Table("scrapyard", figure("Ash", "Blue", EDG=2), figure("Rex", "Red", EDG=2, RFL=reflexes))
    table("hold", "Ash")
    table("interrupt", "Ash", dice=dice)
    assert (table.queue[1], offered(table)) == (loser, [(loser, "overwatch", points)])
    table("edge-spend", loser)
    assert (table.queue[0], len(table.queue)) == (loser, 2)


def test_a_spotted_figure_can_buy_the_tie_and_still_answers_other_looks():
    ghost = figure("Ghost", "Red", skills={"Stealth": 3}, hidden=True)  # both need 5
    table = Table("scrapyard", figure("Ash", "Blue", skills={"Perception": 2}), ghost)
    table("look", "Ash", dice=[8])
    table("look", "Ash", dice=[11])
    table("spot", "Ghost", dice=[7])
    assert (table["Ghost"].hidden, offered(table)) == (True, [("Ghost", "stealth", 1)])
    table("edge-spend", "Ghost")
    assert table["Ghost"].hidden
    table("spot", "Ghost", dice=[7])
    assert (table["Ghost"].hidden, offered(table)) == (False, [])
