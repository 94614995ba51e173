"""The GM's draft: changing it, resizing it and accepting it."""

from xml.etree import ElementTree

import pytest

from warchest import Forbidden, Impossible, Stale, command, roll_opfor
from warchest.journal import Viewer

HEAVIES = "Heavies\nDragon DRG-1N,1\nOrion ON1-K,2\nOrion ON1-K,3\nNo Such 1,4\nArcher ARC-2R,5"


def names(built):
    return [slot.design.name for slot in built.lineup.slots]


def test_the_rows_above_and_below(tables):
    built = roll_opfor(budget=1125, units=1, tables=tables(heavies=HEAVIES))
    with pytest.raises(Impossible, match="No row above the Dragon"):
        built.move(1, "up")
    assert built.move(1, "down").lineup.change == (
        "Dragon DRG-1N (1,125) → Orion ON1-K (1,429). BV 1,125 → 1,429; with skills 1,125 → 1,429."
    )
    assert names(built.move(1, "down")) == ["Archer ARC-2R"]
    assert built.summary.warnings[0] == "This force is 352 BV (31.3%) over the budget."
    assert names(built.move(1, "up").move(1, "up")) == ["Dragon DRG-1N"]


def test_the_catalogues_rows_run_by_bv_within_a_class():
    built = roll_opfor(budget=2000, units=1).set_design(1, "Orion ON1-K")
    assert names(built.move(1, "down")) == ["Archer ARC-2R"]
    assert names(built.move(1, "up").move(1, "up")) == ["Grasshopper GHR-5H"]


def test_variants_go_round_by_bv_and_keep_to_the_year(real):
    built = roll_opfor(budget=2000, units=1, year=3025).set_design(1, "Awesome AWS-8Q")
    seen = [built.next_variant(1).lineup.slots[0].design for _ in range(len(built.variants(1)) + 1)]
    assert seen[-1].name == "Awesome AWS-8Q"
    assert {"AWS-8R", "AWS-8T", "AWS-8V"} < {design.model for design in seen}
    assert len({design.model for design in seen}) == len(seen)
    assert max(design.year for design in seen) <= 3025


def test_rerolling_one_unit_stays_within_budget_and_leaves_the_rest(real):
    built = roll_opfor(budget=6000, seed="a")
    for _ in range(15):
        before = built.as_data()["units"]
        after = built.reroll(2).as_data()["units"]
        assert after[1]["design"] != before[1]["design"]
        assert (after[1]["class"], names(built)[2:]) == (
            before[1]["class"],
            [it["design"] for it in before[2:]],
        )
        assert 5820 <= built.summary.total <= 6000


def test_designs_and_pilots_are_each_redone_alone():
    def shape(built):
        return sorted((row.weight_class, row.slot.design.type == "mech") for row in built.summary.rows)

    def crews(built):
        return sorted(slot.crew.skills for slot in built.lineup.slots)

    built = roll_opfor("taharqa", budget=80, seed="a").keep(1)
    before = shape(built), crews(built), names(built)
    built.reroll_designs()
    assert (shape(built), crews(built)) == before[:2]
    assert names(built) != before[2]
    assert before[2][0] in names(built)
    designs = names(built)
    assert (names(built.reroll_pilots()), crews(built) == before[1]) == (designs, False)


def test_a_smaller_deployment_shrinks_it_around_the_figures_set_out(raid):
    campaign = raid("taharqa", measure="bv")
    draft = campaign.opfor().roll(seed="a").keep(3, 4)
    draft.accept()
    kept, ids = draft.lineup.slots[2:], list(draft.force.enemies)[2:]
    deploy = ["Atlas AS7-D", "Warhammer WHM-6R", "Griffin GRF-1N"]
    campaign.do(command("chaos.track-prepare", track="Raid", deploy=deploy))
    draft = campaign.opfor()
    assert "over the budget" in draft.summary.warnings[0]
    assert set(kept) <= set(draft.resize().lineup.slots)
    assert 4424 <= draft.summary.total <= 1897 + 1299 + 1272
    assert not draft.is_accepted
    draft.accept()
    assert draft.is_accepted
    assert set(ids) <= set(draft.force.enemies)


def test_kept_units_that_pass_the_budget_stand_alone_with_a_warning():
    built = roll_opfor(budget=5000).set_design(1, "Atlas AS7-D").resize(1500)
    assert (names(built), built.summary.misfit) == (["Atlas AS7-D"], "397 BV (26.5%) over the budget")


def test_the_draft_is_the_gms_alone_and_refuses_a_late_change(raid):
    campaign = raid()
    campaign.opfor().roll()
    with pytest.raises(Forbidden):
        campaign.seen_by(Viewer("player", "Alpha lance")).opfor()
    first, second = campaign.opfor(), campaign.opfor()
    first.keep(1)
    with pytest.raises(Stale):
        second.remove(1)
    assert second.lineup.slots[0].design == campaign.opfor().lineup.slots[0].design


def test_one_accepted_by_a_program_can_be_adjusted(raid):
    campaign = raid("taharqa")
    unit = {"design": "Atlas AS7-D", "gunnery": 3, "piloting": 4, "command": 2, "leader": True}
    campaign.do(command("chaos.opfor-accept", units=[unit]))
    draft = campaign.opfor()
    assert (draft.is_accepted, draft.summary.initiative) == (True, 2)
    assert len(draft.keep(1).resize().lineup.slots) == 4


def test_an_evening_on_the_command_line(raid, cli, tmp_path):
    raid("taharqa", measure="bv", opfor_skill="veteran")
    assert "No OpFor has been rolled" in cli.refused("opfor show")
    rolled = cli.json("opfor roll --seed a --year 3025")
    assert (rolled["budget"], rolled["accepted"]) == (5831, False)
    cli("opfor roll --dry-run")
    cli("opfor roll --budget 900")
    assert "cannot be written" in cli.refused("opfor roll --mul raid.warchest/x.mul")
    assert cli.json("opfor show")["units"] == rolled["units"]
    assert "There is no unit 9" in cli.refused("opfor keep 9")
    for line in (
        "reroll",
        "reroll designs",
        "reroll 1",
        "keep 1 2",
        "keep 2 --release",
        "row 2 up",
        "swap 1 2",
    ):
        assert "with skills" in cli(f"opfor {line}")
    cli("opfor add Hybrid --tons 50 --cost 1 --bv 900")
    cli("opfor remove 5")
    cli('opfor design 1 "dragon drg-1n"')
    cli("opfor reroll pilots --dice 7,7,7,7,1,1,1,1,1,1,1,1")
    cli('opfor pilot 1 --name "Red <Duke> & Co" --gunnery 2 --command 1')
    cli("opfor leader 1")
    cli("opfor resize")
    cli("opfor show --mul draft.mul")
    assert "Set the OpFor for Raid: 4 units" in cli("opfor accept")
    assert "secret until" in cli("opfor show")
    cli("megamek export opfor accepted.mul")
    draft, accepted = (
        [
            (it.get("externalId"), it.get("commander"), it[0].get("name"))
            for it in ElementTree.parse(tmp_path / name).getroot()
        ]
        for name in ("draft.mul", "accepted.mul")
    )
    assert draft == accepted
    assert ("true", "Red <Duke> & Co") in [entity[1:] for entity in draft]
    cli("opfor reveal")
    cli("track start Raid")
    cli('track finish --victory none --enemy "Dragon DRG-1N=escaped,heavy"')

    cli("track prepare Pursuit")
    assert [(it["pilot"], it["grade"]) for it in cli.json("opfor escaped")["enemies"]] == [
        ("Red <Duke> & Co", "heavy")
    ]
    cli('opfor return "red <duke> & co"')
    assert "already in this force" in cli.refused('opfor return "Dragon DRG-1N"')
    [back] = [unit for unit in cli.json("opfor roll --skill green --seed a")["units"] if unit["returning"]]
    assert (back["design"], back["condition"], back["gunnery"], back["command"]) == (
        "Dragon DRG-1N",
        "heavy",
        2,
        2,
    )
    assert "command +2, heavy" in cli("opfor accept")


def test_with_no_campaign(cli, tables, tmp_path):
    folder = tables(heavies=HEAVIES)
    data = cli.json(
        f"opfor roll --measure tons --budget 135 --skill veteran --rules chaos --tables {folder} --mul e.mul"
    )
    keys = "design", "type", "tons", "bv", "gunnery", "piloting", "skilled_bv"
    assert data["total"] == 135
    assert [tuple(map(unit.get, keys)) for unit in data["units"]] == [
        ("Orion ON1-K", "mech", 75, 1429, 3, 4, 1886),
        ("Dragon DRG-1N", "mech", 60, 1125, 3, 4, 1485),
    ]
    written = [
        (it.get("model"), it[0].get("gunnery")) for it in ElementTree.parse(tmp_path / "e.mul").getroot()
    ]
    assert written == [("ON1-K", "3"), ("DRG-1N", "3")]
    assert "no campaign here" in cli.refused("opfor roll")
    assert cli.refused("opfor roll --budget 5 --type boat", 2).startswith("--type")
