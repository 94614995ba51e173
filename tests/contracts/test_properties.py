"""Three forces sign, fight, spend and borrow at random, under each pack and in both games."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from tests.contracts.playing import PACKS
from tests.promises.saved_campaigns import plain
from warchest import Campaign, Impossible, Retcon, WarchestError, statement
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.contracts.company import offers_to

GAMES = [(pack, play) for pack in PACKS for play in ("classic", "alpha-strike")]
DESIGNS = "Griffin GRF-1N", "Locust LCT-1V", "Wasp WSP-1A"
GRADES = "minor", "heavy", "crippled", "destroyed", "obliterated"


def muster(found, pack, play):
    first = found(pack, play=play, sp=1500)
    companies = [first, first.another("Guards", affiliation="house"), first.another("Paupers", sp=-200)]
    for company in companies:
        for name in DESIGNS[:2]:
            company("pilot-add", name=f"{company.name} {name}")
            company("unit-add", design=name, pilot=f"{company.name} {name}")
        if company.rules.careers:
            company("take-over-pilot", pilot=f"{company.name} {DESIGNS[0]}", named=True)
    return companies


def one_of(chance, things):
    return chance.choice([*things] or ["nothing"])


def onward(own, others, chance):
    """The orders that the force's next step allows, of which one at least must be legal."""
    force, tour, state = own.force, own.books.tour, own.state
    action = own.rules.schedule.next_step(state, force, own.rules).action
    fit = [id_ for id_, it in zip(force.units, own.status["units"], strict=True) if it["fieldable"]]
    if action == "finish":
        fielded = [id_ for it in force.battle.sorties.values() for id_ in it.deployed]
        damage = {id_: chance.choice(GRADES) for id_ in fielded if chance.random() < 0.3}
        report = {
            "points": chance.choice([0, 100, 300]),
            "enemy_points": chance.choice([0, 100]),
            "damage": damage,
        }
        wrecks = [{"design": chance.choice(DESIGNS), "grade": "crippled"}]
        return [own.order("track-finish", **report, salvage=wrecks), own.order("track-finish", **report)]
    if action == "choose-track":
        careers = own.books.careers.items()
        if holding := [id_ for id_, it in careers if it.unplaced and force.pilots[id_].status == "active"]:
            return [own.order("train", pilot=holding[0], advance="tokens")]
        if not tour.next_track:
            return [own.order("track-roll")]
        sides = {chance.choice(["against", "allies"]): [chance.choice(others).name]}
        return [
            own.order("track-start", track=tour.next_track, **it)
            for it in (sides, {}, *({"deploy": [id_]} for id_ in fit))
        ] + [own.order("contract-breach")]
    if action == "sign":
        signings = [own.order("contract-sign", contract=id_) for id_ in offers_to(force, state)]
        return [*signings, own.order("contract-roll", against=chance.choice([None, others[0].name]))]
    verbs = {
        "month": ["month"],
        "end-contract": ["contract-end"],
        "mend": ["contract-breach"],
        "sell": ["track-skip", "retire"],
        "none": ["return"],
    }
    return [own.order(verb) for verb in verbs[action]]


def spending(own, chance):
    """Anything that is neither a track nor a month."""
    force, books = own.force, own.books
    unit, pilot = one_of(chance, force.units), one_of(chance, force.pilots)
    return chance.choice(
        [
            *[own.order("repair", unit=unit)] * 3,
            own.order("rearm", unit=unit),
            own.order("sell", unit=one_of(chance, list(force.units)[2:])),
            own.order("buy", design=chance.choice(DESIGNS)),
            own.order("market-buy", ware=one_of(chance, books.market)),
            own.order("salvage-buy", wreck=one_of(chance, books.wrecks)),
            own.order("salvage-pass"),
            own.order("unit-ransom", unit=one_of(chance, books.losses)),
            own.order("hire-take", hire=one_of(chance, books.hires)),
            own.order("hire-keep", hire=one_of(chance, books.hires)),
            own.order("pilot-assign", pilot=pilot, unit=unit),
            own.order("pilot-shares", most_valuable=one_of(chance, books.careers)),
            own.order("train", pilot=pilot, advance=own.rules.game.skill_names[0]),
            own.order("debt-repay"),
            own.order("hall", rating="A"),
        ]
    )


def played(companies, chance, turns):
    """Each order that was carried out, with its outcome and the state before it."""
    campaign = companies[0].campaign
    for _ in range(turns):
        own, *others = chance.sample(companies, len(companies))
        before, must_go_on = own.state, chance.random() < 0.6
        for order in onward(own, others, chance) if must_go_on else [spending(own, chance)]:
            try:
                outcome = campaign.do(order)
            except WarchestError as error:
                stop = error
                assert own.state is before
            else:
                yield order.command, outcome, before
                break
        else:
            assert not must_go_on, f"{own.status['next']} {stop}"


@pytest.mark.parametrize(("pack", "play"), GAMES)
def test_the_books_balance_a_step_is_always_legal_and_the_story_is_exact(found, tmp_path, pack, play):
    companies, chance, kinds = muster(found, pack, play), Random(f"{pack} {play}"), Counter()
    campaign, first = companies[0].campaign, companies[0].campaign.head()
    for command, _outcome, before in played(companies, chance, 160):
        kinds[command.kind] += 1
        for company in companies:
            assert min(company.force.sp, company.books.debt) >= 0
            assert pack == "draconis" or not (company.force.sp and company.books.debt)
        if chance.random() < 0.1:
            after = plain(campaign.state(SYSTEM))
            campaign.undo()
            assert plain(campaign.state(SYSTEM)) == plain(before)
            campaign.redo()
            assert plain(campaign.state(SYSTEM)) == after
    assert kinds.keys() >= {"chaos.track-finish", "chaos.contract-sign", "chaos.month"}
    for company in companies:
        postings = [it for month in statement(campaign, company.name).months for it in month.postings]
        assert sum(it.sp for it in postings) == company.force.sp
        assert sum(it.sp for it in postings if it.category == "debt") == company.books.debt
    now = plain(campaign.state(SYSTEM))
    (copy := tmp_path / "copy.warchest").write_bytes(campaign.image())
    with Campaign.open(copy) as reopened:
        assert plain(reopened.state(SYSTEM)) == now
        assert reopened.check().notices == ()
    again = campaign.preview_retcon(Retcon(start=first))
    assert (list(again.differences), list(again.conflicts)) == ([], [])


@pytest.mark.parametrize(("pack", "play"), GAMES[::2])
def test_a_narrow_retcon_equals_deciding_everything_again(found, tmp_path, pack, play):
    companies, chance, compared = muster(found, pack, play), Random(pack), 0
    campaign = companies[0].campaign
    entries = [outcome.entry for _command, outcome, _before in played(companies, chance, 90)]
    for number in range(4):
        entry, fine = chance.choice(entries), chance.choice(companies).order("adjust", sp=-900, why="A fine")
        retcon = chance.choice([Retcon().remove(entry), Retcon().insert(fine.command, after=entry)]).settle(
            "keep-or-drop"
        )
        (copy := tmp_path / f"copy {number}.warchest").write_bytes(campaign.image())
        with Campaign.open(copy) as whole, suppress(Impossible):
            narrow, wide = campaign.preview_retcon(retcon), whole.preview_retcon(retcon.but(start=1))
            campaign.retcon(narrow)
            whole.retcon(wide)
            assert plain(campaign.state(SYSTEM)) == plain(whole.state(SYSTEM))
            compared += 1
    assert compared


def worth(company):
    """SP, and what the units would fetch once mended. No price is taken from the product."""

    def sale(it):
        if company.rules.game.has_cards:
            return 20 * it.card.pv
        return 10 * it.tons if company.rules.name == "mercenaries" else it.bv // 2

    return company.sp + sum(sale(it.design) for it in company.force.owned() if it.grade != "obliterated")


@pytest.mark.parametrize(("pack", "play"), GAMES)
def test_no_buying_mending_or_selling_makes_money_even_at_a_hall(found, pack, play):
    lancers, chance, kinds = found(pack, play=play, sp=60_000), Random(f"{pack} {play}"), Counter()
    lancers("pilot-add", name="Scout")
    lancers("unit-add", design=DESIGNS[0], pilot="Scout")
    lancers("hall", rating="A")
    for _ in range(3):
        lancers("month")
        lancers("track-run-enemy", points=100, units=DESIGNS, last=True)
        lancers("track-start", track="Assault", deploy=[DESIGNS[0]])
        lancers("track-finish", points=100, salvage=[{"design": it, "grade": "crippled"} for it in DESIGNS])
        for _ in range(70):
            before, order = worth(lancers), spending(lancers, chance)
            if order.command.kind != "chaos.pilot-assign":
                with suppress(WarchestError):
                    lancers.campaign.do(order)
                    kinds[order.command.kind] += 1
            assert worth(lancers) <= before, order
    assert kinds.keys() >= {"chaos.sell", "chaos.repair", "chaos.market-buy", "chaos.salvage-buy"}
