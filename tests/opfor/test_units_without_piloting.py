"""ProtoMechs and mechanised infantry take column 5 of the skill multipliers, whatever their piloting."""

from pathlib import Path

import pytest

from warchest import roll_opfor
from warchest.battletech.designs import Design
from warchest.battletech.measures import size_of
from warchest.systems.chaos import SYSTEM

PLATOON = {"type": "infantry", "troopers": 20}


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ({"type": "protomech"}, 230),  # 192 x 1.20
        (PLATOON | {"motion": "Tracked"}, 230),
        (PLATOON | {"chassis": "Mechanized Hover Platoon"}, 230),
        (PLATOON | {"motion": "Motorized"}, 253),  # 192 x 1.32
        ({"type": "vehicle", "motion": "Tracked"}, 253),
    ],
)
def test_bv_with_skills_of_3_and_4(figures, expected):
    design = Design(**{"chassis": "Kite", "tons": 5, "cost": 1, "bv": 192} | figures)
    assert size_of(design, "skilled-bv", SYSTEM.load_pack("chaos"), (3, 4)) == expected


@pytest.mark.parametrize(("skill", "multiplier"), [("green", 0.90), ("veteran", 1.20)])
def test_the_budget_is_filled_at_that_figure(skill, multiplier):
    each = round(
        roll_opfor("chaos", budget=5000, units=1, types=["protomech"], seed="a").as_data()["bv"] * multiplier
    )
    for budget, count in (5 * each, 5), (5 * each - 1, 4):
        force = roll_opfor(
            "chaos", measure="skilled-bv", budget=budget, types=["protomech"], skill=skill, seed="a"
        )
        assert (force.as_data()["total"], len(force.as_data()["units"])) == (count * each, count)


def test_an_entry_from_before_the_correction_stands_and_check_gives_its_notice(cli, monkeypatch):
    """At 3/6 each was 223, and the two just half of the force. Each is now 230."""
    cli("new lancers.warchest")
    for name in "Ada", "Bo":
        cli(f"pilot add {name} --gunnery 3 --piloting 6")
        cli(f"unit add Kite --name {name}-1 --type protomech --tons 5 --cost 1 --bv 192 --pilot {name}")
    cli("unit add Gull --tons 20 --cost 1 --bv 446")
    Path("tracks.toml").write_text(
        '[[track]]\nname = "Raid"\ncost = 100\nmeasure = "skilled-bv"\ndeploy_percent = 50\n'
    )
    cli("track add tracks.toml")
    with monkeypatch.context() as patch:
        patch.setattr("warchest.battletech.measures.has_no_piloting", lambda design: False)
        cli("track start Raid --deploy Ada-1 --deploy Bo-1")
    assert cli.json("status")["tracks"][0]["standing"] == "under way"
    [notice] = cli.json("check")["notices"]
    assert "would now be refused. Deployment cap: 460 BV" in notice["text"]
