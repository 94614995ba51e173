"""Combat pay, complications, variants, salvage, support, prices and the time that repairs take."""

import pytest

from tests.contracts.playing import LOST, WON, design, said, wreck
from warchest import Impossible, Refused, price

BOTH = {"Level the headquarters": 1, "Thin them out": 1}
NOTHING = {"points": 0, "enemy_points": 100}
SUITS = {"type": "battle-armor", "troopers": 4}


@pytest.mark.parametrize(
    ("pack", "track", "report", "pay"),
    [
        ("hinterlands", "Strike", {"objectives": BOTH, "enemy_points": 100}, 750),
        ("hinterlands", "Strike", {"objectives": {"Thin them out": 1}}, 500),
        ("hinterlands", "Strike", {"objectives": BOTH, "enemy_points": 300}, 250),
        ("hinterlands", "Strike", NOTHING, 250),
        ("hinterlands", "Strike", WON | {"combat_pay": 90}, 90),
        ("hinterlands", "Objective Raid", {"objectives": {"Carry off a component": 1}}, 750),
        (
            "hinterlands",
            "Objective Raid",
            {"objectives": {"Carry off a component": 2}, "enemy_points": 50},
            500,
        ),
        ("draconis", "Strike", NOTHING, 0),
        ("draconis", "Strike", NOTHING | {"damage": {"Anvil": "crippled"}}, 250),
        ("mercenaries", "Strike", NOTHING | {"damage": {"Anvil": "crippled"}}, 0),
        ("mercenaries", "Strike", LOST, 250),
    ],
)
def test_combat_pay_is_the_best_rate_times_the_scale_whatever_the_pay(found, pack, track, report, pay):
    assert found(pack, scale=2).mech().serve(pay=1).fight(track, **report) == 2 * pay


@pytest.mark.parametrize(
    ("rights", "roll", "told"),
    [
        (11, 4, "Nothing goes"),
        (8, 4, "initiative"),
        (7, 4, "enemy has 24 more"),
        (3, 4, "no rearming"),
        (3, 5, "four steps"),
        (3, 6, "enemy has 24 more"),
    ],
)
def test_command_rights_add_to_the_complication(found, rights, roll, told):
    assert told in said(found(scale=2).mech().serve(command=rights).start(roll=roll))


def test_a_complication_holds_until_the_next_track(found):
    lancers = found().mech().serve(schedule="3", command=3)
    lancers.fight(roll=4, **WON)
    assert lancers.refused("rearm", unit="Anvil") == "No rearming"
    lancers.fight(roll=5, **WON)
    assert lancers.change("rearm", unit="Anvil", tons=10) == -80  # Straight 100 falls to Straight 20


def test_a_contracts_own_complication_is_borrowed_for(found):
    lancers = found(sp=0).mech().serve(complications={6: {"text": "A bribe", "sp": -75}})
    lancers.start()
    assert lancers.books.debt == 75


def test_a_pirate_hunt_turns_to_raids_and_ends_with_two_successes_running(found):
    lancers = found().mech().serve(schedule="2110", type="expedition", variant="pirate hunt")
    assert "Recon" in said(lancers("track-roll", 1))
    lancers.fight("Recon", **WON)
    assert "Pushback" in said(lancers("track-roll", 1, 2))
    assert lancers.fight("Pushback", **WON) == 500 + 2 * 750
    assert (lancers.change("month"), lancers.books.last_tour.settled) == (-500, True)


def test_guerrillas_pay_double_and_are_supported_at_the_end(found):
    lancers = found().mech().mech("Burr").serve(schedule="1", variant="guerrilla", support=4)
    lancers.fight(**WON, damage={"Anvil": "heavy"})
    assert [lancers.change("repair", unit="Anvil"), lancers.change("sell", unit="Burr")] == [-200, 500]
    assert lancers.change("contract-end") == 120


def test_a_cadre_is_unhurt_and_paid_a_quarter(found):
    lancers = found().mech().serve(variant="cadre")
    harm = {"damage": {"Anvil": "destroyed"}, "wounds": {"Anvil": 2}, "ammo_spent": ["Anvil"]}
    assert lancers.fight(objectives=BOTH, salvage=[wreck()], **harm) == 188
    assert (lancers.unit("Anvil").grade, lancers.unit("Anvil").ammo_spent, lancers.pilot("Anvil").wounds) == (
        "intact",
        False,
        0,
    )


@pytest.mark.parametrize(("roll", "pay"), [(2, 0), (6, 188), (8, 250), (10, 313), (11, 375), (12, 500)])
def test_pirates_pay_at_the_end(found, roll, pay):
    lancers = found().mech().serve(schedule="1", variant="pirate raid")
    assert (lancers.fight(**LOST), lancers.change("contract-end", roll)) == (0, pay)


def test_a_breach_forfeits_what_was_deferred(found):
    lancers = found().mech().serve(variant="pirate raid")
    lancers.fight(**WON)
    assert lancers.change("contract-breach") == 0


@pytest.mark.parametrize(
    ("pack", "noticed", "reputation"), [("hinterlands", [], 10), ("draconis", [7], 10), ("draconis", [6], 4)]
)
def test_piracy(found, pack, noticed, reputation):
    lancers = found(pack, reputation=9).mech()
    lancers("contract-roll", type="piracy")
    assert (lancers.change("contract-sign", contract="Piracy"), lancers.months(2)) == (-300, [-500, -500])
    assert "Objective Raid, as the attacker" in said(lancers("track-roll"))
    assert lancers.fight("Objective Raid", objectives={"Carry off a component": 6}) == 0
    lancers("month")
    assert lancers.change("contract-end", 1, 2, 3, 4, 5, 6, *noticed) == 2600
    assert lancers.books.reputation == reputation


@pytest.mark.parametrize(
    ("step", "paid", "credit", "may_buy"),
    [(1, 0, 0, False), (3, 0, 126, False), (4, 50, 0, True), (8, 252, 0, True)],
)
def test_salvage_rights(found, step, paid, credit, may_buy):
    lancers = found().mech().serve(salvage=step)
    field = [wreck(bv=1007), wreck("Ash", grade="obliterated"), wreck("Suits", 4, **SUITS)]
    assert lancers.fight(**WON, salvage=field) == 500 + paid
    assert (lancers.books.credit, [it.name for it in lancers.books.wrecks.values()]) == (
        credit,
        ["Wreck"] * may_buy,
    )


@pytest.mark.parametrize(
    ("pack", "track", "report", "rule"),
    [
        ("hinterlands", "Strike", LOST, "Salvage needs a victory"),
        ("hinterlands", "Recon", WON, "No salvage"),
        ("hinterlands", "Strike", WON | {"agreed": True}, "No salvage"),
        ("draconis", "Objective Raid", WON, "No salvage"),
    ],
)
def test_where_there_is_no_salvage(found, pack, track, report, rule):
    lancers = found(pack).mech().serve()
    lancers.start(track)
    assert lancers.refused("track-finish", **report, salvage=[wreck()]) == rule
    with pytest.raises(Refused, match="as left a wreck"):
        lancers("track-finish", **report, salvage=[wreck()])


def test_an_exchange_credit_comes_after_support_pays_only_for_repairs_and_lapses(found):
    lancers = found().mech().serve(salvage=3, support=4)
    lancers.fight(**WON, salvage=[wreck()], damage={"Anvil": "heavy"})
    assert [lancers.change("repair", unit="Anvil"), lancers.change("rearm", unit="Anvil")] == [0, -4]
    assert lancers.books.credit == 125 - 40
    lancers("month")
    assert lancers.books.credit == 0


@pytest.mark.parametrize(("step", "rights"), [(1, "none"), (3, "Exchange")])
def test_terms_that_allow_no_wreck_to_be_bought_are_named(found, step, rights):
    lancers = found().mech().serve(salvage=step)
    lancers.fight(**WON, salvage=[wreck()])
    with pytest.raises(Impossible, match=f"percentage of salvage rights, and its contract says {rights}"):
        lancers("salvage-buy", wreck="Wreck")


def test_a_price_list_has_no_sale_that_the_rules_forbid():
    listed = price("Locust LCT-1V", "hinterlands")
    assert (list(listed["sell"]), listed["repair_then_sell_gains"]) == (["intact", "obliterated"], {})
    assert "heavy" in listed["repair"]


@pytest.mark.parametrize(
    ("step", "dice", "first"), [(9, [], "Ally"), (8, [9, 4], "Lancers"), (8, [4, 9], "Ally")]
)
def test_allies_split_the_salvage_and_buy_in_turn(found, step, dice, first):
    lancers = found().mech().serve()
    ally = lancers.another("Ally").mech("B").serve("Other", salvage=step)
    lancers("track-start", 1, 1, track="Strike", allies=["Ally"])
    assert lancers.change("track-finish", *dice, **WON, salvage=[wreck(it) for it in "XYZ"]) == 500 + 375
    one, other = (lancers, ally) if first == "Lancers" else (ally, lancers)
    assert other.refused("salvage-buy", wreck="X") == "Allies buy in turn"
    assert one.change("salvage-buy", wreck="X") == -500
    assert one.refused("salvage-buy", wreck="Y") == "Allies buy in turn"
    other("salvage-pass")
    for name in "YZ":
        one("salvage-buy", wreck=name)


@pytest.mark.parametrize(("lost", "is_fair"), [([], False), (["Anvil"], True)])
def test_a_pool_is_picked_in_turn(found, lost, is_fair):
    lancers = found("draconis").mech().serve()
    lancers.another("Rival").mech("B")
    lancers.start(against=["Rival"])
    told = said(
        lancers("track-finish", **WON, damage={"Anvil": "destroyed"}, enemies={"B": "salvaged"}, lost=lost)
    )
    assert ("pool of 2 gives Lancers' side 1" not in told) == is_fair
    assert (bool(lancers.unit("Anvil")), len(lancers.books.wrecks)) == (not lost, 1)


def test_a_lost_unit_is_ransomed_at_the_end_unless_a_player_bought_it(found):
    lancers = found().mech().mech("Burr").serve(schedule="1")
    rival = lancers.another("Rival").mech("C")
    lancers.start(against=["Rival"])
    lancers("track-finish", **LOST, damage={"Anvil": "destroyed", "Burr": "destroyed"})
    assert lancers.pilot("Anvil").status == "active"
    rival("salvage-buy", wreck="Burr")
    assert lancers.refused("unit-ransom", unit="Anvil") == "Ransom"
    assert lancers.change("contract-end", ransom=["Anvil"]) == -500
    assert (lancers.unit("Anvil").grade, lancers.books.names("lost unit")) == ("destroyed", {})


def test_support_covers_only_this_contracts_harm_until_it_ends(found):
    lancers = found().mech(grade="heavy").mech("Burr").mech("Cleat").serve(schedule="1")
    lancers.fight(**WON, damage={"Burr": "heavy", "Cleat": "heavy"})
    assert [lancers.change("repair", unit=it) for it in ("Anvil", "Burr")] == [-100, 0]
    lancers("contract-end")
    assert lancers.change("repair", unit="Cleat") == -100


def test_battle_support_replaces_each_loss_once_with_its_own_type(found):
    lancers = found(sp=9000).mech().serve(support=11)
    lancers.fight(**WON, damage={"Anvil": "obliterated"}, fates={"Anvil": "dead"})
    bought = design("Tank", type="vehicle"), design("Dear", bv=1600), design("Again")
    assert [lancers.change("buy", design=it) for it in bought] == [-1000, -1100, -1000]
    assert [lancers.change("recruit", name=it) for it in "XY"] == [-50, -100]


def test_draconis_battle_support_pays_for_a_lost_unit_at_the_end_and_never_for_a_purchase(found):
    lancers = found("draconis").mech().serve(schedule="1", support=13)
    lancers.fight("Assault", **LOST, damage={"Anvil": "destroyed"})
    assert [lancers.change("buy", design=design()), lancers.change("contract-end")] == [-1000, 500]


@pytest.mark.parametrize(
    ("pack", "figures", "repairs"),
    [
        ("hinterlands", {}, [28, 110, 165, 275]),
        ("hinterlands", {"tech_base": "mixed"}, [42, 165, 248, 413]),
        ("draconis", {"tech_base": "clan", "type": "vehicle"}, [21, 83, 124, 207]),
        ("mercenaries", {"tech_base": "clan"}, [55, 165, 165, 275]),
        ("mercenaries", {"type": "vehicle"}, [28, 83, 83, 138]),
    ],
)
def test_repairs(found, pack, figures, repairs):
    lancers, grades = found(pack), ("minor", "heavy", "crippled", "destroyed")
    for grade in grades:
        lancers.mech(grade, 55, grade=grade, **figures)
    assert [-lancers.change("repair", unit=grade) for grade in grades] == repairs


@pytest.mark.parametrize(
    ("pack", "prices"),
    [
        ("hinterlands", [1001, -500, 14, 20, 20, 30]),
        ("draconis", [1001, -500, 28, 20, 200, 30]),
        ("mercenaries", [1100, -550, 14, 20, 20, 30]),
    ],
)
def test_the_other_prices(found, pack, prices):
    lancers = found(pack).mech(tons=55, omni=True)
    lancers("pilot-edit", pilot="Anvil", wounds=1)
    bills = [
        ("buy", {"design": design("New", 55, 1001)}),
        ("sell", {"unit": "New"}),
        ("reconfigure", {"unit": "Anvil"}),
        ("rearm", {"unit": "Anvil", "tons": 2}),
        ("rearm", {"unit": "Anvil", "tons": 2, "ammunition": "advanced"}),
        ("heal", {"pilot": "Anvil"}),
    ]
    assert [-lancers.change(verb, **fields) for verb, fields in bills] == prices
    assert [lancers.change("recruit", name=it, level=it) for it in ("green", "regular")] == [0, -100]


def test_battle_armour_pays_for_its_grade_and_its_troopers(found):
    lancers = found()
    lancers("unit-add", design=design("Suits", 4, **SUITS), grade="heavy", troopers_lost=1, suits_damaged=1)
    assert lancers.change("repair", unit="Suits") == -(4 + 20 + 10)


def test_armour_alone_leaves_the_grade_at_its_full_price(found):
    lancers = found().mech(grade="heavy")
    assert [lancers.change("repair", unit="Anvil", armour_only=it) for it in (True, False)] == [-25, -100]


def test_only_draconis_sells_a_damaged_unit_and_it_changes_no_pods_on_one(found):
    assert found().mech(grade="minor").refused("sell", unit="Anvil") == "Selling damaged units"
    lancers = found("draconis").mech(grade="minor", omni=True)
    assert lancers.refused("reconfigure", unit="Anvil") == "Repair first"
    assert lancers.change("sell", unit="Anvil") == 250


@pytest.mark.parametrize(
    ("pack", "schedule", "most"), [("hinterlands", "10", 1), ("draconis", "10", 2), ("draconis", "20", 1)]
)
def test_healing_takes_time(found, pack, schedule, most):
    lancers = found(pack).mech().serve(schedule=schedule)
    lancers.fight(**WON, wounds={"Anvil": 3})
    lancers("heal", pilot="Anvil", wounds=most)
    assert lancers.refused("heal", pilot="Anvil", wounds=1) == "Healing takes time"
    lancers("month")
    lancers("heal", pilot="Anvil", wounds=1)


@pytest.mark.parametrize(
    ("pack", "roll", "ready"),
    [
        ("hinterlands", [], {"minor"}),
        ("draconis", [], {"minor", "omni"}),
        ("hinterlands", [9], {"minor"}),
        ("hinterlands", [10], {"minor", "heavy", "omni"}),
        ("hinterlands", [12], {"minor", "heavy", "omni", "crippled", "wounded"}),
    ],
)
def test_what_is_ready_for_the_months_next_track(found, pack, roll, ready):
    lancers = found(pack, scale=2, rules={"downtime.rolls_for_time": bool(roll)})
    damage = {it: it for it in ("minor", "heavy", "crippled", "destroyed")} | {"omni": "heavy"}
    for name in (*damage, "wounded"):
        lancers.mech(name, omni=name == "omni")
    lancers.serve(schedule="21").start()
    lancers("track-finish", *roll, **WON, damage=damage, wounds={"wounded": 1})
    for name in damage:
        lancers("repair", unit=name)
    lancers("heal", pilot="wounded")
    assert {it["name"] for it in lancers.status["units"] if it["fieldable"]} == ready
    lancers("month")
    assert all(it["fieldable"] for it in lancers.status["units"])


@pytest.mark.parametrize(
    ("rules", "terms", "roll"),
    [({"downtime.rolls_for_time": True}, {}, [2]), (None, {"repair_time": "armour only"}, [])],
)
def test_there_may_be_time_only_for_armour_and_ammunition(found, rules, terms, roll):
    lancers = found(rules=rules).mech().serve(schedule="2", **terms)
    lancers.start()
    lancers("track-finish", *roll, **WON, damage={"Anvil": "heavy"})
    assert (
        lancers.refused("repair", unit="Anvil")
        == lancers.refused("buy", design=design())
        == "Time for repairs"
    )
    lancers("repair", unit="Anvil", armour_only=True)
    lancers("rearm", unit="Anvil")


def test_a_tie_between_allies_is_rolled_without_stopping_the_summary(found):
    lancers = found().mech().serve()
    lancers.another("Ally").mech("B").serve("Other")
    lancers("track-start", 1, 1, track="Strike", allies=["Ally"])
    finish = lancers.order("track-finish", **WON, salvage=[wreck()])
    preview = lancers.campaign.preview(finish)
    assert (preview.needs, preview.lines) == (None, lancers.campaign.do(finish).lines)


@pytest.mark.parametrize(
    ("pack", "track", "report", "share"),
    [
        ("hinterlands", "Strike", WON, 250),
        ("hinterlands", "Strike", LOST, 0),
        ("hinterlands", "Flank", WON, 0),
        ("draconis", "Strike", WON, 0),  # from a pool, the enemy has taken it back
    ],
)
def test_every_enemy_left_down_is_the_winners_salvage(found, pack, track, report, share):
    lancers = found(pack).mech().serve()
    lancers.start(track)
    lancers("opfor-accept", units=[{"design": wreck()["design"], "gunnery": 4, "piloting": 5}])
    assert lancers.change("track-finish", **report, combat_pay=0, enemies={"Wreck": "destroyed"}) == share
    assert not share or lancers.change("salvage-buy", wreck="Wreck") == -500


@pytest.mark.parametrize(("tons", "sp"), [("0.5", 10), ("2.5", 30), (3, 30)])
def test_a_ton_of_ammunition_that_was_begun_is_paid_for_in_full(found, tons, sp):
    assert found().mech().change("rearm", unit="Anvil", tons=tons) == -sp
