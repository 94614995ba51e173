"""One contract and one calendar for all. On the simple contract a month's pay just meets its upkeep."""

import pytest

from tests.chaos.league import order
from tests.league.clubs import MECH, founding, texts
from warchest import Impossible, Order, Refused, Retcon, command, ledger, set_rules, statement

FOUR = "Ash", "Birch", "Cedar", "Dock"


def months(club):
    return {name: club.status(name, "month")[0] for name in FOUR}


def test_each_force_negotiates_its_own_terms_and_is_paid_by_them(four):
    four.offer()
    four.offer("Other")
    four.do("league-contract", contract="Job")
    four.owner("Ash").do("contract-sign", "Ash", contract="Job", pay=8)
    four.owner("Birch").do("contract-sign", "Birch", contract="Job")
    with pytest.raises(Refused, match="Everyone in the league serves on Job"):
        four.owner("Cedar").do("contract-sign", "Cedar", contract="Other")
    told = texts(four.do("league-month"))
    assert "begins for 2 forces of 4" in told
    assert "Cedar stays behind. It has not signed Job." in told
    assert "Ash: Month 1 (month 1 of 3 in Job): +50 SP" in told
    assert [four.status(name, "sp", "month") for name in FOUR] == [(4250, 1), (3900, 1), (3600, 0), (3300, 0)]


def test_with_no_set_up_everyone_pays_a_months_upkeep_in_one_entry(four):
    four.do("force-found", name="Empty")
    assert "Empty stays behind. It has not mustered its roster." in texts(four.do("league-month"))
    assert [four.status(name, "sp")[0] for name in (*FOUR, "Empty")] == [3700, 3400, 3100, 2800, 3000]
    four.campaign.undo()
    assert set(months(four).values()) == {0}


def test_what_is_saved_is_what_the_preview_showed(four):
    four.serve(*FOUR)
    four.start("Ash", "Birch")
    preview = four.campaign.preview(order("league-month"))
    assert "Ash stays behind. Ash is in Strike. Finish it first." in texts(preview)
    assert four.campaign.do(order("league-month"), shown=preview.token).lines == preview.lines
    assert months(four) == {"Ash": 1, "Birch": 1, "Cedar": 2, "Dock": 2}


def test_a_force_that_stayed_behind_catches_up_by_itself_or_with_the_next_month(four):
    four.serve(*FOUR)
    four.start("Ash", "Birch")
    four.do("league-month")
    four.do("track-finish", "Ash", points=1, enemy_points=0)
    assert four.duties()["Ash"] == "not ready"
    four.owner("Ash").do("month", "Ash")
    with pytest.raises(Refused, match="months begin for everyone together"):
        four.owner("Ash").do("month", "Ash")
    four.do("month", "Dock")
    assert "Already in that month: Dock" in texts(four.do("league-month"))
    assert set(months(four).values()) == {3}


def test_a_track_left_at_the_end_of_the_contract_holds_back_only_its_force(four):
    four.serve(*FOUR, schedule="1")
    four.fight("Ash", "Birch")
    assert "Cedar stays behind. Job has 1 track left." in texts(four.do("league-month"))
    assert months(four) == {"Ash": 2, "Birch": 2, "Cedar": 1, "Dock": 1}
    assert four.status("Ash", "contract") == (None,)


def test_a_force_with_dice_to_roll_stays_behind_and_the_rest_need_none(four):
    four.serve(*FOUR, schedule="1", variant="pirate raid")
    four.fight("Ash", "Birch")
    for name in "Cedar", "Dock":
        four.do("contract-cancel-track", name)
    preview = four.campaign.preview(order("league-month"))
    assert "Ash stays behind. There are dice to roll" in texts(preview)
    assert (preview.needs, preview.summary) == (None, "The league's month 2 begins for 2 forces of 4")


@pytest.mark.parametrize(("steps", "allowed"), [(0, 2), (1, 4)])
def test_a_latecomer_joins_in_the_leagues_month_with_any_steps_for_those_it_missed(four, steps, allowed):
    four.campaign.do(set_rules(four.campaign, {"league.latecomer_steps": steps}))
    four.serve(*FOUR, schedule="111", travel_months=1)
    four.do("league-month")
    four.do("league-month")  # the league's third, and the contract's second
    four.do("force-found", name="Late", owners=["late"])
    late, skills = four.owner("Late"), [(3, 4), (3, 4) if steps else (4, 5)]
    for name, (gunnery, piloting) in zip("AB", skills, strict=True):
        late.do("pilot-add", "Late", name=name, gunnery=gunnery, piloting=piloting)
    with pytest.raises(Refused, match=f"has {allowed} free skill steps"):
        late.do("pilot-edit", "Late", pilot="B", gunnery=2 if steps else 3)
    late.do("unit-add", "Late", design="Locust LCT-1V", pilot="A")
    assert "joins the league in month 2 of 3" in texts(late.do("contract-sign", "Late", contract="Job"))
    tour = four.force("Late").company.tour
    assert (four.status("Late", "sp"), tour.month, tour.tracks_due, tour.tracks_left) == ((3000,), 2, 1, 2)
    four.fight("Late", "Ash")
    four.do("league-month")
    assert four.force("Late").company.tour.month == four.force("Ash").company.tour.month == 3


def test_a_drop_out_pays_nothing_while_away_and_signs_again(four):
    four.serve(*FOUR)
    four.do("retire", "Dock")
    four.do("league-month")
    four.do("return", "Dock")
    assert four.duties()["Dock"] == "not ready"
    four.owner("Dock").do("contract-sign", "Dock", contract="Job")
    four.do("league-month")
    assert (four.status("Dock", "sp"), four.force("Dock").company.tour.month) == ((3300,), 3)


def test_latecomers_and_drop_outs_keep_the_leagues_date(four):
    four.campaign.do(command("calendar.set-date", date="3150-03-20"))
    four.do("retire", "Cedar")
    four.serve("Ash", "Birch")
    four.do("league-month")
    four.do("return", "Cedar")
    for late in "Cedar", "Dock":
        four.do("contract-sign", late, contract="Job")
    assert {four.status(name, "force_date") for name in FOUR} == {("3150-05-01",)}
    four.do("league-month")
    assert {four.status(name, "force_date") for name in FOUR} == {("3150-06-01",)}


def test_a_month_that_a_force_sat_out_rests_on_its_founding(four):
    four.campaign.do(command("calendar.set-date", date="3150-03-20"))
    founded = four.campaign.do(*founding("Late")).entry
    four.serve(*FOUR)
    four.campaign.retcon(Retcon().remove(founded).settle("drop"))
    assert {it["force"] for it in four.campaign.standings()} == set(FOUR)
    assert four.campaign.date() == "3150-04-01"


def test_a_league_that_is_set_up_late_takes_the_month_that_its_forces_are_in(four):
    four.offer()
    for name in FOUR[:3]:
        four.campaign.do(
            order("contract-sign", name, contract="Job"), order("month", name), order("month", name)
        )
    four.do("league-contract", contract="Job")
    assert "in month 2 of 3" in texts(four.do("contract-sign", "Dock", contract="Job"))


def test_one_contract_is_credited_in_a_real_month(four):
    four.campaign.do(set_rules(four.campaign, {"league.contracts_a_real_month": 1}))
    four.offer(schedule="0")
    sign = order("contract-sign", "Ash", contract="Job")
    four.campaign.do(sign, order("month", "Ash"), order("contract-end", "Ash"))
    with pytest.raises(Refused, match="credits 1 contract in a real month"):
        four.campaign.do(sign)
    four.do("league-close")
    assert four.campaign.do(sign).entry


def test_an_unfinished_contract_is_undone_and_a_finished_one_stands(four):
    four.campaign.do(set_rules(four.campaign, {"league.undoes_unfinished": True}))
    four.do("adjust", "Ash", sp=-4300, why="Lawsuit")
    kept = "sp", "debt", "reputation", "units", "pilots", "contract", "rating"
    before = four.status("Ash", *kept)
    four.offer(schedule="2")
    four.offer("Short", schedule="1")
    for name, contract in ("Ash", "Job"), ("Birch", "Short"):
        four.campaign.do(order("contract-sign", name, contract=contract), order("month", name))
    four.fight("Ash", "Birch", damage={"Ash mech": "heavy"}, wounds={"Ash pilot": 2})
    four.campaign.do(Order(order("unit-add", "Ash", design=MECH, name="Gift"), overrule="A gift"))
    birch = four.status("Birch", *kept)
    assert four.status("Ash", *kept) != before
    assert "Job is undone for Ash" in texts(four.do("league-close"))
    assert (four.status("Ash", *kept), four.status("Birch", *kept)) == (before, birch)
    assert (ledger(four.campaign, "Ash")[-1].sp_balance, statement(four.campaign, "Ash").net) == (0, -100)
    assert not four.campaign.check().notices


def test_a_wreck_that_a_rival_bought_stays_with_it_when_the_contract_is_undone(four):
    four.campaign.do(set_rules(four.campaign, {"league.undoes_unfinished": True}))
    four.offer(schedule="2")
    for name in FOUR:
        four.campaign.do(order("contract-sign", name, contract="Job"), order("month", name))
    for winner, loser in ("Ash", "Birch"), ("Cedar", "Dock"):
        four.fight(winner, loser, damage={f"{loser} mech": "destroyed"})
    four.do("salvage-buy", "Ash", wreck="Birch mech")
    assert "Birch mech stays with Ash" in texts(four.do("league-undo-contract", "Birch"))
    four.do("league-undo-contract", "Dock")
    grades = {name: [it.grade for it in four.force(name).units.values()] for name in ("Birch", "Dock")}
    assert grades == {"Birch": [], "Dock": ["intact"]}
    assert not four.force("Cedar").company.wrecks


@pytest.mark.parametrize(("winner", "loser"), [("Ash", "Birch"), ("Birch", "Ash")])
def test_contracts_that_are_undone_together_put_everyone_back_on_their_own_roster(four, winner, loser):
    four.campaign.do(set_rules(four.campaign, {"league.undoes_unfinished": True}))
    before = [four.status(name, "units", "pilots") for name in (winner, loser)]
    four.serve(winner, loser)
    four.fight(winner, loser, damage={f"{loser} mech": "destroyed", f"{winner} mech": "heavy"})
    four.do("salvage-buy", winner, wreck=f"{loser} mech")
    four.do("pilot-transfer", loser, pilot=f"{loser} pilot", to=winner)
    assert "stays with" not in texts(four.do("league-close"))
    assert [four.status(name, "units", "pilots") for name in (winner, loser)] == before
    assert f"{winner} acquired" not in four.campaign.chronicle()
    assert not four.campaign.check().notices


def test_a_retcon_reaches_through_the_leagues_months_and_rounds(four):
    fine = four.do("adjust", "Ash", sp=-700, why="A fine").entry
    four.serve(*FOUR)
    pairs = four.pair()
    four.do("league-month")
    preview = four.campaign.preview_retcon(Retcon().remove(fine))
    assert not preview.conflicts
    four.campaign.retcon(preview)
    assert (four.status("Ash", "sp", "month"), four.pairs) == ((4200, 2), pairs)


@pytest.mark.parametrize("leaving", [["retire", "return"], ["contract-breach"]])
def test_a_force_that_was_behind_and_signs_again_is_in_step_with_the_league(four, leaving):
    four.campaign.do(command("calendar.set-date", date="3150-03-20"))
    four.serve(*FOUR, schedule="1111")
    four.start("Dock")
    four.do("league-month")
    four.do("track-finish", "Dock", points=1, enemy_points=0)
    for verb in leaving:
        four.do(verb, "Dock")
    four.do("contract-sign", "Dock", contract="Job")
    assert four.duties()["Dock"] == "ready"
    four.do("league-month")
    assert {four.force(name).company.tour.month for name in FOUR} == {3}
    assert {four.status(name, "force_date") for name in FOUR} == {("3150-06-01",)}


def test_the_organiser_is_told_that_nobody_can_play_while_the_league_travels(four):
    four.do("force-found", name="Empty")
    assert "Job itself begins in the league's month 3" in texts(four.serve(*FOUR, travel_months=2))
    told = texts(four.campaign.preview(order("league-pair")))
    assert "5 forces cannot play yet" in told
    assert "Ash is travelling to Job, and can play once 2 more months have begun." in told
    assert "Empty has not mustered its roster." in told
    four.do("retire", "Empty")
    four.do("league-month")
    assert "itself begins" not in texts(four.do("league-month"))
    assert "cannot play" not in texts(four.do("league-pair"))


def test_a_month_that_would_begin_for_nobody_is_refused(four):
    four.serve(*FOUR, schedule="1")
    with pytest.raises(Impossible, match=r"No force can begin the month\. Ash: Job has 1 track left"):
        four.do("league-month")


def test_the_organiser_cancels_every_track_that_is_left_as_the_contract_ends(four):
    four.serve(*FOUR, schedule="12")
    with pytest.raises(Impossible, match="last month"):
        four.do("league-cancel-tracks")
    four.do("league-month")
    four.fight("Ash", "Birch")
    four.start("Dock")
    told = texts(four.do("league-cancel-tracks"))
    assert "7 tracks of 3 forces" in told  # Ash and Birch have 2 each, and Cedar all 3
    assert "Dock is in a battle, so it keeps its tracks" in told
    assert "begins for 3 forces of 4" in texts(four.do("league-month"))


def test_a_force_that_its_last_tracks_hold_back_is_told_to_play_them_and_not_to_begin_a_month(four):
    four.serve(*FOUR, schedule="1")
    four.pair()
    four.fight("Ash", "Birch")
    four.do("league-month")
    assert four.duties()["Cedar"] == "to play"
    four.fight("Cedar", "Dock")
    four.owner("Cedar").do("month", "Cedar")
    assert four.status("Cedar", "contract", "month") == (None, 2)


def test_a_force_that_waits_for_its_rival_is_not_said_to_be_in_the_battle(four):
    four.serve(*FOUR)
    four.do("track-ready", "Ash", track="Strike", against=["Birch"])
    assert "Ash is ready for Strike, which has not started" in texts(four.do("league-month"))


def test_a_force_that_drops_out_while_behind_comes_back_on_the_leagues_date(four):
    four.campaign.do(command("calendar.set-date", date="3150-03-20"))
    four.serve(*FOUR, schedule="1111")
    four.start("Dock")
    four.do("league-month")
    four.do("track-finish", "Dock", points=1, enemy_points=0)
    four.do("retire", "Dock")
    four.do("league-month")
    four.do("return", "Dock")
    four.do("contract-sign", "Dock", contract="Job")
    assert {four.status(name, "force_date") for name in FOUR} == {("3150-06-01",)}


def test_cancelling_the_last_tracks_ends_the_round_but_for_a_battle_under_way(four):
    four.serve(*FOUR, schedule="1")
    four.pair()
    four.start("Cedar", "Dock")
    assert "Ash against Birch" in texts(four.do("league-cancel-tracks"))
    with pytest.raises(Refused, match="No track is due"):
        four.owner("Ash").do("track-ready", "Ash", track="Strike", against=["Birch"])
    with pytest.raises(Impossible, match="Round 1 is over"):
        four.pair(rest=True)
    four.do("track-finish", "Cedar", points=1, enemy_points=0)
    assert four.duties() == {"Ash": "ready", "Birch": "ready", "Cedar": "played", "Dock": "played"}
    assert "not reported" not in texts(four.do("league-month"))


def test_the_working_of_a_contracts_end_counts_only_the_tracks_that_decide_it(four):
    four.serve(*FOUR, schedule="3")
    four.fight("Ash", "Birch")
    four.do("league-cancel-tracks")
    told = texts(four.do("league-month"))
    assert "\nAsh won Job\n1 of 1 track succeeded, not counting 2 cancelled" in told
    assert "\nBirch lost Job\n0 of 1 track succeeded" in told
    assert "\nCedar won Job\na contract with no track that counts is won [ruling]" in told
