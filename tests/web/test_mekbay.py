"""A night with record sheets in MekBay, and this year's files, in the web app."""

import html
import re
from urllib.parse import unquote

import pytest

from tests.catalog.files import text_file
from tests.megamek.mekbay_files import CASES, mul, place, row, sheet, unit, zipped
from tests.megamek.muls import at, blk, entity, pilot, unit_list
from warchest import command, use_rules
from warchest.catalog import import_catalog
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import UnitReport

LANCE = {"Ada": ("Atlas AS7-D", "Alpha", 3), "Bo": ("Locust LCT-1V", "Beta", 4)}
FORCE = mul(
    unit("Atlas AS7-D", place("Left Torso", structure=0, index=3), skills=(3, 5)),
    unit("Locust LCT-1V", place("Head", armor=1)),
)
HITS = "answer.hits|{}"


@pytest.fixture
def lance(campaign):
    orders = [use_rules("taharqa"), command("chaos.force-found", name="Lancers")]
    for name, (design, seat, gunnery) in LANCE.items():
        orders.append(command("chaos.pilot-add", name=name, gunnery=gunnery, piloting=5))
        orders.append(command("chaos.unit-add", design=design, pilot=name, player=seat))
    campaign.do(*orders, command("chaos.track-add", track={"name": "Raid", "cost": 100}))
    return campaign


@pytest.fixture
def raid(lance):
    lance.do(command("chaos.track-start", track="Raid"))
    return lance


def linked(page):
    """The units of each link to MekBay on it."""
    return [
        unquote(it)
        for it in re.findall(r'href="https://mekbay.com/[^"]*mul_ids=([^"]*)', html.unescape(page.text))
    ]


def read(client, *texts):
    files = [("sheets", ("force.mul" if it.startswith("<") else "force.csv", it.encode())) for it in texts]
    return client.press("/debrief", "Read the files", files=files)


@pytest.mark.parametrize("address", ["/roster", "/briefing"])
def test_a_player_gets_a_link_to_their_own_units_and_to_all(raid, client, gm, address):
    assert linked(client("Alpha").get(address)) == ["140:3:5", "140:3:5,1901"]
    assert linked(gm.get(address)) == ["140:3:5,1901"]


def test_a_link_has_its_qr_code_and_the_pack_has_one_for_each_player(raid, gm):
    page = gm.get("/mekbay/link/deployed?player=Beta")
    assert (linked(page), page.text.count('class="qr"')) == (["1901"], 1)
    pack = gm.get("/print")
    assert (linked(pack), pack.text.count('class="qr"')) == (["140:3:5,1901", "140:3:5", "1901"], 3)


def test_a_force_too_large_for_a_qr_code_still_has_its_link(lance, gm):
    lance.do(
        *(command("chaos.unit-add", design="Locust LCT-1V", lance=f"{it} {'x' * 190}") for it in range(14))
    )
    page = gm.get("/mekbay/link/roster")
    assert (len(linked(page)), "too many units for a QR code" in page.words) == (1, True)


def test_the_opfors_link_is_secret_until_it_is_revealed(raid, gm, client):
    draft = raid.opfor().roll(units=1, seed="a")
    draft.set_design(1, "Archer ARC-2R").set_pilot(1, gunnery=2, piloting=2).accept()
    pages = "/briefing", "/print", "/roster", "/mekbay/link/opfor"

    def showing(who):
        return [it for it in pages if "74:2:2" in linked(who.get(it))]

    assert (showing(gm), showing(client("Alpha"))) == (["/briefing", "/print", "/mekbay/link/opfor"], [])
    assert "74:2:2" not in linked(gm.get("/print?chosen=1&sheet=briefing&sheet=rosters&sheet=results"))
    raid.do(command("chaos.opfor-reveal"))
    assert showing(client("Alpha")) == ["/briefing", "/mekbay/link/opfor"]


def test_a_player_is_shown_and_asked_before_their_own_part_is_filled_in(raid, client):
    alpha = client("Alpha")
    page = read(alpha, FORCE)
    assert all(
        it in page.words for it in ("Crippled", "How many hits did Ada take", "not yours to report: Locust")
    )
    assert Debrief.open(raid).reports == {}
    atlas = Debrief.open(raid).sortie.deployed[0]
    assert (
        "Filled in 1 report" in alpha.press(page, "Save to the debrief", {HITS.format(atlas): "2 hits"}).words
    )
    assert {id_: (it.grade, it.wounds) for id_, it in Debrief.open(raid).reports.items()} == {
        atlas: ("crippled", 2)
    }


def test_both_files_together_leave_nothing_to_ask(raid, client):
    page = read(
        client("Beta"),
        FORCE,
        sheet(row("Atlas AS7-D", (3, 5), internal=21), row("Locust LCT-1V", wounds=1, armor=7)),
    )
    assert "Minor damage, 1 new wound." in page.words
    assert "<select" not in page.text.partition("/mekbay/save")[2]


def test_a_report_that_changed_meanwhile_is_shown_again(raid, client):
    alpha = client("Alpha")
    page = read(alpha, FORCE)
    Debrief.open(raid).with_report("Atlas AS7-D", UnitReport(ammo_spent=True)).save()
    again = alpha.press(page, "Save to the debrief")
    assert all(it in again.words for it in ("Someone has changed these reports", "Crippled, ammunition used"))
    assert "Filled in 1 report" in alpha.press(again, "Save to the debrief").words


def test_a_file_that_cannot_be_read_names_the_cause_and_changes_nothing(raid, client):
    assert "cut short" in read(client("Alpha"), FORCE[:-40]).words
    assert Debrief.open(raid).reports == {}


def test_a_units_page_and_the_pack_show_what_the_catalogue_gave(lance, gm):
    import_catalog(
        [text_file("chassis,tons,cost,bv,walk,jump,armor,weapons,c3", "Kite,50,1,1,5,3,150,2x <b>Pike,C3i")]
    )
    lance.do(
        command("chaos.unit-add", design={"chassis": "Kite", "tons": 50, "cost": 1, "bv": 1})
    )  # as 1.0.0 saved it
    address = re.findall(r'href="([^"]*/roster/unit[^"]*)"', gm.get("/roster").text)[-1]
    for words in gm.get(html.unescape(address)).words, gm.get("/print").words:
        assert all(it in words for it in ("5/8/3", "150", "2x <b>Pike", "C3i"))


def test_the_builder_can_be_asked_for_a_network(raid, gm):
    import_catalog([text_file("chassis,tons,cost,bv,c3", "Kite,50,1,1000,C3i")])
    assert "50 t · C3i" in gm.press("/briefing", "Roll the OpFor", {"network": "c3i"}).words


def test_the_gm_reads_a_zipped_battle(raid, gm):
    ours = unit_list(
        entity("Atlas AS7-D", pilot("Ada"), at(1, armor=3)), entity("Locust LCT-1V", pilot("Bo"))
    )
    gm.press("/debrief", "Fill in the debrief", files=[("mul", ("game.zip", zipped({"ours.mul": ours})))])
    assert [it.grade for it in Debrief.open(raid).reports.values()] == ["minor", "intact"]


def test_a_unit_file_with_an_indented_comment_is_remembered(raid, gm):
    text = "# Licence\n  # more\n\ufeff" + blk("Box B-1", "Tank", armor=[5, 5, 5, 5])
    page = gm.press("/catalogue", "Remember them", files=[("units", ("box.blk", text.encode()))])
    assert "Remembered the unit files of 1 design" in page.words


def test_the_export_page_warns_of_what_megamek_would_drop(lance, gm):
    lance.do(
        command("chaos.pilot-add", name="Cy", gunnery=4, piloting=5, abilities=["Laser Specialist"]),
        command("chaos.unit-add", design="Bulldog Medium Tank", pilot="Cy"),
    )
    words = gm.get("/megamek/export/roster").words
    assert all(it in words for it in ("no Laser Specialist", "drop a unit without it: Bulldog Medium Tank"))
    assert b'size="" currentsize=""' in gm.get("/megamek/download/roster").content


@pytest.mark.parametrize(
    ("file", "shown"),
    [
        ("mekbay-export.mul", ["crippled", "whether they live"]),
        ("quadvee.mul", ["Ruan Pike / Sela Moor", "2/3"]),
    ],
)
def test_this_years_muls_are_read(raid, gm, file, shown):
    words = gm.press("/catalogue", "Look", files=[("any", (file, (CASES / file).read_bytes()))]).words
    assert [it for it in shown if it not in words] == []
