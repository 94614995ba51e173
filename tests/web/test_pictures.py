"""A player adds a call sign and pictures from a phone, and the pages show them."""

import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.pictures.photographs import halves, opened, photograph, png_claiming, saved
from warchest import command
from warchest.systems.chaos import SYSTEM

FILE = {"picture": ("IMG_1.png", photograph().data)}


@pytest.fixture
def ours(lancers):
    [force] = lancers.state(SYSTEM).forces.values()
    return {"pilot": next(iter(force.pilots)), "unit": next(iter(force.units)), "force": force.id}


def voss(campaign):
    return campaign.status()["pilots"][0]


def test_a_player_adds_them_and_every_page_shows_them(lancers, ours, client):
    alpha, keys = client("Alpha"), {}
    typed = {"callsign": "<b>Ghost", "rank": "Captain", "biography": "Born on Skye.\r\n<i>Left"}
    for shade, (kind, id_) in enumerate(ours.items()):
        files = {"picture": ("IMG.png", photograph(shade * 99).data)}
        alpha.press(f"/profile?id={id_}", "Save", typed if kind == "pilot" else {}, files)
        keys[kind] = lancers.state(SYSTEM).profile(id_).picture
    pages = {
        "/roster": "pilot unit force",
        "/print": "pilot unit force",
        f"/roster/unit?id={ours['unit']}": "unit force",
        f"/roster/pilot?id={ours['pilot']}": "pilot force",
    }
    for address, kinds in pages.items():
        page = alpha.get(address)
        assert set(re.findall(r'src="/c/test/pictures/(\w+)', page.text)) == {
            keys[it] for it in kinds.split()
        }
        assert ("“<b>Ghost”" in page.words) == ("pilot" in kinds)
    assert "Captain “<b>Ghost”" in page.words
    assert "Born on Skye. <i>Left" in page.words
    assert "Nothing was changed" in alpha.press(f"/profile?id={ours['pilot']}", "Save").words
    alpha.press(f"/profile?id={ours['pilot']}", "Save", {"rank": "", "remove": "true"})
    assert [voss(lancers)[key] for key in ("callsign", "rank", "picture")] == ["<b>Ghost", "", None]
    assert '#pilot"' in alpha.get("/roster").text


def test_nobody_else_is_offered_the_sheet(ours, client):
    bravo, address = client("Bravo"), f"/profile?id={ours['pilot']}"
    assert "/profile?" not in bravo.get(f"/roster/pilot?id={ours['pilot']}").text
    assert [bravo.get(address).status_code, bravo.post(address, files=FILE).status_code] == [403, 403]


def test_a_refusal_loses_neither_the_words_nor_the_file(lancers, ours, client):
    alpha, head = client("Alpha"), lancers.head()
    huge = {"picture": ("IMG_2.png", png_claiming(20_000, 20_000))}
    sheet = alpha.press(f"/profile?id={ours['pilot']}", "Save", {"biography": "Born on Skye."}, huge)
    assert sheet.problems["picture"].startswith("IMG_2.png is over the limit of 80 megapixels")
    sheet = alpha.press(sheet, "Save", {"callsign": "G" * 61}, FILE)
    assert (list(sheet.problems), lancers.head()) == (["callsign"], head)
    alpha.press(sheet, "Save", {"callsign": "Ghost"})
    assert (voss(lancers)["biography"], opened(lancers.picture(voss(lancers)["picture"])).size) == (
        "Born on Skye.",
        (8, 6),
    )


def test_two_people_on_one_pilot_overwrite_nothing_unawares(lancers, ours, client):
    alpha = client("Alpha")
    sheet = alpha.get(f"/profile?id={ours['pilot']}")
    lancers.do(command("chaos.pilot-edit", pilot="Voss", callsign="Ace", rank="Major"))
    sheet = alpha.press(sheet, "Save", {"callsign": "Ghost"})
    assert ("“Ace”" in sheet.problems["callsign"], voss(lancers)["callsign"]) == (True, "Ace")
    alpha.press(sheet, "Save")
    assert (voss(lancers)["callsign"], voss(lancers)["rank"]) == ("Ghost", "Major")


def test_a_call_sign_holds_up_neither_the_gms_open_form_nor_an_undo(lancers, ours, client, gm):
    alpha = client("Alpha")
    form = gm.press(f"/roster/pilot?id={ours['pilot']}", "Edit Voss")
    alpha.press(f"/profile?id={ours['pilot']}", "Save", {"callsign": "Ghost"})
    gm.press(gm.press(form, "Preview", {"kills": "3"}), "Confirm")
    edited = lancers.head()
    gm.press(f"/profile?id={ours['pilot']}", "Save", {"rank": "Major"})
    offered = re.findall(r'name="entry" value="(\d+)"', gm.get("/journal").text)
    assert (voss(lancers)["kills"], sorted(map(int, offered))) == (3, [edited, edited + 1])


def test_a_program_sends_the_file_itself_and_only_seats_are_served_it(lancers, client):
    alpha = client("Alpha")
    data = b64encode(saved(halves((600, 400)))).decode()
    key = alpha.post("/api/pictures", json={"data": data}).json()["picture"]
    address = f"/c/test/pictures/{key}"
    assert alpha.get(address).status_code == 404
    alpha.post(
        "/api/commands", json={"command": {"kind": "chaos.unit-edit", "unit": "Anvil", "picture": key}}
    )
    whole, small = alpha.get(address), alpha.get(f"{address}?small=1")
    assert (opened(whole.content).size, opened(small.content).size) == ((600, 400), (192, 128))
    assert whole.headers["cache-control"] == "private, max-age=31536000, immutable"
    assert client(None).get(address).status_code == 401
    lancers.do(command("chaos.unit-edit", unit="Anvil", picture=""))
    assert alpha.get(address).status_code == 404


def test_on_a_phone(lancers, ours, tab, tmp_path):
    page = tab("Alpha", phone=True)
    page.get_by_role("link", name="Roster").first.click()
    page.get_by_role("link", name="Voss").click()
    page.get_by_role("link", name="Call sign, story and portrait").click()
    page.get_by_label("Call sign").fill("Ghost")
    with (path := tmp_path / "IMG_3.png").open("wb") as file:
        file.truncate(31 * 2**20)
    page.get_by_label("Portrait").set_input_files(path)
    expect(page.get_by_role("alert")).to_contain_text("IMG_3.png is over the limit of 30 MB")
    path.write_bytes(photograph().data)
    page.get_by_label("Portrait").set_input_files(path)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_alt_text("Portrait of Voss")).to_have_js_property("naturalWidth", 8)
    assert voss(lancers)["callsign"] == "Ghost"
