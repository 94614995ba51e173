"""The campaign's date. A track takes 14 days, or 5 under a contract."""

import pytest

from tests.records.company import mustered
from tests.time.playing import dates, raid, set_date
from warchest import BadInput, Campaign, Forbidden, Retcon, command, use_rules
from warchest.workflows.records.histories import unit_history
from warchest.workflows.records.ledger import ledger


def test_a_campaign_with_no_date_records_no_time(dated):
    force = dated(date="")
    raid(force)
    assert (force.status["date"], force.status["force_date"], force.campaign.date()) == (None, None, None)
    assert {it.date for it in force.campaign.log()} == {None}
    assert not any("time-passed" in row.effects for row in force.campaign.journal.live_rows())


def test_a_track_takes_the_packs_days_or_its_own_and_undo_gives_them_back(dated):
    force = dated()
    force.campaign.do(command("chaos.track-add", track={"name": "Siege", "cost": 0, "days": 20}))
    raid(force)
    assert force.status["date"] == "3050-03-15"
    raid(force, "Siege")
    assert [it.date for it in force.force.history] == ["3050-03-15", "3050-04-04"]
    force.campaign.undo()
    assert force.status["date"] == "3050-03-15"
    force.campaign.redo()
    assert force.status["date"] == "3050-04-04"


def test_many_forces_beginning_a_month_move_the_campaign_on_by_one(dated):
    first = dated("hinterlands", date="3151-12-01")
    forces = [first, *(first.another(name) for name in "ABC")]
    for force in forces:
        force("month")
        assert first.campaign.date() == "3152-01-01"
    first.serve().fight(points=1, enemy_points=0)
    assert dates(first, forces[1]) == ["3152-02-06", "3152-01-01"]
    first("month")
    assert first.campaign.date() == "3152-03-01"


def test_a_shared_battle_has_one_date(dated):
    ahead = dated()
    behind = ahead.another("Rivals").mech("Hammer")
    raid(ahead)
    entry = raid(ahead, start={"against": ["Rivals"]}).entry
    assert {ahead.force.history[-1].date, behind.force.history[-1].date} == {"3050-03-29"}
    assert [it.date for it in ahead.campaign.log(entry - 1)] == ["3050-03-15", "3050-03-29"]


def test_one_forces_undo_and_retcon_leave_anothers_dates_alone(dated):
    first = dated()
    finish = raid(first).entry
    late = first.another("Latecomers").mech("Hammer")  # it joins on the campaign's date
    theirs = raid(late).entry
    campaign = first.campaign
    set_date(first, "3051-01-01")

    retcon = campaign.retcon(Retcon().remove(finish))
    assert campaign.journal.entries()[retcon.entry - 1].reach == {finish}
    assert campaign.dates().of(theirs) == late.force.history[0].date == "3050-03-29"
    campaign.undo()
    campaign.undo("Lancers")
    assert (first.force.history, late.force.history[0].date) == ((), "3050-03-29")
    assert dates(first, late) == ["3051-01-01"] * 2
    assert not campaign.check().notices


def test_correcting_the_date_moves_all_that_followed(dated):
    force = dated()
    raid(force, damage={"Anvil": "minor"})
    force("repair", unit="Anvil")
    campaign = force.campaign
    [setting] = (it.id for it in campaign.log() if it.summary == "The date is 1 March 3050")
    preview = campaign.preview_retcon(
        Retcon().correct(setting, command("calendar.set-date", date="3025-02-20"))
    )
    assert "Lancers: date 15 March 3050 → 6 March 3025" in [it.text for it in preview.differences]
    campaign.retcon(preview)
    assert ledger(campaign)[-1].date == unit_history(campaign, "Anvil")[-1].date == "3025-03-06"
    assert "Track 1 ended on 6 March 3025" in campaign.recap()
    assert campaign.dates().of(setting - 1) is None
    campaign.retcon(Retcon().remove(setting))
    assert (campaign.date(), force.force.history[0].date) == (None, "")


def test_a_date_put_into_the_past_dates_the_battles_since(dated):
    force = dated(date="")
    raid(force)
    force.campaign.retcon(Retcon().insert(command("calendar.set-date", date="3050-03-01"), after=1))
    assert force.campaign.date() == force.force.history[0].date == "3050-03-15"


def test_the_gm_alone_sets_it_and_may_go_back(dated):
    force = dated()
    raid(force)
    with pytest.raises(Forbidden):
        set_date(force.owned, "3060-01-01")
    set_date(force, "2 January 3050")
    assert (force.status["date"], force.status["force_date"]) == ("3050-01-02", "3050-01-02")


@pytest.mark.parametrize("typed", ["3050-03-01", "1 March 3050", "March 1, 3050", "mar 1,3050"])
def test_a_date_is_read_as_people_write_it(typed):
    assert command("calendar.set-date", date=typed).date == "3050-03-01"


@pytest.mark.parametrize("typed", ["3050-02-30", "3050", "03/01/3050", "soon"])
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(BadInput, match="written as 3050-03-01"):
        command("calendar.set-date", date=typed)


def test_a_fleet_alone_has_a_date(tmp_path):
    orders = use_rules("fleet"), command("calendar.set-date", date="3050-03-01")
    with Campaign.create(tmp_path / "fleet.warchest", *orders) as campaign:
        entry = campaign.do(command("fleet.add", name="Home")).entry
        assert campaign.status(game="fleet")["date"] == campaign.log(entry)[0].date == "3050-03-01"
        assert campaign.games() == ["fleet"]


def test_a_new_call_sign_has_its_forces_date(tmp_path):
    with mustered(tmp_path / "lancers.warchest") as campaign:
        campaign.do(command("calendar.set-date", date="3050-03-01"))
        campaign.do(command("chaos.pilot-edit", pilot="Ada", callsign="Anvil"))
        assert campaign.log()[-1].date == "3050-03-01"
