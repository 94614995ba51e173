"""A force's start, its limits, its Scale, and what its owner may do without the GM."""

import pytest

from tests.contracts.playing import LOST, WON, design, said
from warchest import Forbidden, Impossible

TANK, SUITS = {"type": "vehicle"}, {"type": "battle-armor", "troopers": 4}


def warnings(outcome):
    return [line.text for line in outcome.lines if line.warning]


@pytest.mark.parametrize(
    ("pack", "veteran", "start"),
    [
        ("hinterlands", None, (3000, 1, 1)),
        ("mercenaries", None, (3000, 1, 1)),
        ("draconis", True, (6000, 3, 5)),
    ],
)
def test_what_a_force_starts_with(found, pack, veteran, start):
    status = found(pack, veteran=veteran).status
    assert (status["sp"], status["scale"], status["reputation"]) == start


def test_only_draconis_has_a_veteran_start(found):
    with pytest.raises(Impossible, match="no veteran start"):
        found().another("Old Hands", veteran=True)


@pytest.mark.parametrize(
    ("settings", "most"),
    [
        ({}, 3000),
        ({"scale": 2}, 6000),
        ({"rules": {"support_points.used": False}}, 3500),
        ({"affiliation": "house"}, 4500),
        ({"pack": "draconis", "veteran": True}, 12_000),
    ],
)
def test_the_gm_is_warned_past_the_starting_value(found, settings, most):
    lancers = found(**settings)
    assert warnings(lancers("unit-add", design=design(bv=most))) == []
    [warning] = warnings(lancers("unit-add", design=design("Straw", bv=1)))
    assert f"{most:,} BV at most" in warning


@pytest.mark.parametrize(
    ("roster", "rule"),
    [
        (["Atlas AS7-D", "Atlas AS7-D"], "Starting value"),
        (["Locust LCT-1V"] * 3, "Starting units"),
    ],
)
def test_an_owner_is_held_to_the_starting_units(found, roster, rule):
    ada = found().owned
    for name in roster[:-1]:
        ada("unit-add", design=name)
    assert ada.refused("unit-add", design=roster[-1]) == rule


@pytest.mark.parametrize(
    ("vehicles", "units", "is_legal"),
    [
        (False, [TANK], False),
        (True, [{}, TANK], True),
        (True, [{}, SUITS, SUITS], True),
        (True, [{}, *[SUITS] * 3], False),
    ],
)
def test_a_vehicle_or_two_battle_armour_units_may_stand_in_for_a_mech(found, vehicles, units, is_legal):
    lancers = found(rules={"founding.vehicles": vehicles})
    told = [it for figures in units for it in warnings(lancers("unit-add", design=design(bv=100, **figures)))]
    assert (not told) == is_legal


@pytest.mark.parametrize(
    ("pack", "skills", "rule"),
    [
        ("hinterlands", [(3, 4), (3, 5)], "Free skill steps"),
        ("hinterlands", [(2, 5)], "Free steps on one skill"),
        ("hinterlands", [(3, 5), (3, 5), (4, 5)], "Starting pilots"),
        ("draconis", [(4, 5), (4, 4)], "Free skill steps"),
    ],
)
def test_an_owner_is_held_to_the_free_steps(found, pack, skills, rule):
    ada = found(pack).owned
    pilots = [{"name": f"P{n}", "gunnery": g, "piloting": p} for n, (g, p) in enumerate(skills)]
    for pilot in pilots[:-1]:
        ada("pilot-add", **pilot)
    assert ada.refused("pilot-add", **pilots[-1]) == rule


def test_an_owner_cannot_edit_their_way_past_the_start_but_may_tidy_what_the_gm_allowed(found):
    lancers = found().mech(bv=4000).mech("Burr")
    assert lancers.owned.refused("pilot-edit", pilot="Anvil", gunnery=0) == "Free skill steps"
    assert lancers.owned.refused("pilot-edit", pilot="Anvil", abilities=["Sniper"]) == "Starting abilities"
    lancers.owned("unit-edit", unit="Anvil", name="Hammer")
    lancers.owned("unit-remove", unit="Burr")
    assert [unit["name"] for unit in lancers.status["units"]] == ["Hammer"]


def test_an_owner_cannot_invent_a_design(found):
    ada = found(rules={"downtime.open_catalogue": True}).owned
    for verb in "unit-add", "buy":
        with pytest.raises(Forbidden, match="needs the GM's approval"):
            ada(verb, design=design("Atlas", 100, 1, model="AS7-D"))
    assert ada.change("buy", design="Locust LCT-1V") == -432


@pytest.mark.parametrize("pack", ["hinterlands", "draconis"])
def test_a_force_over_its_limit_is_refused(found, pack):
    lancers = found(pack).mech(bv=2000).mech("Burr", bv=1001).serve()
    assert lancers.refused("track-start", 1, track="Strike") == "Deployment cap"


@pytest.mark.parametrize(
    ("scale", "bv", "track", "points"),
    [
        (1, 3000, "Strike", 32),
        (1, 2961, "Strike", 33),
        (1, 500, "Strike", 64),
        (2, 500, "Strike", 128),
        (2, 6000, "Pushback", 128),
    ],
)
def test_battlefield_support_points(found, scale, bv, track, points):
    assert f"has {points} Battlefield" in said(found(scale=scale).mech(bv=bv).serve().start(track))


def test_without_support_points_the_limit_is_higher(found):
    assert "Battlefield" not in said(
        found(rules={"support_points.used": False}).mech(bv=3500).serve().start()
    )


@pytest.mark.parametrize(("skills", "points"), [((3, 4), 32), ((2, 4), 35), ((1, 3), 41), ((1, 7), 35)])
def test_the_side_with_fewer_advancements_is_made_up_to(found, skills, points):
    lancers = found().mech(bv=3000)
    lancers.another("Aces").mech("Ace", bv=3000, skills=skills)
    told = said(lancers.start(against=["Aces"]))
    assert f"Lancers has {points} Battlefield" in told
    assert "Aces has 32 Battlefield" in told


def test_draconis_counts_units_in_a_track_with_infantry_at_half(found):
    lancers = found("draconis").mech(bv=100).mech("Burr", bv=100)
    for name in "ABC":
        lancers("unit-add", design=design(name, 3, 50, type="infantry", troopers=28))
    assert lancers.refused("track-start", track="Strike") == "Units in a track"
    lancers.start(deploy=["Anvil", "Burr", "A", "B"])


@pytest.mark.parametrize("values", [(2000, 2000, 501), (100, 100, 100, 100)])
def test_draconis_limits_what_is_brought_on_a_contract(found, values):
    lancers = found("draconis").offer(schedule="1")
    for name, bv in zip("ABCD", values, strict=False):
        lancers.mech(name, bv=bv)
    assert lancers.owned.refused("contract-sign", contract="Job") == "Brought on a contract"
    assert warnings(lancers.campaign.preview(lancers.order("contract-sign", contract="Job")))
    lancers.owned("contract-sign", contract="Job", leave=["A"])
    lancers("month")
    lancers.owned("unit-edit", unit="A", stored=False)
    assert lancers.refused("track-start", 1, track="Strike", deploy=["A"]) == "Brought on a contract"
    lancers("unit-edit", unit="A", stored=True)
    lancers("contract-breach")
    assert not lancers.unit("A").stored


def test_scale_rises_by_one_once_and_only_past_the_old_limit(found):
    lancers = found().mech(bv=3000)
    assert lancers.refused("scale", scale=2) == "Scale rises with size"
    lancers.mech("Burr", bv=1)
    assert lancers.refused("scale", scale=3) == "Scale rises by one"
    assert lancers.change("scale", scale=2) == 0
    assert lancers.refused("scale", scale=1) == "One change of Scale"
    assert lancers.serve().refused("scale", scale=1) == "Scale between contracts"
    lancers("contract-breach")
    lancers("scale", scale=1)


def test_draconis_picks_any_scale_that_the_contract_takes(found):
    lancers = found("draconis").offer().offer("Large", most_scale=4)
    lancers("scale", scale=4)
    assert lancers.refused("contract-sign", contract="Job") == "Most Scale"
    lancers("contract-sign", contract="Large")


def test_two_sides_play_and_are_paid_at_the_lower_scale(found):
    lancers = found(scale=3).mech().serve()
    ally, rival = lancers.another("Ally", scale=1).mech("B"), lancers.another("Rival", scale=3).mech("C")
    for force in ally, rival:
        force("contract-sign", contract="Job")
        force("month")
    before = [it.sp for it in (lancers, ally, rival)]
    lancers("track-start", 1, 1, 1, track="Strike", against=["Rival"], allies=["Ally"])
    lancers("track-finish", **WON)
    assert [it.sp - sp for it, sp in zip((lancers, ally, rival), before, strict=True)] == [1000, 500, 750]


def test_an_owner_plays_no_track_beyond_the_schedule_unless_the_gm_sets_it(found):
    lancers = found().mech()
    assert lancers.owned.refused("track-start", track="Strike") == "The schedule"
    lancers.serve(schedule="10").owned.start()
    lancers("track-finish", **LOST)
    assert lancers.owned.refused("track-prepare", track="Strike") == "The schedule"
    lancers("track-prepare", track="Strike")
    lancers.owned.start()
    assert lancers.change("track-finish", **WON) == 500
    assert lancers.books.tour.results == ("failure", "success")


def test_an_owner_plays_the_track_and_role_that_were_rolled_when_they_are_due(found):
    lancers = found().mech()
    ada = lancers.owned
    ada("contract-roll", 7, 8, 7, 7, 7, 7, 7, 1, 7)
    ada("contract-sign", 2, 6, contract="Raid for a noble")  # one track, in month 1
    ada("month")
    assert ada.refused("track-roll") == "The schedule"
    ada("month")
    assert ada.refused("track-start", 1, track="Strike") == "The rolled track"
    ada("track-roll", 3, 1)
    assert ada.refused("track-start", 1, track="Strike") == "The rolled track"
    assert ada.refused("track-start", 1, track="Recon", role="attacker") == "The rolled track"
    assert lancers.refused("track-roll") == "One roll a track"
    ada.start("Recon")
    assert lancers.force.sortie.role == "defender"


def test_an_owner_rolls_one_contract_a_month_and_piracy_is_no_way_round_that(found):
    ada = found().mech().owned
    with pytest.raises(Forbidden):
        ada("contract-roll", type="garrison")
    ada("contract-roll")
    assert ada.refused("contract-roll") == "One offer a month"
    ada("contract-roll", type="piracy")
    ada("contract-sign", contract="Piracy")
    ada("contract-breach")
    assert ada.refused("contract-roll") == "One offer a month"
    ada("month")
    ada("contract-roll")
