from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.megamek.muls import (
    CENTRE,
    EJECTION,
    at,
    bin_,
    blk,
    entity,
    hit,
    mtf,
    on_foot,
    pilot,
    record,
    tag,
    unit_list,
)
from warchest import BadInput
from warchest.base.files import Document
from warchest.catalog import load_catalog
from warchest.exchange.design_names import DesignNames
from warchest.exchange.megamek.blueprints import Blueprints
from warchest.exchange.megamek.describing import describe_mul
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.reading import read_mul
from warchest.exchange.megamek.rosters import roster_of
from warchest.exchange.megamek.unit_files import parse_unit_file
from warchest.exchange.megamek.writing import write_mul
from warchest.systems.chaos import SYSTEM

BATTLE = record(
    survivors=[
        entity(
            "Atlas AS7-D",
            pilot("Zoë", hits=2, edge="edge 1"),
            at(CENTRE, hit(4), armor=3, structure=9),
            id="a",
        ),
        on_foot("Bo", hits=3, carrier="a"),
        entity("Foot Platoon (Rifle)", pilot("Cy"), at(0, structure=9), type="Leg"),
    ],
    salvage=[
        entity("Locust LCT-1V", pilot("Bo", hits=1, ejected="true"), EJECTION, tag("Game", id=2)),
        entity(
            "Tester T-1", tag("motive", damage=1, penalty=2), at(0, bin_(1, "IS Ammo AC/5", 3)), type="Hover"
        ),
    ],
    kills=[("Tester T-1 #2 (Bot)", "a")],
)
TANK = blk("Tester T-1", "Tank", cruiseMP=4, armor=[9] * 5, tonnage=50.0, Body_Equipment=["PPC"])


def read(text):
    return read_mul(Document("battle.mul", text if isinstance(text, bytes) else text.encode()))


def test_an_ejected_pilot_is_one_person_in_the_worse_state():
    assert [(unit.name, unit.pilot.name, unit.pilot.hits) for unit in read(BATTLE).units[1:3]] == [
        ("Foot Platoon (Rifle)", "Cy", 0),
        ("Locust LCT-1V", "Bo", 3),
    ]


@pytest.mark.parametrize(
    "data",
    [
        BATTLE.encode("utf-8-sig"),
        BATTLE.encode("utf-16"),
        f'\n<?xml version="1.0" encoding="UTF-8"?>{BATTLE}'.encode("cp1252"),
        BATTLE.replace("\n<", "\r\n free text \r\n<").encode(),
        BATTLE.replace("entity", "Entity")
        .replace("location", "LOCATION")
        .replace("<kills>", "<odd/><kills>")
        .encode(),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(data):
    assert read(data) == read(BATTLE)


def test_crews_of_other_shapes():
    seats = (
        tag("crewMember", slot=1, name="Second"),
        tag("crewMember", slot=0, name="First", gunnery=2, piloting=3),
    )
    crewed = entity("Atlas AS7-D", tag("crew", *seats, commandB=2, edge="edge_when_ko::edge 3"))
    rpg = entity("Atlas AS7-D", pilot("Rpg", gunnery=None, gunneryL=2, gunneryM=3, gunneryB=3))
    mul = read(unit_list(crewed, rpg, entity("Atlas AS7-D", pilot("Odd", gunnery=9))))
    assert [(it.pilot.name, it.pilot.gunnery, it.pilot.command, it.pilot.edge) for it in mul.units] == [
        ("First", 2, 2, 3),
        ("Rpg", 2, 0, None),
        ("Odd", None, 0, None),
    ]
    assert "Odd" in mul.warnings[0]
    assert read(crewed).units == mul.units[:1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<unit>\n<entity chassis="A">\n<pilot name="Tom & Jerry"/></entity></unit>', 'line 3: .* "&amp;"'),
        ("<unit>\n<entity></unit>\n\n<!-- -->", "line 2: is not well-formed"),
        ("Unit,Pilot", "is not XML"),
        ("<html/>", "opens with <html>"),
        ('<!DOCTYPE unit [<!ENTITY a "aaaa">]><unit>&a;</unit>', "DTD"),
        ("<!DOCTYPE unit><unit/>", "DTD"),
        (
            unit_list(entity("A B", at(1, armor="lots")), entity("C D", at(99)), tag("entity")),
            "has 3 problems",
        ),
        (unit_list(entity("A B", pilot("Ada", hits="two"))), r'unit 1 \(A B\): pilot has hits="two"'),
        ("<unit>" + "<entity/>" * 10_001, "limit of 10,000 units"),
        ("<a>" * 2_000_001, "limit of 2,000,000 XML tags"),
    ],
    ids=range(10),
)
def test_a_bad_file_names_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


def test_unit_files_old_and_new():
    new = parse_unit_file("x", "# licence\n\n" + mtf("Cat C-1").replace("model:", "clanname:Wolf\nmodel:"))
    old = parse_unit_file(
        "x",
        "Version:1.0\r\nCat (Wolf)\r\nC-1\r\n" + mtf().split("\n", 2)[2].replace("armor:", "Armor:Standard:"),
    )
    assert new == old
    assert (new.name, new.tons, sum(new.armor.values()), new.parts[0][2]) == (
        "Cat (Wolf) C-1",
        50,
        80,
        "Cockpit",
    )
    platoon = parse_unit_file("x", blk("Foot (Pike)", "Infantry", squad_size=7, squadn=3))
    assert (platoon.type, platoon.troopers) == ("infantry", 21)


ODD = st.sampled_from(
    ["", "-1", "0", "N/A", "Dead", "Destroyed", "9" * 30, "²", "1e9", "true", "&#10;", "x" * 300, "nan"]
)


@st.composite
def spoilt(draw, text, mark):
    """`text` with some of its values replaced, and perhaps a piece cut out."""
    pieces = text.split(mark)
    for _ in range(draw(st.integers(0, 3))):
        index = draw(st.integers(0, len(pieces) - 2))
        pieces[index | (mark == '"')] = draw(ODD | st.text(max_size=5) | st.sampled_from(pieces[1::2]))
    text = mark.join(pieces)
    start = draw(st.integers(0, len(text)))
    return text[:start] + text[start + draw(st.sampled_from([0, 0, 0, 1, 40])) :]


@given(spoilt(BATTLE, '"').map(lambda text: text.encode(errors="replace")) | st.binary(max_size=60))
def test_any_mul_gives_a_result_or_a_clear_error(data):
    with suppress(BadInput):
        mul, judge = read(data), Judge(SYSTEM.load_pack("chaos"), load_catalog(), Blueprints())
        assert len(describe_mul(mul, judge)["units"]) == len(mul.units)
        again = (
            read(write_mul(mul.units))
            if mul.units and all(it.pilot.gunnery and it.pilot.piloting for it in mul.units)
            else mul
        )
        assert [unit.sheet for unit in again.units] == [unit.sheet for unit in mul.units]
        assert roster_of(mul, judge, DesignNames(judge.catalog)).rows


@given(spoilt(mtf(Right_Arm=["PPC"] * 3), ":") | spoilt(TANK, "\n") | st.text(max_size=60))
def test_any_unit_file_gives_a_result_or_a_clear_error(text):
    with suppress(BadInput):
        blueprint = parse_unit_file("x", text)
        known = Blueprints({"tester t-1": blueprint.model_dump_json()})
        assert known.get("Tester T-1 (Standard)") == blueprint
        assert describe_mul(read(BATTLE), Judge(SYSTEM.load_pack("chaos"), load_catalog(), known))["units"]
