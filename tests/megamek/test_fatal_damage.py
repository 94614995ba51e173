"""The grades of damage that takes a unit out, which differ between the editions."""

import pytest

from tests.megamek.muls import (
    CENTRE,
    HEAD,
    LEFT_TORSO,
    MOTIVE,
    at,
    entity,
    gone,
    hit,
    pilot,
    saved,
    tag,
    unit_list,
)
from warchest.systems.chaos import SYSTEM
from warchest.workflows.debrief.checklists import checklists
from warchest.workflows.inspection.files import inspect_file

PACKS = ("hinterlands", "draconis", "mercenaries", "chaos", "taharqa")


def grades(*inside, design="Locust LCT-1V", type="Biped"):
    mul = saved("one.mul", unit_list(entity(design, *inside, type=type)))
    found = [inspect_file(mul, rules=SYSTEM.load_pack(it))["units"][0]["grade"] for it in PACKS]
    assert len(set(found[:3])) == len(set(found[3:])) == 1
    return found[0], found[3]


@pytest.mark.usefixtures("cli")
@pytest.mark.parametrize(
    ("damage", "under_contracts", "under_chaos"),
    [
        (gone(CENTRE), "obliterated", "destroyed"),
        (gone(HEAD), "destroyed", "crippled"),
        (at(HEAD, hit(3)), "destroyed", "heavy"),
        (at(CENTRE, hit(1), hit(2), hit(3)), "destroyed", "crippled"),
        (at(CENTRE, hit(1), hit(2)), "crippled", "crippled"),
        (gone(LEFT_TORSO), "crippled", "crippled"),
    ],
)
def test_a_mech_in_a_file(damage, under_contracts, under_chaos):
    assert grades(damage) == (under_contracts, under_chaos)


@pytest.mark.usefixtures("cli")
def test_ejecting_is_no_hit_on_the_cockpit():
    seat = at(HEAD, tag("slot", index=3, type="System", isDestroyed="true"))
    assert grades(pilot("Ada", ejected="true"), seat) == ("heavy", "heavy")


@pytest.mark.usefixtures("cli")
@pytest.mark.parametrize(
    ("type", "location", "under_contracts"),
    [
        ("Tracked", 1, "obliterated"),
        ("Tracked", 5, "destroyed"),
        ("VTOL", 4, "obliterated"),
        ("VTOL", 6, "destroyed"),
    ],
)
def test_a_vehicle_in_a_file_can_be_repaired_only_if_it_lost_its_turret(type, location, under_contracts):
    assert grades(MOTIVE, gone(location), design="Tester T-1", type=type) == (under_contracts, "destroyed")


@pytest.mark.parametrize(
    ("sheet", "under_contracts", "under_chaos"),
    [
        ("--centre-torso-lost", "obliterated", "destroyed"),
        ("--head-lost --sensors-out", "destroyed", "crippled"),
        ("--cockpit-hit", "destroyed", None),
        ("--engine-hits 3", "destroyed", "crippled"),
        ("--engine-hits 3 --centre-torso-lost", "obliterated", "destroyed"),
        ("--type vehicle --turret-lost", "destroyed", "destroyed"),
        ("--type vehicle --otherwise-killed", "destroyed", "destroyed"),
        ("--type vehicle --fuel-explosion", "obliterated", "destroyed"),
        ("--type vtol --location-lost", "obliterated", "destroyed"),
        ("--type protomech --centre-torso-lost", "obliterated", "destroyed"),
        ("--type fighter --structural-integrity 5 --structural-integrity-lost 5", "obliterated", "destroyed"),
    ],
)
def test_on_paper(cli, sheet, under_contracts, under_chaos):
    found = [cli.json(f"crippled {sheet} --rules {pack}")["grade"] for pack in ("hinterlands", "chaos")]
    assert found == [under_contracts, under_chaos]


def test_the_printed_checklist_gains_the_last_two_rows_only_under_contracts():
    lists = checklists([], SYSTEM.load_pack("hinterlands"))
    assert lists["'Mech: obliterated instead"] == ["its centre torso is destroyed"]
    assert len(lists["'Mech: destroyed instead"]) == 3
    assert list(checklists([], SYSTEM.load_pack("chaos"))) == ["'Mech", "vehicle"]
