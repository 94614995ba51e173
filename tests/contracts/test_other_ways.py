"""Markets, temporary hires, House and Clan forces, running the enemy, and playing alone."""

from collections import Counter

import pytest

from tests.contracts.playing import LOST, WON, design, said
from warchest import Impossible
from warchest.dice import TypedDice
from warchest.journal import Referee
from warchest.systems.chaos.contracts import market


def restocked(lancers, *dice):
    """The wares that these dice would give."""
    ref = Referee(lancers.state, lancers.rules, "9.9", TypedDice(dice), lambda *_: 0)
    [effect] = market.restock(lancers.force, iter([lancers.unit("Anvil").design] * 9), ref)
    return list(effect.market.values())


def test_how_many_mechs_are_for_sale(found):
    lancers = found().mech()
    assert [len(restocked(lancers, roll)) for roll in range(2, 13)] == [0] * 5 + [1] * 4 + [2] * 2
    lancers("hall", rating="D")
    assert [len(restocked(lancers, roll)) for roll in range(2, 13)] == [1] * 5 + [2] * 3 + [3] * 3


def test_the_scrapyards_wreck(found):
    lancers = found("draconis").mech(bv=1001)
    wrecks = [restocked(lancers, 2, roll)[0] for roll in (4, 5, 9, 10)]
    assert [(it.grade, it.is_doubtful) for it in wrecks] == [
        ("destroyed", True),
        *[("destroyed", False)] * 2,
        ("crippled", False),
    ]
    assert market.price_of(wrecks[0], lancers.rules).sp == 500


def test_a_doubtful_wreck_waits_a_month_and_proves_ruined_about_half_the_time(found):
    lancers, proved = found("draconis", sp=10**6), Counter()
    for _ in range(70):
        lancers("month")
        for id_ in proved.keys() & lancers.force.units.keys():
            proved[id_] = lancers.force.units[id_].grade
        for id_, ware in lancers.books.market.items():
            if ware.is_doubtful:
                lancers("market-buy", ware=id_)
                [unit] = lancers.books.doubtful
                assert (
                    lancers.refused("repair", unit=unit)
                    == lancers.refused("sell", unit=unit)
                    == "A doubtful wreck"
                )
                proved[unit] = "destroyed"
    assert set(proved.values()) == {"destroyed", "obliterated"}


def test_a_halls_month_takes_no_dice_shows_nothing_early_and_is_the_same_after_an_undo(found):
    lancers = found().mech()
    lancers("hall", rating="A")
    preview = lancers.campaign.preview(lancers.order("month"))
    lancers.owned("month")
    books = lancers.books
    assert (preview.needs, len(books.offers), len(books.hires)) == (None, 1, 1)
    assert not any(it.name in said(preview) for it in (*books.offers.values(), *books.market.values()))
    [offer] = books.offers.values()
    assert str(lancers.rules.terms.read(offer.steps)) in lancers.rules.purse.standing(
        lancers.force, lancers.rules
    )
    lancers.owned.campaign.undo("Lancers")
    lancers("month")
    assert list(lancers.books.market.values()) == list(books.market.values()) != []


def test_an_owner_buys_what_is_on_offer_for_a_month(found):
    lancers = found()
    assert lancers.owned.refused("buy", design="Locust LCT-1V") == "The market"
    for name in "X", "Y":
        lancers("market-offer", design=design(name, bv=700))
    assert lancers.owned.change("market-buy", ware="X") == -700
    lancers("month")
    assert "Y" not in [it["name"] for it in lancers.status["market"]]


def test_a_unit_from_the_open_catalogue_never_sells_for_more_than_it_cost(found):
    lancers = found()
    lancers("buy", design=design("Omni", bv=400, omni=True))
    lancers("reconfigure", unit="Omni", to=design("Omni", bv=2000, omni=True))
    assert lancers.change("sell", unit="Omni") == 400


def with_a_hire(lancers, **terms):
    lancers("hire-offer", design=design("Rented", bv=901), name="Drift", fee=100, **terms)
    lancers.owned("hire-take", hire="Drift")
    return lancers


@pytest.mark.parametrize(("bv", "sp", "rule"), [(2000, 0, "Temporary hires"), (1999, -1, "Debt")])
def test_a_contract_offers_hires_only_to_a_weak_force(found, bv, sp, rule):
    lancers = found(sp=sp).mech(bv=bv).serve()
    lancers("hire-offer", design=design(), name="Drift", fee=100)
    assert lancers.refused("hire-take", hire="Drift") == rule


@pytest.mark.parametrize(
    ("pack", "kept_for"), [("hinterlands", 451), ("mercenaries", 500), ("draconis", 451)]
)
def test_a_hire_is_paid_by_the_track_mended_free_and_may_be_kept(found, pack, kept_for):
    lancers = with_a_hire(found(pack).mech().serve(schedule="2"), success_bonus=25, kill_bonus=10)
    harm = {"damage": {"Rented": "crippled"}, "wounds": {"Drift": 2}, "kills": {"Drift": 2}}
    assert lancers.fight(**WON, **harm) == 500 - 145
    assert (lancers.unit("Rented").grade, lancers.pilot("Drift").wounds) == ("intact", 0)
    lancers.start(deploy=["Anvil"])
    assert lancers.change("track-finish", **LOST) == 250
    assert lancers.refused("sell", unit="Rented") == "Supplemental units"
    lancers("contract-end")
    assert (lancers.unit("Rented"), lancers.pilot("Drift")) == (None, None)
    assert lancers.owned.change("hire-keep", hire="Drift") == -kept_for
    assert (lancers.unit("Rented").supplemental, lancers.pilot("Drift").kills) == (False, 2)


@pytest.mark.parametrize(
    ("pack", "grade", "owed"),
    [("hinterlands", "destroyed", 0), ("hinterlands", "obliterated", 0), ("draconis", "obliterated", 901)],
)
def test_a_hire_that_is_lost_or_truly_destroyed_is_gone_and_its_fee_is_borrowed(found, pack, grade, owed):
    lancers = with_a_hire(found(pack, sp=0).mech().serve(support=13))
    lancers.fight("Assault", **LOST, combat_pay=0, damage={"Rented": grade})
    assert (lancers.books.debt, lancers.pilot("Drift"), lancers.books.losses) == (100 + owed, None, {})


def test_a_hire_stays_in_its_unit_and_goes_with_it(found):
    lancers = with_a_hire(found().mech().serve())
    with pytest.raises(Impossible, match="stays in it"):
        lancers.owned("pilot-assign", pilot="Drift", unit="Anvil")
    lancers.owned("unit-remove", unit="Rented")
    assert lancers.pilot("Drift") is None


def test_a_draconis_hire_fights_only_beside_a_weak_force_and_stays_only_after_a_success(found):
    lancers = with_a_hire(found("draconis").mech().serve(schedule="1"))
    lancers("buy", design=design("New"))
    lancers("recruit", name="New")
    lancers("pilot-assign", pilot="New", unit="New")
    assert lancers.refused("track-start", 1, track="Strike") == "Hires in a track"
    lancers.start(deploy=["Anvil", "Rented"])
    lancers("track-finish", **LOST)
    lancers("contract-end")
    assert lancers.refused("hire-keep", hire="Drift") == "Keeping a hire"


def test_a_house_force_has_no_terms_and_keeps_no_sp(found):
    lancers = found(affiliation="house", scale=2).mech().offer(pay=13, transport=5)
    assert lancers.refused("contract-sign", contract="Job", salvage=9) == "Locked terms"
    lancers("contract-sign", contract="Job")
    assert (lancers.sp, lancers.change("month")) == (600, 0)
    assert "1 + 2 for House" in said(lancers.start())
    report = {"salvage": [{"design": design(), "grade": "crippled"}], "damage": {"Anvil": "heavy"}}
    assert [lancers.change("track-finish", **WON, **report), lancers.change("repair", unit="Anvil")] == [
        1250,
        -100,
    ]


@pytest.mark.parametrize(
    ("pack", "scale", "reputation", "after"),
    [
        ("hinterlands", 1, 2, 1),
        ("hinterlands", 1, 3, 2),
        ("hinterlands", 2, 11, 3),
        ("hinterlands", 2, 0, 2),
        ("hinterlands", 3, 3, 3),
        ("hinterlands", 3, 2, 2),
        ("draconis", 2, 4, 3),
    ],
)
def test_reputation_sets_a_clan_forces_scale(found, pack, scale, reputation, after):
    lancers = found(pack, affiliation="clan", scale=scale, reputation=reputation)
    assert lancers.refused("scale", scale=4) == "Scale by Reputation"
    lancers.serve(schedule="0")("contract-end")
    assert lancers.books.scale == after


@pytest.mark.parametrize(
    ("scale", "wanted", "terms"),
    [
        (1, {}, (50, "integrated")),
        (1, {"salvage": 1}, ("none", "house")),
        (3, {}, (50, "house")),
        (3, {"salvage": 1}, ("none", "liaison")),
    ],
)
def test_draconis_regulars_keep_their_sp_and_choose_their_terms(found, scale, wanted, terms):
    lancers = found("draconis", affiliation="clan", scale=scale).offer(pay=1, transport=5)
    assert [lancers.change("contract-sign", contract="Job", **wanted), lancers.change("month")] == [0, 0]
    served = lancers.books.tour.terms(lancers.rules)
    assert (str(served.support), served.salvage, served.command) == ("Straight 100%", *terms)
    assert {it.design.tech_base for it in lancers.books.market.values()} == {"clan"}
    lancers("market-offer", design=design(bv=1001))
    assert lancers.change("market-buy", ware="Wreck") == -1502


@pytest.mark.parametrize(
    ("pack", "earned", "prices"),
    [("hinterlands", [12, 87], [501, 601]), ("draconis", [125, 250], [1001, 301])],
)
def test_running_the_enemy(found, pack, earned, prices):
    lancers, used = found(pack), [design("X", bv=1001), design("Y")]
    assert lancers.change("track-run-enemy", **LOST, units=[design("Z", bv=601)]) == earned[0]
    assert lancers.books.market == {}
    assert lancers.change("track-run-enemy", points=350, units=used, last=True) == earned[1]
    assert [-lancers.change("market-buy", ware=it) for it in ("X", "Z")] == prices
    assert (lancers.books.market, lancers.books.reputation) == ({}, 1)


def test_the_enemy_is_drawn_only_after_deploying_and_no_undo_changes_it(found):
    lancers = found().mech().mech("Burr").serve()
    lancers("track-prepare", track="Strike")
    with pytest.raises(Impossible, match="deployment is fixed"):
        lancers("opfor-draw")
    drawn = []
    for deploy in ["Anvil"], ["Anvil", "Burr"]:
        lancers.start(deploy=deploy)
        lancers.owned("opfor-draw")
        drawn.append([it.unit.design for it in lancers.owned.force.opfor.enemies])
        lancers.campaign.undo()
        lancers.campaign.undo()
    assert drawn[0] == drawn[1]
    assert 2700 <= sum(it.bv for it in drawn[0]) <= 3000


@pytest.mark.parametrize(("pack", "play"), [("hinterlands", "classic"), ("draconis", "alpha-strike")])
def test_one_person_plays_on_by_doing_what_comes_next(found, pack, play):
    lancers, enemies = found(pack, play=play, sp=20_000), []
    lancers("pilot-add", name="Solo")
    lancers("unit-add", design="Griffin GRF-1N", pilot="Solo")
    while lancers.books.contracts < 4:
        action, tour = (
            lancers.rules.schedule.next_step(lancers.state, lancers.force, lancers.rules).action,
            lancers.books.tour,
        )
        if action == "sign":
            lancers("contract-roll")
            lancers("contract-sign", contract=next(iter(lancers.books.offers)))
        elif action == "choose-track":
            assert (tour.next_track, lancers.force.opfor) == ("", None)
            lancers("track-roll")
            lancers("track-start", track=lancers.books.tour.next_track)
            lancers("opfor-draw")
            enemies.append(tuple(it.name for it in lancers.force.opfor.enemies))
            lancers("track-finish", **WON)
        else:
            lancers({"month": "month", "end-contract": "contract-end"}[action])
    assert len(set(enemies)) > len(enemies) / 2


def test_a_hire_that_a_rival_captures_just_leaves(found):
    lancers = with_a_hire(found().mech().serve())
    rival = lancers.another("Rival").mech("B")
    lancers.start(against=["Rival"])
    lancers("track-finish", **LOST, taken={"Rented": "salvaged,prisoner"})
    assert (lancers.pilot("Drift"), rival.force.prisoners, len(rival.books.wrecks)) == (None, {}, 1)


@pytest.mark.parametrize("seed", "abcd")
def test_a_drawn_enemy_keeps_to_the_limit_on_units(found, seed):
    lancers = found("draconis", play="alpha-strike", seed=seed).mech(card={"pv": 30}).serve()
    lancers.start()
    lancers("opfor-draw")
    assert 1 <= len(lancers.force.enemies) <= 3
