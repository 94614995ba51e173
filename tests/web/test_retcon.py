from pathlib import Path

import pytest

from warchest import Campaign, Order, Retcon, command, use_rules
from warchest.journal.adoption import RULES
from warchest.systems.chaos.reports import Report


def chaos(verb, /, **fields):
    return command(f"chaos.{verb}", **fields)


@pytest.fixture
def raid(campaign):
    """1,000 WP at 1 SP each. Entry 2 pays 100, 3 wins 300, 4 repairs for 100, 5 trains for 50 and 6 XP."""
    design = {
        "chassis": "Atlas",
        "model": "<b>X</b>",
        "tons": 100,
        "cost": 16_000_000,
        "bv": 1900,
        "year": 3025,
    }
    campaign.do(
        use_rules("taharqa"),
        chaos("force-found", name="Lancers", sp_per_wp=1),
        chaos("pilot-add", name="Ada", gunnery=4, piloting=5, xp=5),
        chaos("unit-add", design=design, name="Atlas", pilot="Ada"),
        chaos("track-add", track={"name": "Raid", "cost": 100, "objectives": [{"name": "Depot", "wp": 300}]}),
    )
    campaign.do(chaos("track-start", track="Raid"))
    campaign.do(chaos("track-finish", victory="total", objectives={"Depot": 1}, damage={"Atlas": "heavy"}))
    campaign.do(chaos("repair", unit="Atlas"))
    campaign.do(chaos("train", pilot="Ada", advance="gunnery"))
    assert campaign.status()["wp"] == 1050
    return campaign


def test_a_debrief_is_corrected_previewed_and_accepted(raid, gm):
    preview = gm.press("/journal/correct/3.1", "See what it changes", {"unit.@1.4/unit.grade": "minor"})
    assert "WP 1,050 →becomes 1,125 From entry 4: Repaired Atlas (minor damage): 25 SP (was:" in preview.words
    assert raid.status()["wp"] == 1050
    assert "Retcon: Only armour" in gm.press(preview, "Accept the retcon", {"why": "Only armour"}).words
    assert (raid.status()["wp"], "No retcon is in hand" in gm.get("/retcon").words) == (1125, True)


def test_the_form_of_every_step_in_the_demo_gives_back_its_command_if_untouched(demo, gm, monkeypatch):
    sent = []
    monkeypatch.setattr("warchest.web.pages.old_entries.go_on", lambda visit, it: sent.append(it) or {})
    steps = [demo.journal.read_step(row) for row in demo.journal.live_rows() if row.game != RULES]
    others = (step for step in steps if not isinstance(step.command, Report))
    for step in {step.command.kind: step for step in others}.values():
        gm.press(f"/journal/correct/{step.id}", "See what it changes")
        assert demo.journal.codec.command(sent.pop().corrected[step.id].command) == step.command


def test_a_design_keeps_the_figures_that_are_not_corrected(raid, gm):
    preview = gm.press("/journal/correct/1.4", "See what it changes", {"design.cost": "8,000,000"})
    gm.press(preview, "Accept the retcon")
    design = raid.commands(1)["1.4"].design
    assert (design.model, design.year, design.cost, raid.status()["wp"]) == (
        "<b>X</b>",
        3025,
        8_000_000,
        1100,
    )
    assert all(
        "<b>X" not in gm.get(page).text
        for page in ("/journal/correct/1.4", "/journal/at/1", "/journal/change/1")
    )


def test_a_bad_correction_keeps_what_was_typed(raid, gm):
    refused = gm.press("/journal/correct/5.1", "See what it changes", {"advance": "edge", "_dice": "7"})
    assert (refused.status_code, "Too many dice" in refused.words) == (422, True)
    assert refused.html.form("See what it changes")[1]["advance"] == ["edge"]
    assert "No retcon is in hand" in gm.get("/retcon").words


def test_the_moment_that_a_rule_applies_from_is_chosen_by_what_happened(raid, gm):
    form = gm.get("/rules/figure?among=training.gunnery.4.xp")
    assert '<option value="5">from: Ada trained gunnery' in form.text
    assert "takes 8 XP" in gm.press(form, "Apply to the past", {"figure": "8", "start": "5"}).words


def test_a_rule_is_applied_to_the_past_and_its_conflict_dropped_kept_or_edited(raid, gm):
    preview = gm.press("/rules/figure?among=training.gunnery.4.xp", "Apply to the past", {"figure": "8"})
    assert "takes 8 XP, and Ada has 6" in preview.words
    assert "1 conflict first" in gm.press(preview, "Accept the retcon").words
    dropped = gm.press(preview, "Drop entry 5.1")
    assert "Gunnery 3 →becomes 4" in dropped.words
    assert "No balance, unit or pilot ends up different" in gm.press(dropped, "Keep entry 5.1").words
    assert "Gunnery 3 →becomes 4" in gm.press("/retcon", "Take back the last change").words
    gm.press(
        gm.press("/journal/correct/5.1", "See what it changes", {"advance": "edge"}), "Accept the retcon"
    )
    [ada] = raid.status()["pilots"]
    assert (ada["gunnery"], ada["edge"], ada["xp"]) == (4, 2, 4)


def test_an_inserted_recruit_asks_for_each_die(raid, gm):
    page = gm.press(
        "/journal/insert/3?_kind=chaos.recruit", "See what it changes", {"name": "Dee", "bonus": "2"}
    )
    assert "cannot show 13" in gm.press(page, "Use my dice", {"dice": "13"}).words
    for roll, die in ("level", "8"), ("gunnery", "3"), ("piloting", "6"):
        assert f"d6 for the recruit's {roll} Type what you rolled" in page.words
        page = gm.press(page, "Use my dice", {"dice": die})
    gm.press(page, "Accept the retcon")
    dee = raid.status()["pilots"][1]
    assert (dee["gunnery"], dee["piloting"], raid.status()["wp"]) == (3, 3, 700)


def test_a_preview_that_the_journal_has_overtaken_is_shown_again(raid, gm):
    preview = gm.press("/journal/change/5", "Remove Ada trained gunnery 4 → 3: 50 SP and 6 XP")
    raid.do(chaos("adjust", wp=1, why="Meanwhile"))
    again = gm.press(preview, "Accept the retcon")
    assert (again.status_code, "1,051 →becomes 1,101" in again.words, raid.status()["wp"]) == (
        409,
        True,
        1051,
    )
    raid.undo()
    raid.undo()
    assert "no longer fits the journal" in gm.get("/retcon").words
    assert "The past stays as it was" in gm.press("/retcon", "Abandon").words


def test_the_campaign_is_shown_as_it_stood(raid, gm):
    raid.retcon(Retcon().correct(4, Order(chaos("repair", unit="Atlas"), overrule="A favour", price=0)))
    assert "Warchest 1,200 WP" in gm.get("/journal/at/3").words
    then = gm.get("/journal/at/4").words
    assert ("Warchest 1,100 WP" in then, "The retcon at entry 6" in then) == (True, True)
    assert gm.get("/journal/at/99").status_code == 422


def test_a_backup_and_an_export_are_restored_as_new_campaigns(raid, site, gm):
    assert "5 entries work out just as recorded" in gm.get("/safekeeping?check=1").words
    export = gm.get("/safekeeping/export").content
    gm.press("/start", "Restore a copy of test at entry 3")
    assert (site.campaign.path.name, site.campaign.status()["wp"]) == ("test at entry 3.warchest", 1200)
    cut = gm.press("/start", "Upload", files={"campaign": ("all.jsonl", export[:-30])})
    assert "all.jsonl: is cut short" in cut.words
    gm.press("/start", "Upload", files={"campaign": ("all.jsonl", export)})
    assert (site.campaign.path.name, site.campaign.status()) == ("all.warchest", raid.status())


def test_only_a_listed_backup_is_downloaded(raid, gm, tmp_path):
    Path(tmp_path, "got.warchest").write_bytes(
        gm.get("/safekeeping/backup", params={"path": raid.backups()[0]}).content
    )
    with Campaign.open(tmp_path / "got.warchest") as backup:
        assert backup.status()["wp"] == 1200
    assert gm.get("/safekeeping/backup", params={"path": raid.path}).status_code == 404


def test_none_of_it_is_for_players(raid, player):
    pages = "retcon journal/at/1 journal/change/1 journal/correct/4.1 safekeeping safekeeping/export"
    assert {player.get(f"/{page}").status_code for page in pages.split()} == {403}
    posts = "retcon/remove retcon/choose retcon/rules retcon/accept journal/insert/1 safekeeping/restore"
    assert {player.post(f"/{page}").status_code for page in posts.split()} == {403}
    assert "As it stood" not in player.get("/journal").words


def test_in_a_browser_the_gm_voids_a_win_and_a_players_phone_follows(raid, tab):
    from playwright.sync_api import expect

    raid.do(chaos("convert", wp=1000))
    gm, phone = tab(), tab("Alpha", phone=True)
    gm.get_by_role("link", name="Journal").first.click()
    gm.get_by_role("link", name="Change entry 3").click()
    gm.get_by_role("link", name="Correct Finished Raid").click()
    gm.locator('[name="result.objectives.0.value"]').uncheck()
    gm.locator('[name="result.victory"][value="none"]').check()
    expect(gm.locator("#summary")).to_contain_text("with no victory")
    gm.get_by_role("button", name="See what it changes").click()
    expect(gm.get_by_text("That is 1,000 WP, and Lancers has 750 WP.")).to_be_visible()
    expect(gm.get_by_role("button", name="Accept the retcon")).to_be_disabled()
    gm.get_by_label("Why, for the journal").fill("The depot never burned")
    gm.get_by_role("button", name="Drop entry 6.1").click()
    expect(gm.locator(".changes ins").first).to_have_text("750")
    gm.get_by_role("button", name="Accept the retcon").click()
    expect(gm.locator("#entry-7")).to_contain_text("Retcon: The depot never burned")
    expect(phone.locator(".purse")).to_contain_text("750 WP")


def test_dropping_the_rest_covers_only_the_conflicts_then_shown(raid, gm):
    raid.do(chaos("convert", wp=1000))
    raid.do(chaos("convert", wp=45))
    raid.do(chaos("convert", wp=1))
    preview = gm.press("/rules/figure?among=training.gunnery.4.sp", "Apply to the past", {"figure": "100"})
    assert "2 to decide" in preview.words
    raid.do(chaos("convert", wp=1))
    preview = gm.press(preview, "Drop the rest")
    assert ("have changed since they were shown" in preview.words, "3 to decide" in preview.words) == (
        True,
        True,
    )
    assert "All decided" in gm.press(preview, "Drop the rest").words

    preview = gm.press("/rules/figure?among=training.gunnery.4.xp", "Apply to the past", {"figure": "8"})

    assert "Ada trained gunnery 4 → 3: 50 SP and 6 XP To decide" in preview.words


def test_a_rule_that_was_applied_from_now_can_be_applied_to_the_past(raid, gm):
    form = "/rules/figure?among=training.gunnery.4.sp"
    gm.press(gm.press(form, "Apply from now", {"figure": "20"}), "Confirm")
    gm.press(gm.press(form, "Apply to the past"), "Accept the retcon")
    assert raid.status()["wp"] == 1050 + 50 - 20


def test_a_mistyped_formula_for_the_past_stays_on_its_form(raid, gm):
    typed = {"figure": "2 * tonns", "start": "4"}
    refused = gm.press("/rules/figure?among=repair.multipliers.heavy", "Apply to the past", typed)
    action, fields = refused.html.form("Apply from now")
    assert (refused.status_code, fields["figure"], fields["start"]) == (422, ["2 * tonns"], ["4"])
    assert "/rules/figure" in action


def test_dice_typed_into_a_retcon_outlast_other_entries(raid, gm):
    page = gm.press(
        "/journal/insert/3?_kind=chaos.recruit", "See what it changes", {"name": "Dee", "bonus": "2"}
    )
    for die in "8", "3", "6":
        raid.do(chaos("adjust", wp=1, why="Meanwhile"))
        page = gm.press(page, "Use my dice", {"dice": die})
    raid.do(chaos("adjust", wp=1, why="Meanwhile"))
    gm.press("/retcon", "Accept the retcon")
    dee = raid.status()["pilots"][1]
    assert (dee["gunnery"], dee["piloting"]) == (3, 3)


@pytest.mark.parametrize(
    ("emptied", "wp"), [({}, 1150), ({"_price": ""}, 1050), ({"_price": "", "_overrule": ""}, 1050)]
)
def test_a_correction_shows_the_gms_price_and_can_take_it_off(raid, gm, emptied, wp):
    raid.retcon(Retcon().correct(4, Order(chaos("repair", unit="Atlas"), overrule="A favour", price=0)))
    form = gm.get("/journal/correct/4.1")
    assert form.html.form("See what it changes")[1]["_price"] == ["0"]
    gm.press(gm.press(form, "See what it changes", emptied), "Accept the retcon")
    assert raid.status()["wp"] == wp


@pytest.mark.parametrize(("half", "text"), [("key", "Depot"), ("value", "1")])
def test_half_a_row_is_refused_and_stays_on_the_form(raid, gm, half, text):
    refused = gm.press(
        "/do/chaos.track-finish", "Preview", {"victory": "total", f"objectives.0.{half}": text}
    )
    assert (refused.status_code, "under way" in refused.words) == (422, False)
    assert refused.html.form("Preview")[1][f"objectives.0.{half}"] == [text]
