"""Links that open a force in MekBay, and links and codes read as rosters."""

import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.catalog.files import text_file
from warchest import BadInput, Campaign, Impossible, command, mekbay_link, roster_commands, use_rules
from warchest.base.files import Document
from warchest.catalog import import_catalog, load_catalog
from warchest.exchange.design_names import DesignNames, UnknownDesigns
from warchest.exchange.mekbay.links import holds_link, pasted
from warchest.exchange.mekbay.rosters import roster_of_link
from warchest.journal.viewers import Viewer
from warchest.systems.chaos import SYSTEM

SHARED = "https://mekbay.com/?gs=cbt&name=Lancers&mul_ids=Fire%20Lance~74:3:4,1901|Scouts~140"
ITS_UNITS = [
    ("Archer ARC-2R", "Fire Lance", 3, 4),
    ("Locust LCT-1V", "Fire Lance", 4, 5),
    ("Atlas AS7-D", "Scouts", 4, 5),
]


def read(text, encoding="utf-8", **answers):
    document = Document("link.txt", text.encode(encoding))
    assert holds_link(document)
    return roster_of_link(document, DesignNames(load_catalog(), **answers))


def listed(roster):
    return [(it.unit.design.name, it.unit.lance, it.pilot.gunnery, it.pilot.piloting) for it in roster.rows]


def asked(url):
    return {key: value for key, [value] in parse_qs(urlsplit(url).query).items()}


@pytest.fixture
def force(cli):
    cli("new lancers.warchest --force Lancers")
    for number, (design, lance, gunnery, piloting) in enumerate(ITS_UNITS):
        cli(f"pilot add P{number} --gunnery {gunnery} --piloting {piloting}")
        cli(f"unit add '{design}' --pilot P{number} --lance '{lance}' --player {'Ann' if number else 'Bob'}")
    return cli


def test_a_link_has_each_lance_with_its_ids_and_skills(force):
    link = force.json("mekbay link roster")
    assert (link["url"].startswith("https://mekbay.com/?"), link["warnings"]) == (True, [])
    assert asked(link["url"]) == asked(SHARED)
    assert force("mekbay link roster") == link["url"] + "\n"
    assert (
        asked(force.json("mekbay link roster --player ann")["url"])["mul_ids"] == "Fire Lance~1901|Scouts~140"
    )


def test_a_unit_with_no_id_is_named_and_damage_is_not_carried(force):
    force("unit add 'Kite K-1' --name Gull --tons 50 --cost 1 --bv 1")
    force("unit edit 'Atlas AS7-D' --grade heavy")
    link = force.json("mekbay link roster")
    assert asked(link["url"]) == asked(SHARED)
    assert "leaves them out: Gull (Kite K-1)." in link["warnings"][0]
    assert link["warnings"][1].endswith("sheets of these: Atlas AS7-D.")


def test_a_unit_saved_with_no_id_finds_it_by_name(cli):
    old = {"chassis": "Atlas", "model": "AS7-D", "tons": 100, "cost": 9_626_000, "bv": 1897}
    orders = (
        use_rules("chaos"),
        command("chaos.force-found", name="A&B=#1"),
        command("chaos.unit-add", design=old),
    )
    with Campaign.create("old.warchest", *orders) as campaign:
        campaign.do(command("chaos.unit-edit", unit="Atlas AS7-D", lance="x|y~z;&units=1, 2"))
        assert asked(mekbay_link(campaign).url) == {
            "gs": "cbt",
            "name": "A&B=#1",
            "mul_ids": "x y z &units=1, 2~140",
        }


def test_a_secret_opfors_link_is_a_secret(night):
    night.start()
    with Campaign.open("lancers.warchest") as campaign:
        campaign.opfor().roll(seed="a").accept()
        url, as_player = mekbay_link(campaign, "opfor").url, campaign.seen_by(Viewer("player", "Ann"))
        units = campaign.opfor().as_data()["units"]
        assert sorted((d, g, p) for d, _, g, p in listed(read(url))) == sorted(
            (it["design"], it["gunnery"], it["piloting"]) for it in units
        )
        with pytest.raises(Impossible, match="no OpFor"):
            mekbay_link(as_player, "opfor")
        campaign.do(command("chaos.opfor-reveal"))
        assert mekbay_link(as_player, "opfor").url == url


def test_each_sample_force_comes_back_from_its_link(samples, tmp_path):
    names = "Units.csv", "mekbay_meks_2026-01.csv", "name_changes_0.49.12.txt"
    import_catalog([Document.read(samples / "units" / name) for name in names])
    compared = 0
    for number, file in enumerate(sorted((samples / "mul").glob("*.mul"))):
        start = use_rules("chaos"), command("chaos.force-found", name="Sample")
        with Campaign.create(tmp_path / f"{number}.warchest", *start) as campaign:
            try:
                campaign.do(*roster_commands(campaign, file, skip_unknown=True)[0])
            except BadInput:
                assert "ILLFORMED" in file.name
                continue
            force = next(iter(campaign.state(SYSTEM).forces.values()))
            if not force.units:
                continue
            url, warnings = mekbay_link(campaign)
        sent = [(unit.design, force.pilots.get(unit.pilot)) for unit in force.units.values()]
        unsure = {it.name for it, _ in sent if not it.mul_id or len(load_catalog().numbered(it.mul_id)) > 1}
        assert [name for name in unsure if name not in " ".join(warnings)] == []
        expected = [
            (it.name, *((who.gunnery, who.piloting) if who else (4, 5)))
            for it, who in sent
            if it.name not in unsure
        ]
        if expected:
            rows = (row for row in read(url, skip_unknown=True).rows if row.unit)
            assert sorted(
                (it.unit.design.name, it.pilot.gunnery, it.pilot.piloting) for it in rows
            ) == sorted(expected)
        compared += len(expected)
    assert compared > 150


def test_mekbays_own_names_are_found_in_a_catalogue_from_elsewhere(samples):
    file = samples / "units" / "mekbay_units_json_customs_sample.json"
    import_catalog([Document.read(file)])
    units = [
        it
        for it in json.loads(file.read_bytes())["units"]
        if it["name"][:2] in ("BM", "CV", "BA", "AF", "PM")
    ]
    found = read(f"https://mekbay.com/?units={','.join(it['name'] for it in units)}", skip_unknown=True).rows
    pairs = [
        (row.unit.design.name, f"{it['chassis']} {it['model']}")
        for row, it in zip(found, units, strict=True)
        if row.unit
    ]
    assert [pair for pair in pairs if pair[0] != " ".join(pair[1].split())] == []
    assert len(pairs) == len(units)


@pytest.mark.parametrize(
    "text",
    [
        SHARED,
        SHARED.replace("%20", " "),
        SHARED.replace("%20", "+").replace("|", "%7C").replace(":3:4,", "%3A3%3A4%2C").replace("~", "%7E"),
        SHARED.removeprefix("https://") + "#top\r\n",
        f"Here is my list, at last: {SHARED}. See you on Friday!\n",
        f"[InternetShortcut]\r\nURL={SHARED}\r\n",
        f"<plist><string>{SHARED.replace('&', '&amp;')}</string></plist>",
        "https://mekbay.com/?mul_ids=1&units=Fire Lance;fire-lance~BMArcher_ARC2R:3:4,"
        "bmlocust_lct1v|Scouts~BMAtlas_AS7D",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_link_as_people_pass_it_round(text, encoding):
    assert listed(read(text, encoding)) == ITS_UNITS


def test_names_without_a_clan_name_or_a_model():
    roster = read(
        "mekbay.com/?units=BMMadCat_Prime,CVManticoreHeavyTank,CVRommelTank_Standard,BAElementalBattleArmor_LaserSqd5"
    )
    assert [row[0] for row in listed(roster)] == [
        "Mad Cat (Timber Wolf) Prime",
        "Manticore Heavy Tank",
        "Rommel Tank",
        "Elemental Battle Armor [Laser](Sqd5)",
    ]


@pytest.mark.parametrize(
    "text",
    ["{{74,3},{1901,5}}", "{ {74, 3},\n{1901, 5} }\n", "https://mekbay.com/?gs=as&mul_ids=74:3,1901:5"],
)
def test_alpha_strike_skills_become_classic_ones_with_a_warning(text):
    roster = read(text)
    assert listed(roster) == [("Archer ARC-2R", "", 3, 4), ("Locust LCT-1V", "", 5, 6)]
    assert "Alpha Strike" in roster.warnings[1]


def test_a_second_seat_is_the_gunners():
    assert listed(read("https://mekbay.com/?mul_ids=140:6:3:2:6")) == [("Atlas AS7-D", "", 2, 3)]


def test_an_id_that_is_unknown_or_shared_is_asked_about():
    import_catalog(
        [text_file("chassis,model,mul_id,tons,cost,bv", "Kite,A,9001,50,1,1", "Kite,B,9001,50,1,1")]
    )
    link = "https://mekbay.com/?mul_ids=9001:2:3,9002"
    with pytest.raises(UnknownDesigns) as refusal:
        read(link)
    assert refusal.value.nearest == {"MUL 9001": ("Kite A", "Kite B"), "MUL 9002": ()}
    answered = read(link, meant={"MUL 9001": "Kite B", "MUL 9002": "Locust LCT-1V"})
    assert listed(answered) == [("Kite B", "", 2, 3), ("Locust LCT-1V", "", 4, 5)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://mekbay.com/?instance=0197", "saved on MekBay's server"),
        ("https://mekbay.com/?gs=cbt&q=atlas", "lists no units"),
        (
            "https://mekbay.com/?mul_ids=140:3",
            r'unit 1 \(140\).*gunnery and a piloting skill from 0 to 8, not "3"',
        ),
        ("https://mekbay.com/?mul_ids=74,140:9:4", r'unit 2 \(140\).*not "9/4"'),
        ("https://mekbay.com/?mul_ids=Atlas", "Master Unit List id"),
        ("{{74,3},{1901,5}", "cut short"),
        ("{{74,3},{1901,x}}", "cut short or mistyped"),
        ("{{74,3},{1901,5},{14", "cut short"),
        (f"{SHARED}\n{SHARED},74", "several links"),
        pytest.param("https://mekbay.com/?mul_ids=" + "140," * 10_001, "limit of 10,000 units", id="units"),
        pytest.param("https://mekbay.com/?name=" + "x" * 500_000, "limit of 500,000 characters", id="length"),
    ],
)
def test_one_that_cannot_be_read_names_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


def test_a_spreadsheet_with_a_link_in_a_cell_is_a_spreadsheet():
    assert not holds_link(text_file("Mech,Pilot,Notes", f'Atlas AS7-D,Ada,"{SHARED}"'))
    assert pasted("roster.csv") is None


@pytest.mark.parametrize("where", ["typed", "file"])
def test_a_link_is_imported_without_any_request(cli, monkeypatch, where):
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("A request was made."))
    Path("link.txt").write_text(SHARED)
    cli("new lancers.warchest")
    cli(["roster", "import", SHARED if where == "typed" else "link.txt"])
    assert asked(cli.json("mekbay link roster")["url"])["mul_ids"] == asked(SHARED)["mul_ids"]
    assert [it["design"] for it in cli.json("inspect link.txt")["units"]] == [it[0] for it in ITS_UNITS]


def test_a_track_file_with_a_link_in_its_notes_is_a_track_file(cli):
    Path("arc.toml").write_text(f'[[track]]\nname = "Raid"\ncost = 100\nnotes = "{SHARED}"\n')
    assert cli.json("inspect arc.toml")["kind"] == "tracks"
