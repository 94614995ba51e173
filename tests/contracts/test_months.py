"""The month, travel, hiring halls, a contract's end, debt, and taking over in mid-play."""

import pytest

from tests.contracts.playing import LOST, UNSUPPORTED, WON, design, said
from warchest import Impossible, statement

JUMPS = {"travel.counts_jumps": True}


@pytest.mark.parametrize(
    ("pack", "rules", "jumps", "cost", "months"),
    [
        ("hinterlands", None, 5, 600, 1),
        ("hinterlands", JUMPS, 4, 500, 1),
        ("hinterlands", JUMPS, 5, 600, 2),
        ("draconis", None, 9, 600, 0),
        ("draconis", JUMPS, 7, 800, 1),
    ],
)
def test_transport_and_travel(found, pack, rules, jumps, cost, months):
    lancers = found(pack, rules=rules, scale=2).offer(transport=5, jumps=jumps, travel_months=None, pay=1)
    assert lancers.change("contract-sign", contract="Job") == -cost
    assert lancers.months(months + 1) == [500 - 1000] * (months + 1)
    assert lancers.books.tour.month == 1


def test_an_unplayed_track_moves_on_and_holds_up_the_last_month(found):
    lancers = found().mech().serve(schedule="11")
    lancers("month")
    assert lancers.books.tour.tracks_due == 2
    assert lancers.refused("month") == lancers.refused("contract-end") == "Tracks left"
    lancers.fight(**WON)
    lancers("contract-cancel-track")
    assert lancers.change("month") == -500
    assert lancers.books.last_tour.settled


def test_a_shared_track_waits_until_both_have_begun_that_month(found):
    lancers = found().mech().serve(schedule="11")
    rival = lancers.another("Rival").mech("B").serve("Watch", "11", opposes="Job")
    lancers("month")
    assert lancers.refused("track-start", 1, 1, track="Strike", against=["Rival"]) == "The same month"
    rival("month")
    lancers("track-start", 1, 1, track="Strike", against=["Rival"])


def test_a_track_without_a_contract_has_all_the_salvage_and_nothing_else(found):
    lancers = found().mech()
    assert lancers.fight(**WON, salvage=[{"design": design(), "grade": "crippled"}]) == 500
    assert lancers.fight(**WON, combat_pay=120) == 120
    assert lancers.books.reputation == 1


@pytest.mark.parametrize(("pack", "flat"), [("hinterlands", 50), ("draconis", 100)])
def test_a_halls_upkeep_is_flat_for_six_months_and_three_at_full_restore_them(found, pack, flat):
    lancers = found(pack, scale=2, sp=9000)
    assert lancers.change("hall", rating="A") == -600
    assert lancers.months(10) == [-flat] * 6 + [-1000] * 3 + [-flat]
    lancers.serve()
    assert lancers.books.hall == ""


@pytest.mark.parametrize(("rating", "repair"), [("A", 9), ("B", 9), ("C", 14), ("D", 18), ("F", 18)])
def test_a_hall_discounts_repairs_alone_and_rounds_once(found, rating, repair):
    lancers = found().mech(tons=35, grade="minor")
    lancers("hall", rating=rating)
    assert [lancers.change("repair", unit="Anvil"), lancers.change("rearm", unit="Anvil")] == [-repair, -10]


@pytest.mark.parametrize(
    ("pack", "reports", "reputation", "won"),
    [
        ("hinterlands", [WON, LOST], 5, True),
        ("hinterlands", [LOST, {"points": 100, "enemy_points": 100}], 4, False),
        ("hinterlands", [], 5, True),
        ("draconis", [WON, LOST], 6, True),
        ("draconis", [WON, LOST, LOST], 5, False),
    ],
)
def test_reputation_and_winning(found, pack, reports, reputation, won):
    lancers = found(pack, reputation=5).mech().serve(schedule=str(len(reports)))
    for report in reports:
        lancers.fight(**report)
    lancers("contract-end")
    assert (lancers.books.reputation, lancers.books.last_tour.settled) == (reputation, won)


@pytest.mark.parametrize(
    ("pack", "before", "bv", "after"),
    [
        ("hinterlands", 1, 2000, -2),
        ("hinterlands", 1, 1999, 0),
        ("draconis", 9, 2000, 4),
        ("draconis", 4, 2000, 1),
        ("draconis", 2, 2000, 0),
        ("draconis", 9, 1999, 8),
    ],
)
def test_a_breach_and_the_escape_clause(found, pack, before, bv, after):
    lancers = found(pack, reputation=before).mech(bv=bv).mech("Hulk", grade="destroyed").serve()
    lancers("contract-breach")
    assert lancers.books.reputation == after


@pytest.mark.parametrize("pack", ["hinterlands", "draconis"])
def test_the_opponent_of_a_breach_wins_one_reputation_and_keeps_its_pay(found, pack):
    lancers = found(pack).mech().serve()
    rival = lancers.another("Rival").serve("Watch", opposes="Job", pay=8)
    lancers("contract-breach")
    assert rival.refused("contract-end") == "Contract's length"
    assert rival.months(3) == [50, 50, -500]
    assert (rival.books.reputation, rival.books.last_tour.settled) == (2, True)


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("buy", {"design": design()}),
        ("recruit", {"name": "New"}),
        ("repair", {"unit": "Anvil"}),
        ("rearm", {"unit": "Anvil"}),
    ],
)
def test_a_force_in_debt_pays_for_nothing(found, verb, fields):
    assert found(sp=-1).mech(grade="minor").refused(verb, **fields) == "Debt"


def test_in_debt_a_force_may_sell_sign_and_take_what_is_free_and_income_repays_first(found):
    lancers = found(sp=-600).mech().mech("Burr").serve()
    lancers("recruit", name="Green", level="green")
    lancers("sell", unit="Burr")
    assert (lancers.force.sp, lancers.books.debt) == (0, 100)
    lancers.fight(**LOST, damage={"Anvil": "minor"})
    assert (lancers.force.sp, lancers.books.debt) == (150, 0)
    assert lancers.refused("buy", design=design()) == "Funds"


def test_the_seventh_month_of_debt_waits_for_a_choice(found):
    lancers = found(sp=0).mech(bv=7000)
    lancers.months(6)
    assert lancers.refused("month") == "Long debt"
    assert "debt has run too long" in lancers.status["next"]
    lancers("sell", unit="Anvil")
    lancers("month")


def test_a_skip_is_once_and_the_choice_comes_again_after_the_next_track(found):
    lancers = found(sp=-5000, reputation=3).mech().serve(schedule="3000")
    rival = lancers.another("Rival", scale=2).serve("Watch", "3000", opposes="Job")
    before = rival.sp
    assert rival.refused("track-skip") == "Skipping needs debt"
    assert lancers.change("track-skip") == 0
    assert (lancers.books.reputation, rival.sp - before, rival.books.reputation) == (2, 500, 2)
    assert lancers.refused("track-skip") == "One skip"
    lancers("unit-edit", unit="Anvil", grade="minor")
    assert lancers.change("repair", unit="Anvil") == -25
    assert "1 + 1 for Liaison" in said(lancers.start())
    lancers("track-finish", **LOST)
    assert lancers.refused("month") == "Long debt"


def test_a_skip_buys_six_months_at_most(found):
    lancers = found(sp=-100).mech().serve(schedule="000001" + "0" * 8)
    lancers.months(5)
    lancers("track-skip")
    lancers.months(6)
    assert lancers.refused("month") == "Long debt"


def test_draconis_repays_half_of_each_gain_and_may_mend_with_the_rest(found):
    lancers = found("draconis", sp=-1000).mech().serve(**UNSUPPORTED)
    lancers.fight(**WON, combat_pay=301, damage={"Anvil": "heavy"})
    assert (lancers.force.sp, lancers.books.debt) == (150, 849)
    assert lancers.refused("recruit", name="New") == "Debt"
    lancers("repair", unit="Anvil")
    lancers("debt-repay", sp=20)
    assert (lancers.force.sp, lancers.books.debt) == (30, 829)
    with pytest.raises(Impossible, match="can repay 30"):
        lancers("debt-repay", sp=31)
    lancers("adjust", sp=-100, why="A fine")
    assert (lancers.force.sp, lancers.books.debt) == (0, 899)


def test_draconis_loses_reputation_for_six_months_of_debt_and_skips_once_in_each_spell(found):
    lancers = found("draconis", sp=-100, reputation=3).mech().serve(schedule="0000021")
    lancers.months(5)
    lancers("track-skip")
    lancers("month")
    assert lancers.books.reputation == 2
    lancers("adjust", sp=200, why="A gift")
    lancers("adjust", sp=-500, why="A fine")
    lancers("track-skip")


def test_taking_over_a_contract_posts_nothing_for_the_past(found):
    lancers = found(sp=700).mech(grade="heavy").mech("Burr", grade="heavy").mech("Gone", bv=800)
    lancers.offer(schedule="111", variant="pirate raid", transport=5)
    lancers("pilot-edit", pilot="Anvil", wounds=1)
    past = {"results": ["success", "failure"], "deferred_pay": 750, "covered": ["Anvil"], "lost": ["Gone"]}
    assert lancers.change("take-over-contract", contract="Job", month=2, pay=9, fought=["Anvil"], **past) == 0
    assert (
        lancers.status["contract"] | {"pay": 9, "month": 2, "tracks_due": 0, "tracks_left": 1}
        == lancers.status["contract"]
    )
    assert [lancers.change("repair", unit=it) for it in ("Anvil", "Burr")] == [0, -100]
    assert lancers.change("heal", pilot="Anvil") == 0
    assert lancers.change("month") == 100
    lancers("contract-cancel-track")
    assert lancers.change("contract-end", 7, ransom=["Gone"]) == 750 - 400
    assert [lancers.change("train", pilot=it, advance="piloting") for it in ("Anvil", "Burr")] == [-50, -100]


def test_taking_over_a_force_between_contracts(found):
    lancers = found().mech().mech("Burr")
    lancers("take-over-force", sp=900, contracts=1, hall="B", cheap_months=5, month=9)
    lancers("take-over-pilot", pilot="Anvil", fought=True, abilities={"Sniper": 2})
    lancers("take-over-pilot", pilot="Burr", trained=True)
    assert lancers.refused("train", pilot="Burr", advance="gunnery") == "One lesson"
    assert lancers.refused("train", pilot="Anvil", advance="Dodge", points=1) == "Limit on abilities"
    assert (lancers.months(2), lancers.sp, lancers.status["month"]) == ([-50, -500], 350, 11)


def test_taking_over_a_debt(found):
    lancers = found("draconis").mech()
    lancers("take-over-force", sp=40, debt=300, month=8, months_in_debt=5, has_skipped=True)
    assert lancers.refused("month") == "Long debt"
    last = statement(lancers.campaign).months[-1]
    assert (last.sp, last.debt) == (40, 300)


def test_a_halls_offers_take_real_dice(found):
    lancers = found().mech()
    lancers("hall", rating="A")
    hire, mechs, invasion_for_a_house, terms, world = 6, 10, (10, 7), (9, 4, 3, 6, 10), (1, 7)
    lancers("month", hire, mechs, *invasion_for_a_house, *terms, *world)
    status = lancers.status
    assert (len(status["market"]), status["hires"][0]["fee"]) == (3, 150)
    steps = {"pay": 6, "support": 7, "transport": 5, "salvage": 3, "command": 7}
    assert status["offers"] == [{"name": "Invasion for a House", "months": 6, **steps}]


def test_a_month_asks_for_dice_only_when_told_to(found):
    lancers = found().mech()
    assert lancers.campaign.preview(lancers.order("month")).needs is None
    assert lancers.campaign.preview(lancers.order("month", real_dice=True)).needs.dice == "d6"


@pytest.mark.parametrize(
    ("terms", "mends", "warns"), [({}, False, True), ({}, True, False), (UNSUPPORTED, False, False)]
)
def test_ending_a_contract_warns_of_support_that_was_not_used(found, terms, mends, warns):
    lancers = found().mech().serve(schedule="1", **terms)
    lancers.fight(**WON, damage={"Anvil": "heavy"})
    if mends:
        lancers("repair", unit="Anvil")
    assert ("still work to pay for on Anvil" in said(lancers("contract-end"))) == warns
