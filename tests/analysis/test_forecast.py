"""The forecast's assumptions, figures and secrets, through the library and the command line."""

import subprocess
import sys

import numpy as np
import pytest

from benchmarks.forecast import disagreement, make_company, model_of
from tests.analysis.table import design
from warchest import BadInput, Campaign, Forbidden, Impossible, command, use_rules
from warchest.analysis.forecast.sampling import spread_of
from warchest.journal import Viewer

PLAYER = Viewer("player", "Alpha")
UNHURT = {"damaged": 0, "wounded": 0, "salvage": 0, "ammunition": 0, "cushion": 10**6}


def do(campaign, verb, /, **fields):
    campaign.do(command(f"chaos.{verb}", **fields))


def write(campaign, name, cost, reward=0, **track):
    objectives = [{"name": "Win", "wp": reward}] if reward else []
    do(campaign, "track-add", track={"name": name, "cost": cost, "objectives": objectives, **track})


@pytest.fixture
def lone(tmp_path):
    """One Griffin, which sells for 275 SP, with 1,000 WP at 1 SP each."""
    with Campaign.create(tmp_path / "lone.warchest", use_rules("chaos")) as campaign:
        do(campaign, "force-found", name="Lone")
        do(campaign, "pilot-add", name="Ace", gunnery=4, piloting=5)
        do(campaign, "unit-add", design=design("Griffin"), pilot="Ace", player="Alpha")
        yield campaign


def values(campaign):
    return {assumption.key: assumption.value for assumption in campaign.assume()}


def test_a_certain_story_comes_out_as_it_would_by_hand(lone):
    write(lone, "Raid", 200, 300, next=["Siege"])
    write(lone, "Siege", 400, 150, final=True)
    [raid] = lone.forecast(runs=50, assume=UNHURT | {"victory": 1}).choices
    assert [(it.p10, it.p90, it.error) for it in raid.wp_fan] == [
        (1000, 1000, 0),
        (1100, 1100, 0),
        (850, 850, 0),
    ]
    assert (raid.worth.p50, raid.debt, raid.tracks_played, raid.warning) == (850 + 275, 0, 2, "")


def test_a_poor_force_that_loses_borrows_once_and_then_retires(lone):
    do(lone, "adjust", wp=-900, why="Hard times")
    write(lone, "Raid", 300, 400, next=["Siege"])
    write(lone, "Siege", 100, final=True)
    [raid] = lone.forecast(runs=20_000, assume=UNHURT | {"victory": "60%"}).choices
    assert (raid.debt, raid.refit, raid.wp.p10, raid.wp.p90) == (1, 0, -200, 100)
    assert raid.error["retired"] == pytest.approx(1.96 * (0.4 * 0.6 / 20_000) ** 0.5, abs=2e-4)
    assert abs(raid.retired - 0.4) < 2 * raid.error["retired"]
    assert raid.warning == f"100% chance of debt, {raid.retired:.0%} chance of retirement within 2 tracks"
    assert "200 WP short" in raid.note


def test_a_track_that_cannot_be_paid_for_says_so(lone):
    write(lone, "Raid", 200, final=True)
    write(lone, "Invasion", 5000, final=True)
    raid, invasion = lone.forecast(runs=50).choices
    assert (invasion.track, invasion.wp) == ("Invasion", raid.wp)
    assert invasion.note.endswith("cannot raise it, so this forecast is for Raid.")


def test_a_larger_or_better_opposition_is_harder(lone):
    write(lone, "Even", 0)
    write(lone, "Veterans", 0, opfor_percent=125, opfor_skill="veteran", battles=2)
    even, veterans = (choice.chances for choice in lone.forecast(runs=1).choices)
    threat = 1.25 * 1.32
    assert (even["victory"], even["destroyed"]) == (0.75, 0.04)
    assert veterans["victory"] == pytest.approx(3 / (3 + threat**2), abs=1e-4)
    assert veterans["destroyed"] == pytest.approx(1 - (24 / (24 + threat)) ** 2, abs=1e-4)


# 4p + (the chance of winning at p) = 4 × 0.75 + 0. At 200% that chance is p ÷ (4 − 3p).
@pytest.mark.parametrize(("percent", "victory"), [(100, 3 / 5), (200, 2 / 3)])
def test_the_record_moves_the_defaults_and_a_hard_defeat_counts_for_less(lone, percent, victory):
    write(lone, "Raid", 0, 100, opfor_percent=percent)
    do(lone, "track-start", track="Raid")
    do(lone, "track-finish", victory="none", damage={"Griffin": "heavy"}, kills={"Ace": 0})
    learnt = values(lone)
    assert learnt["victory"] == pytest.approx(victory, abs=1e-4)
    assert learnt["kill"] == pytest.approx(4 * 0.35 / 5)
    assert learnt["salvage"] == 0.15
    assert learnt["heavy"] > 0.3 > 0.12 > learnt["crippled"]


def test_edits_are_remembered_until_forgotten(lone):
    lone.assume(victory="40%", heavy=0.02)
    with Campaign.open(lone.path) as again:
        assert [values(again)[key] for key in ("victory", "damaged", "heavy", "destroyed")] == [
            0.4,
            0.65,
            0.02,
            0.02,
        ]
    lone.assume(heavy=None)
    assert (values(lone)["victory"], values(lone)["destroyed"]) == (0.4, 0.04)


@pytest.mark.parametrize(
    ("edits", "error", "cause"),
    [
        ({"victroy": 0.5}, BadInput, 'did you mean "victory"'),
        ({"victroy": None}, BadInput, 'did you mean "victory"'),
        ({"victory": 175}, BadInput, "from 0 to 1, or 0% to 100%"),
        ({"victory": "nan"}, BadInput, "from 0 to 1"),
        ({"items": 0}, BadInput, "items"),
        ({"damaged": 0.1, "destroyed": 0.2}, Impossible, '"damaged" includes "destroyed"'),
    ],
)
def test_a_bad_edit_is_refused_whole(lone, edits, error, cause):
    with pytest.raises(error, match=cause):
        lone.assume(kill=0.9, **edits)
    assert values(lone)["kill"] == 0.35


def test_only_the_gm_edits_assumptions(lone):
    with pytest.raises(Forbidden):
        lone.seen_by(PLAYER).assume(victory=1)


def test_two_packs_share_their_draws(lone, tmp_path):
    write(lone, "Raid", 200, 300, final=True)
    (tmp_path / "generous.toml").write_text('extends = "chaos"\n[sell]\nintact = "price"\n')
    made = lone.forecast(runs=500, compare=tmp_path / "generous.toml", assume=UNHURT | {"penalty": 0.5})
    [ours], [theirs] = made.choices, made.compared.choices
    assert (made.rules, made.compared.rules) == ("chaos", "generous")
    assert theirs.wp_fan == ours.wp_fan
    assert theirs.worth.p50 == ours.worth.p50 + 275


def test_the_seed_alone_changes_the_draws(lone):
    write(lone, "Raid", 200, 300, repeatable=True)
    first, again, other = (lone.forecast(runs=500, seed=seed).choices for seed in ("a", "a", "b"))
    assert first == again != other


def test_a_players_forecast_does_not_depend_on_what_is_hidden(lone):
    write(lone, "Raid", 200, 300, next=["Secret"])
    write(lone, "Secret", 300, 5, final=True)
    player = lone.seen_by(PLAYER)
    before, gm_before = player.forecast(runs=300), lone.forecast(runs=300)
    objectives = [{"name": name, "wp": 9000} for name in "ABCD"]
    secret = {"name": "Secret", "cost": 300, "final": True, "objectives": objectives, "opfor_skill": "elite"}
    do(lone, "track-edit", track="Secret", to=secret | {"deploy_percent": 10, "battles": 3, "salvage": False})
    assert player.forecast(runs=300) == before
    assert lone.forecast(runs=300) != gm_before
    assert player.forecast(runs=9, assume=UNHURT | {"victory": 1}).choices[0].wp.p50 == 1000 - 500 + 2 * 300
    assert "not yet revealed" in before.notes[0]


def test_a_spare_pilot_takes_an_empty_seat_for_nothing(lone):
    write(lone, "Raid", 0, final=True)
    do(lone, "unit-add", design=design("Locust"))
    assert lone.forecast(runs=5, assume=UNHURT).choices[0].wp.p50 == 800  # a regular is hired
    do(lone, "pilot-add", name="Spare", gunnery=5, piloting=6)
    assert lone.forecast(runs=5, assume=UNHURT).choices[0].wp.p50 == 1000


def test_with_nothing_ahead_it_says_why(lone):
    assert (lone.forecast().choices, lone.forecast().notes) == (
        (),
        ("No track is open. Add one to see what lies ahead.",),
    )
    do(lone, "retire")
    assert "is retired" in lone.forecast().notes[0]


def test_sums_too_large_to_play_exactly_are_refused(lone):
    write(lone, "Raid", 0, 10**15, repeatable=True)
    do(lone, "force-edit", sp_per_wp=10**6)
    with pytest.raises(Impossible, match="too large to forecast"):
        lone.forecast(runs=5)


def test_percentiles_and_their_margin():
    spread = spread_of(np.arange(10_000)[::-1])
    assert (spread.p10, spread.p25, spread.p50, spread.p75, spread.p90) == (1000, 2500, 5000, 7500, 9000)
    assert spread.error == 98  # 1.96 × √(¼ ÷ 10,000) × 10,000


def test_the_benchmarks_loop_is_the_same_model(tmp_path):
    with make_company(tmp_path / "company.warchest", "chaos") as campaign:
        assert disagreement(model_of(campaign), 600) < 3.5


def test_the_command_prints_the_interfaces_keys(lone, cli):
    write(lone, "Raid", 200, 300, final=True)
    data = cli.json(
        "forecast --tracks 2 --runs 400 --rules tukayyid --compare taharqa "
        "--assume Victory=100% --assume cushion=9999"
    )
    [raid] = data["choices"]
    assert (raid["track"], raid["debt"], raid["retired"], raid["wp"]["p10"]) == (
        "Raid",
        0,
        0,
        1000 - 200 + 300,
    )
    assert raid["wp"]["p10"] <= raid["wp"]["p50"] <= raid["wp"]["p90"]
    assert (data["rules"], data["compared"]["rules"], values(lone)["victory"]) == ("tukayyid", "taharqa", 1)
    told = cli("forecast --runs 400 --assume victory=")
    assert "Raid, looking 1 track ahead" in told
    assert "Spending policy" in told
    assert values(lone)["victory"] == 0.75


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--runs 0", "runs: should be 1 or more"),
        ("--tracks 101", "tracks: should be 100 or less"),
        ("--runs 9000000", "over the limit of 20,000,000"),
        ("--rules chaso", "Did you mean: chaos"),
    ],
)
def test_a_refused_forecast_remembers_nothing(lone, cli, flags, cause):
    assert cause in cli.refused(f"forecast {flags} --assume victory=0.1")
    assert values(lone)["victory"] == 0.75


def test_the_plan_command_shows_and_then_applies(lone, cli):
    write(lone, "Raid", 100)
    write(lone, "Siege", 900)
    do(lone, "unit-add", design=design("Vedette"))
    do(lone, "unit-edit", unit="Griffin", grade="heavy")
    assert "1. Repaired Griffin (heavy damage): 165 SP (strength +508.8; 835 WP, 0 SP left)" in cli("plan")
    assert cli.json("plan --next siege --keep vedette")["fieldable_bv"] == 763.2
    assert "Did you mean: Vedette" in cli.refused("plan --keep Vedete")
    data = cli.json("plan --next siege --apply")
    assert [(action["action"], action["name"]) for action in data["actions"]] == [
        ("sell", "Vedette"),
        ("repair", "Griffin"),
    ]
    assert (data["fieldable_bv"], data["left"], lone.status()["wp"]) == (1272, 93, 993)


def test_a_player_marks_only_their_own_units_to_keep(lone):
    do(lone, "unit-add", design=design("Vedette"), player="Bravo")
    do(lone.seen_by(PLAYER), "unit-edit", unit="Griffin", keep=True)
    with pytest.raises(Forbidden):
        do(lone.seen_by(PLAYER), "unit-edit", unit="Vedette", keep=True)
    assert lone.plan().kept == ("Griffin",)


def test_numpy_and_highs_load_only_when_used(lone):
    script = f"import warchest; warchest.Campaign.open({str(lone.path)!r}).assume(); print(*sys.modules)"
    path = f"import sys; sys.path[:0] = {sys.path!r}; "
    loaded = subprocess.run([sys.executable, "-c", path + script], capture_output=True, text=True, check=True)
    assert not {"numpy", "highspy"} & set(loaded.stdout.split())
