"""Training, formations, and the named pilots of Draconis Reach."""

import pytest

from tests.contracts.playing import LOST, WON, design, said
from warchest import Impossible
from warchest.systems.chaos.contracts.handicaps import compared


def after_a_contract(lancers, *fielded, name="Job"):
    lancers.serve(f"{name} {lancers.books.contracts}", "1").start(deploy=fielded or None)
    lancers("track-finish", **WON)
    lancers("contract-end")
    return lancers


@pytest.mark.parametrize(
    ("skill", "prices"),
    [("gunnery", [50, 50, 100, 200, 400, 800, 1000]), ("piloting", [25, 25, 50, 100, 200, 500, 750])],
)
def test_the_price_of_each_step(found, skill, prices):
    lancers = found(sp=9000)
    for level in range(7, 0, -1):
        lancers.mech(f"P{level}", bv=100, skills=(level, level))
    after_a_contract(lancers)
    assert [-lancers.change("train", pilot=f"P{level}", advance=skill) for level in range(7, 0, -1)] == prices
    assert getattr(lancers.pilot("P1"), skill) == 0


def test_a_pilot_trains_once_after_each_contract_and_never_before_the_first(found):
    lancers, lesson = found().mech(), {"pilot": "Anvil", "advance": "piloting"}
    assert lancers.refused("train", **lesson) == "Training between contracts"
    after_a_contract(after_a_contract(lancers)).months(2)
    lancers.owned("train", **lesson)
    assert lancers.refused("train", **lesson) == "One lesson"
    after_a_contract(lancers).serve()
    assert lancers.refused("train", **lesson) == "Training between contracts"


@pytest.mark.parametrize(
    ("skills", "points", "one_too_many"),
    [
        ((4, 5), [2], 1),
        ((4, 4), [], 3),
        ((3, 4), [1, 1], 1),
        ((2, 3), [3], 2),
        ((1, 2), [2, 2, 2], 1),
        ((0, 1), [4], 3),
    ],
)
def test_abilities_cost_by_points_within_a_limit_by_skill(found, skills, points, one_too_many):
    lancers = found().mech(skills=skills)
    for number, worth in enumerate(points):
        assert (
            after_a_contract(lancers).change("train", pilot="Anvil", advance=f"Knack {number}", points=worth)
            == -200 * worth
        )
    assert (
        after_a_contract(lancers).refused("train", pilot="Anvil", advance="More", points=one_too_many)
        == "Limit on abilities"
    )


def test_an_ability_needs_a_track_and_its_points(found):
    lancers = after_a_contract(found().mech().mech("Burr"), "Anvil")
    assert lancers.refused("train", pilot="Burr", advance="Sniper", points=1) == "Abilities are earned"
    with pytest.raises(Impossible, match="is not gunnery or piloting"):
        lancers("train", pilot="Anvil", advance="gunery")


def test_the_mercenary_rating(found):
    assert (
        found(sp=1000, scale=2).mech(skills=(3, 4)).mech("Burr", skills=(5, 4)).status["rating"] == 666 + 30
    )
    lancers = found("draconis", sp=-100).mech(bv=1200).mech("Burr", bv=800)
    for name in "Anvil", "Burr":
        lancers("pilot-name", pilot=name)
    lancers("pilot-edit", pilot="Burr", status="dead")
    assert lancers.status["rating"] == 2000 - 100 + 150


def mustered(lancers, names="ABCDEFGHIJ"):
    for name in names:
        lancers.mech(name, bv=100)
    return lancers


def test_a_formation_is_paid_for_by_the_unit_and_needs_three_on_the_field(found):
    lancers = mustered(found())
    assert (
        lancers.change("formation-train", name="One", type="Fire Lance", units=[*"ABCD"], bonus="Snipe")
        == -40
    )
    assert lancers.change("formation-train", name="one", type="Battle Lance") == -20
    assert lancers.change("formation-train", name="One", units=[*"ABCE"]) == -10
    lancers("formation-train", name="Two", type="Recon Lance", units=[*"FGH"])
    assert (
        lancers.refused("formation-train", name="Odd", type="Recon Lance", units=[*"DIJ"])
        == "Size of formations"
    )
    with pytest.raises(Impossible, match="already in One"):
        lancers("formation-train", name="Odd", type="Recon Lance", units=[*"ADIJ"])
    assert (
        lancers.serve().refused("formation-train", name="Two", type="Fire Lance") == "A month without a track"
    )
    told = said(lancers.start(deploy=[*"ABCFG"]))
    assert ("One fights as a Battle Lance: Snipe" in told, "Two fights" in told) == (True, False)


def test_in_draconis_a_named_commander_trains_and_must_be_fielded(found):
    lancers = mustered(found("draconis", scale=2), "ABCD")
    lancers("take-over-pilot", pilot="A", named=True)
    with pytest.raises(Impossible, match="named pilots"):
        lancers("formation-train", name="One", type="Fire Lance", units=[*"ABCD"], commander="B")
    assert (
        lancers.change("formation-train", name="One", type="Fire Lance", units=[*"ABCD"], commander="A")
        == -500
    )
    assert lancers.change("formation-train", name="One", type="Battle Lance") == -250
    assert [lancers.change("formation-ability", commander="A", ability=it) for it in "XYZ"] == [
        -250,
        -500,
        -750,
    ]
    assert lancers.refused("formation-ability", commander="A", ability="W") == "Most command abilities"
    assert lancers.change("formation-ability", commander="A", ability="W", replacing="X") == -250
    assert "fights as" not in said(lancers.start(deploy=[*"BCD"]))
    lancers("track-finish", **WON)
    assert "Battle Lance: Y; Z; W" in said(lancers.start(deploy=[*"ABC"]))


@pytest.mark.parametrize(("veteran", "count", "sp"), [(None, 2, 150), (True, 4, 1000)])
def test_the_starting_named_pilots(found, veteran, count, sp):
    lancers = mustered(found("draconis", veteran=veteran), "ABCDE")
    for name in "ABCD"[:count]:
        lancers.owned("pilot-name", pilot=name)
    assert [it["unplaced"] for it in lancers.status["named_pilots"]] == [sp] * count
    assert lancers.refused("pilot-name", pilot="E") in ("Starting named pilots", "Most named pilots")
    assert lancers.refused("track-start", track="Strike", deploy=["A"]) == "Pilots' SP"
    lancers.owned("train", pilot="A", advance="piloting", sp=100)
    assert (lancers.pilot("A").skills, lancers.sp) == ("4/4", 6000 if veteran else 3000)


def test_a_force_has_four_named_pilots_alive_and_no_other_improves(found):
    lancers = found("draconis").mech()
    assert [lancers.change("recruit", name=it, named=True) for it in "ABCD"] == [-150] * 4
    assert (lancers.pilot("A").skills, lancers.pilot("A").edge) == ("4/5", 1)
    assert lancers.refused("recruit", name="E", named=True) == "Most named pilots"
    lancers("pilot-edit", pilot="A", status="dead")
    lancers("recruit", name="E", named=True)
    with pytest.raises(Impossible, match="Only named pilots improve"):
        lancers("train", pilot="Anvil", advance="gunnery")


@pytest.mark.parametrize(
    ("column", "figure", "levels"),
    [
        ("gunnery", "gunnery", {3: (300, 12), 2: (700, 28), 1: (1200, 48), 0: (2200, 88)}),
        ("piloting", "piloting", {4: (100, 4), 3: (200, 8), 2: (700, 28), 1: (1200, 48)}),
        (
            "tokens",
            "edge",
            {
                2: (60, 2),
                3: (120, 5),
                4: (200, 8),
                5: (300, 12),
                6: (420, 17),
                7: (560, 22),
                8: (720, 29),
                9: (900, 36),
                10: (1100, 44),
            },
        ),
        ("abilities", None, {1: (60, 2), 2: (180, 8), 3: (360, 14), 4: (600, 24), 5: (900, 36)}),
    ],
)
def test_each_level_of_each_column(found, column, figure, levels):
    lancers, before = found("draconis").mech(), 0
    for level, (sp, handicap) in levels.items():
        for total, expected in (sp - 1, before), (sp, handicap):
            lancers("take-over-pilot", pilot="Anvil", columns={column: total})
            assert lancers.status["named_pilots"][0]["handicap"] == expected
        before = handicap
        assert not figure or getattr(lancers.pilot("Anvil"), figure) == level


def named(lancers, names):
    for name in names:
        lancers.mech(name, bv=100)("take-over-pilot", pilot=name, named=True)
    return lancers


@pytest.mark.parametrize(
    ("names", "sp", "terms", "report", "each"),
    [
        ("AB", 0, {}, WON, 100),
        ("ABC", 0, {}, WON, 66),
        ("AB", 0, {}, WON | {"combat_pay": 75}, 37),
        ("ABC", 0, {}, WON | {"fates": {"C": "dead"}}, 100),
        ("AB", 0, {"variant": "pirate raid"}, WON, 0),
        ("AB", -900, {}, WON, 0),
    ],
)
def test_shares_are_equal_and_whole_and_the_most_valuable_has_twenty_regardless(
    found, names, sp, terms, report, each
):
    lancers = named(found("draconis", sp=sp), names).serve(**terms)
    lancers.fight(**report)
    assert lancers.refused("pilot-shares", each=each + 1, most_valuable="A") == "Pilots' shares"
    paid, pilots = lancers.owned.change("pilot-shares", most_valuable="A"), lancers.status["named_pilots"]
    assert ([it["unplaced"] for it in pilots[:2]], paid) == ([each + 20, each], -each * len(pilots))
    with pytest.raises(Impossible, match="paid once"):
        lancers("pilot-shares", most_valuable="A")


def test_shares_lapse_with_a_word(found):
    lancers = named(found("draconis"), "A").serve()
    lancers.fight(**LOST)
    assert "shares were not given to A" in said(lancers("month"))


def test_battle_armour_earns_half_and_its_levels_cost_half(found):
    lancers = named(found("draconis"), "A")
    lancers.mech("Suits", 4, type="battle-armor", troopers=4)("take-over-pilot", pilot="Suits", named=True)
    lancers.serve().fight(**WON)
    assert lancers.change("pilot-shares", each=99, most_valuable="Suits") == -(99 + 49)
    lancers("train", pilot="Suits", advance="piloting")
    assert (lancers.pilot("Suits").piloting, lancers.status["named_pilots"][1]["handicap"]) == (4, 2)


def test_an_edge_ability_is_chosen_once_its_level_is_reached(found):
    lancers = found("draconis").mech()
    lancers("take-over-pilot", pilot="Anvil", columns={"abilities": 60})
    lancers("train", pilot="Anvil", advance="marksman")
    assert lancers.pilot("Anvil").abilities == ("Marksman",)
    assert lancers.refused("train", pilot="Anvil", advance="Nimble") == "Edge abilities"


def test_hires_and_an_opfors_better_pilots_have_the_handicap_of_their_skills(found):
    lancers = found("draconis").mech(bv=1500, skills=(0, 0))
    lancers("hire-offer", design=design(bv=1500), piloting=4, fee=0, serving=True)
    lancers.start()
    units = [{"design": design(), "gunnery": g, "piloting": p} for g, p in ((3, 4), (2, 4), (4, 5))]
    lancers("opfor-accept", units=units)
    assert compared(lancers.force, lancers.force.battle, lancers.state, lancers.rules) == (4, 24)


def test_a_named_pilot_who_is_traded_keeps_their_columns_and_counts_among_the_four(found):
    lancers = found("draconis").mech()
    rival = lancers.another("Rival").mech("Full")
    lancers("take-over-pilot", pilot="Anvil", columns={"gunnery": 300, "tokens": 120})
    lancers("pilot-transfer", pilot="Anvil", to="Rival")
    assert lancers.status["named_pilots"] == []
    [named] = rival.status["named_pilots"]
    assert (named["name"], named["gunnery"], named["tokens"], named["handicap"]) == ("Anvil", 300, 120, 17)
    for name in "WXYZ":
        lancers("recruit", name=name, named=True)
    assert rival.refused("pilot-transfer", pilot="Anvil", to="Lancers") == "Most named pilots"


def test_a_trade_gives_no_second_lesson(found):
    lancers = after_a_contract(found().mech())
    rival = after_a_contract(lancers.another("Rival").mech("B"), "B", name="Other")
    lancers("train", pilot="Anvil", advance="piloting")
    lancers("pilot-transfer", pilot="Anvil", to="Rival")
    assert rival.refused("train", pilot="Anvil", advance="gunnery") == "One lesson"
