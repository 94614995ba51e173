"""The date, and the days that repairs take, on the pages."""

from warchest import Order, command, set_rules


def test_the_gm_sets_the_date_and_the_journal_goes_by_it(lancers, gm, player):
    assert "Set the date" not in player.get("/calendar").words
    form = gm.press(gm.get("/calendar"), "Set the date")
    assert (
        "written as 3050-03-01"
        in gm.post("/do/calendar.set-date", data=form.html.forms[-1]["fields"] | {"date": "soon"}).words
    )
    lancers.do(command("calendar.set-date", date="3050-03-01"))
    journal = player.get("/journal")
    assert "Lancers The date is 1 March 3050" in journal.words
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
    lancers.do(Order(command("chaos.track-prepare", track="Dawn"), overrule="To see the page"))
    for address in "/", "/roster", "/downtime", "/briefing", "/calendar":
        assert "until 8 March 3050" in gm.get(address).words, address


def test_what_the_rules_or_a_person_never_use_has_no_form(lancers, gm):
    assert "another game" not in gm.get("/do").words
    assert gm.get("/do/chaos.game-change").status_code == 404
    assert "Days out" not in gm.get("/do/chaos.unit-edit").words


def test_a_mistyped_date_is_corrected_from_the_journal(lancers, gm):
    entry = lancers.do(command("calendar.set-date", date="3005-03-01")).entry
    assert "Set the date" in gm.get(f"/journal/change/{entry}").words
    preview = gm.press(f"/journal/correct/{entry}.1", "See what it changes", {"date": "3050-03-01"})
    assert "1 March 3050" in preview.words


def test_the_opfor_has_no_command_bonus_under_rules_with_none(lancers, gm):
    lancers.do(command("chaos.track-add", track={"name": "Dawn", "cost": 0}))
    lancers.do(command("chaos.track-prepare", track="Dawn"))
    lancers.opfor().roll()
    words = gm.get("/briefing").words
    assert "With skills" in words
    assert "Initiative" not in words
    assert "bonus" not in words
