import pytest

from warchest import BadDice, Campaign, Forbidden, Order, Refused, Stale, command, use_rules
from warchest.gate import approvals
from warchest.journal import SPECTATOR, Viewer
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

    basket.confirm(shown=basket.preview().token)

    assert purse(campaign) == (882, 1889)
    assert Basket.open(campaign).items == ()
    campaign.undo()
    assert purse(campaign) == (1000, 0)


def test_a_players_addition_waits_for_approval(campaign):
    Basket.open(campaign.seen_by(ALPHA)).add(TRAIN)
    Basket.open(campaign).add(REPAIR).confirm()
    assert purse(campaign) == (882, 0)

    [request] = approvals.requests(campaign)
    Basket.open(campaign).add(*request.commands, drafts=[request.draft.as_read]).confirm()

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
    for stale in read.confirm, read.refill:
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
        bravo.refill,
        bravo.confirm,
    ):
        with pytest.raises(Forbidden):
            attempt()
