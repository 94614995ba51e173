"""The displayed odds against an independent calculation, and against every way the real command can go."""

import json
from fractions import Fraction

import icepool
import pytest

from tests.skirmish.playing import Table, figure, rules_of
from warchest import command
from warchest.analysis.armoury import compare
from warchest.analysis.shots import odds_of
from warchest.dice import RollNeeded

ROLL = (2 @ icepool.d6).map({12: 12 + icepool.d6.explode(depth=2)})


def chance_of(needed):
    return ROLL.probability(">=", max(needed, 3))


def test_the_chance_to_hit_for_every_number_needed(cli, pack):
    for base in (-3, 2, 3, 7, 12, 13, 14, 19, 20, 30, 31):
        found = cli.json(f"odds shot --rules {pack} --base {base} --ap 3 --bd 5 --bar 5")
        assert (found["needed"], found["hit"]) == (base, float(chance_of(base)))


@pytest.mark.parametrize(
    ("flags", "needed", "hit"),
    [
        ("--range medium --cover half --accuracy-rounds 6", 6, 26 / 36),
        ("--range Long --cover heavy --accuracy-rounds 9", 8, 15 / 36),
        ("--range 'point blank' --cover moderate", 5, 30 / 36),
    ],
)
def test_odds_shot(cli, flags, needed, hit):
    found = cli.json(f"odds shot --rules scrapyard --base 3 --ap 3 --bd 5 --bar 5 --recoil 1 {flags}")
    assert found == {"needed": needed, "hit": hit, "standard": 1, "fatigue": 3}


def test_by_the_book_a_burst_takes_its_recoil_and_buys_no_accuracy(cli):
    ran = cli.run(
        "odds shot --rules atow --base 3 --ap 3 --bd 5 --bar 5 --recoil 1 --accuracy-rounds 6 --json"
    )
    assert json.loads(ran.out) == {"needed": 4, "hit": 33 / 36, "standard": 3, "fatigue": 1}
    assert "Burst for accuracy is off" in ran.err


def test_odds_shot_refuses_what_it_cannot_answer(cli):
    shot = "odds shot --base 3 --ap 3 --bd 5"
    assert "range" in cli.refused(f"{shot} --bar 5 --range far", code=2)
    assert "bar" in cli.refused(f"{shot} --bar=-1", code=2)


def every_way(table, shot, dice=()):
    """The chances that the real command hits, stuns and puts down. Bleeding comes last, and changes none."""
    start = table.world
    try:
        outcome = table("shoot", "Ash", target="Rex", dice=dice, **shot) if dice else None
        wanted = "2d6"
    except RollNeeded as stop:
        wanted, outcome = stop.wanted.dice, None
        if "bleeding" in stop.wanted.purpose:
            return every_way(table, shot, [*dice, 7])
    if outcome:
        rex, table.world = table["Rex"], start
        return [any(line.text.startswith("A hit") for line in outcome.lines), rex.stunned, not rex.active]
    die = icepool.d6 if wanted == "d6" else 2 @ icepool.d6
    ways = [(die.probability(face), every_way(table, shot, [*dice, face])) for face in die]
    return [sum(chance * way[at] for chance, way in ways) for at in range(3)]


@pytest.mark.parametrize(
    ("shot", "rex"),
    [
        ({"range": "long", "cover": "heavy"}, {"armour": "Flak", "damage": 4, "fatigue": 6}),
        (
            {"range": "extreme", "burst": 10, "edge": 1},
            {"armour": "Ballistic plate", "damage": 6, "fatigue": 7},
        ),
    ],
)
def test_the_odds_are_those_of_the_real_command(pack, shot, rex):
    table = Table(pack, figure("Ash", "Blue", "Submachine gun"), figure("Rex", "Red"), figure("Sol", "Red"))
    table("figure-edit", "Rex", **rex)
    order = command("skirmish.shoot", figure=table["Ash"].id, target=table["Rex"].id, **shot)
    odds = odds_of(order, table.skirmish, table.rules)
    assert odds.needed == table.needs("shoot", "Ash", target="Rex", **shot)
    assert [odds.hit, odds.stun, odds.down] == every_way(table, shot)
    assert 0 < odds.down < odds.hit < 1


def test_the_chance_to_put_down_by_hand():
    table = Table("atow")  # 4 damage, and 1 for each 4 of margin, against 10
    order = command("skirmish.shoot", figure=table["Ash"].id, target=table["Rex"].id)

    def down(roll):
        damage = 4 + (roll - 3) // 4
        return 0 if roll < 3 else 1 if damage >= 10 else 1 - chance_of(7 + 4 * damage // 10)

    expected = sum((ROLL.probability(roll) * down(roll) for roll in ROLL), Fraction())
    assert odds_of(order, table.skirmish, table.rules).down == expected


def test_weapons_against_armour_show_both_rules_under_either_pack(cli, pack):
    [match] = cli.json(f"odds armour --rules {pack} --weapon 'magnum auto-pistol' --armour flak")["matches"]
    assert (match["book"], match["house"]) == ({"standard": 3, "fatigue": 1}, {"standard": 1, "fatigue": 3})
    bare = {it.weapon: it.book for it in compare(rules_of(pack), ["Knife", "Grenade"], ["None"])}
    assert bare == {"Knife": (1 + 1, 1), "Grenade": (12, 1)}
    assert "Flak" in cli.refused("odds armour --armour flack")
