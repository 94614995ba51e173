"""The forecast's arrays against futures played through the real commands."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from tests.analysis.table import PACKS, Table
from tests.analysis.twin import Twin
from warchest.analysis.forecast.assumptions import Assumptions
from warchest.analysis.forecast.draws import CERTAIN, Draws
from warchest.analysis.forecast.forecasting import fights_in
from warchest.analysis.forecast.futures import Model
from warchest.analysis.forecast.simulation import Endings, luck, simulate

HARSH = Assumptions(
    victory=0.6, heavy=0.4, crippled=0.25, destroyed=0.12, wounded=0.5, option=0.4, cushion=50
)
GOALS = [
    {"name": "Hold", "wp": 310},
    {"name": "Crates", "wp": 45, "each": True},
    {"name": "Fire", "wp": -130},
]
OPTIONS = [{"name": "Night", "wp": 55}, {"name": "Rain", "wp": 35}]


def story(pack, changes=(), **force):
    """A mixed force on a map with a fork, a loop, caps on three measures, a free track and an ending."""
    table = Table(pack, changes, **{"wp": 420} | force)
    table.add("Griffin", (3, 4), grade="heavy")
    table.do("unit-edit", unit=table.add("Adder", wounds=4), keep=True)
    table.add("Vedette", (5, 6))
    table.add("Elementals", None, troopers_lost=1, suits_damaged=2)
    table.add("Locust", None, grade="crippled")
    for pilot in table.force.pilots:
        table.do("pilot-edit", pilot=pilot, xp=3, kills=1)
    stakes = {"objectives": GOALS, "options": OPTIONS}
    first = table.write("Landing", 250, start=True, next=["Patrol", "Siege", "Parley"], **stakes)
    table.write("Patrol", 200, repeatable=True, deploy_percent=60, measure="skilled-bv", **stakes)
    table.write("Siege", 330, opfor_skill="veteran", battles=2, deploy_percent=75, salvage=False, **stakes)
    table.write("Parley", 200, next=["Patrol", "Finale"], deploy_percent=50, measure="count", **stakes)
    table.write("Finale", 400, final=True, opfor_percent=125, objectives=GOALS)
    return table, first


def model_of(table):
    fights = fights_in(table.state, table.rules)
    return Model(table.state, table.force, table.rules, HARSH, fights), fights


def assert_alike_on_the_same_draws(table, first, runs, tracks=5):
    model, fights = model_of(table)
    endings = simulate(model, first, tracks, runs, "alike")
    drawn = list(islice(luck(model, "alike", 0, runs), tracks))
    for run in range(runs):
        twin = Twin(table, HARSH, fights).play(
            first, [Draws(*(d[..., run] for d in draws)) for draws in drawn]
        )
        ours = {name: getattr(endings, name)[..., run].tolist() for name in Endings._fields}
        real = vars(twin) | {"wp": twin.wp[: len(endings.wp)], "worth": twin.worth[: len(endings.wp)]}
        assert ours == {name: real[name] for name in ours}, f"future {run}"
    return endings


@pytest.mark.parametrize(
    ("pack", "force"),
    [
        ("chaos", {"tech_rating": "C", "size_modifier": 3}),
        ("taharqa", {"tech_rating": "B", "size_modifier": 3}),
        ("tukayyid", {"affiliation": "clan"}),
    ],
)
def test_each_future_agrees_to_the_point(pack, force):
    endings = assert_alike_on_the_same_draws(*story(pack, **force), runs=50)
    for happening in "debt", "forced_sale", "refit", "retired":
        assert 0 < np.count_nonzero(getattr(endings, happening)) < 50, happening
    assert endings.skill_steps.any()


def test_house_rules_reach_the_forecast_through_the_real_rule_code():
    house = {
        "repair.heavy": "bv / 10",
        "upkeep.heal": "10 * wounds * wounds",
        "force.fieldable_wounds": 1,
        "force.deadly_wounds": 5,
        "force.refits_per_arc": 2,
        "experience.kills_per_xp": 3,
        "conversion.hold_sp": False,
    }
    assert_alike_on_the_same_draws(*story("taharqa", house, sp_per_wp="2.5"), runs=12)


def test_a_force_in_debt_with_sp_in_hand():
    table, first = story("chaos", wp=-60, tech_rating="F", size_modifier=1)
    table.do("adjust", sp=11, why="Savings")
    assert assert_alike_on_the_same_draws(table, first, runs=8).debt.all()


@pytest.mark.parametrize("verb", ["track-prepare", "track-start"])
def test_a_sortie_keeps_its_options(verb):
    table, first = story("taharqa", wp=900)
    table.do("train", pilot=list(table.force.pilots)[-1], advance="piloting")
    table.do(verb, track=first, options=["Rain"])
    assert_alike_on_the_same_draws(table, first, runs=8)


@pytest.mark.parametrize("pack", PACKS)
def test_agrees_within_sampling_error_on_draws_of_its_own(pack):
    (table, first), chance, runs, tracks = story(pack, size_modifier=4), Random(pack), 100, 3
    model, fights = model_of(table)

    def draws():
        return Draws(
            *chance.choices(range(CERTAIN), k=2), *(chance.choices(range(CERTAIN), k=5) for _ in range(8))
        )

    twins = [Twin(table, HARSH, fights).play(first, [draws() for _ in range(tracks)]) for _ in range(runs)]
    endings = simulate(model, first, tracks, 20_000, "")
    for name in Endings._fields:
        ours, real = getattr(endings, name), np.array([getattr(twin, name) for twin in twins]).T
        ours, real = (ours[-1], real[-1]) if ours.ndim == 2 else (ours, real)
        assert abs(ours.mean() - real.mean()) <= 3.5 * ours.std() / runs**0.5, name


@pytest.mark.parametrize(("fee", "sells"), [(49, True), (50, False)])
def test_nothing_is_sold_where_rounding_leaves_the_fee_out_of_reach(fee, sells):
    """Three sales of 100 SP would be 200 WP together, but 66 + 67 + 17 + 49 one by one."""
    table = Table("chaos", wp=-150, sp_per_wp="1.5")
    for _ in range(4):
        table.add("Locust")
    table.do("track-mark", track=table.write("Before", 0), standing="played", borrowed=True)
    endings = assert_alike_on_the_same_draws(table, table.write("Next", fee), runs=1, tracks=1)
    assert (endings.forced_sale[0], endings.retired[0]) == (sells, not sells)
