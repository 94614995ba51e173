"""Skirmishes in a campaign file: the command line, files of figures, undo, retcon and the library."""

from pathlib import Path

import pytest

from warchest import BadInput, Campaign, Order, Retcon, command, use_rules
from warchest.journal import Viewer

FIGURES = """
[[figure]]
name = "Zoë <b>&"
side = "Blue"
archetype = "trooper"
player = "Blue seat"
attributes = { dex = 7 }
skills = { small_arms = 3 }
weapons = ["Magnum auto-pistol", "Mini grenade", "mini grenade"]

[[figure]]
name = "Rex"
side = "Red"
archetype = "Trooper"

[[figure]]
name = "Sol"
side = "red"
"""


@pytest.fixture
def yard(cli):
    """Zoë is up, and needs a 3. There is no BattleTech force."""
    Path("figures.toml").write_text(FIGURES, encoding="utf-8")
    cli("new yard --rules scrapyard")
    cli("skirmish new Yard")
    cli("skirmish figure import figures.toml")
    cli("skirmish initiative --dice 9,8,7")
    with Campaign.open("yard.warchest") as campaign:
        yield campaign


def rex(campaign):
    card = campaign.status(game="skirmish")["figures"][1]
    return card["damage"], card["fatigue"]


def test_a_figure_takes_what_it_leaves_out_from_its_archetype_or_the_pack(cli, yard):
    status = cli.json("skirmish status")
    zoe, _rex, sol = status["figures"]
    assert (status["sides"], status["up"]) == (["Blue", "Red"], "Zoë <b>&")
    assert (zoe["attributes"]["DEX"], zoe["attributes"]["STR"], zoe["needs"]["Small Arms"]) == (7, 5, 3)
    assert [(it["name"], it["carried"]) for it in zoe["weapons"]] == [
        ("Magnum auto-pistol", 1),
        ("Mini grenade", 2),
    ]
    assert (set(sol["attributes"].values()), sol["armour"], sol["hand"]) == ({4}, "None", None)
    assert "Zoë <b>&" in cli("skirmish cards")
    assert "Magnum auto-pistol (8/8, 2 spare)" in cli("skirmish status")


def test_a_figure_from_flags(cli, yard):
    cli("skirmish figure add Kit --side Blue --attribute str=8 --skill Stealth=2 --weapon Knife --hidden")
    kit = yard.status(game="skirmish")["figures"][-1]
    assert (kit["attributes"]["STR"], kit["hand"], kit["conditions"]) == (8, "Knife", ["hidden"])
    player = yard.seen_by(Viewer("player", "Red seat"))
    assert "Kit" not in f"{player.status(game='skirmish')} {player.log()}"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it(yard, encoding):
    Path("saved.toml").write_bytes(FIGURES.replace("\n", "\r\n").encode(encoding))
    yard.do(command("skirmish.new", name="Again"))
    yard.import_figures("saved.toml", skirmish="again")
    again, first = (yard.status(name, game="skirmish")["figures"] for name in ("Again", "Yard"))
    assert again == [card | {"initiative": 0} for card in first]


def test_every_problem_in_a_file_is_listed_at_once(yard):
    Path("bad.toml").write_text(
        '[[figure]]\nname = "rex"\nside = "Red"\narmor = "Flak"\nweapons = ["Sniper rifel"]\n'
        "attributes = { STR = 11 }\n"
        '[[figure]]\nname = "Kit"\narchetype = "Medik"\nweapons = ["Knife", "Knife"]\nsilenced = ["Knife"]\n'
        '[[figure]]\nname = "kit"\nside = "Red"\nskills = { Steelth = 1 }\n'
    )
    with pytest.raises(BadInput) as refusal:
        yard.import_figures("bad.toml")
    assert sorted(problem.place for problem in refusal.value.problems) == [
        "figure[1].armor (rex)",
        "figure[1].attributes.STR (rex)",
        "figure[1].name (rex)",
        "figure[1].weapons (rex)",
        "figure[2].archetype (Kit)",
        "figure[2].side (Kit)",
        "figure[2].silenced (Kit)",
        "figure[2].weapons (Kit)",
        "figure[3].name (kit)",
        "figure[3].skills (kit)",
    ]
    assert 'did you mean "Sniper rifle"' in str(refusal.value)
    assert len(yard.status(game="skirmish")["figures"]) == 3


def test_the_odds_of_a_shot(cli, yard):
    found = cli.json("skirmish odds 'zoë <b>&' rex --range medium --cover half")
    assert found == yard.shot_odds("Zoë <b>&", "Rex", range="medium", cover="half")
    assert (found["needed"], found["hit"], found["standard"], found["fatigue"]) == (7, 21 / 36, 1, 3)


def test_weapons_against_armour(cli, yard):
    assert yard.compare_weapons(["knife"]) == cli.json("odds armour --weapon Knife")["matches"]


def test_before_the_first_turn_a_figure_can_be_taken_out_with_its_side(cli, yard):
    assert "has started" in cli.refused("skirmish figure remove Rex")
    cli("undo")
    cli("skirmish figure add Kit --side Rde")
    cli("skirmish figure remove Kit")
    assert yard.status(game="skirmish")["sides"] == ["Blue", "Red"]


def test_a_refusal_names_its_rule_and_the_gm_overrules_it(cli, yard):
    assert cli.refused("skirmish aim Rex").startswith("Initiative order:")
    assert "The GM overruled: surprise" in cli("skirmish aim Rex --overrule surprise")


def test_undo_and_redo_restore_it_exactly_with_the_same_dice(cli, yard):
    before = yard.status(game="skirmish")
    shot = "skirmish shoot 'Zoë <b>&' Rex"
    rolls, after = cli.json(shot)["rolls"], yard.status(game="skirmish")
    cli("undo --skirmish Yard")
    assert yard.status(game="skirmish") == before != after
    cli("redo")
    assert yard.status(game="skirmish") == after
    cli("undo")
    assert cli.json(shot)["rolls"] == rolls


def test_a_retcon_decides_the_shots_again_by_the_book(yard):
    yard.do(Order(command("skirmish.shoot", figure="Zoë <b>&", target="Rex"), [3, 11]))
    assert rex(yard) == (1, 3)
    retcon = Retcon().use_rules("atow")
    [conflict] = yard.preview_retcon(
        retcon
    ).conflicts  # 3 damage calls for a bleeding check that nobody rolled
    preview = yard.preview_retcon(retcon.keep(conflict.step, [11]))
    assert {"damage", "fatigue"} <= {it.as_data()["aspect"] for it in preview.differences}
    yard.retcon(preview)
    assert rex(yard) == (3, 1)
    yard.undo()
    assert rex(yard) == (1, 3)


def test_removing_a_figure_from_the_past_flags_what_rested_on_it(yard):
    added = yard.do(command("skirmish.figure-add", name="Kit", side="Red")).entry
    shot = yard.do(Order(command("skirmish.shoot", figure="Zoë <b>&", target="Kit"), [2])).entry
    [conflict] = yard.preview_retcon(Retcon().remove(added)).conflicts
    assert conflict.step == f"{shot}.1"


def test_a_figure_keeps_a_weapon_that_a_later_pack_lacks(yard):
    Path("ours.toml").write_text(
        'extends = "atow"\nweapons.Pike = { ap = 2, kind = "M", bd = 3, skill = "Melee" }'
    )
    yard.do(use_rules("ours.toml"), command("skirmish.figure-edit", figure="Sol", issued=["Pike"]))
    yard.do(use_rules("atow"))
    assert yard.status(game="skirmish")["figures"][2]["weapons"][0]["rating"] == "2M/3"
