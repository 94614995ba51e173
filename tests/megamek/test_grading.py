"""Grades, as the rules define them. `Tester T-1` is in no catalogue, so only its unit file says more."""

import gzip
from base64 import b64encode
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.megamek.muls import (
    CENTRE,
    HEAD,
    LEFT_ARM,
    LEFT_LEG,
    LEFT_TORSO,
    MOTIVE,
    RIGHT_ARM,
    RIGHT_TORSO,
    at,
    bin_,
    blk,
    entity,
    gone,
    hit,
    mtf,
    pilot,
    saved,
    tag,
    unit_list,
)
from warchest.battletech.record_sheets import Location, RecordSheet, Slot
from warchest.exchange.megamek.armament import used_ammunition
from warchest.exchange.megamek.equipment import full_bin
from warchest.systems.chaos import SYSTEM
from warchest.workflows.inspection.files import inspect_file

CHAOS = SYSTEM.load_pack("chaos")


@pytest.fixture
def graded(cli):
    """A unit's grade, and whether anything about it could not be judged."""

    def graded(*inside, file=None, type="Biped", design="Tester T-1", units=None, rules=CHAOS):
        if file:
            units = saved("tester.blk" if file.startswith("<") else "tester.mtf", file)
        mul = saved("one.mul", unit_list(entity(design, *inside, type=type)))
        found = inspect_file(mul, units=units, rules=rules)
        return found["units"][0]["grade"], any("Not judged" in warning for warning in found["warnings"])

    return graded


def structure(*where):
    return [at(index, armor=0, structure=1) for index in where]


@pytest.mark.parametrize(
    ("inside", "grade"),
    [
        (
            [at(RIGHT_TORSO, bin_(1, "IS Ammo AC/5", 0)), at(LEFT_ARM, tag("slot", index=4, type="Empty"))],
            "intact",
        ),
        ([pilot("Ada", hits=5)], "intact"),
        ([at(CENTRE, rear="Destroyed")], "minor"),
        (structure(LEFT_ARM, RIGHT_ARM, CENTRE), "heavy"),
        ([at(LEFT_ARM, tag("blownOff"))], "heavy"),
        ([at(LEFT_LEG, tag("breached"))], "heavy"),
        ([at(LEFT_LEG, tag("slot", index=1, type="System", isHit="true", isDestroyed="false"))], "heavy"),
        ([at(CENTRE, hit(1))], "heavy"),
        ([at(CENTRE, hit(4), hit(5))], "heavy"),
        ([at(HEAD, hit(1), hit(2), hit(6))], "heavy"),
        (structure(LEFT_ARM, RIGHT_ARM, LEFT_LEG), "crippled"),
        (structure(CENTRE, LEFT_TORSO), "crippled"),
        ([gone(RIGHT_TORSO)], "crippled"),
        ([at(CENTRE, hit(1), hit(10))], "crippled"),
        ([at(CENTRE, hit(1), hit(2), hit(3))], "crippled"),
        ([at(CENTRE, hit(8), hit(7))], "crippled"),
        ([at(HEAD, hit(2), hit(5))], "crippled"),
        ([at(HEAD, tag("blownOff"))], "crippled"),
        ([gone(CENTRE)], "destroyed"),
    ],
)
@pytest.mark.parametrize("file", [None, mtf()])
def test_a_mech(graded, inside, grade, file):
    assert graded(*inside, file=file)[0] == grade


def test_the_errata_spare_a_torso_that_has_front_armour(graded):
    saved("errata.toml", 'extends = "chaos"\n[crippling]\nerrata = true')
    inside = at(CENTRE, armor=0, structure=1), at(LEFT_TORSO, rear=0, structure=1)
    assert (graded(*inside)[0], graded(*inside, rules=SYSTEM.load_pack("errata.toml"))[0]) == (
        "crippled",
        "heavy",
    )


def test_system_slots_follow_the_unit_file(graded):
    xl_gyro = mtf(Center_Torso=[*["Fusion Engine"] * 3, *["Gyro"] * 6, *["Fusion Engine"] * 3])
    assert graded(at(CENTRE, hit(8), hit(9)), file=xl_gyro) == ("heavy", False)
    assert graded(at(CENTRE, hit(8))) == ("heavy", True)
    assert (
        graded(at(CENTRE, hit(1)), at(LEFT_TORSO, hit(1)), file=mtf(Left_Torso=["Fusion Engine"] * 3))[0]
        == "crippled"
    )


def test_full_figures_written_out_are_no_damage(graded):
    assert graded(at(CENTRE, armor=10, rear=10, structure=16), file=mtf(tons=50)) == ("intact", False)
    assert graded(at(CENTRE, structure=15), file=mtf(tons=50)) == ("heavy", False)
    assert graded(at(RIGHT_ARM, structure=11), file=mtf(tons=50, config="Quad"))[0] == "heavy"


@pytest.mark.parametrize(
    ("left", "expected"),
    [
        ([], ("crippled", False)),
        (["Medium Laser"], ("crippled", False)),  # 5 damage
        (["Small Laser", "Machine Gun", "Flamer (R)"], ("crippled", False)),  # 3 hexes
        (["Medium Laser", "Small Laser"], ("heavy", False)),
        (["CLERMediumLaser (omnipod)"], ("heavy", False)),  # 7 damage
        (["ISDeathRay"], ("heavy", True)),
        (["ISDeathRay", "Large Laser", "Large Laser"], ("heavy", False)),
    ],
)
def test_the_weapons_left_when_a_ppc_is_hit(graded, left, expected):
    file = mtf(Right_Arm=["PPC"] * 3, Left_Arm=["Shoulder", "Heat Sink", *left])
    assert graded(at(RIGHT_ARM, hit(2, "PPC")), file=file) == expected


def test_weapons_are_told_apart_and_only_their_loss_counts(graded):
    assert graded(at(RIGHT_ARM, hit(3, "PPC")), file=mtf(Right_Arm=["PPC"] * 6)) == ("heavy", False)
    assert (
        graded(at(RIGHT_ARM, hit(3, "PPC"), hit(4, "PPC")), file=mtf(Right_Arm=["PPC"] * 6))[0] == "crippled"
    )
    assert graded(at(CENTRE, armor=1), file=mtf(Right_Arm=["Small Laser"])) == ("minor", False)
    assert graded(at(RIGHT_ARM, hit(3, "PPC"))) == ("heavy", True)


def test_a_weapon_split_over_two_locations_is_one_weapon(graded):
    right = {"Right_Arm": ["Autocannon/20"] * 8, "Right_Torso": ["Autocannon/20"] * 2}
    left = {"Left_Arm": ["Autocannon/20"] * 8, "Left_Torso": ["Autocannon/20"] * 2}
    assert graded(gone(RIGHT_ARM), file=mtf(**right)) == ("crippled", False)
    assert graded(gone(RIGHT_ARM), file=mtf(**right, **left)) == ("heavy", False)


def test_a_superheavys_weapons_fill_half_the_slots(graded):
    two_lasers = mtf(tons=150, Right_Arm=["Large Laser"] * 2)
    assert graded(at(RIGHT_ARM, hit(1, "Large Laser")), file=two_lasers) == ("heavy", False)


TANK = blk(
    "Tester T-1", "Tank", cruiseMP=4, armor=[9] * 5, tonnage=50.0, Body_Equipment=[], Front_Equipment=["PPC"]
)


@pytest.mark.parametrize(
    ("inside", "type_", "grade"),
    [
        ([MOTIVE], "Tracked", "intact"),
        ([MOTIVE, tag("tcriticals", driver="hit")], "Tracked", "intact"),
        ([MOTIVE, at(1, armor=3)], "Tracked", "minor"),
        ([tag("motive", damage=4, penalty=0)], "Tracked", "heavy"),
        ([MOTIVE, tag("turretlock", direction=0)], "Tracked", "heavy"),
        ([MOTIVE, at(2, armor=0)], "Hover", "crippled"),
        ([MOTIVE, gone(4)], "Tracked", "destroyed"),
        ([MOTIVE, gone(5)], "Tracked", "destroyed"),
        ([MOTIVE, gone(5)], "VTOL", "crippled"),
        ([tag("structural", integrity=6), tag("acriticals", gear="none")], "Aerodyne", "heavy"),
        ([tag("structural", integrity=6), tag("acriticals", engine=1)], "Aerodyne", "crippled"),
        ([tag("structural", integrity=0)], "Aerodyne", "destroyed"),
        ([at(1, structure=0)], "Leg", "intact"),
        ([at(1, structure=0)], "Tracked", "intact"),
        ([at(0, structure=0)], "Leg", "destroyed"),
    ],
)
def test_other_types_by_the_file_alone(graded, inside, type_, grade):
    assert graded(*inside, type=type_)[0] == grade


@pytest.mark.parametrize(("left", "grade"), [(8, "intact"), (4, "heavy"), (3, "crippled")])
def test_a_fighter_is_crippled_past_half_its_integrity(graded, left, grade):
    file = blk("Tester T-1", "Aero", SafeThrust=5, armor=[9] * 4, tonnage=85)
    assert graded(tag("structural", integrity=left), type="Aerodyne", file=file) == (grade, False)


def test_a_tank_that_loses_its_only_weapon(graded):
    assert graded(MOTIVE, at(1, hit(1, "PPC")), type="Tracked", file=TANK) == ("crippled", False)


@pytest.mark.parametrize(
    ("design", "inside", "grade"),
    [
        ("Foot Platoon (Rifle)", [at(0, structure=8)], "heavy"),
        ("Foot Platoon (Rifle)", [at(0, structure=7)], "crippled"),
        ("Elemental Battle Armor [Laser](Sqd5)", [at(2, armor=1)], "minor"),
        ("Elemental Battle Armor [Laser](Sqd5)", [gone(1), at(2, structure=0)], "heavy"),
        ("Elemental Battle Armor [Laser](Sqd5)", [gone(1), gone(2), gone(3)], "crippled"),
        ("Minotaur ", [gone(2)], "destroyed"),
        ("Minotaur ", [gone(1)], "heavy"),
    ],
)
def test_troopers_and_protomechs_by_the_catalogue(graded, design, inside, grade):
    assert graded(*inside, design=design, type="Leg")[0] == grade


def test_a_custom_design_brings_its_own_unit_file(graded):
    packed = b64encode(gzip.compress(mtf(Right_Arm=["PPC"] * 3).encode())).decode()
    assert graded(tag("construction_data", packed), gone(RIGHT_ARM)) == ("crippled", False)
    assert graded(tag("construction_data", packed[:40]), gone(RIGHT_ARM)) == ("heavy", True)


def test_an_install_is_named_once(cli, graded):
    folder = Path("MegaMek/data/mekfiles")
    folder.mkdir(parents=True)
    Path("MegaMek/unrelated.zip").write_text("not a zip")
    with ZipFile(folder / "unit_files.zip", "w") as archive:
        archive.writestr("meks/any name.mtf", mtf(Right_Arm=["PPC"] * 3))
        archive.writestr("meks/broken.mtf", "no unit")
    assert graded(gone(RIGHT_ARM), units="MegaMek") == ("crippled", False)
    assert graded(gone(RIGHT_ARM)) == ("heavy", True)
    told = cli.json("megamek units MegaMek")
    assert (told["imported"], "broken.mtf" in told["warnings"][0]) == (1, True)
    assert graded(gone(RIGHT_ARM)) == ("crippled", False)


@pytest.mark.parametrize(
    ("part", "shots"),
    [
        ("IS Ammo LRM-15 Artemis-capable", 8),
        ("IS LB 10-X Cluster Ammo", 10),
        ("IS Machine Gun Ammo - Half", 100),
        ("Clan Streak SRM 6 Ammo", 15),
        ("Clan Ammo ATM-9 HE", 7),
        ("CLAMS Ammo", 24),
        ("IS Ammo AC/5 Precision", None),
    ],
)
def test_a_full_bin(part, shots):
    assert full_bin(part) == shots


@pytest.mark.parametrize(
    ("type_", "before", "after", "used"),
    [
        ("mech", None, 20, False),
        ("mech", None, 19, True),
        ("mech", None, 35, None),
        ("infantry", 40, 35, True),  # field guns pool their shots
        ("infantry", 40, 40, False),
        ("protomech", 10, 10, False),
        ("protomech", None, 10, None),
        ("protomech", None, 0, True),
    ],
)
def test_a_bin_is_judged_by_its_own_size(type_, before, after, used):
    def sheet(shots):
        slots = (Slot(number=1, part="IS Ammo AC/5", shots=shots),)
        return RecordSheet(locations=(Location(number=1, slots=slots),))

    assert used_ammunition(sheet(after), sheet(before), type_) is used
