"""The forecast, the advice and the planner in the contract edition's pages."""

import pytest

from tests.web.test_access import readable
from tests.web.test_contracts import TERMS, do, finish, force_of, found, id_of, serve
from warchest.base.exact import signed
from warchest.web.pages import advice
from warchest.web.panels import forecasts
from warchest.workflows.downtime.baskets import Basket


@pytest.fixture
def hired(campaign):
    return found(campaign)


def negotiating(client, campaign, **steps):
    return client.get("/contracts/negotiate", params={"id": id_of(campaign, "offers", "Job"), **steps})


def test_moving_a_term_shows_what_the_contract_is_then_worth(gm, hired, monkeypatch):
    monkeypatch.setattr(advice, "PATIENCE", 60)
    offered = hired.forecast().choices[0].sp.p50
    assert signed(offered) in readable(negotiating(gm, hired))
    # Two steps of pay are 20% of 1,000, in each of four months.
    assert signed(offered + 800) in readable(negotiating(gm, hired, **TERMS | {"pay": 9}))


def test_the_page_does_not_wait_for_the_advice_and_then_links_to_the_best_terms(site, gm, hired, monkeypatch):
    with site.calculations.working:
        assert "This will fill itself in" in readable(negotiating(gm, hired))
    monkeypatch.setattr(
        advice, "awaited", lambda visit, future, _seconds: forecasts.awaited(visit, future, 60)
    )
    best, page = hired.advise("Job").choices[0], negotiating(gm, hired).text
    assert "&amp;".join(f"{term}={step}" for term, step in best.steps.items()) in page


def test_the_odds_page_forecasts_offers_and_then_the_contract_in_hand(gm, hired):
    told = readable(gm.get("/odds", params={"compare": "draconis"}))
    assert "The offers, before any negotiation" in told
    assert "WP" not in told
    serve(hired)
    gm.post("/odds/assumptions", data={"victory": "90%"})
    assert "The rest of the contract" in readable(gm.get("/odds"))
    assert hired.assume()[0].value == 0.9


def test_the_planner_fills_the_basket_under_a_contract(gm, hired):
    serve(hired)
    do(hired, "track-start", [1], track="Strike", role="attacker")
    finish(hired, damage={"Anvil": "heavy", "Burr": "minor"})
    told = readable(gm.get("/odds/planner"))
    assert "it would miss the next track" in told
    assert "WP" not in told
    gm.post("/odds/planner/basket")
    basket = Basket.open(hired, force_of(hired).id)
    after = basket.reckon().after.force(basket.force)
    assert [unit.grade for unit in after.units.values()] == ["heavy", "intact"]
