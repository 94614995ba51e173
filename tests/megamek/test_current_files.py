"""Files as this year's MegaMek and MekBay write them and as people post them, and exports that load whole."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.catalog.files import megamek, text_file
from tests.megamek import mekbay_files as mekbay
from tests.megamek.mekbay_files import CASES, place, zipped
from tests.megamek.muls import RIGHT_ARM, at, blk, entity, hit, mtf, pilot, record, saved, tag, unit_list
from warchest import BadInput, Campaign, export_mul, inspect_file, remember_unit_files
from warchest.base.files import Document
from warchest.catalog import import_catalog, load_catalog
from warchest.exchange.megamek.blueprints import remembered
from warchest.exchange.megamek.reading import read_mul
from warchest.exchange.megamek.unit_files import read_unit_file
from warchest.workflows.battle_files.uploads import add_battle_files, discard_battle_files
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import UnitReport

NOTOS = text_file("chassis,model,tons,cost,bv", "Notos,Prime,70,20000000,2500")
ATLAS = unit_list(entity("Atlas AS7-D", pilot("Ada", gunnery=3)))


def sheet_of(*inside, design="Atlas AS7-D", type="Biped"):
    return (
        read_mul(Document("a.mul", mekbay.mul(mekbay.unit(design, *inside, type=type)).encode()))
        .units[0]
        .sheet
    )


def exported(cli, flags=""):
    warnings = cli.json(f"megamek export roster out.mul {flags}")["warnings"]
    return list(ElementTree.parse("out.mul").getroot()), "\n".join(warnings)


@pytest.fixture
def force(cli):
    cli("new lancers.warchest --rules taharqa")
    return cli


def test_mekbays_mul_is_graded_by_the_names_of_its_locations():
    found = inspect_file(CASES / "mekbay-export.mul")
    assert [unit["grade"] for unit in found["units"]] == ["crippled", "crippled", "minor"]
    assert found["units"][0]["reasons"] != []
    assert any("armour of 3 troopers" in it and "whether they live" in it for it in found["warnings"])


@pytest.mark.parametrize(
    ("design", "motion", "name", "number"),
    [
        ("Atlas AS7-D", "Biped", "Right Torso", 2),
        ("Crawler C-1", "Quad", "Rear Left Leg", 7),
        ("Vedette Medium Tank", "Tracked", "RS", 2),
        ("Vedette Medium Tank", "Tracked", "TU", 5),
        ("Pinto Attack VTOL", "VTOL", "RO", 5),
        ("Pinto Attack VTOL", "VTOL", "TU", 6),
        ("Giant G-1", "Tracked", "RRLS", 5),
        ("Corsair CSR-V12", "Aerodyne", "LWG", 1),
        ("Minotaur ", "Biped", "Head", 1),
        ("Suit S-1", "Jump", "T4", 4),
    ],
)
def test_each_gets_megameks_number(design, motion, name, number):
    assert [it.number for it in sheet_of(place(name, armor=1), design=design, type=motion).locations] == [
        number
    ]


def test_its_troopers_integrity_and_systems_are_megameks_too():
    assert (
        sheet_of(place("Troopers", armor=20), design="Foot Platoon (Rifle)", type="Leg").at(0).structure == 20
    )
    fighter = sheet_of(place("Structural Integrity", structure=3), design="Corsair CSR-V12", type="Aerodyne")
    assert (fighter.systems, fighter.locations) == ({"structural": {"integrity": "3"}}, ())
    hits = place("Center Torso", hit(1, "Fusion Engine"), hit(2, "Fusion Engine"), hit(11, "Medium Laser"))
    assert [slot.part for slot in sheet_of(hits).at(1).slots] == ["System", "System", "Medium Laser"]


def test_a_location_that_is_not_known_is_named():
    with pytest.raises(BadInput, match=r'unit 1 \(Atlas AS7-D\).*location called "Tail"'):
        sheet_of(place("Tail", armor=1))


def test_a_cockpits_seats_come_in_as_one_crew_and_all_go_out_again(force):
    import_catalog([NOTOS])
    force(["roster", "import", CASES / "quadvee.mul"])
    [crew] = force.json("status")["pilots"]
    assert [crew[key] for key in ("name", "gunnery", "piloting", "wounds")] == [
        "Ruan Pike / Sela Moor",
        2,
        3,
        2,
    ]
    [notos], _ = exported(force)
    seats = notos.findall("crew/crewMember")
    assert (notos.find("crew").get("crewType"), notos.find("pilot")) == ("quadvee", None)
    assert [(it.get("slot"), it.get("name")) for it in seats] == [("0", "Ruan Pike"), ("1", "Sela Moor")]
    assert (seats[0].get("piloting"), seats[1].get("gunnery"), seats[1].get("hits")) == ("3", "2", "2")
    assert len({it.get("externalId") for it in seats}) == 2


@pytest.mark.parametrize(
    ("kind", "seats", "expected"),
    [
        ("command_console", [(0, 3, 4, 0), (1, 6, 6, 1)], (3, 4, 0)),  # the pilot does both
        ("superheavy_tripod", [(0, 5, 2, 1), (1, 1, 6, 0), (2, 7, 7, 0)], (1, 2, 1)),
        ("superheavy_tripod", [(0, 5, 2, 0), (2, 7, 7, 0)], (5, 2, 0)),  # no gunner
        ("dual", [(0, 5, 2, "Dead"), (1, 1, 6, 3)], (1, 2, 3)),
        ("dual", [(0, 5, 2, "Dead"), (1, 1, 6, "Dead")], (1, 2, 6)),
    ],
)
def test_who_shoots_and_who_drives(kind, seats, expected):
    members = (tag("crewMember", slot=s, name=f"P{s}", gunnery=g, piloting=p, hits=h) for s, g, p, h in seats)
    text = unit_list(entity("Ares ARS-V1", tag("crew", *members, crewType=kind)))
    crew = read_mul(Document("a.mul", text.encode())).units[0].pilot
    assert (crew.gunnery, crew.piloting, crew.hits) == expected


def test_a_design_that_the_catalogue_gives_several_seats_goes_out_with_them(force):
    import_catalog([megamek("Ares,ARS-V1,false,135.0,-,Tripod Mech,3600,50000000,3,,")])
    force("pilot add Ada --gunnery 3 --piloting 4")
    force("unit add 'Ares ARS-V1' --pilot Ada")
    [ares], _ = exported(force)
    assert (ares.find("crew").get("crewType"), len(ares.findall("crew/crewMember"))) == (
        "superheavy_tripod",
        3,
    )


def test_a_file_keeps_the_fingerprint_that_the_first_release_gave_it():
    assert read_mul(Document.read(CASES / "quadvee.mul")).fingerprint == "352fbe1be4820949"


def test_a_zipped_mul_is_a_roster_and_can_be_inspected(force):
    Path("lance.zip").write_bytes(
        zipped({"game/lance.mul": ATLAS, "__MACOSX/._lance.mul": "x", "read me.txt": "Hi"})
    )
    assert inspect_file("lance.zip")["units"][0]["design"] == "Atlas AS7-D"
    force("roster import lance.zip")
    assert [(it["name"], it["gunnery"]) for it in force.json("status")["pilots"]] == [("Ada", 3)]


def test_of_several_in_a_zip_none_is_chosen_for_a_roster(force):
    Path("game.zip").write_bytes(zipped({"ours.mul": ATLAS, "theirs.mul": ATLAS}))
    assert "holds 2 .mul files (ours.mul, theirs.mul)" in force.refused("roster import game.zip")


def test_all_in_a_zip_report_a_battle(night):
    night.start()
    files = {"a.mul": unit_list(night.own("Ada", at(1, armor=3))), "b.mul": unit_list(*night.unhurt("Ada"))}
    Path("game.zip").write_bytes(zipped(files | {"scores.csv": "who,score\nAda,3"}))
    night.cli("track finish --victory total --mul game.zip")
    assert list(night.grades.values()) == ["minor", "intact", "intact", "intact"]


@pytest.mark.parametrize("line", ["roster import {}", "inspect {}", "track finish --victory total --mul {}"])
def test_a_zip_past_the_limits_is_refused_before_it_is_unpacked(night, line):
    night.start()
    honest = zipped({"a.mul": ATLAS})
    size = honest.rindex(b"PK\x01\x02") + 24  # where the list of members gives the size unpacked
    Path("huge.zip").write_bytes(honest[:size] + (2**30).to_bytes(4, "little") + honest[size + 4 :])
    assert "over the limit of 512 MB unpacked" in night.cli.refused(line.format("huge.zip"))


@pytest.mark.parametrize(
    "opening", ["# Licence\n  # more of it\n\n", "# Licence\n\n\ufeff#building block\n", "# A\n\ufeff"]
)
@pytest.mark.parametrize("text", [blk("Box B-1", "Tank", armor=[5, 5, 5, 5]), mtf("Box B-1")])
def test_a_unit_file_may_have_indented_comments_and_a_bom_after_its_licence(opening, text):
    assert read_unit_file(Document("box", (opening + text).encode())) == read_unit_file(
        Document("box", text.encode())
    )


def test_a_vehicle_asks_for_its_full_crew(force):
    for name, design in ("Ada", "Atlas AS7-D"), ("Bo", "Bulldog Medium Tank"), ("Cy", "Pinto Attack VTOL"):
        force(f"pilot add {name} --gunnery 4 --piloting 5")
        force(f"unit add '{design}' --pilot {name}")
    sizes = [(it.find("pilot").get("size"), it.find("pilot").get("currentsize")) for it in exported(force)[0]]
    assert sizes == [(None, None), ("", ""), ("", "")]


def test_every_starter_design_loads_in_an_old_megamek_or_is_warned_of(force, samples):
    rows = (samples / "units" / "Units.csv").read_text(encoding="utf-8").splitlines()
    known = {" ".join(row.split(",")[:2]).strip() for row in rows}
    Path("all.mul").write_text(
        unit_list(*(tag("entity", chassis=it.name) for it in load_catalog().designs()))
    )
    force("roster import all.mul")

    def dropped(entities):
        return [
            name for it in entities if (name := f"{it.get('chassis')} {it.get('model')}".strip()) not in known
        ]

    entities, warnings = exported(force)
    assert len(dropped(entities)) == 16
    assert [name for name in dropped(entities) if name not in warnings] == []
    entities, warnings = exported(force, "--megamek-version 0.49.13")
    assert (dropped(entities), warnings) == ([], "")


def test_a_new_megamek_needs_no_warning_of_standard_unless_the_name_has_it(force):
    force("unit add 'Manticore Heavy Tank'")
    assert exported(force, "--megamek-version 0.50.06")[1] == ""
    import_catalog([megamek("Box,(Standard),false,20.0,-,Tank,300,500000,1,,")])
    force("unit add Box")
    assert "may drop these: Box (Standard)" in exported(force, "--megamek-version 0.50.06")[1]


@pytest.mark.parametrize(
    ("ability", "advantage", "warning"),
    [
        ("Weapon Specialist (medium laser)", "weapon_specialist Medium Laser", None),
        ("Weapon Specialist (autocannon 20)", "weapon_specialist AC/20", None),
        ("Weapon Specialist (lb-10x)", "weapon_specialist LB 10-X AC", None),
        ("Weapon Specialist (gauss)", "weapon_specialist Gauss Rifle", None),
        ("Weapon Specialist (big gun)", "weapon_specialist big gun", 'unless "big gun" is exactly'),
        ("Laser Specialist", "gunnery_laser", "no Laser Specialist since June 2026"),
        ("Ballistic Specialist", "gunnery_ballistic", "no Ballistic Specialist"),
        ("Missile Specialist", "gunnery_missile", "no Missile Specialist"),
        ("Pain Resistance", "pain_resistance", None),
    ],
)
def test_a_specialist_goes_out_under_megameks_name_or_is_warned_of(force, ability, advantage, warning):
    force(f"pilot add Ada --gunnery 4 --piloting 5 --ability '{ability}'")
    force("unit add 'Atlas AS7-D' --pilot Ada")
    with Campaign.open("lancers.warchest") as campaign:
        data, warnings = export_mul(campaign)
    assert ElementTree.fromstring(data).find("entity/pilot").get("advantages") == advantage
    assert [warning in it for it in warnings if "game options" not in it] == ([True] if warning else [])


def test_a_crippled_tank_that_may_be_stuck_is_noted(night):
    night.start({"Ada": "Vedette Medium Tank"})
    tank = night.own("Ada", tag("motive", damage=5, penalty=3), at(1, armor=0), type="Tracked")
    assert "is crippled. Not judged without its unit file: whether it can still move" in night.finish(
        record(survivors=[tank])
    )


def test_a_battle_is_judged_again_once_its_unit_files_are_known(night):
    night.start({"Ada": "Atlas AS7-D", "Bo": "Locust LCT-1V"})
    file = saved(
        "battle.mul", record(survivors=[night.own("Ada", at(RIGHT_ARM, hit(1, "PPC"))), night.own("Bo")])
    )
    with Campaign.open("lancers.warchest") as campaign:
        debrief = add_battle_files(Debrief.open(campaign), file)
        atlas, locust = debrief.sortie.deployed
        assert debrief.reports[atlas].grade == "heavy"
        assert any("without its unit file" in note for note in debrief.sheet.notes)
        debrief = debrief.with_report(atlas, debrief.reports[atlas].but(wounds=2))
        debrief.with_report(locust, debrief.reports[locust].but(grade="minor")).save()

        remember_unit_files(saved("atlas.mtf", mtf("Atlas AS7-D", 100, Right_Arm=["PPC"] * 3)))
        debrief = add_battle_files(Debrief.open(campaign), file)
        assert (debrief.reports[atlas].grade, debrief.reports[atlas].wounds) == (
            "crippled",
            2,
        )  # no weapon left
        assert debrief.reports[locust].grade == "minor"
        assert not any("without its unit file" in note for note in debrief.sheet.notes)
        assert discard_battle_files(debrief).reports == {}


def test_files_say_what_they_replace(night):
    night.start({"Ada": "Atlas AS7-D"})
    with Campaign.open("lancers.warchest") as campaign:
        debrief = Debrief.open(campaign)
        debrief = debrief.with_report("Ada's", UnitReport(grade="heavy", kills=1)).save()
        debrief = add_battle_files(
            debrief, saved("a.mul", record(survivors=[night.own("Ada", at(1, armor=3))]))
        )
    [report] = debrief.reports.values()
    assert (report.grade, report.kills) == ("minor", 1)
    assert "The files replace what was entered for Ada's: its damage." in debrief.sheet.notes


def test_unit_files_are_remembered_only_with_a_battle_that_is_saved(night, cli):
    night.start({"Ada": "Atlas AS7-D"})
    file = saved("battle.mul", record(survivors=[night.own("Ada", at(RIGHT_ARM, hit(1, "PPC")))]))
    units = saved("atlas.mtf", mtf("Atlas AS7-D", 100, Right_Arm=["PPC"] * 3))
    finish = f"track finish --victory total --mul {file} --units {units}"
    cli.refused(f"{finish} --objective Nonsense")
    cli(f"{finish} --dry-run")
    assert len(remembered()) == 0
    cli(finish)
    assert (len(remembered()), cli.json("status")["units"][0]["grade"]) == (1, "crippled")  # no weapon left
