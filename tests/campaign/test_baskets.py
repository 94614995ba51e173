from contextlib import suppress
from random import Random

import pytest

from warchest import (
    BadDice,
    Campaign,
    Forbidden,
    Impossible,
    Order,
    Refused,
    Stale,
    WarchestError,
    command,
    use_rules,
)
from warchest.gate import approvals
from warchest.journal import SPECTATOR, Viewer
from warchest.journal.drafts import DraftTable
from warchest.systems.chaos import SYSTEM
from warchest.workflows.downtime.baskets import Basket

ALPHA, BRAVO = Viewer("player", "Alpha lance"), Viewer("player", "Bravo lance")
FALCONER = {
    "chassis": "Falconer",
    "tons": 75,
    "cost": 18_891_249,
    "bv": 2231,
}  # heavy: 118; intact sells 1,889
REPAIR, SELL = command("chaos.repair", unit="Anvil"), command("chaos.sell", unit="Anvil")
SEARCH, ACCEPT = command("chaos.market-search", weight_class="light"), command("chaos.market-accept")
TRAIN = command("chaos.train", pilot="Ash", advance="gunnery")  # 4 to 3: 50 SP and 6 XP


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(
        tmp_path / "night.warchest",
        use_rules("taharqa"),
        command("chaos.force-found", name="Company", sp_per_wp=1),
        command("chaos.pilot-add", name="Ash", gunnery=4, piloting=5, xp=6),
        command(
            "chaos.unit-add", design=FALCONER, name="Anvil", pilot="Ash", grade="heavy", player=ALPHA.seat
        ),
    ) as opened:
        yield opened


def purse(campaign):
    return campaign.status()["wp"], campaign.status()["sp"]


def test_a_basket_is_priced_in_order_and_confirmed_as_one_entry(campaign):
    basket = Basket.open(campaign).add(REPAIR, SELL)
    after = basket.reckon().after.force(basket.force)
    assert (after.wp, after.sp) == (882, 1889)
    assert purse(campaign) == (1000, 0)

    basket.confirm(shown=basket.reckon().token)

    assert purse(campaign) == (882, 1889)
    assert Basket.open(campaign).items == ()


def test_a_players_addition_waits_for_approval(campaign):
    Basket.open(campaign.seen_by(ALPHA)).add(TRAIN)
    Basket.open(campaign).add(REPAIR).confirm()
    assert purse(campaign) == (882, 0)

    [request] = approvals.requests(campaign)
    Basket.open(campaign).add(*request.commands, answering=request.key).confirm()

    assert approvals.requests(campaign) == []
    assert purse(campaign) == (832, 0)


def test_what_could_not_be_done_after_the_rest_is_refused_when_added(campaign):
    basket = Basket.open(campaign).add(TRAIN)
    with pytest.raises(Refused, match="Experience"):
        basket.add(TRAIN)
    assert len(basket.add(Order(TRAIN, overrule="A gifted pupil")).items) == 2


def test_real_dice_are_checked_and_used(campaign):
    recruit, basket = command("chaos.recruit", name="Cedar", bonus=2), Basket.open(campaign)
    with pytest.raises(BadDice, match="13"):
        basket.add(Order(recruit, [13, 3, 6]))
    basket.add(Order(recruit, [8, 3, 6])).confirm()
    assert list(campaign.state(SYSTEM).force(basket.force).pilots.values())[-1].skills == "3/3"
    assert purse(campaign) == (650, 0)


def test_dice_in_the_basket_show_players_nothing_of_the_market(campaign):
    Basket.open(campaign).add(Order(command("chaos.market-search"), [12]))
    seen = Basket.open(campaign.seen_by(ALPHA)).reckon()
    assert "on offer" in str(Basket.open(campaign).reckon().items[0].outcome)
    assert "on offer" not in str(seen.items[0].outcome)
    assert [force.offer for force in seen.after.forces.values()] == [None]


def test_a_double_tap_adds_once(campaign):
    basket = Basket.open(campaign)
    basket.add(REPAIR, once="tap")
    assert len(basket.add(REPAIR, once="tap").items) == 1


def test_a_basket_that_changed_since_it_was_read_is_not_confirmed(campaign):
    read = Basket.open(campaign).add(REPAIR)
    read.add(SELL)
    for stale in read.confirm, read.empty:
        with pytest.raises(Stale):
            stale()


def test_players_keep_to_what_is_theirs(campaign):
    [item] = Basket.open(campaign).add(REPAIR).items
    bravo = Basket.open(campaign.seen_by(BRAVO))
    for attempt in (
        lambda: bravo.add(SELL),
        lambda: bravo.add(command("chaos.adjust", wp=500, why="Found it")),
        lambda: bravo.add(Order(command("chaos.convert", wp=1), overrule="Please")),
        lambda: Basket.open(campaign.seen_by(SPECTATOR)).add(command("chaos.convert", wp=1)),
        lambda: bravo.remove(item.key),
        lambda: bravo.add(Order(command("chaos.market-search"), [12])),
        bravo.empty,
        bravo.confirm,
    ):
        with pytest.raises(Forbidden):
            attempt()


def test_an_order_that_hangs_on_a_roll_still_to_be_made_is_stopped(campaign):
    basket = Basket.open(campaign).add(Order(SEARCH, roll_rest=True))
    for order in Order(SEARCH, [12]), ACCEPT:
        with pytest.raises(Impossible, match="roll in the basket that is still to be made"):
            basket.add(order)
    assert len(basket.add(REPAIR).items) == 2


def test_a_price_that_changed_after_a_roll_still_to_be_made_stops_the_basket(campaign):
    basket = Basket.open(campaign).add(Order(SEARCH, roll_rest=True), REPAIR)
    shown = basket.reckon().token
    campaign.do(command("chaos.unit-edit", unit="Anvil", grade="minor"))
    with pytest.raises(Stale):
        basket.confirm(shown=shown)
    assert (purse(campaign), len(Basket.open(campaign).items)) == ((1000, 0), 2)


@pytest.mark.parametrize("viewer", [ALPHA, SPECTATOR])
def test_others_see_the_gms_sums_without_what_the_dice_found(campaign, viewer):
    campaign.do(command("chaos.adjust", wp=2000, why="A patron"))
    whole = Basket.open(campaign).add(Order(SEARCH, [12]), ACCEPT, REPAIR).reckon()
    [after] = whole.after.forces.values()
    [_, bought] = after.units.values()

    seen = Basket.open(campaign.seen_by(viewer)).reckon()

    assert [it.error for it in seen.items] == [None] * 3
    assert [(it.wp, it.sp) for it in seen.after.forces.values()] == [(after.wp, after.sp)]
    assert seen.items[2].outcome == whole.items[2].outcome
    assert bought.design.name in str(whole)
    assert bought.design.name not in str(seen)


def test_a_sale_of_a_unit_marked_to_keep_since_is_warned_of_and_shown_again(campaign):
    basket = Basket.open(campaign).add(REPAIR, SELL)
    shown = basket.reckon().token
    campaign.seen_by(ALPHA).do(command("chaos.unit-edit", unit="Anvil", keep=True))
    warnings = [[line.text for line in it.outcome.lines if line.warning] for it in basket.reckon().items]
    assert warnings == [[], ["Anvil is marked to keep"]]
    with pytest.raises(Stale):
        basket.confirm(shown=shown)


def test_undoing_a_basket_brings_it_back_with_its_dice_and_redoing_takes_it_away(campaign):
    recruit = Order(command("chaos.recruit", name="Cedar"), [8, 3, 6], "An old friend", price=5)
    Basket.open(campaign).add(REPAIR).confirm()
    Basket.open(campaign).add(recruit).confirm()
    Basket.open(campaign).add(TRAIN)

    def waiting():
        return [(it.command["kind"], it.dice, it.price) for it in Basket.open(campaign).items]

    cedar, training = ("chaos.recruit", (8, 3, 6), 5), ("chaos.train", (), None)
    campaign.undo()
    assert waiting() == [cedar, training]
    campaign.undo()
    assert waiting() == [("chaos.repair", (), None), cedar, training]
    campaign.redo()
    Basket.open(campaign).confirm()
    assert (waiting(), purse(campaign)) == ([], (1000 - 118 - 5 - 50, 0))


def test_a_confirmation_sent_twice_is_one_entry(campaign):
    basket = Basket.open(campaign).add(REPAIR, once="add")
    assert basket.confirm(once="tap").entry == basket.confirm(once="tap").entry == campaign.head()
    assert basket.add(REPAIR, once="add").items == ()


def ask(campaign, order=REPAIR):
    Basket.open(campaign.seen_by(ALPHA)).add(order)
    return approvals.requests(campaign)[-1]


def fates(campaign):
    return [request.fate for request in approvals.requests(campaign.seen_by(ALPHA))]


def test_a_request_shows_its_fate_at_every_turn_and_the_journal_says_who_asked(campaign):
    request = ask(campaign)
    assert (request.text, fates(campaign)) == ("Repair a unit: Anvil (118 SP)", ["waiting"])
    basket = Basket.open(campaign).add(*request.commands, answering=request.key)
    assert (approvals.requests(campaign), fates(campaign)) == ([], ["in the basket"])
    with pytest.raises(Stale, match="only the GM can take it out"):
        approvals.withdraw(campaign.seen_by(ALPHA), request.key)
    basket.confirm()
    assert fates(campaign) == ["done"]
    assert (
        campaign.seen_by(BRAVO).log()[-1].lines[-1].text == "Alpha lance asked for this: Repair a unit: Anvil"
    )
    campaign.undo()
    assert fates(campaign) == ["in the basket"]
    Basket.open(campaign).empty()
    assert fates(campaign) == ["taken out"]
    approvals.withdraw(campaign.seen_by(ALPHA), request.key)
    assert fates(campaign) == []


def test_a_request_that_is_approved_at_once_is_done_until_it_is_undone(campaign):
    request = ask(campaign)
    approvals.approve(campaign, request.key, [Order(*request.commands)])
    assert (fates(campaign), purse(campaign)) == (["done"], (882, 0))
    assert "Alpha lance asked" in campaign.log()[-1].lines[-1].text
    campaign.undo()
    assert (fates(campaign), approvals.requests(campaign)) == (["undone"], [])


def test_the_same_request_is_not_sent_twice_until_the_first_is_settled(campaign):
    request = ask(campaign)
    [anvil] = campaign.state(SYSTEM).force(campaign.scope(SYSTEM)).units
    with pytest.raises(Impossible, match="asked for this already"):
        ask(campaign, command("chaos.repair", unit=anvil))
    approvals.decline(campaign, request.key, "Not yet")
    ask(campaign)
    assert fates(campaign) == ["declined", "waiting"]


def test_requests_saved_in_the_first_format_keep_their_answers(campaign):
    stored = {
        "summary": "Repaired Anvil (heavy damage): 118 SP",
        "commands": [{"kind": "chaos.repair", "unit": "Anvil"}],
    }
    table = DraftTable(campaign.journal.store)
    table.put("request/a", ALPHA.seat, stored | {"declined": True, "answer": "No"}, seen=0)
    table.put("request/b", ALPHA.seat, stored, seen=0)
    assert fates(campaign) == ["declined", "waiting"]
    assert approvals.find(campaign, "b").text == "Repaired Anvil (heavy damage) (118 SP)"


def any_order(chance):
    def rolled(order, *dice):
        typed = [chance.randint(*span) for span in dice[: chance.choice([0, 1, len(dice), len(dice)])]]
        return Order(order, typed, roll_rest=True)

    recruit = command("chaos.recruit", name=f"Recruit {chance.randint(1, 3)}")
    return chance.choice(
        [
            *[rolled(SEARCH, (7, 12))] * 3,
            rolled(command("chaos.market-search", design="Locust LCT-1V"), (2, 12)),
            *[rolled(recruit, (2, 12), (1, 6), (1, 6))] * 2,
            *[ACCEPT] * 3,
            command("chaos.market-decline"),
            command("chaos.convert", wp=chance.randint(1, 300)),
            REPAIR,
            SELL,
            TRAIN,
        ]
    )


def test_over_random_baskets_what_is_confirmed_is_what_was_shown_or_is_stopped(campaign):
    chance, endings = Random(12), set()
    campaign.do(command("chaos.adjust", wp=1500, why="A patron"))
    meddling = [command("chaos.unit-edit", unit="Anvil", keep=True), Order(SEARCH, [12]), Order(SEARCH, [2])]
    for _ in range(60):
        start = campaign.head()
        for _ in range(chance.randint(3, 9)):
            with suppress(Impossible, Refused):
                Basket.open(campaign).add(any_order(chance))
        if (items := Basket.open(campaign).items) and chance.random() < 0.3:
            Basket.open(campaign).remove(chance.choice(items).key)
        basket = Basket.open(campaign)
        shown = basket.reckon()
        if chance.random() < 0.25:
            campaign.do(chance.choice(meddling))
        before = campaign.head(), campaign.status()
        try:
            done = basket.confirm(shown=shown.token)
        except WarchestError:
            assert (campaign.head(), campaign.status()) == before
            assert Basket.open(campaign).items == basket.items
            # Only what the GM could see, or another's entry, stops a basket.
            assert before[0] > start or not shown.items or any(it.error for it in shown.items)
            endings.add("stopped")
        else:
            steps = [campaign.journal.read_step(row) for row in campaign.journal.live_rows(done.entry)]
            for priced, step in zip(shown.items, steps, strict=True):
                told = priced.outcome
                assert step.lines[: len(told.lines) if told.needs else None] == told.lines
                assert [roll.total for roll in step.rolls if roll.typed] == list(priced.item.dice)
                endings |= {"typed" if roll.typed else "rolled" for roll in step.rolls}
            [after], status = shown.after.forces.values(), campaign.status()
            assert (status["wp"], status["sp"]) == (after.wp, after.sp)
            assert [it["design"] for it in status["units"]] == [it.design.name for it in after.units.values()]
        for _ in range(campaign.head() - start):
            campaign.undo()
        Basket.open(campaign).empty()
        if chance.random() < 0.3:  # moves the market on
            campaign.do(Order(SEARCH, [2], "Free", price=0))
    assert endings == {"stopped", "typed", "rolled"}
