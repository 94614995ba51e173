import csv
from dataclasses import asdict
from fractions import Fraction
from tempfile import TemporaryDirectory
from typing import get_args

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.rosters.hobby import FILES, KELLS, force_of, mustered, take
from tests.rosters.test_hobby_sheets import ANSWERS
from warchest import Campaign, Order, Refused, command, export_roster, roster_commands, use_rules
from warchest.base.files import Document
from warchest.battletech.designs import (
    GRADES,
    AlphaStrikeCard,
    Cockpit,
    Design,
    Network,
    TechBase,
    TechLevel,
    UnitType,
)
from warchest.battletech.profiles import RosterProfile
from warchest.battletech.record_sheets import BLANK, Location, RecordSheet, Slot
from warchest.battletech.units import Pilot, PilotStatus, Unit
from warchest.catalog import starter_catalog
from warchest.systems.chaos import SYSTEM
from warchest.workflows.rosters.spreadsheets import roster_sheet

QUICK = settings(max_examples=25, phases=[Phase.generate])  # shrinking a whole roster takes minutes
AWKWARD = [
    "-",
    "n/a",
    "None",
    "Total",
    "Design",
    "Fire Lance",
    "=1+1",
    "'@x",
    "4/5",
    "007",
    "a, b; c",
    '"Q" 龍',
]
NAMES = st.sampled_from(AWKWARD) | st.text("aZé1 ,;'\"(=#|", min_size=1, max_size=8).filter(str.strip)
LABELS = st.just("") | NAMES
COUNTS = st.integers(0, 3) | st.integers(0, 10**9)
SHEETS = st.just(BLANK) | st.just(
    RecordSheet(
        locations=(Location(number=1, armor=3, slots=(Slot(number=2, part="IS Ammo AC/20", shots=1),)),),
        systems={"motive": {"damage": "2"}},
    )
)
DESIGN = {
    "chassis": NAMES | st.just("Marauder"),
    "model": LABELS | st.just("MAD-3R"),
    "type": st.sampled_from(get_args(UnitType)),
    "tons": st.integers(1, 200_000).map(lambda kilos: Fraction(kilos, 1000)),
    "cost": COUNTS,
    "bv": COUNTS,
    "tech_base": st.sampled_from(get_args(TechBase)),
    "tech_level": st.sampled_from(get_args(TechLevel)),
    "omni": st.booleans(),
    "quirks": st.lists(NAMES, max_size=2),
    "troopers": st.integers(4, 30),
    "year": st.none() | st.integers(2400, 3150),
    "availability": st.none() | st.sampled_from("ABCDEF"),
    "role": LABELS,
    "motion": LABELS,
    "mul_id": st.none() | st.integers(1, 9000),
    "movement": LABELS,
    "armor": st.none() | COUNTS,
    "weapons": st.sampled_from(["", "2x Medium Laser,  1x AC/20\n1x LRM 20"]),
    "network": st.none() | st.sampled_from(get_args(Network)),
    "cockpit": st.none() | st.sampled_from(get_args(Cockpit)),
    "card": st.none() | st.just(AlphaStrikeCard(pv=30, move='8"', specials=("IF1",))),
}
UNIT = {
    "name": NAMES,
    "design": st.sampled_from(starter_catalog().designs())
    | st.fixed_dictionaries(DESIGN).map(Design.model_validate),
    "grade": st.sampled_from(GRADES),
    "troopers_lost": st.integers(0, 2),
    "suits_damaged": st.integers(0, 2),
    "experimental_parts": COUNTS,
    "ammo_spent": st.booleans(),
    "supplemental": st.booleans(),
    "lance": LABELS,
    "player": LABELS,
    "keep": st.booleans(),
    "stored": st.booleans(),
    "sheet": SHEETS,
    "megamek_id": st.just("") | st.uuids().map(str),
}
PILOT = {
    "name": NAMES,
    "gunnery": st.integers(0, 8),
    "piloting": st.integers(0, 8),
    "xp": COUNTS | st.just(-2),
    "kills": COUNTS,
    "wounds": st.integers(0, 6),
    "edge": st.integers(0, 3),
    "command": st.integers(0, 2),
    "abilities": st.lists(
        st.sampled_from(["Dodge Maneuver", "Lucky, mostly", "None"]), max_size=2, unique=True
    ),
    "status": st.sampled_from(get_args(PilotStatus)),
    "player": LABELS,
    "megamek_id": st.just("") | st.uuids().map(str),
    "callsign": LABELS,
    "rank": LABELS,
    "biography": st.lists(LABELS, max_size=3).map("\n".join),
}


def several(fields):
    return st.lists(
        st.fixed_dictionaries(fields), max_size=4, unique_by=lambda it: " ".join(it["name"].lower().split())
    )


def do(campaign, *commands):
    if commands:
        campaign.do(*(Order(it, overrule="For the test") for it in commands))


def build(campaign, force, units, pilots, commander):
    """By the ordinary commands, with no importer. Pilots take the units in order, from the second."""
    made = [command("chaos.force-found", name=force)]

    def order(kind, **fields):
        made.append(command(f"chaos.{kind}", force=force, **fields))

    for at, it in enumerate(pilots):
        order(
            "pilot-add",
            **{key: it[key] for key in it.keys() - {"xp", "status", "wounds"}},
            commander=at == commander,
        )
    for unit, pilot in zip(units, [None, *pilots, *[None] * 4], strict=False):
        design, later = unit["design"], {key: unit[key] for key in ("experimental_parts", "keep", "stored")}
        fields = {key: unit[key] for key in unit.keys() - later.keys()}
        fields["troopers_lost"] *= design.has_troopers
        fields["suits_damaged"] *= design.type == "battle-armor"
        order("unit-add", **fields, pilot=pilot and pilot["name"])
        order("unit-edit", unit=unit["name"], **later)
    for it in pilots:
        order("pilot-edit", pilot=it["name"], xp=it["xp"], wounds=it["wounds"])
        order("pilot-edit", pilot=it["name"], status=it["status"])
    do(campaign, *made)


def whole(campaign, name, but_for=()):
    """Every field, with names for ids."""
    state = campaign.state(SYSTEM)
    force = state.force(campaign.scope(SYSTEM, name))
    names = {"": ""} | {it.id: it.name for it in force.pilots.values()}
    blanked = dict.fromkeys(("id", *but_for))
    units = {it.name: asdict(it) | blanked | {"pilot": names[it.pilot]} for it in force.units.values()}
    return (
        units,
        {it.name: asdict(it) | blanked | dict(state.profile(it.id)) for it in force.pilots.values()},
        names[force.commander],
    )


def test_the_property_tests_know_every_field():
    assert DESIGN.keys() == Design.model_fields.keys()
    assert UNIT.keys() == Unit.__dataclass_fields__.keys() - {"id", "pilot", "laid_up", "days_out"}
    assert PILOT.keys() == {*Pilot.__dataclass_fields__, *RosterProfile.model_fields} - {
        "id",
        "home",
        "days_out",
        "picture",
    }


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
@QUICK
@given(units=several(UNIT).filter(bool), pilots=several(PILOT), commander=st.integers(0, 4))
def test_export_then_import_gives_the_same_roster(name, units, pilots, commander):
    with (
        TemporaryDirectory() as folder,
        Campaign.create(f"{folder}/a.warchest", use_rules("taharqa")) as campaign,
    ):
        build(campaign, "Old", units, pilots, commander)
        do(campaign, command("chaos.force-found", name="New"))
        file = Document(name, roster_sheet(campaign, "Old").saved_as(name))
        do(campaign, *roster_commands(campaign, file, "New")[0])
        assert whole(campaign, "New") == whole(campaign, "Old")
        assert roster_commands(campaign, file, "Old", update=True)[0] == []


@QUICK
@given(st.data())
def test_an_update_makes_any_force_of_the_same_names_like_the_file(data):
    def roster():
        units = [data.draw(st.fixed_dictionaries(UNIT)) | {"name": it, "megamek_id": ""} for it in "ABC"]
        pilots = [data.draw(st.fixed_dictionaries(PILOT)) | {"name": it, "megamek_id": ""} for it in "XYZ"]
        return data.draw(st.permutations(units)), data.draw(st.permutations(pilots))

    with (
        TemporaryDirectory() as folder,
        Campaign.create(f"{folder}/a.warchest", use_rules("taharqa")) as campaign,
    ):
        build(campaign, "Wanted", *roster(), 0)
        units, pilots = roster()
        build(
            campaign, "Held", units[: data.draw(st.integers(1, 3))], pilots[: data.draw(st.integers(1, 3))], 1
        )
        file = Document("out.csv", roster_sheet(campaign, "Wanted").saved_as("out.csv"))
        do(campaign, *roster_commands(campaign, file, "Held", update=True)[0])
        assert whole(campaign, "Held", ["sheet"]) == whole(campaign, "Wanted", ["sheet"])


def test_a_groups_sheet_imported_again_changes_only_what_it_gives(campaign):
    take(campaign, FILES / "roster-own-headings.xlsx", **ANSWERS)
    campaign.do(
        command("chaos.pilot-edit", pilot="Tom Ruiz", wounds=2),
        command("chaos.unit-edit", unit="Atlas AS7-D", name="Anvil"),
    )
    before = whole(campaign, None)
    assert roster_commands(campaign, FILES / "roster-own-headings.xlsx", update=True)[0] == []
    assert (
        "already has 6 pilots of this file"
        in roster_commands(campaign, FILES / "roster-mech-type.xlsx", **ANSWERS)[1][0]
    )
    told = take(
        campaign,
        "Pilot,Mech,Condition,XP\nTom Ruiz,Warhammer WHM-6R,,9\nVera Kell,Atlas AS7-D,heavy,7",
        update=True,
    )
    before[0]["Anvil"]["grade"], before[0]["Warhammer WHM-6R"]["grade"], before[1]["Tom Ruiz"]["xp"] = (
        "heavy",
        "intact",
        9,
    )
    assert whole(campaign, None) == before
    assert "stay in the force: Mad Cat (Timber Wolf) Prime, Marauder MAD-3R" in told


def test_twins_are_told_apart_by_their_pilots_and_pilots_can_change_seats(campaign):
    take(campaign, "Mech,Pilot,Condition\nWasp WSP-1A,Al,minor\nWasp WSP-1A,Bo,heavy\nZeus ZEU-6S,Cy,")
    take(campaign, "Mech,Pilot\nWasp WSP-1A,Cy\nWasp WSP-1A,Al\nZeus ZEU-6S,Bo", update=True)
    assert [(row[0][:4], row[3], row[4]) for row in mustered(campaign)] == [
        ("Wasp", "minor", "Al"),
        ("Wasp", "heavy", "Cy"),
        ("Zeus", "intact", "Bo"),
    ]


def test_namesakes_and_nameless_pilots_are_found_again(campaign):
    sheet = (
        "Mech,Pilot,Skills\nWasp WSP-1A,Smith,4/5\nWasp WSP-1A,Smith,3/4\nZeus ZEU-6S,,2/3\nZeus ZEU-6S,,5/6"
    )
    take(campaign, sheet)
    assert roster_commands(campaign, Document("r.csv", sheet.encode()), update=True)[0] == []


def test_renaming_in_an_export_renames_in_the_force(campaign, tmp_path):
    take(campaign, FILES / "roster-own-headings.xlsx", **ANSWERS)
    export_roster(campaign, path := tmp_path / "out.csv")
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    rows[1][1], rows[1][5] = "Anvil", "Vera Ruiz"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    take(campaign, path, update=True)
    assert mustered(campaign) == [(*KELLS[0][:4], "Vera Ruiz", *KELLS[0][5:]), *KELLS[1:]]
    assert next(iter(force_of(campaign).units.values())).name == "Anvil"


def test_once_play_has_begun_an_update_may_change_but_not_add_for_free(campaign):
    take(campaign, "Mech,Condition\nWasp WSP-1A,minor")
    campaign.do(command("chaos.convert", wp=10))
    take(campaign, "Mech,Condition\nWasp WSP-1A,heavy", update=True)
    with pytest.raises(Refused, match="Starting roster"):
        take(campaign, "Mech,Condition\nWasp WSP-1A,ok\nZeus ZEU-6S,", update=True)
    assert [it.grade for it in force_of(campaign).units.values()] == ["heavy"]
