from copy import deepcopy
from fractions import Fraction
from random import Random

import pytest

from tests.chaos.playing import PACKS, any_order, force_of, mustered, order, trades
from warchest import Campaign, WarchestError
from warchest.battletech.condition import fieldable
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import open_tracks
from warchest.systems.chaos.warchest_points import purse
from warchest.systems.chaos.warchest_points.schedule import next_step
from warchest.workflows.records.ledger import ledger

STORIES = pytest.mark.parametrize(("pack", "seed"), [(pack, seed) for pack in PACKS for seed in range(2)])


def succeeds(attempt, *orders):
    try:
        attempt(*orders)
    except WarchestError:
        return False
    return True


@STORIES
def test_the_books_hold_through_any_story(tmp_path, pack, seed):
    chance, done = Random(f"{pack}{seed}"), 0
    with mustered(tmp_path / "a.warchest", chance, pack) as campaign:
        for _ in range(70):
            before, revision = deepcopy(campaign.state(SYSTEM)), campaign.revision
            if not succeeds(campaign.do, any_order(chance, campaign)):
                assert (campaign.state(SYSTEM), campaign.revision) == (before, revision)
                continue
            done += 1
            after = deepcopy(campaign.state(SYSTEM))
            if chance.random() < 0.3:
                campaign.undo()
                assert campaign.state(SYSTEM) == before
                campaign.redo()
                assert campaign.state(SYSTEM) == after
            assert min(force_of(campaign).sp, force_of(campaign).cbills) >= 0
        force, postings = force_of(campaign), ledger(campaign)
        for currency in "wp", "sp", "cbills":
            assert getattr(force, currency) == sum(getattr(posting, currency) for posting in postings)
        with Campaign.open(campaign.path) as reopened:
            assert reopened.state(SYSTEM) == campaign.state(SYSTEM)
    assert done >= 10


@STORIES
def test_a_preview_shows_what_is_then_done(tmp_path, pack, seed):
    chance, compared = Random(f"preview{pack}{seed}"), 0
    with mustered(tmp_path / "a.warchest", chance, pack) as campaign:
        for _ in range(30):
            wanted = any_order(chance, campaign)
            if not succeeds(campaign.preview, wanted):
                assert not succeeds(campaign.do, wanted)
                continue
            shown, done = campaign.preview(wanted), campaign.do(wanted)
            assert shown.lines == (done.lines[: len(shown.lines)] if shown.needs else done.lines)
            compared += 1
    assert compared


def ways_to_follow(advice, campaign):
    """Each list of orders, with no overrule, that would do as the advice says."""
    state, force = campaign.state(SYSTEM), force_of(campaign)
    tracks, fit = open_tracks(state, force), fieldable(force, campaign.rules(SYSTEM))
    impose = {"impose": "Night"} if force.owes_option else {}
    starts = [order("track-start", track=track, deploy=[fit[0].id], **impose) for track in tracks if fit]
    refits = [[order("refit", forfeit=track)] for track in tracks]
    if advice == "sell":
        return [
            [
                *(order("sell", unit=unit.id) for unit in force.owned() if unit is not kept),
                start.but(deploy=(kept.id,)),
            ]
            for kept in fit
            for start in starts
        ]
    return {
        "choose-track": [[start] for start in starts],
        "start": [[start] for start in starts],
        "battle": [[order("track-battle")]],
        "finish": [[order("track-finish", victory="none")]],
        "refit": refits,
        "retire": [[order("retire")]],
        "mend": [*refits, [order("retire")]],
    }[advice]


@STORIES
def test_there_is_a_legal_next_step_until_the_arc_ends(tmp_path, pack, seed):
    chance = Random(f"next{pack}{seed}")
    with mustered(tmp_path / "a.warchest", chance, pack) as campaign:
        for _ in range(60):
            state, force = campaign.state(SYSTEM), force_of(campaign)
            advice = next_step(state, force, campaign.rules(SYSTEM)).action
            if advice == "write-track":
                assert not open_tracks(state, force)
                break
            assert any(succeeds(campaign.preview, *way) for way in ways_to_follow(advice, campaign)), advice
            succeeds(campaign.do, any_order(chance, campaign))


@STORIES
def test_no_round_trip_makes_money(tmp_path, pack, seed):
    chance = Random(f"trade{pack}{seed}")
    with mustered(tmp_path / "a.warchest", chance, pack) as campaign:
        campaign.do(order("adjust", wp=20_000, why="Capital"))
        roster, rate = set(force_of(campaign).units), purse.rate(force_of(campaign), campaign.rules(SYSTEM))

        def worth():
            force = force_of(campaign)
            return force.wp + (force.sp + Fraction(force.cbills, 10_000)) / rate

        for _ in range(10):
            before = worth()
            for _ in range(4):
                succeeds(campaign.do, chance.choice(trades(chance, force_of(campaign))))
            for bought in set(force_of(campaign).units) - roster:
                campaign.do(order("sell", unit=bought))
            assert worth() <= before
