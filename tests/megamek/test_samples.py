"""Real files, and real games against what MegaMek's server held when each ended."""

import json
from collections import Counter

import pytest

from warchest import BadInput, Campaign, Order, command, use_rules
from warchest.base.files import Document
from warchest.catalog import import_catalog
from warchest.exchange.megamek.reading import read_mul
from warchest.systems.chaos import SYSTEM
from warchest.workflows.battle_files.sending import remember_unit_files
from warchest.workflows.battle_files.uploads import add_battle_files
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.inspection.files import inspect_file
from warchest.workflows.rosters.spreadsheets import roster_commands

VEHICLE_DAMAGE = ("motiveDamage", "motivePenalty", "engineHit", "sensorHits", "turretLocked")
BATTLES = ("01", "03", "05", "06", "08", "09", "10", "11")


@pytest.fixture(scope="module")
def stocked_home(samples, tmp_path_factory):
    home = tmp_path_factory.mktemp("stocked")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARCHEST_HOME", str(home))
        import_catalog([Document.read(samples / "units" / "Units.csv")])
        remember_unit_files(samples / "battles" / "designs")
    return home


@pytest.fixture
def stocked(stocked_home, monkeypatch):
    monkeypatch.setenv("WARCHEST_HOME", str(stocked_home))


def battle(samples, number):
    [folder] = (samples / "battles").glob(f"{number}_*")
    return folder, json.loads((folder / "truth.json").read_text(encoding="utf-8"))["units"]


def true_grade(unit):
    """The rule pages, read against the server's own figures."""
    places = unit["locations"]

    def lost(key):
        return {
            it["index"] for it in places if it.get(f"{key}Original", 0) > 0 and it[key] < it[f"{key}Original"]
        }

    gone = {
        it["index"]
        for it in places
        if it["structureOriginal"] > 0 and (it["structure"] <= 0 or it["blownOff"])
    }
    inside = lost("structure") | gone
    parts_hit = bool(inside) or any(it["damagedSlots"] for it in places)
    if unit["removal"] == "devastated":
        return "obliterated"
    if unit["type"] == "Mek":
        engine, gyro, sensors = (unit["mek"][f"{part}Hits"] for part in ("engine", "gyro", "sensor"))
        destroyed = 1 in gone
        crippled = gone & {0, 2, 3} or engine >= 2 or (engine and gyro) or sensors >= 2
        crippled = crippled or len(inside & {4, 5, 6, 7}) >= 3 or len(inside & {1, 2, 3}) >= 2
    elif unit["type"] in ("Tank", "VTOL"):
        destroyed = unit["isDestroyed"] and not unit["crew"]["dead"]
        crippled = any(it["armorOriginal"] > 0 >= it["armor"] for it in places)
        parts_hit |= any(value for key, value in unit["vehicle"].items() if key in VEHICLE_DAMAGE)
    elif unit["type"] == "Fighter":
        left, built = unit["fighter"]["si"], unit["fighter"]["siOriginal"]
        destroyed, crippled = left <= 0, unit["fighter"]["engineHits"] or left < built / 2
        parts_hit = left < built or any(
            value for key, value in unit["fighter"].items() if key.endswith("Hits")
        )
    else:
        left, full = unit["troopers"]["alive"], unit["troopers"]["original"]
        destroyed, parts_hit = left <= 0, left < full
        crippled = full - left >= (21 if unit["type"] == "Infantry" else full / 2)
    if destroyed or crippled:
        return "destroyed" if destroyed else "crippled"
    return "heavy" if parts_hit else "minor" if lost("armor") | lost("rear") else "intact"


def test_every_sample_is_read(samples, stocked):
    kinds = Counter()
    for path in samples.rglob("*"):
        if path.suffix.lower() in (".mul", ".mtf", ".blk", ".txt") and "ILLFORMED" not in path.name:
            kinds[path.suffix.lower(), inspect_file(path)["kind"]] += 1
    assert {suffix: kind for suffix, kind in kinds if kind != "name-changes"} == {
        ".mul": "mul",
        ".mtf": "unit-file",
        ".blk": "unit-file",
        ".txt": "table",
    }
    assert kinds[".txt", "name-changes"] == 1
    with pytest.raises(BadInput, match=r"line 6: is not well-formed XML: a name holds"):
        inspect_file(samples / "mul" / "ampersand_in_name_ILLFORMED.mul")


@pytest.mark.parametrize("number", BATTLES)
@pytest.mark.parametrize("record", ["record", "record_saved_by_enemy"])
def test_a_record_agrees_with_the_server(samples, stocked, number, record):
    folder, truth = battle(samples, number)
    ids = [unit.game_id for unit in read_mul(Document.read(folder / f"{record}.mul")).units]
    read = dict(zip(ids, inspect_file(folder / f"{record}.mul")["units"], strict=True))
    assert {
        id_: (it["design"], it["section"], it["grade"], it["pilot"]["wounds"], it["pilot"]["dead"])
        for id_, it in read.items()
    } == {
        unit["gameId"]: (
            unit["name"],
            unit["section" if record == "record" else "sectionInEnemyRecord"],
            true_grade(unit),
            unit["crew"]["hits"],
            unit["crew"]["dead"],
        )
        for unit in truth
        if unit["type"] != "EjectedCrew"
    }


def test_where_megameks_own_verdict_differs_from_the_rules(samples):
    """The counts in docs/megamek.md."""
    units = [
        unit for number in BATTLES for unit in battle(samples, number)[1] if unit["type"] != "EjectedCrew"
    ]
    differing = [
        it
        for it in units
        if (it["isCrippled"] or it["isDestroyed"])
        != (true_grade(it) in ("crippled", "destroyed", "obliterated"))
    ]
    why = Counter(
        "dead crew"
        if it["crew"]["dead"]
        else "immobile"
        if it["isPermanentlyImmobilized"]
        else true_grade(it)
        for it in differing
    )
    assert (len(units), why) == (118, {"immobile": 6, "dead crew": 3, "crippled": 1})


@pytest.mark.parametrize("number", BATTLES)
@pytest.mark.parametrize("records", [["record"], ["record_saved_by_enemy", "record"]])
def test_a_debrief_agrees_with_the_server(samples, stocked, tmp_path, number, records):
    folder, truth = battle(samples, number)
    track = command("chaos.track-add", track={"name": "Raid", "cost": 0})
    with Campaign.create(
        tmp_path / "real.warchest", use_rules("taharqa"), command("chaos.force-found", name="Lancers"), track
    ) as campaign:
        campaign.do(*roster_commands(campaign, folder / "pre_player.mul")[0])
        campaign.do(Order(command("chaos.track-start", track="Raid"), overrule="as it was played"))
        debrief = add_battle_files(Debrief.open(campaign), *(folder / f"{name}.mul" for name in records))
        own = {debrief.force.pilot(unit.pilot).name: unit for unit in debrief.units}
        for question in debrief.sheet.questions:
            assert question.text.startswith("Who held the field?")
            debrief = debrief.answered(question.key, "We did: claim them")
        debrief.with_sheet(debrief.sheet.but(victory="total")).save().confirm()
        [force] = campaign.state(SYSTEM).forces.values()

    has_ids = number not in ("05", "06")
    kills = Counter(
        it["killer"]["gameId"] for it in truth if it["killer"] and it["type"] in ("Mek", "Tank", "VTOL")
    )
    ours = [it for it in truth if it["side"] == "player" and it["type"] != "EjectedCrew"]
    assert len(ours) == len(own)
    for unit in ours:
        before = own[unit["crew"]["name"]]
        pilot = force.pilot(before.pilot)
        assert (force.unit(before.id).grade, pilot.wounds, pilot.status == "dead", pilot.kills) == (
            true_grade(unit),
            unit["crew"]["hits"],
            unit["crew"]["dead"],
            kills[unit["gameId"]] if has_ids else 0,
        )
    wrecks = [
        (it["name"], true_grade(it))
        for it in truth
        if it["side"] == "enemy"
        and it["type"] in ("Mek", "Tank", "VTOL", "Fighter")
        and it["removal"] != "retreated"
        and (it["removal"] != "on_field" or not it["canEscape"])
        and true_grade(it) in ("crippled", "destroyed")
    ]
    salvaged = [
        (unit.design.name, unit.grade)
        for unit in force.units.values()
        if not unit.pilot and "salvage" in unit.id
    ]
    assert sorted(salvaged) == sorted(wrecks)
