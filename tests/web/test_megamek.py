"""A MegaMek night in the web app."""

from xml.etree import ElementTree

import pytest

from tests.megamek.muls import CENTRE, LEFT_TORSO, at, entity, gone, mtf, pilot, record
from warchest import command, use_rules
from warchest.journal.drafts import DraftTable

LANCE = {"Ada": "Atlas AS7-D", "Bo": "Griffin GRF-1N"}


@pytest.fixture
def raid(campaign):
    orders = [use_rules("taharqa"), command("chaos.force-found", name="Lancers")]
    for (name, design), seat in zip(LANCE.items(), ("Alpha", "Beta"), strict=True):
        orders.append(command("chaos.pilot-add", name=name, gunnery=4, piloting=5))
        orders.append(command("chaos.unit-add", design=design, pilot=name, player=seat))
    campaign.do(
        *orders,
        command("chaos.track-add", track={"name": "Raid", "cost": 100}),
        command("chaos.track-start", track="Raid"),
    )
    return campaign


def ids(client, address="/megamek/download/deployed"):
    return {
        it.find("pilot").get("name"): it.get("externalId")
        for it in ElementTree.fromstring(client.get(address).content)
    }


def upload(gm, *texts):
    files = [("mul", (f"<b>{number}.mul", text.encode())) for number, text in enumerate(texts)]
    return gm.press("/debrief", "Fill in the debrief", files=files)


def files_of(gm):
    sent = ids(gm)
    ada = record(
        survivors=[entity("Atlas AS7-D", pilot("Ada", hits=1), at(CENTRE, armor=3), id=sent["Ada"])],
        salvage=[entity("Locust LCT-1V", pilot("<i>Zed"), gone(CENTRE))],
        kills=[("Locust LCT-1V (Bot)", sent["Ada"])],
    )
    return ada, record(survivors=[entity("Griffin GRF-1N", pilot("Bo"), gone(LEFT_TORSO), id=sent["Bo"])])


def test_files_fill_in_the_debrief_and_a_later_one_undoes_no_ruling(raid, gm):
    ada, bo = files_of(gm)
    page = upload(gm, ada)
    assert "Griffin GRF-1N was deployed, but is not in the files" in page.words
    assert not any(markup in page.text for markup in ("<i>Zed", "<b>0.mul"))
    assert "Who held the field?" in gm.press(page, "Close the books", {"result.victory": "total"}).words
    [wounds] = (
        name
        for name, value in page.html.form("Close the books")[1].items()
        if name.endswith("wounds") and value == ["1"]
    )
    gm.press("/debrief", "Update the summary", {wounds: "2", "answer.field|": "We did: claim them"})

    page = upload(gm, bo, ada)
    assert not any(asked in page.words for asked in ("is not in the files", "Who held the field?"))
    assert raid.status()["units"][0]["grade"] == "intact"
    gm.press(page, "Close the books")
    status = raid.status()
    assert [unit["grade"] for unit in status["units"]] == ["minor", "crippled", "destroyed"]
    assert [(it["wounds"], it["kills"]) for it in status["pilots"]] == [(2, 1), (0, 0)]
    assert b'<armor points="3"' in gm.get("/megamek/download/roster").content


def test_files_can_be_discarded_and_a_bad_one_changes_nothing(raid, gm):
    before = gm.get("/debrief").words
    assert "cut short" in upload(gm, *files_of(gm), "<record><survivors>").words
    assert DraftTable(raid.journal.store).under("") == []
    assert "crippled" in upload(gm, *files_of(gm)).words.partition("Summary")[2]
    gm.press("/debrief", "Discard the files")
    assert gm.get("/debrief").words == before


def test_a_player_takes_their_own_units_but_not_a_secret_opfor(raid, gm, player):
    raid.do(command("chaos.opfor-accept", units=[{"design": "Locust LCT-1V", "gunnery": 3, "piloting": 4}]))
    assert "edge" in player.get("/megamek/export/deployed").words
    assert ids(player, "/megamek/download/deployed?player=alpha") == {"Ada": ids(gm)["Ada"]}
    assert list(ids(gm, "/megamek/download/opfor")) == ["Locust pilot"]
    assert "no OpFor" in player.get("/megamek/download/opfor").words
    assert player.post("/megamek/battle").status_code == 403
    upload(gm, *files_of(gm))
    assert "Locust" not in player.get("/debrief").text


def test_unit_files_are_remembered_and_any_file_can_be_looked_into(raid, gm):
    file = ("tester.mtf", mtf().encode())
    assert "unit files of 1 design" in gm.press("/catalogue", "Remember them", files={"units": file}).words
    assert "Tester T-1" in gm.press("/catalogue", "Look", files={"any": file}).words
