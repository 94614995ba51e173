from fractions import Fraction
from functools import cache
from math import sqrt

import icepool
import numpy as np
import pytest

import warchest
from tests.conflict import oracle
from warchest import Order, command, conflict_odds
from warchest.analysis.conflict.calculator import Question
from warchest.analysis.conflict.matrix_games import Solver
from warchest.analysis.conflict.rounds import round_odds
from warchest.analysis.conflict.solving import best_play
from warchest.gate.deciding import EntryBuilder, Supplier
from warchest.journal import GM
from warchest.packs import amended
from warchest.systems.conflict import SYSTEM, d100
from warchest.systems.conflict.state import Skill

RULES = SYSTEM.load_pack()


def matchup(skills, **more):
    return Question(skill=skills, forces=(1, 1), **more).matchup(RULES)


@pytest.mark.parametrize("edition", oracle.DEGREES)
@pytest.mark.parametrize(("skills", "bids"), [((65, 55), (5, 5)), ((30, 75), (70, 9)), ((-20, 120), (3, 3))])
def test_a_round_against_brute_force(edition, skills, bids):
    rules = amended(RULES, {"tests.edition": edition}).tests
    tests = (
        d100.test_of(Skill(characteristic=0, training=s), b, b, rules)
        for s, b in zip(skills, bids, strict=True)
    )
    assert list(round_odds(*tests, rules)) == oracle.round_chances(skills, bids, edition)


@pytest.mark.parametrize(
    ("skills", "forces", "bids"),
    [((65, 55), (20, 23), (5, 7)), ((40, 40), (7, 6), (2, 2)), ((5, 90), (3, 4), (9, 9))],
)
def test_steady_bids_against_icepool(skills, forces, bids):
    step = oracle.chain(lambda i, j: icepool.Die(dict(enumerate(oracle.round_counts(skills, (i, j))))), bids)
    ended = icepool.Die([forces]).map(step, star=True, repeat="inf")
    assert list(conflict_odds(skills, forces, bids=bids).values()) == oracle.outcomes(ended)


def test_steady_odds_against_battles_fought_with_the_real_commands(war):
    runs, world, winners = 400, war.start(A=14, B=17).campaign.journal.world(), []
    fight = Order(command("conflict.fight"))
    for seed in range(runs):
        builder = EntryBuilder(world.fork(), 99, GM, str(seed), Supplier(), previewing=False)
        battle = next(iter(world.state(SYSTEM).wars.values())).battle
        while not battle.ending:
            bids = {
                pool: min(bid, left) for (pool, left), bid in zip(battle.forces.items(), (5, 7), strict=True)
            }
            builder.decide([command("conflict.bids", bids=bids), fight])
            [fought] = builder.world.state(SYSTEM).wars.values()
            battle = fought.battle
        winners.append([*fought.sides, ""].index(battle.ending.winner))
    for which, chance in enumerate(conflict_odds((65, 55), (14, 17), bids=(5, 7)).values()):
        assert abs(winners.count(which) / runs - chance) < 3 * sqrt(chance * (1 - chance) / runs)


@pytest.mark.parametrize(("skills", "cap"), [((65, 55), None), ((20, 35), None), ((65, 55), 3)])
def test_neither_side_can_gain_on_best_play_by_any_reply(skills, cap):
    """One side follows the solver in every state, and the other replies as well as brute force can."""
    play = cache(lambda a, b: best_play(matchup(skills, bid_cap=cap), (a, b)))

    @cache
    def value(a, b, replier):
        if not (a and b):
            return 1 if a else 0 if b else 0.5

        def payoff(i, j):
            cases = zip(oracle.round_chances(skills, (i, j)), oracle.following(a, b, i, j), strict=True)
            return sum(chance * value(*forces, replier) for chance, forces in cases)

        replies = range(1, min((a, b)[replier], cap or 99) + 1)
        if replier == 0:
            return max(sum(p * payoff(i, j) for j, p in play(a, b).enemy_bids.items()) for i in replies)
        return min(sum(p * payoff(i, j) for i, p in play(a, b).bids.items()) for j in replies)

    solved = play(4, 5)
    assert [value(4, 5, 0), value(4, 5, 1)] == pytest.approx([solved.value] * 2, abs=solved.gap + 1e-12)
    assert solved.gap < 1e-8


def test_a_game_with_no_saddle_point():
    solution = Solver().solve(np.array([[0.0, -1, 2], [1, 0, -3], [-2, 3, 0], [-5, -5, -5]]))
    assert solution.rows == pytest.approx({0: 1 / 2, 1: 1 / 3, 2: 1 / 6})
    assert (solution.floor, solution.ceiling) == pytest.approx((0, 0))


def test_the_picture_of_every_bid_from_either_side(war):
    war.start(A=3, B=4)
    ours, theirs = war.table.odds("Imperium"), war.table.odds("Orks")
    assert (ours["grid"]["rows"], theirs["grid"]["rows"]) == ([1, 2, 3], [1, 2, 3, 4])
    win, loss, draw = oracle.round_chances((65, 55), (3, 4))
    assert (ours["grid"]["round"][2][3], theirs["grid"]["round"][3][2]) == pytest.approx((win, loss))
    assert ours["grid"]["battle"][2][3] == pytest.approx(win + draw / 2)  # all in, so this round decides it
    assert theirs["grid"]["battle"][3][2] == pytest.approx(loss + draw / 2)
    assert ours["value"] + theirs["value"] == pytest.approx(1)


def test_the_rule_pages_best_play_with_no_campaign(cli):
    found = cli.json("odds conflict --skill 65 55 --forces 40 50")
    assert (found["value"], found["bids"]) == (pytest.approx(0.45295), {"40": 1})
    assert found["gap"] < 1e-7
    assert "leave out the better plan's bonus, Triage and Feats" in cli(
        "odds conflict --skill 65 55 --forces 40 50"
    )


def test_steady_bids_on_the_command_line(cli):
    expected = dict(zip(("win", "loss", "draw"), oracle.round_chances((65, 55), (40, 50)), strict=True))
    assert cli.json("odds conflict --skill 65 55 --forces 40 50 --bids 99 99") == pytest.approx(expected)
    assert max(map(int, cli.json("odds conflict --skill 65 55 --forces 40 50 --bid-cap 8")["bids"])) <= 8


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--forces 201 5", "limit of 200 Forces a side"),
        ("--forces 5 201 --bids 1 1", "limit of 200 Forces a side"),
        ("--forces 0 5", "Each side needs Forces of at least 1"),
        ("--forces 9 9 --bids 0 1", "A bid comes from the pool"),
        ("--forces 9 9 --bids 5 1 --bid-cap 4", "Bid cap"),
        ("--forces 9 9 --bid-cap 0", "--bid-cap: should be 1 or more"),
    ],
)
def test_refusals(cli, flags, cause):
    assert cause in cli.refused(f"odds conflict --skill 65 55 {flags}")


def test_the_calculator_plays_by_the_campaigns_rules_unless_given_a_pack(cli):
    cli("new siege --rules conflict")
    cli("rules set bids.cap=1 --game conflict")
    question = "odds conflict --skill 65 55 --forces 40 50 --file siege.warchest"
    assert cli.json(question)["bids"] == {"1": 1}
    assert cli.json(f"{question} --rules conflict")["bids"] == {"40": 1}
    cli("new other --rules conflict")
    unclear = cli.run("odds conflict --skill 65 55 --forces 40 50")
    assert "always bid 40" in unclear.out
    assert "--file" in unclear.err


def test_the_odds_follow_the_pack(tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "conflict"\n[tests]\nedition = "dark-heresy-2"')
    found = conflict_odds((62, 55), (3, 4), bids=(3, 4), rules=tmp_path / "ours.toml")
    assert list(found.values()) == oracle.round_chances((62, 55), (3, 4), "dark-heresy-2")
    assert all(isinstance(chance, Fraction) for chance in found.values())


def test_a_solve_shows_progress_and_then_serves_every_smaller_state(home):
    def solve(forces, skills=(65, 55)):
        shares = []
        return warchest.conflict_odds(skills, forces, progress=shares.append), shares

    alone, _ = solve((12, 9))
    _, shares = solve((14, 14))
    assert shares == sorted(shares)
    assert shares[-1] == 1
    next(home.glob("*/*-12x9.npy")).unlink()
    assert solve((12, 9)) == (alone, [])
    assert solve((12, 9), (65, 56))[1] != []
    next(home.glob("*/*-14x14.npy")).write_bytes(b"cut short")
    assert solve((12, 9))[0] == alone
