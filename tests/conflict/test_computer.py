"""A war against the computer, which commits, bids and rolls for its own side."""

import pytest

from tests.conflict.wars import Play, words
from warchest import BadDice, Campaign, command


@pytest.fixture
def solo(tmp_path):
    """A has 70 in reserve, and the computer's B has 50."""
    with Campaign.create(tmp_path / "solo.warchest", seed="test") as campaign:
        yield Play(campaign).muster(against_computer=True)


def rolled(outcome):
    return [(roll.label[0], roll.typed) for roll in outcome.rolls]


def test_the_limit_is_said_when_the_war_begins(solo):
    assert "up to 200 Forces a side" in words(solo.campaign.log()[0])


def test_it_commits_the_same_share_of_its_reserve_rounded_up(solo):
    assert solo.start(A=30).forces == [30, 22]  # 50 × 3/7 is 21.4


def test_a_commitment_typed_for_it_stands(solo):
    assert solo.start(A=30, B=5).forces == [30, 5]


@pytest.mark.parametrize(("computer", "person", "its"), [("Orks", "A", "B"), ("Imperium", "B", "A")])
def test_a_person_types_only_their_own_dice(solo, computer, person, its):
    solo.do("war-edit", computer=computer)
    solo.start(**{person: 10})
    assert rolled(solo.table.reveal({person: 1}, dice=[7])) == [(person, True), (its, False)]
    assert rolled(solo.do("fight", 100)) == [(person, True), (its, False)]
    assert solo.last_round["rolls"][person == "B"] == 100


def test_it_rolls_the_triage_that_an_interception_gives_it(solo):
    solo.start().round(5, 15, 34, 65)
    assert rolled(solo.do("intercept", 20, commander="A")) == [("A", True), ("B", False)]
    assert solo.status["sides"][1]["triages"] == 0


def test_it_rolls_its_triage_when_a_battle_closes_and_leaves_the_persons(solo):
    solo.start().do("withdraw", side="Imperium")
    assert rolled(solo.do("battle-close")) == [("B", False)]
    assert [side["triages"] for side in solo.status["sides"]] == [1, 0]


def test_nobody_is_asked_to_intercept_for_it(solo):
    solo.start().round(5, 15, 100, 1)
    assert (solo.forces, solo.status["sides"][1]["may_intercept"]) == ([20, 50], False)


def test_past_the_limit_it_warns_at_the_start_and_still_bids(solo):
    solo.do("commander-edit", commander="A", reserve=300)
    started = solo.do("battle-start", commits={"A": 300})
    assert ["up to 200 Forces" in line.text for line in started.lines if line.warning] == [True]
    solo.table.reveal({"A": 10})
    assert solo.last_round["bids"] == [10, 50]


def test_a_side_that_it_only_bids_for_is_still_rolled_by_people(solo):
    solo.do("war-edit", solo="Orks")
    solo.start().bid(5, 15)
    with pytest.raises(BadDice, match="Too few"):
        solo.do("fight", 34)


def test_its_rolls_are_decided_again_as_they_fell(solo):
    solo.start(A=10).table.reveal({"A": 3}, dice=[7])
    solo.do("fight", 30)
    solo.campaign.do(command("conflict.war-edit", computer=""))
    assert solo.campaign.check().notices == ()
    assert [side["solo"] for side in solo.status["sides"]] == [False, False]
