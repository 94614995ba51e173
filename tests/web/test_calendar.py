"""The date, and the days that repairs take, on the pages."""

from warchest import command, set_rules


def test_the_gm_sets_the_date_and_the_journal_goes_by_it(lancers, gm, player):
    assert "Set the date" not in player.get("/calendar").words
    form = gm.press(gm.get("/calendar"), "Set the date")
    assert (
        "written as 3050-03-01"
        in gm.post("/do/calendar.set-date", data=form.html.forms[-1]["fields"] | {"date": "soon"}).words
    )
    lancers.do(command("calendar.set-date", date="3050-03-01"))
    journal = player.get("/journal")
    assert "The date is 1 March 3050" in journal.words.partition("Journal")[0]
    assert journal.text.count('<details class="when">') == 1


def test_the_start_form_takes_a_date(gm):
    page = gm.press(
        gm.get("/start/new?game=fleet"), "Make the campaign", {"name": "Navy", "date": "3050-03-01"}
    )
    assert "The date is 1 March 3050" in page.words


def test_a_unit_that_is_out_says_until_when(lancers, gm):
    lancers.do(
        command("calendar.set-date", date="3050-03-01"), set_rules(lancers, {"time.repairs_take_time": True})
    )
    assert "The repair takes 7 days." in gm.get("/downtime").words
    lancers.do(
        command("chaos.repair", unit="Anvil"), command("chaos.track-add", track={"name": "Dawn", "cost": 0})
    )
    for address in "/", "/roster", "/downtime", "/briefing?track=Dawn", "/calendar":
        assert "until 8 March 3050" in gm.get(address).words, address


def test_what_the_rules_or_a_person_never_use_has_no_form(lancers, gm):
    assert "another game" not in gm.get("/do").words
    assert gm.get("/do/chaos.game-change").status_code == 404
    assert "Days out" not in gm.get("/do/chaos.unit-edit").words
