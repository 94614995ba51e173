import subprocess
import sys
from itertools import product
from random import Random

import numpy as np
import pytest

from tests.analysis.companies import STEPS, Mercenaries
from tests.contracts.companies import Companies
from warchest import Campaign
from warchest.analysis.contracts.assumptions import ContractAssumptions, assumed_under
from warchest.analysis.contracts.books import Books, Deal
from warchest.analysis.contracts.prospects import Prospect
from warchest.analysis.forecast.record import weighed
from warchest.dice import SeededDice
from warchest.journal import Viewer
from warchest.systems.chaos.contracts.terms import TERMS
from warchest.workflows.foresight import contracts
from warchest.workflows.foresight.questions import Question

HARM = ("damaged", "heavy", "crippled", "destroyed", "obliterated")
QUIET = dict.fromkeys((*HARM, "wounded", "salvage", "ammunition", "complete"), 0) | {"victory": 1}
ROUGH = {"crippled": 0.35, "destroyed": 0.25, "obliterated": 0.08, "wounded": 0.6, "salvage": 0.7}


def lance(pack, changes=(), **force):
    table = Mercenaries(pack, changes, **force)
    for name in "Griffin", "Hunchback", "Locust", "Vedette":
        table.add(name)
    return table


def forecast(table, assumed=(), runs=2000, **asked):
    assumptions = weighed(
        ContractAssumptions, dict.fromkeys(ContractAssumptions.model_fields, ()), dict(assumed)
    )
    return contracts.forecast(table.at, [table.rules], assumptions, Question(runs, **asked)).choices[0]


def advise(table, runs=300):
    assumptions = weighed(ContractAssumptions, dict.fromkeys(ContractAssumptions.model_fields, ()), {})
    return contracts.advise(table.at, assumptions, Question(runs, contract=table.offer_id))


def both_ways(table, assumed, played):
    """Profits by the forecast and its chance of debt; and the same from futures played with the commands."""
    model = assumed_under(table.rules)
    assumed = model(**{key: it for key, it in assumed.items() if key in model.model_fields})
    offer = None if table.company.tour else table.offer_id
    prospect = Prospect(table.state, table.force, table.rules, offer)
    deal = Deal(**dict(prospect.tour.steps))
    books = Books(prospect, [deal], assumed, 20_000, "")
    twins = [table.fork() for _ in range(played)]
    for number, twin in enumerate(twins):
        twin.dice, twin.was_short = SeededDice(str(number)), table.company.debt > 0
        if offer:
            twin.do("contract-sign", contract=offer)
        twin.play_out(dict(assumed), Random(number))
    ours = books.balances(deal)[-1] - table.balance, next(books.worths([deal]))[1].debt
    return ours, (
        np.array([it.balance - table.balance for it in twins]),
        np.mean([it.was_short for it in twins]),
    )


def offered(pack, schedule="021", sp=1200, affiliation="mercenary", **terms):
    table = lance(pack, sp=sp, affiliation=affiliation)
    table.offer(schedule, **terms)
    return table


def rolled(pack, type_):
    table = lance(pack, sp=1500)
    table.do("contract-roll", type=type_)
    return table


def in_mid_track(pack):
    table = lance(pack, sp=900)
    table.serve("211", support=3, salvage=3)
    griffin, hunchback, *_ = table.force.units.values()
    table.start(deploy=[griffin.id, hunchback.id])
    wreck = {"design": griffin.design, "grade": "destroyed"}
    harm = {"damage": {griffin.id: "heavy"}, "wounds": {griffin.pilot: 2}, "ammo_spent": [griffin.id]}
    table.do("track-finish", points=1, enemy_points=0, salvage=[wreck], **harm)
    table.start("Assault", deploy=[griffin.id, hunchback.id])
    return table


CASES = {
    "straight support": lambda: offered("hinterlands"),
    "battle support under integrated command": lambda: offered("hinterlands", support=11, command=3),
    "exchange": lambda: offered("mercenaries", salvage=3, support=2),
    "battle support paid in SP": lambda: offered("draconis", support=13, command=3),
    "Alpha Strike": lambda: offered("hinterlands in alpha-strike", support=5),
    "a House force": lambda: offered("hinterlands", affiliation="house"),
    "guerrillas": lambda: offered("hinterlands", variant="guerrilla", sp=2500),
    "guerrillas on battle support": lambda: offered("draconis", variant="guerrilla", support=12, command=11),
    "a cadre": lambda: offered("hinterlands", variant="cadre", type="garrison", pay=4, sp=500),
    "a pirate raid": lambda: offered("draconis", variant="pirate raid"),
    "a pirate hunt": lambda: offered(
        "hinterlands", "12101", variant="pirate hunt", type="expedition", pay=11
    ),
    "piracy": lambda: rolled("hinterlands", "piracy"),
    "a schedule still to be rolled": lambda: rolled("draconis", "raid"),
    "a track under way": lambda: in_mid_track("hinterlands"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_forecast_agrees_with_futures_played_through_the_commands(case):
    (ours, our_debt), (theirs, their_debt) = both_ways(CASES[case](), ROUGH, played := 60)
    assert abs(ours.mean() - theirs.mean()) <= 3.5 * ours.std() / played**0.5
    assert abs(our_debt - their_debt) <= 3.5 * (our_debt * (1 - our_debt) / played) ** 0.5 + 0.01
    for cut in np.percentile(ours, [25, 50, 75]):
        assert abs((ours <= cut).mean() - (theirs <= cut).mean()) <= 3.5 * 0.5 / played**0.5


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize(
    "certain",
    [
        {"damaged": 1, "heavy": 1, "ammunition": 1, "salvage": 1, "complete": 1},
        {"victory": 0, "objective": 0, **dict.fromkeys(HARM[:4], 1)},
        {"victory": 0, "objective": 1, "ammunition": 1, **dict.fromkeys(HARM, 1)},
    ],
    ids=["won", "lost with the field", "wiped out"],
)
def test_where_only_the_dice_vary_the_commands_give_the_very_sums_of_the_forecast(case, certain):
    (ours, _debt), (theirs, _short) = both_ways(CASES[case](), QUIET | certain, 4)
    assert set(theirs.tolist()) <= set(ours.tolist())


def test_a_quiet_contract_comes_to_its_pay_less_upkeep_and_transport():
    table = lance("hinterlands", scale=2, sp=1800)
    table.offer("011", pay=9, transport=6, command=11)
    made = forecast(table, QUIET)
    # Transport 600 less 25%; four months at 1,200 less 1,000; two successes at 500 × 2.
    assert (made.sp.p10, made.sp.p90, made.debt) == (-450 + 800 + 2000, 2350, 0)
    assert [it.p50 for it in made.sp_fan] == [1800, 1350, 1550, 1750, 2950, 4150]


@pytest.mark.parametrize(("sp", "debt"), [(649, 1), (650, 0)])
def test_debt_counts_though_it_is_repaid_within_the_month(sp, debt):
    table = lance("hinterlands", sp=sp)
    table.offer("1", pay=1, transport=7, command=11)  # 150 for transport, and 250 in each of two months
    assert forecast(table, QUIET).debt == debt


def test_the_forecast_follows_a_house_rule_and_a_complication_that_costs_sp():
    table = lance("hinterlands", {"combat_pay.success": 640})
    table.offer(
        "1", transport=9, complications={3: {"text": "A fine.", "sp": -100}, 9: "Nothing."}, command=11
    )
    made = forecast(table, QUIET)
    assert (made.sp.p25, made.sp.p75, made.mean) == (540, 640, pytest.approx(590, abs=5))


@pytest.mark.parametrize(
    ("pack", "scale", "terms"),
    [
        ("hinterlands", 1, {"locked": ["salvage"]}),
        ("draconis", 2, {"locked": ["support"], "command": 8}),
        ("hinterlands", 2, {"locked": ["pay", "support"], "salvage": 3}),
    ],
)
def test_the_advice_is_what_signing_at_every_step_and_forecasting_each_would_give(pack, scale, terms):
    """The points are counted here as the rule page has them."""
    table = lance(pack, scale=scale, reputation=3, sp=700)
    table.offer("12", **terms)
    offer, legal = STEPS | terms, []
    for steps in product(*map(table.rules.terms.choices, TERMS)):
        moves = {term: step - offer[term] for term, step in zip(TERMS, steps, strict=True)}
        points = min(3, 2 * scale) + min(2, sum(-move // 2 for move in moves.values() if move < 0))
        if (
            sum(move for move in moves.values() if move > 0) <= points
            and not any(moves[term] for term in terms["locked"])
            and (pack != "draconis" or max(moves.values()) <= scale)
        ):
            legal.append(steps)
    grid = np.array(legal)
    unbeaten = {steps for steps in legal if (grid >= steps).all(axis=1).sum() == 1}
    choices = advise(table).choices
    assert sorted(tuple(it.steps.values()) for it in choices) == sorted(unbeaten)
    for choice in choices:
        assert table.attempt("contract-sign", contract=table.offer_id, **choice.steps)
        alone = forecast(table, runs=300, contract=table.offer_id, steps=choice.steps)
        assert (choice.sp, choice.mean, choice.debt) == (alone.sp, alone.mean, alone.debt)
    assert [it.sp.p50 for it in choices] == sorted((it.sp.p50 for it in choices), reverse=True)


def test_a_printed_percentage_is_not_traded_for_a_higher_step_that_gives_less():
    table = lance("hinterlands", reputation=1)
    table.offer(printed={"pay": 115}, locked=TERMS[1:])  # step 8, the only one in reach, is 110%
    assert [(it.pay, it.terms["pay"]) for it in advise(table).choices] == [(7, "115%")]


def test_a_house_force_is_advised_between_its_fixed_terms():
    table = offered("draconis", affiliation="house")
    choices = advise(table).choices
    assert {(it.terms["salvage"], it.terms["command"]) for it in choices} == {
        ("50%", "Integrated"),
        ("none", "House"),
    }
    for choice in choices:
        alone = forecast(table, runs=300, contract=table.offer_id, steps=choice.steps)
        assert (alone.sp, alone.note) == (choice.sp, "")


@pytest.fixture
def books(cli):
    books = Companies(cli).new(flags="--reputation 2")
    books.mech("Griffin")
    books.offer(pay=5, salvage=6)
    return books


def test_the_verbs_forecast_and_advise_in_sp_alone(books):
    told = books("forecast --runs 200", "contract advise Job --runs 200", "plan")
    assert "Profit in SP" in told
    assert "WP" not in told
    best = books.cli.json("contract advise Job --runs 200")["choices"][0]
    flags = " ".join(f"--{term} {best[term]}" for term in TERMS)
    [same] = books.cli.json(f"forecast --runs 200 --contract Job {flags}")["choices"]
    assert (same["sp"], same["debt"]) == (best["sp"], best["debt"])
    books(f"contract sign Job {flags}")
    assert books.cli.json("forecast --runs 200")["choices"][0]["in_hand"]


def test_terms_that_cannot_be_had_are_forecast_with_the_reason(books):
    assert "take 8 points" in books("forecast --runs 50 --contract Job --pay 13")
    assert "dash" in books.refused("forecast --contract Job --command 9")
    assert "Name the contract" in books.refused("forecast --pay 6")
    assert "the 2009 edition" in books.refused("forecast --compare chaos")
    assert "The limit" in books.refused("forecast --runs 90000000")


def test_the_gms_assumptions_are_remembered_and_the_record_moves_the_rest(books):
    books("contract sign Job", "month", "month")
    books.fight("--points 0 --enemy-points 200 --damage Griffin=minor")
    books("forecast --runs 10 --assume obliterated=50%")
    used = {it["key"]: it["value"] for it in books.cli.json("forecast --runs 10")["assumptions"]}
    assert (used["victory"], used["damaged"]) == ((4 * 0.5 + 0) / 5, pytest.approx((4 * 0.8 + 1) / 5))
    assert used["obliterated"] == used["crippled"] == 0.5


def test_a_player_learns_nothing_of_a_rivals_secret_deployment(books, tmp_path):
    books("force add Rivals --owner Rook", "force edit --owner Lark")
    books.mech("Locust", force="Rivals")
    books("contract sign Job", "month", "month")
    [path] = tmp_path.rglob("Lancers.warchest")
    with Campaign.open(path) as campaign:
        as_lark = campaign.seen_by(Viewer("player", "Lark"))
        books("track prepare Strike --role attacker --against Rivals")
        before = as_lark.forecast("Lancers", runs=200).as_data()
        books("track ready Strike --deploy Locust --force Rivals")
        assert as_lark.forecast("Lancers", runs=200).as_data() == before
        assert before["choices"][0]["in_hand"]


def test_advice_is_refused_under_the_2009_edition(cli):
    cli("new Old.warchest --rules chaos")
    assert "part of the contract edition" in cli.refused("contract advise Job")
    assert "no contracts" in cli.refused("forecast --contract Job")


def test_the_assumptions_load_neither_numpy_nor_highs(books, tmp_path):
    [path] = tmp_path.rglob("Lancers.warchest")
    script = f"import sys; sys.path[:0] = {sys.path!r}; import warchest; "
    script += f"warchest.Campaign.open({str(path)!r}).assume(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "highspy"} & set(loaded.split())
