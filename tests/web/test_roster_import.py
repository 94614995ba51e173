"""The import page, as a GM steers it."""

import html
import re
from pathlib import Path

import pytest

import warchest.web
from tests.catalog.files import workbook
from tests.megamek.muls import entity, pilot, unit_list
from tests.rosters.hobby import FILES, KELLS, NEED_NO_ANSWER, TOLD, force_of, mustered
from tests.web.test_catalogue import mekbay  # noqa: F401
from warchest import command, use_rules
from warchest.catalog import load_catalog
from warchest.exchange.roster_table import seats_of, values_of
from warchest.systems.chaos import SYSTEM

SHOW, ADD, UPDATE = "Show my changes", "Add to the roster", "Update the force"


@pytest.fixture
def mustering(campaign):
    campaign.do(use_rules("taharqa"), command("chaos.force-found", name="Irregulars"))
    return campaign


def upload(gm, file, roster="/roster"):
    if isinstance(file, str):
        file = "roster.csv", file.encode()
    sent = (file.name, file.read_bytes()) if isinstance(file, Path) else file
    return gm.press(roster, "Preview the import", files={"roster": sent})


def field_for(page, name):
    """Of the question about a design's name."""
    return re.search(rf'<legend>{re.escape(html.escape(name))}</legend>.*?name="(.*?)"', page.text, re.S)[1]


def offered(page, name):
    return re.findall(rf'name="{field_for(page, name)}" value="([^-"].*?)"', page.text)


@pytest.mark.parametrize("file", NEED_NO_ANSWER)
def test_sheets_that_need_no_answer(mustering, gm, file):
    page = upload(gm, FILES / file)
    assert [words for words in TOLD[file] if words not in page.words] == []
    assert not force_of(mustering).units
    assert "joins Irregulars" in gm.press(page, ADD).words
    assert mustered(mustering) == NEED_NO_ANSWER[file]


@pytest.mark.parametrize("file", ["roster-own-headings.xlsx", "roster-mech-type.xlsx"])
def test_a_loose_name_and_a_custom_design_are_asked_about(mustering, gm, file):
    page = upload(gm, FILES / file)
    marauder, custom = field_for(page, "Marauder"), field_for(page, "Frankenhawk FH-1X")
    assert offered(page, "Marauder") == ["Marauder MAD-3R"]
    assert "it lacks only its Cost" in page.words
    page = gm.press(page, SHOW, {marauder: "Marauder MAD-3R", f"{custom}.cost": "lots"})
    assert "The cost should be a number" in page.words
    assert ADD not in page.words
    page = gm.press(page, SHOW, {f"{custom}.cost": "4,500,000"})
    assert "Vera Kell 2 3 7 5" in page.words
    assert "55 1,310 4,500,000" in page.words
    gm.press(page, ADD)
    assert mustered(mustering) == KELLS


def test_short_names_are_asked_about_though_they_fit(mustering, gm):
    page = upload(gm, FILES / "roster-short-names.xlsx")
    assert offered(page, "Manticore")[0] == "Manticore Heavy Tank"
    field = field_for(page, "Manticore")
    page = gm.press(page, SHOW, {f"{field}.type": "vtol", field_for(page, "Mad Cat"): "-out"})
    gm.press(page, ADD)
    units = force_of(mustering).units.values()
    assert [(it.design.name[:9], it.design.type) for it in units][1:] == [
        ("Elemental", "battle-armor"),
        ("Manticore", "vtol"),
    ]
    assert (len(units), len(force_of(mustering).pilots)) == (3, 4)


def test_another_code_page_can_be_chosen(mustering, gm):
    page = upload(gm, FILES / "roster-windows-1250.csv")
    assert 'read as Windows-1252. If "£ukasz"' in page.words
    page = gm.press(page, SHOW, {"encoding": "utf_8"})
    assert "is not text in" in page.words
    gm.press(gm.press(page, SHOW, {"encoding": "cp1250"}), ADD)
    assert [row[4] for row in mustered(mustering)] == ["Łukasz Wójcik", "Paweł Dąbrowski"]


def test_columns_rows_and_cells_are_steered(mustering, gm):
    page = upload(gm, "A,B,C,D\nThe Hammers,,,\nWasp WSP-1A,Bo,Ann,dented\nZeus ZEU-6S,Al,Cy,\n")
    steered = {"column.2": "pilot", "column.3": "condition", "row.2": "heading", "row.4": "skip"}
    page = gm.press(gm.press(page, SHOW, steered), SHOW, {"column.1": "pilot"})
    assert "not read: C." in page.words
    assert "Line 3, D should be one of intact" in page.words
    row = gm.get(html.unescape(re.search(r'href="([^"]+)" data-opens>Mend', page.text)[1]))
    gm.press(gm.press(row, "Use these", {"cell.condition": "heavy"}), ADD)
    assert mustered(mustering) == [("Wasp WSP-1A", "The Hammers", "", "heavy", "Bo", "4/5", 0, 0)]


def test_a_worksheet_keeps_its_answers_while_another_is_looked_at(mustering, gm):
    book = workbook(One=[["Unit", "Who"], ["Wasp WSP-1A", "Bo"]], Two=[["Zeus ZEU-6S"], ["Atlas AS7-D"]])
    page = gm.press(upload(gm, ("r.xlsx", book.data)), SHOW, {"column.1": "pilot"})
    page = gm.press(gm.press(page, SHOW, {"worksheet": "Two"}), SHOW, {"header_row": "0"})
    assert re.search("What will be saved.*Zeus ZEU-6S intact.*Atlas AS7-D intact", page.words)
    gm.press(gm.press(page, SHOW, {"worksheet": "One"}), ADD)
    assert [row[4] for row in mustered(mustering)] == ["Bo"]


def test_only_what_was_previewed_is_saved_and_only_once(mustering, gm):
    page = upload(gm, FILES / "roster-heading-rows.xlsx")
    changed = gm.press(page, ADD, {"row.6": "skip"})
    assert "Nothing is saved yet" in changed.words
    assert "Nothing is saved yet" in gm.press(page, ADD, {"_was": "{}"}).words  # from a tab that missed it
    assert not force_of(mustering).units
    second_tab = gm.get(changed.url)
    for pressed in changed, changed, second_tab:
        last = gm.press(pressed, ADD)
    assert "has been imported" in last.words
    assert mustered(mustering) == NEED_NO_ANSWER["roster-heading-rows.xlsx"][:1]
    mustering.undo()
    assert ADD in gm.get(changed.url).words


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_comes_back_whole_and_can_update_its_force(demo, gm, kind):
    def roster(name):
        force = demo.state(SYSTEM).force(demo.scope(SYSTEM, name))
        return sorted(
            (values_of(*seat, force, demo.state(SYSTEM).profile) for seat in seats_of(force)), key=str
        )

    old = force_of(demo)
    name, before, unit = old.name, roster(old.name), next(iter(old.units.values()))
    file = f"out.{kind}", gm.get(f"/spreadsheets/roster.{kind}").content
    demo.do(command("chaos.unit-edit", unit=unit.id, lance="Mislaid"))
    page = upload(gm, file)
    assert "who would join a second time" in page.words
    page = gm.press(page, SHOW, {"update": "true"})
    assert f"Mislaid {unit.lance}" in page.words
    gm.press(page, UPDATE)
    assert roster(name) == before
    assert "already agrees with the file" in gm.press(upload(gm, file), SHOW, {"update": "true"}).words
    demo.do(command("chaos.force-found", name="Twins"))
    gm.press(upload(gm, file, f"/roster?force={demo.scope(SYSTEM, 'Twins')}"), ADD)
    assert roster("Twins") == before


def test_after_play_has_begun_the_gm_can_overrule(mustering, gm):
    mustering.do(command("chaos.convert", wp=10))
    refused = gm.press(upload(gm, "Unit,Pilot\nWasp WSP-1A,Bo"), ADD)
    assert "Starting roster" in refused.words
    gm.press(gm.press(refused, "Preview", {"_overrule": "Forgotten"}), "Confirm")
    assert [row[0] for row in mustered(mustering)] == ["Wasp WSP-1A"]


def test_a_muls_unknown_designs_are_asked_about(mustering, gm):
    text = unit_list(entity("Old Wasp", pilot("Ada")), entity("Leopard CV", pilot("Bo")))
    page = upload(gm, ("old.mul", text.encode()))
    wasp, leopard = field_for(page, "Old Wasp"), field_for(page, "Leopard CV")
    page = gm.press(page, SHOW, {f"{wasp}.other": "Wosp WSP-1A", leopard: "-out"})
    assert "Did you mean: Wasp WSP-1A" in page.problems[f"{wasp}.other"]
    page = gm.press(page, SHOW, {f"{wasp}.other": "Wasp WSP-1A"})
    assert "only their pilots join: Leopard CV." in page.words
    gm.press(page, ADD)
    assert [(it["design"], it["pilot"]) for it in mustering.status()["units"]] == [("Wasp WSP-1A", "Ada")]


@pytest.mark.parametrize("text", ["https://mekbay.com/?gs=cbt&mul_ids=74:3:4,1901:5:6", " {{74,3},{1901,5}}"])
def test_a_pasted_link_or_code(mustering, gm, text):
    gm.press(gm.press("/roster", "Preview the import", {"pasted": text}), ADD)
    assert [(row[0], row[5]) for row in mustered(mustering)] == [
        ("Archer ARC-2R", "3/4"),
        ("Locust LCT-1V", "5/6"),
    ]


@pytest.mark.parametrize(
    ("fields", "file", "cause"),
    [
        ({}, None, "Choose a file or paste a link."),
        ({"pasted": "Atlas"}, None, "neither a MekBay link nor"),
        ({"pasted": "{{74,3}}"}, b"Unit\nWasp WSP-1A", "but not both"),
        ({}, b" ", "is empty"),
        ({}, (FILES / "roster-mech-type.xlsx").read_bytes()[:900], "is damaged, cut short"),
        ({}, b'Unit,Pilot\nWasp WSP-1A,"Bo', "line 2: has a quotation mark"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_names_the_cause(mustering, gm, fields, file, cause):
    head = mustering.head()
    assert cause in gm.press("/roster", "Preview the import", fields, file and {"roster": ("r", file)}).words
    assert mustering.head() == head


def test_a_sheets_text_stays_text(mustering, gm):
    page = upload(gm, "Unit,<b>Who</b>,Pilot\n<i>Zed</i>,<u>x</u>,<s>Bo</s>")
    assert "<i>Zed</i>" in page.words
    assert not re.search("<[bius]>(Who|Zed|x|Bo)", page.text)


def test_no_upload_field_filters_on_an_extension():
    templates = (Path(warchest.web.__file__).parent / "templates").rglob("*.html")
    inputs = [
        tag for path in templates for tag in re.findall('<input type="file".*', path.read_text("utf-8"))
    ]
    assert inputs
    assert [tag for tag in inputs if "accept" in tag] == []


def test_miniatures_tables_and_tracks_through_their_pages(mustering, gm):
    sheet = (FILES / "miniatures-copies.csv").read_bytes().replace(b"Copies", b"Copies,Paint")
    said = gm.press("/opfor/miniatures", "Save the list", files={"file": ("m.csv", sheet)}).words
    assert "These columns were not read: Paint." in said
    assert "2 × Atlas 4 × Locust" in gm.get("/opfor/miniatures").words
    table = b'Light\n"Locust LCT-1V",3\nStinger STG-3R,1,000\n'
    said = gm.press("/opfor/tables", "Import", files={"file": ("t.txt", table)}).words
    assert "has a weight of 1, which ends at the comma" in said
    assert "Locust" not in said  # the catalogue knows it, without its quotation marks
    track = "[[track]]\nname = “Raid”\ncost = 100\n".encode()
    assert "curly quotation mark, “" in gm.post("/tracks/upload", files={"file": ("t.toml", track)}).words


def test_the_full_catalogue_is_offered_and_the_import_goes_on(mustering, gm, player, site, mekbay):  # noqa: F811
    page = gm.press(upload(gm, "Unit,Who\nPaperweight PW-1,Bo"), SHOW, {"column.1": "pilot"})
    offer = gm.get(html.unescape(re.search(r'href="([^"]+)" data-offers', page.text)[1]))
    offer = gm.press(offer, "Download")
    assert "Accept the licence" in offer.words
    assert "Get the full catalogue" in gm.get("/catalogue?q=paperweight").words
    assert "Get the full catalogue" not in player.get("/catalogue?q=paperweight").words
    assert mekbay.asked == 0
    back = gm.press(offer, "Download", {"accepted": "true"})
    site.download.thread.join()
    gm.press(gm.get(back.url), ADD)
    assert [(row[0], row[4]) for row in mustered(mustering)] == [("Paperweight PW-1", "Bo")]


def test_changes_to_shared_designs_are_listed_first(mustering, gm):
    sheet = b"chassis,model,tonnage,BV,cost,techBase\nAtlas,AS7-D,100,2504,9626000,IS"
    asked = gm.press("/catalogue", "Import", files={"files": ("ours.csv", sheet)})
    assert re.search("Atlas AS7-D.*1,897.*2,504", asked.words)
    assert load_catalog().find("Atlas AS7-D").bv == 1897
    gm.press(asked, "Change them")
    assert load_catalog().find("Atlas AS7-D").bv == 2504


def test_a_classic_campaigns_preview_has_no_alpha_strike_skill(mustering, cli):
    said = " ".join(
        cli(
            ["roster", "import", FILES / "roster-merged-cells.xlsx", "--dry-run", "--file", mustering.path]
        ).split()
    )
    assert "Pilot A One; Gunnery 3; Piloting 4;" in said
