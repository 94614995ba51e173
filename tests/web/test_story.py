"""Branches in the track editor and on the map, the closing page, reports and the chronicle."""

from tests.story.test_reports import photograph
from warchest import command
from warchest.systems.chaos import SYSTEM
from warchest.workflows.chronicle.fought import fought_tracks


def test_a_branch_and_an_enemy_are_written_in_the_editor_and_drawn_for_the_gm_alone(company, ids, gm, player):
    editor = f"/tracks/write?id={ids['Depot Raid']}"
    branch = {"branches.0.met": "Burn the depot", "branches.0.next": "Home", "branches.0.aftermath": "Smoke."}
    gm.press(
        editor, "Save the track", branch | {"enemies.0.name": "Sable", "enemies.0.design": "Atlas AS7-D"}
    )
    gm.press(editor, "Save the track", {"objectives.0.name": "Fire the depot"})
    track = company.state(SYSTEM).track(ids["Depot Raid"])
    assert [(it.met, it.next, it.aftermath) for it in track.branches] == [
        (("Fire the depot",), ("Home",), "Smoke.")
    ]
    assert [(it.name, it.design) for it in track.enemies] == [("Sable", "Atlas AS7-D")]
    assert 'With "Fire the depot" met' in gm.get("/tracks").words
    assert "dotted road" not in player.get("/tracks").words
    company.do(command("chaos.track-start", track="Depot Raid"))
    company.do(command("chaos.track-finish", victory="partial", objectives={"Fire the depot": 1}))
    assert "dotted road" in player.get("/tracks").words
    assert "Smoke." in player.get(f"/tracks/track?id={ids['Depot Raid']}").words


def fought(company, ids):
    track = company.state(SYSTEM).track(ids["Depot Raid"]).but(aftermath="The depot burns.")
    company.do(command("chaos.track-edit", track="Depot Raid", to=track))
    company.do(command("chaos.track-start", track="Depot Raid"))
    report = {"victory": "total", "kills": {"Pilot A1": 1}, "damage": {"B1": "destroyed"}}
    company.do(command("chaos.track-finish", **report))
    return f"/chronicle/report?id={next(iter(fought_tracks(company)))}"


def test_closing_the_books_tells_the_story_before_the_accounts(company, ids, gm, player):
    fought(company, ids)
    parts = (
        "The depot burns.",
        "First Blood, to Pilot A1",
        "B1 was brought down",
        "Write your report",
        "The accounts",
    )
    for reader in gm, player:
        words = reader.get("/debrief").words
        assert sorted(parts, key=words.index) == list(parts)


def test_a_half_written_report_is_kept_for_its_writer_alone(company, ids, gm, player, spectator):
    desk = fought(company, ids)
    action, fields = player.get(desk).html.form("Publish the report")
    player.post(action, data=fields | {"text": "We *held* <b>", "then": ""})
    assert "Finish your report" in player.get("/debrief").words
    assert "held" not in gm.get(desk).words + gm.get("/debrief").words + gm.get("/chronicle/read").text
    refused = player.press(desk, "Add the photographs", files={"photographs": ("notes.txt", b"Notes")})
    assert "is not a picture" in refused.problems["photographs"]
    player.press(
        desk, "Add the photographs", {"caption": "Dusk"}, {"photographs": ("red.png", photograph().data)}
    )
    assert "<em>held</em> &lt;b&gt;" in player.press(desk, "Publish the report").text
    book = spectator.get("/chronicle/download")
    assert book.text == company.chronicle()
    assert all(it in book.text for it in ("As told by Alpha", "<em>held</em>", "<figcaption>Dusk"))
    company.undo()
    assert "Its battle is no longer in the story" in player.get("/chronicle").words
    company.redo()
    player.press("/debrief", "Remove Alpha's report")
    assert company.reports() == []


def test_a_report_is_saved_as_it_is_typed_and_publishing_drops_nothing_unsaid(company, ids, tab, player):
    desk = fought(company, ids)
    page = tab("Alpha", phone=True)
    page.clock.install()
    page.goto(desk)
    page.get_by_label("The report").press_sequentially("We held ")
    page.clock.fast_forward(4000)
    page.get_by_text("As it will read").wait_for()
    assert "We held" in player.get(desk).words
    page.get_by_label("The report").press_sequentially("on.")
    chosen = {"name": "red.png", "mimeType": "image/png", "buffer": photograph().data}
    page.get_by_label("Choose photographs").set_input_files(chosen)
    page.get_by_label("Caption").fill("Dusk")
    page.get_by_role("button", name="Publish the report").click()
    page.get_by_text("As told by Alpha").wait_for()
    [report] = company.reports()
    assert (report["text"], [it["caption"] for it in report["photographs"]]) == ("We held on.", ["Dusk"])
    page.goto(desk)
    page.get_by_label("Caption").fill("Dawn")
    page.get_by_label("Signed").fill("Ghost")
    page.get_by_role("button", name="Publish the report").click()
    page.get_by_text("this was not sent. Caption: Dawn").wait_for()
