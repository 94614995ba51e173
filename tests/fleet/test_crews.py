from fractions import Fraction

import icepool
import pytest

from warchest import BadDice, Forbidden, Refused, command
from warchest.analysis.crews import expected_rolls
from warchest.journal import Viewer
from warchest.packs import amended
from warchest.systems.fleet import SYSTEM
from warchest.systems.fleet.deeds import row_for

RULES = SYSTEM.load_pack()
HARMS = ("hit", "shaken", "light", "heavy", "crippled", "destroyed")
TRAITS = ("Engineering", "Navigation", "Weapons", "Bridge")
FRESH, SUFFER = {"gains.fresh_die": True}, {"damage.crippled_crews_suffer": True}


@pytest.mark.parametrize(
    ("enemy", "worth"),
    [  # for each harm in order: nothing, an End roll, or Heroic
        ("32", "EEHHHH"),
        ("16", "-EEHHH"),
        ("8", "--EEEH"),
        ("4", "---EEE"),
        ("2", "-----E"),
    ],
)
def test_every_cell_of_the_table_for_earning_a_roll(battle, enemy, worth):
    fight = battle()
    for harm, expected in zip(HARMS, worth, strict=True):
        rolls = fight.do("deed", enemy=enemy, harm=harm).rolls
        assert (fight.ship["end_roll"], bool(rolls)) == (expected != "-", expected == "H"), harm
        fight.campaign.undo()


@pytest.mark.parametrize(
    ("own", "enemy", "row"),
    [
        (2, 8, "1:4"),
        (3, 4, "1:1"),
        (2, 3, "1:2"),
        (3, 8, "1:2"),
        (1, 3, "1:4"),
        (1, 50, "1:4"),
        (3, 2, "2:1"),
        (50, 1, "4:1"),
    ],
)
def test_a_ratio_between_rows_takes_the_nearest(own, enemy, row):
    assert row_for(own, enemy, RULES) == row


@pytest.mark.parametrize(("crew", "sides"), [("green", 6), ("regular", 8), ("veteran", 10), ("elite", 12)])
def test_each_crews_die_passes_on_four_and_advances_on_three(battle, crew, sides):
    fight = battle(crew)
    assert ["passes" in fight.do("check", face).summary for face in (3, 4, sides)] == [False, True, True]
    with pytest.raises(BadDice):
        fight.do("check", sides + 1)
    assert fight.end_roll(4) == (crew,)


@pytest.mark.parametrize(
    ("crew", "traits", "dice", "after"),
    [
        *(("green", (), [face], ("regular",)) for face in (1, 2, 3)),
        ("regular", (), [1, 1], ("regular", "Engineering")),
        ("regular", (), [2], ("veteran",)),
        ("regular", (), [3, 4], ("regular", "Bridge")),
        ("veteran", (), [2], ("elite",)),
        ("veteran", ("Engineering",), [1, 1], ("veteran", "Engineering", "Navigation")),
        ("veteran", TRAITS[:3], [3], ("veteran", *TRAITS)),
        ("regular", TRAITS, [1], ("veteran", *TRAITS)),
        ("elite", (), [2, 3], ("elite", "Weapons")),
        ("elite", TRAITS, [2], ("elite", *TRAITS)),
    ],
)
def test_what_is_gained(battle, crew, traits, dice, after):
    assert battle(crew, traits).end_roll(*dice) == after


def test_a_fresh_die_can_decide_between_trait_and_level(battle):
    assert battle(house=FRESH).end_roll(1, 8) == ("veteran",)
    assert battle(house=FRESH).end_roll(2, 7, 2) == ("regular", "Navigation")


def test_one_heroic_roll_at_once_then_one_end_roll_on_the_new_die(battle):
    fight = battle("green")
    fight.do("deed", 3, enemy="32", harm="light")
    assert fight.crew == ("regular",)
    assert fight.do("deed", enemy="8", harm="destroyed").rolls == ()
    with pytest.raises(Refused, match="One heroic roll"):
        fight.do("roll")
    assert [roll.dice for roll in fight.do("finish", 8).rolls] == ["d8"]


@pytest.mark.parametrize(("damage", "rolls"), [("light", 1), ("heavy", 0), ("crippled", 0)])
def test_heavy_damage_stops_the_end_roll_but_a_heroic_gain_stands(battle, damage, rolls):
    fight = battle("green")
    fight.do("deed", 1, enemy="32", harm="light")
    fight.do("damage", damage=damage)
    assert len(fight.do("finish", *[8] * rolls).rolls) == rolls
    assert fight.crew == ("regular",)


def test_a_roll_for_a_heavily_damaged_ship_is_refused_by_name(battle):
    fight = battle("green")
    fight.do("damage", damage="heavy")
    assert fight.do("deed", enemy="32", harm="light").rolls == ()
    with pytest.raises(Refused, match=r"^Heavy damage: Lark has heavy damage"):
        fight.do("roll")
    fight.do("roll", 2, overrule="It was earned before the hit")
    assert fight.crew == ("regular",)


def test_a_battle_is_forgotten_at_its_end(battle):
    fight = battle()
    before = fight.ship
    fight.do("deed", enemy="4", harm="heavy")
    fight.do("damage", damage="light")
    fight.do("finish", 7)
    fight.do("start")
    assert fight.ship == before
    assert fight.do("finish").rolls == ()


def test_a_lost_ship_is_struck_off(battle):
    fight = battle()
    fight.do("damage", damage="destroyed")
    fight.do("finish")
    assert fight.campaign.status(game="fleet")["ships"] == []


@pytest.mark.parametrize(
    ("crew", "traits", "dice", "after"),
    [
        ("veteran", ("Bridge",), [4], ("veteran", "Bridge")),
        ("veteran", ("Bridge", "Weapons"), [3, 1], ("veteran", "Weapons")),
        ("veteran", ("Bridge",), [2], ("regular", "Bridge")),
        ("veteran", (), [1], ("regular",)),
        ("green", ("Bridge",), [2], ("green",)),
        ("green", (), [1], ("green",)),
    ],
)
def test_the_optional_loss_for_a_crippled_ship(battle, crew, traits, dice, after):
    fight = battle(crew, traits, SUFFER)
    fight.do("damage", damage="crippled")
    fight.do("finish", *dice)
    assert fight.crew == after


@pytest.mark.parametrize(
    ("trait", "kinds"),
    [
        ("Engineering", ["damage"]),
        ("Navigation", ["obstacle", "evade"]),
        ("Weapons", ["fire"]),
        ("Bridge", ["initiative"]),
    ],
)
def test_a_trait_re_rolls_its_own_kind_of_failure_once(battle, trait, kinds):
    fight = battle(traits=[trait])
    for kind in "damage", "obstacle", "evade", "fire", "initiative", "":
        assert "fails" in fight.do("check", *[1, 2][: 1 + (kind in kinds)], check=kind).summary
    assert "passes" in fight.do("check", 3, 4, check=kinds[0]).summary
    assert len(fight.do("check", 4, check=kinds[0]).rolls) == 1


def test_players_run_only_their_own_ships(battle):
    campaign, deed = battle().campaign, command("fleet.deed", ship="Lark", enemy="8", harm="light")
    campaign.seen_by(Viewer("player", "Admiral")).do(deed)
    for seat, attempt in ("Stranger", deed), ("Admiral", command("fleet.ship-remove", ship="Lark")):
        with pytest.raises(Forbidden):
            campaign.seen_by(Viewer("player", seat)).do(attempt)


def test_two_fleets_with_no_battletech_force_from_the_command_line(cli):
    for line in (
        "new navy --rules fleet",
        "fleet add Red",
        "fleet ship add Wasp --df 2 --trait bridge",
        "fleet add Blue",
        "fleet ship add Whale --df 8 --fleet Blue",
        "fleet start 'the Narrows' --fleet Red --against Blue --enemy Tug=1",
        "fleet deed Wasp Whale hit --fleet Red",
    ):
        cli(line)
    assert "Whale (DF 8), Tug (DF 1)" in cli("fleet status --fleet Red")
    assert "now regular" in cli("fleet finish --fleet Red --dice 2")
    cli("undo --fleet Red")
    assert cli.json("fleet status --fleet Red")["ships"][0]["crew"] == "green"


def test_expected_rolls_by_hand(cli):
    # A regular crew advances once in 8/3 rolls; each time is a level one time in three, and the fifth surely.
    by_hand = Fraction(8, 3) * sum(Fraction(2, 3) ** traits for traits in range(5))
    assert cli.json("odds crew --from regular --to veteran")["expected_rolls"] == float(by_hand)
    assert cli.json("odds crew --from green --to regular")["expected_rolls"] == 2
    assert "already better" in cli.refused("odds crew --from elite --to green")


@pytest.mark.parametrize("fresh", [False, True])
def test_expected_rolls_from_green_to_elite_agree_with_icepool(fresh):
    def roll(level, traits):
        def after(face, other):
            if level == 3 or face > 3:
                return level, traits
            return (
                (level, traits + 1)
                if level and traits < 4 and (other if fresh else face) % 2
                else (level + 1, traits)
            )

        return icepool.map(after, icepool.d(6 + 2 * level), icepool.d(2))

    rolls = icepool.mean_time_to_absorb(roll, icepool.Die([(0, 0)]), star=True)
    assert expected_rolls("green", "elite", amended(RULES, FRESH if fresh else {})) == rolls
