"""A formula that can never work is refused, and one that sometimes fails spoils only that price."""

from pathlib import Path

import pytest

from warchest import BadInput, Campaign, command
from warchest.campaign import SYSTEMS
from warchest.packs.trials import require_workable


@pytest.mark.parametrize(
    ("key", "formula", "cause"),
    [
        ("conversion.sp_per_wp", "0", "comes to no more than 0"),
        ("conversion.sp_per_wp", "-size_modifier", "comes to no more than 0"),
        ("repair.heavy", "1/0", "divides by zero"),
        ("repair.heavy", "10**15", "comes to more than the limit of 1,000,000,000,000"),
        ("repair.minor", "-tons * technology", "comes to less than 0"),
        ("upkeep.heal", "30 / (wounds - wounds)", "divides by zero"),
    ],
)
def test_a_formula_that_can_never_work_is_refused(cli, key, formula, cause):
    cli("new one")
    Path("ours.toml").write_text(f'extends = "chaos"\n{key} = "{formula}"\n')
    for line in ["rules", "set", f"{key}={formula}"], "rules check ours.toml", "rules use ours.toml":
        assert f'{key}: "{formula}" can never work: it {cause}' in cli.refused(line)
    assert len(cli.json("log")["entries"]) == 1


def test_so_is_another_games(cli):
    cli("new one")
    assert "divides by zero" in cli.refused("rules set --game skirmish movement.walk=STR/0")


@pytest.mark.parametrize("formula", ["tons - 25", "30 / (1 - clan)", "tons - 90 if vtol else -1"])
def test_one_that_works_for_some_unit_is_taken(cli, formula):
    cli("new one")
    assert formula in cli(["rules", "set", f"repair.minor={formula}"])


def test_a_whole_pack_in_a_command_is_tried_too(tmp_path):
    pack = SYSTEMS["chaos"].load_pack().model_dump(mode="json")
    pack["repair"]["heavy"] = "1/0"
    with pytest.raises(BadInput, match="can never work"):
        Campaign.create(tmp_path / "one.warchest", command("rules.adopt", game="chaos", pack=pack))


def test_every_built_in_pack_passes_the_trials_that_loading_it_skips():
    packs = [system.load_pack(name) for system in SYSTEMS.all() for name in system.packs]
    assert [require_workable(pack, pack.name) for pack in packs].count(None) > 4


def test_a_price_list_leaves_out_only_the_price_that_fails(cli):
    cli("new one")
    cli(["rules", "set", "repair.minor=tons - 25", "repair.heavy=tons"])
    listed = cli.json("price 'Locust LCT-1V'")
    assert ("minor" in listed["repair"], listed["repair"]["heavy"]) == (False, 20)
    assert listed["warnings"][0].startswith(
        'For Locust LCT-1V, the rule repair.minor = "tons - 25" comes to less'
    )
