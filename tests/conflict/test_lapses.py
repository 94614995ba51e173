"""What an order lets lapse or replaces is told, and a closed battle's result stands."""

from unittest.mock import patch

from tests.conflict.wars import ALPHA
from warchest import command
from warchest.systems.conflict import effects, triage


def warnings(outcome):
    return [line.text for line in outcome.lines if line.warning]


def test_a_bid_typed_over_a_sealed_one_is_told_without_the_sealed_number(battle):
    battle.as_(ALPHA).table.seal("A", 33)
    replaced = ["The 7 typed for A replaces the bid that Alpha sealed"]
    assert battle.table.replaced_by({"A": 7, "B": 9}) == replaced
    assert battle.table.replaced_by({"A": 33}) == ["The 33 typed for A replaces the bid that Alpha sealed"]
    assert warnings(battle.table.reveal({"A": 7, "B": 9})) == replaced


def test_sealing_warns_only_over_someone_elses_bid(battle):
    own = battle.as_(ALPHA).table
    assert (own.seal("A", 5), own.seal("A", 6)) == ([], [])
    assert battle.table.seal("A", 7) == ["The 7 typed for A replaces the bid that Alpha sealed"]


def test_unrolled_tests_are_named_before_the_bids_and_as_they_lapse(battle):
    battle.round(5, 15, 34, 65)
    assert battle.table.lapsing() == ["The Interception for Imperium has not been rolled, and would lapse"]
    battle.do("intercept", 90, commander="A")
    assert battle.table.lapsing() == ["The Triage for Orks has not been rolled, and would lapse"]
    assert warnings(battle.bid(1, 1)) == ["The Triage for Orks was not rolled, and lapses"]


def test_closing_previews_the_feats_and_the_interception_that_go_unused(battle):
    battle.do("feat", commander="A")
    battle.round(40, 15, 34, 90)
    assert warnings(battle.campaign.preview(command("conflict.battle-close"))) == [
        "Feats of Heroism go unspent for B",
        "The Interception for Imperium was not rolled, and lapses",
    ]


def test_an_ally_who_takes_the_lead_is_told_whose_manoeuvre_goes(allies):
    allies.bid(5, 5, C=5)
    allies.do("manoeuvre", commander="A", text="Flank them")
    assert warnings(allies.do("manoeuvre", commander="C", text="Charge")) == ["This replaces A's manoeuvre"]


def closed_at_15_to_0(war):
    """A keeps 30 in reserve, and B 20."""
    war.start(A=40, B=30).round(15, 10, 100, 1)
    war.round(15, 30, 1, 100)
    war.do("battle-close")


def test_the_closing_triages_fill_the_reserves_and_leave_the_result(war):
    closed_at_15_to_0(war)
    war.do("triage", 45, commander="A")  # Medicae 38+10: a tens digit of 3, and 1 degree
    war.do("triage", 5, commander="B")  # 5 degrees
    assert war.reserves == [30 + 15 + 4, 20 + 8]
    assert war.status["battles"][0]["forces"] == [15, 0]
    assert war.table.report()["story"][-1]["forces"] == (15, 0)


def test_triages_after_the_close_restore_no_more_than_was_lost(war):
    closed_at_15_to_0(war)
    for _ in range(4):
        war.do("triage", 5, commander="A", granted=True)
    assert war.reserves[0] == 70


def test_a_triage_recorded_the_old_way_stands_with_a_notice(war):
    closed_at_15_to_0(war)

    def as_it_was(war, reserve, recovered):
        return effects.ForcesMoved(war=war, field=recovered, reserve=reserve)

    with patch.object(triage, "ForcesMoved", as_it_was):
        entry = war.do("triage", 45, commander="A").entry
    assert [notice.entry for notice in war.campaign.check().notices] == [entry]
    assert war.status["battles"][0]["forces"] == [19, 0]
