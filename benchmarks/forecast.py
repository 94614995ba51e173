"""How much quicker is the forecast than a plain-Python loop, and how does it grow?

A company of twelve 'Mechs plays twelve tracks, on a map that forks at every step and caps half of its
deployments. The forecast is timed whole, through the library, with its tables and percentiles. The loop is
the same model (`plain_forecast.py`), timed without either, and its futures must come to the same figures
within sampling error. Times are processor time; memory is the peak that Python and numpy allocate.
"""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measure import Result, processor_time
from benchmarks.plain_forecast import Future, Tables
from warchest import Campaign, command, use_rules
from warchest.analysis.forecast.assumptions import Assumptions
from warchest.analysis.forecast.forecasting import fights_in
from warchest.analysis.forecast.futures import Model
from warchest.analysis.forecast.simulation import Endings, simulate
from warchest.catalog import starter_catalog
from warchest.journal import Command
from warchest.systems.chaos import SYSTEM

PACKS = ("chaos", "taharqa", "tukayyid")
UNITS, TRACKS, FUTURES, LOOPED = 12, 12, 100_000, 5_000


def run() -> list[Result]:
    with TemporaryDirectory() as folder:
        campaigns = {pack: make_company(Path(folder, f"{pack}.warchest"), pack) for pack in PACKS}
        results = [_speed(pack, campaign) for pack, campaign in campaigns.items()]
        results += [_memory(campaigns["taharqa"]), _growth(campaigns["taharqa"])]
        for campaign in campaigns.values():
            campaign.close()
    return results


def make_company(path: Path, pack: str) -> Campaign:
    mechs = [design for design in starter_catalog().designs() if design.type == "mech" and not design.is_clan]
    orders = [use_rules(pack), command("chaos.force-found", name="The Company")]
    for number, design in enumerate(Random("company").sample(mechs, UNITS)):
        orders.append(command("chaos.pilot-add", name=f"Pilot {number}", gunnery=4, piloting=5))
        orders.append(command("chaos.unit-add", design=design, pilot=f"Pilot {number}"))
    return Campaign.create(path, *orders, *_tracks())


def _tracks() -> Iterator[Command]:
    goals = {"Hold the field": 500, "Take the depot": 300, "Convoy lost": -100}
    for step in range(TRACKS):
        onward = [f"{kind} {step + 1}" for kind in ("Raid", "Battle")] if step + 1 < TRACKS else []
        for kind, cost, cap, opposition in [("Raid", 200, 60, 100), ("Battle", 300, 100, 110)][: step + 1]:
            track = {"name": f"{kind} {step}", "cost": cost, "next": onward, "final": not onward}
            track |= {
                "deploy_percent": cap,
                "opfor_percent": opposition,
                "options": [{"name": "Night", "wp": 100}],
            }
            track |= {"objectives": [{"name": name, "wp": wp} for name, wp in goals.items()]}
            yield command("chaos.track-add", track=track)


def model_of(campaign: Campaign) -> Model:
    state, rules = campaign.state(SYSTEM), campaign.rules(SYSTEM)
    return Model(state, state.force(campaign.scope(SYSTEM)), rules, Assumptions(), fights_in(state, rules))


def looped(tables: Tables, futures: int) -> Iterator[Future]:
    chance = Random("looped")
    return (Future(tables, chance).play(0, TRACKS) for _ in range(futures))


def disagreement(model: Model, futures: int) -> float:
    """The widest gap between the loop's averages and the forecast's, in standard errors."""
    ours = simulate(model, model.route.ids[0], TRACKS, 10 * futures, "")
    theirs = [
        (*it.history[-1], *map(vars(it).get, Endings._fields[2:])) for it in looped(Tables(model), futures)
    ]
    pairs = zip((ours.wp[-1], ours.worth[-1], *ours[2:]), np.array(theirs).T, strict=True)
    return max(
        abs(a.mean() - b.mean()) / ((a.var() / len(a) + max(a.var(), b.var()) / len(b)) ** 0.5 or 1)
        for a, b in pairs
    )


def _speed(pack: str, campaign: Campaign) -> Result:
    model = model_of(campaign)
    if (gap := disagreement(model, LOOPED)) > 4:
        raise AssertionError(f"The loop is not the same model: it is {gap:.1f} standard errors away.")
    tables, forecast = Tables(model), partial(campaign.forecast, tracks=TRACKS, runs=FUTURES)
    ours = FUTURES / processor_time(forecast)
    theirs = LOOPED / processor_time(lambda: [future.history for future in looped(tables, LOOPED)])
    return Result(
        f"Forecast's futures a second, against a plain-Python loop ({pack})",
        ours / theirs,
        at_least=15,
        detail=f"{ours:,.0f} against {theirs:,.0f}; the two agree within {gap:.1f} standard errors",
    )


def _memory(campaign: Campaign) -> Result:
    tracemalloc.start()
    campaign.forecast(tracks=TRACKS, runs=FUTURES)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Result(f"Forecast's memory for {FUTURES:,} futures", peak / 10**6, "MB", at_most=1000)


def _growth(campaign: Campaign) -> Result:
    few, many = (
        processor_time(partial(campaign.forecast, tracks=TRACKS, runs=n), 2) for n in (FUTURES, 10 * FUTURES)
    )
    return Result(
        "Forecast's time for ten times the futures",
        many / few,
        at_most=12,
        detail=f"{many:.1f} s against {few:.2f} s",
    )
