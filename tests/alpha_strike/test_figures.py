"""Alpha Strike's figures, each as the rule page gives it."""

import pytest

from tests.alpha_strike.cards import WON
from warchest import Campaign, change_game, command, use_rules
from warchest.battletech.games import card_skill, classic_skills
from warchest.battletech.measures import skilled_pv
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.contracts.limits import support_points

CONTRACT_PACKS = ("hinterlands", "draconis", "mercenaries")


def played(pack):
    return SYSTEM.load_pack(pack).played_as("alpha-strike")


def bsp(tmp_path):
    with Campaign.open(tmp_path / "Lancers.warchest") as campaign:
        state = campaign.state(SYSTEM)
        force = state.force(campaign.scope(SYSTEM, "Lancers"))
        return sum(it for _why, it in support_points(force, force.battle, state, campaign.rules(SYSTEM)))


def test_alpha_strike_and_debt_in_hinterlands(books, tmp_path):
    books.new(flags="--sp 200")
    books.card("Hammer", 65, 38, armour=6, structure=5)
    books.card("Lamp", 50, 33, flags="--special ENE")
    books("month")
    assert books.sp == -300
    books.offer(pay=10, support=1, transport=7, salvage=9)
    books("contract sign Job")
    assert books.sp == -450
    assert (books.change("month"), books.change("month")) == (150, 150)
    books("track start Strike --role attacker --dice 1")
    assert bsp(tmp_path) == 10
    report = "--pips Hammer=6/2 --wounds 'Lamp pilot=3' --salvage Foe=destroyed,tons=40,pv=27"
    books(f"track finish {WON} {report}")
    assert books.sp == 350 + 324
    assert books.named("units", "Hammer")["grade"] == "crippled"
    assert [it["ammo_spent"] for it in books.status()["units"]] == [True, False]
    assert books.change("repair Hammer") == -195
    assert books.change("rearm Hammer") == -20
    assert books.change("heal 'Lamp pilot'") == -90
    assert books.sp == 369


@pytest.mark.parametrize(("skill", "skills"), [(0, (0, 1)), (3, (3, 4)), (4, (4, 5)), (7, (7, 8))])
def test_a_skill_is_that_gunnery_and_one_worse_piloting(skill, skills):
    assert classic_skills(skill) == skills
    assert card_skill(*skills) == skill


@pytest.mark.parametrize(("skills", "skill"), [((3, 5), 4), ((2, 5), 3), ((4, 4), 4), ((4, 3), 3)])
def test_two_skills_are_their_average_rounded_down(skills, skill):
    assert card_skill(*skills) == skill


@pytest.mark.parametrize(
    ("pv", "skill", "worth"),
    [
        (38, 4, 38),
        (38, 3, 46),
        (38, 2, 54),
        (38, 5, 34),
        (7, 3, 8),
        (8, 3, 10),
        (2, 3, 3),
        (4, 5, 3),
        (14, 5, 13),
        (15, 5, 13),
        (2, 7, 1),
    ],
)
def test_pv_with_skill(pv, skill, worth):
    assert skilled_pv(pv, skill, SYSTEM.load_pack("chaos")) == worth


def test_status_gives_skill_and_pv_before_skill(books):
    books.new()
    books("pilot add Ada --skill 3", "pilot add Bo --gunnery 2 --piloting 5", "pilot add Cy")
    books("unit add 'Locust LCT-1V' --pilot Ada", "unit add 'Stinger STG-3R' --pv 15")
    status = books.status()
    assert [(it["skill"], it["gunnery"], it["piloting"]) for it in status["pilots"]] == [
        (3, 3, 4),
        (3, 2, 5),
        (4, 4, 5),
    ]
    assert [it["pv"] for it in status["units"]] == [18, 15]
    shown = books("status")
    assert "PV" in shown
    assert "BV" not in shown


def test_the_2009_packs_demand_gunnery_and_piloting_unless_they_are_played_in_alpha_strike(cli):
    cli("new Lancers.warchest --rules chaos")
    assert "gunnery" in cli.refused("pilot add Ada")
    assert "piloting" in cli.refused("pilot add Ada --gunnery 4")
    assert "Alpha Strike" in cli.refused("pilot add Ada --skill 4")
    cli("rules play alpha-strike")
    cli("pilot add Ada --skill 2")
    assert cli.json("status")["pilots"][0]["piloting"] == 3


def test_a_design_with_no_pv_is_refused_by_name_with_the_way_to_give_it_one(books):
    books.new()
    for verb in "unit add", "buy":
        said = books.refused(f"{verb} Zed --tons 50 --cost 100 --bv 900")
        assert "Zed has no PV" in said
        assert "--pv" in said
    books("unit add Zed --tons 50 --pv 25")
    books("unit edit Zed --pv 26")
    assert books.named("units", "Zed")["pv"] == 26


@pytest.mark.parametrize("pack", CONTRACT_PACKS)
def test_buying_is_forty_times_pv_and_selling_twenty(books, pack):
    books.new(pack)
    assert books.change("buy 'Locust LCT-1V'") == -40 * 18
    assert books.change("sell 'Locust LCT-1V'") == 20 * 18


@pytest.mark.parametrize(
    ("scale", "pv", "points"), [(1, 100, 5), (1, 98, 5), (1, 97, 6), (1, 85, 10), (1, 40, 10), (2, 179, 17)]
)
def test_battlefield_support_points(books, tmp_path, scale, pv, points):
    books.new(flags=f"--scale {scale}")
    books.card("Hammer", pv=pv)
    books.serve()
    books("track start Strike --role defender --dice 1")
    assert bsp(tmp_path) == points


def test_a_track_takes_a_hundred_pv_for_each_scale(books):
    books.new()
    books.card("Hammer", pv=60)
    books("buy Anvil --tons 50 --pv 41", "recruit Bo", "pilot assign Bo Anvil")
    books.serve()
    assert "101 PV is over the cap" in books.refused("track start Strike --role defender --dice 1")


@pytest.mark.parametrize(
    ("pack", "turns"),
    [
        ("hinterlands", ["8", "8", "6", "8", "8", "10", "10", "8", "8", "10", "8"]),
        ("draconis", ["8", "8", "6, or 8 from Scale 2", "8", "6", "10", "10", "8", "8", "10", "8"]),
    ],
)
def test_turn_limits_from_assault_to_strike(pack, turns):
    assert [track.turns for _name, track in sorted(played(pack).tracks.items())] == turns


def test_a_warned_enemy_has_two_more_points_for_each_scale():
    table = played("hinterlands").complications.table
    assert (table[6].enemy_bsp, table[9].enemy_bsp, table[9].support_steps) == (2, 2, -4)


@pytest.mark.parametrize("pack", ["hinterlands", "draconis"])
def test_healing_is_done_at_once(books, pack):
    books.new(pack)
    books.card("Hammer")
    books.serve(schedule="200", support=1)
    books.fight(f"{WON} --wounds 'Hammer pilot=3'")
    assert books.change("heal 'Hammer pilot'") == -90
    assert books.named("units", "Hammer")["fieldable"]


@pytest.mark.parametrize(
    ("grade", "by_tons", "by_size"),
    [("minor", 33, 60), ("heavy", 130, 120), ("crippled", 195, 180), ("destroyed", 325, 300)],
)
def test_draconis_may_repair_by_size(books, grade, by_tons, by_size):
    books.new("draconis")
    books.card("Hammer", 65, flags=f"--grade {grade} --size 3")
    books.card("Anvil", 65, flags=f"--grade {grade}")
    assert books.change("repair Hammer") == -by_tons
    books("rules set repairs_by_size.in_use=true")
    assert books.change("repair Anvil") == -by_size


def test_draconis_may_reconfigure_by_size(books):
    books.new("draconis")
    books.card("Hammer", 65, flags="--size 3 --omni")
    books("rules set repairs_by_size.in_use=true")
    assert books.change("reconfigure Hammer") == -30


@pytest.mark.parametrize("pack", [*CONTRACT_PACKS, "chaos", "taharqa"])
def test_changing_game_and_back_gives_the_same_figures_and_marks(pack):
    def marked(rules):
        return {key: (figure, rules.source(key)) for key, figure in rules.figures().items()}

    assert marked(played(pack).played_as("classic")) == marked(SYSTEM.load_pack(pack))
    assert "house" not in {source.mark for _figure, source in marked(played(pack)).values()}


def test_doubtful_figures_keep_their_marks():
    rules = played("hinterlands")
    keys = "limits.value", "support_points.unused_value", "upkeep.rearm", "upkeep.heal", "skilled_pv.better"
    assert [rules.source(key).mark for key in keys] == ["source", *["secondary"] * 4]


def test_other_rules_are_taken_up_in_the_game_that_is_played(books):
    books.new()
    books("rules use draconis", "rules set limits.value=120")
    assert books.status()["play"] == "alpha-strike"
    books("rules play classic")
    assert books.cli.json("rules show limits.value")["figures"][0]["value"] == 3000
    books("rules play alpha-strike")
    [figure] = books.cli.json("rules show limits.value")["figures"]
    assert (figure["value"], figure["mark"]) == (120, "house")


def test_a_house_pack_that_names_its_game_keeps_its_own_figures(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text('extends = "hinterlands"\nplay = "alpha-strike"\n[limits]\nvalue = 150\n')
    rules = SYSTEM.load_pack(path)
    assert (rules.limits.value, rules.support_points.per_scale) == (150, 5)


def test_a_force_repairs_fully_before_it_changes_game(books):
    books.new()
    books("unit add 'Locust LCT-1V' --grade heavy")
    assert "Changing game" in books.refused("rules play classic")
    books("repair 'Locust LCT-1V'", "rules play classic")
    assert books.change("buy 'Locust LCT-1V'") == -432


def test_a_unit_needs_its_value_in_the_other_game(books):
    books.new()
    books.card("Hammer")
    assert "Hammer of Lancers has no BV" in books.refused("rules play classic")


def test_the_library_chooses_and_changes_the_game(tmp_path):
    rules = use_rules("hinterlands", play="alpha-strike")
    with Campaign.create(tmp_path / "a.warchest", rules, command("chaos.force-found", name="A")) as campaign:
        assert campaign.status()["play"] == "alpha-strike"
        campaign.do(*change_game(campaign, "classic"))
        assert campaign.status()["play"] == "classic"
        campaign.undo()
        assert campaign.status()["play"] == "alpha-strike"


@pytest.mark.parametrize(("measure", "key", "skill"), [("pv", "pv", 3), ("skilled-pv", "skilled_pv", 3)])
def test_an_opfor_fills_a_budget_in_pv(cli, measure, key, skill):
    force = cli.json(f"opfor roll --budget 200 --measure {measure} --skill veteran --seed 1")
    assert 194 <= force["total"] == sum(it[key] for it in force["units"]) <= 200
    for unit in force["units"]:
        assert (unit["skill"], unit["skilled_pv"]) == (skill, unit["pv"] + 1 + (unit["pv"] - 3) // 5)


def test_a_tracks_opfor_is_sized_by_the_limit_in_pv(books):
    books.new()
    books.card("Hammer")
    books.serve()
    books("track prepare Strike")
    force = books.cli.json("opfor roll --seed 1")
    assert (force["measure"], force["budget"]) == ("pv", 100)
    assert "BV" not in books("opfor show", "opfor pilot 1 --skill 2", "opfor accept")
