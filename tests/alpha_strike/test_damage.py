"""From the pips on a card to a grade, a wreck's roll and its crew's."""

import pytest

from tests.alpha_strike.cards import WON
from warchest.battletech.card_damage import crew_of, level_of, wreck_of
from warchest.battletech.designs import Design
from warchest.battletech.pips import Pips
from warchest.systems.chaos import SYSTEM

RULES = SYSTEM.load_pack("hinterlands").played_as("alpha-strike").cards


def design(type_="mech", code="", armour=6, structure=5, specials=()):
    card = {"pv": 30, "type": code, "armor": armour, "structure": structure, "specials": specials}
    return Design(chassis="Hammer", type=type_, tons=50, cost=0, bv=0, card=card)


def no_roll():
    raise AssertionError("no roll is needed")


@pytest.mark.parametrize(
    ("structure", "pips", "grade"),
    [
        (5, "0/0", "intact"),
        (5, "6/0", "minor"),
        (5, "2/0,critical", "heavy"),
        (5, "6/1", "heavy"),
        (5, "5/2", "heavy"),
        (5, "6/2", "crippled"),
        (5, "6/4", "crippled"),
        (5, "6/5", "destroyed"),
        (4, "6/1", "heavy"),
        (4, "6/2", "crippled"),
        (1, "5/0", "minor"),
        (1, "6/0", "crippled"),
        (5, "1/0,disarmed", "crippled"),
        (5, "1/0,immobilised", "crippled"),
        (5, "6/1,unit-destroyed", "destroyed"),
    ],
)
def test_levels_of_damage(structure, pips, grade):
    assert level_of("Hammer", design(structure=structure), Pips.model_validate(pips), RULES) == grade


@pytest.mark.parametrize(
    ("type_", "code", "target"),
    [
        ("mech", "BM", 4),
        ("mech", "", 4),
        ("mech", "IM", 6),
        ("vehicle", "CV", 6),
        ("vtol", "", 6),
        ("fighter", "AF", 6),
        ("fighter", "CF", 6),
        ("protomech", "PM", 8),
        ("vehicle", "SV", 8),
    ],
)
def test_a_wreck_is_truly_destroyed_unless_its_roll_is_reached(type_, code, target):
    grades = [
        wreck_of(design(type_, code), Pips(armor=6, structure=5), RULES, lambda it=it: it).grade
        for it in (target - 1, target)
    ]
    assert grades == ["obliterated", "destroyed"]


@pytest.mark.parametrize(
    ("hit", "grade"),
    [
        ("crash", "obliterated"),
        ("ammunition", "obliterated"),
        ("fuel", "obliterated"),
        ("unit-destroyed", "destroyed"),
        ("crew-killed", "destroyed"),
    ],
)
def test_some_hits_settle_it_with_no_roll(hit, grade):
    assert wreck_of(design(), Pips(hits=[hit]), RULES, no_roll).grade == grade


def test_a_fighter_rolls_even_after_a_crew_killed_hit():
    assert wreck_of(design("fighter"), Pips(hits=["crew-killed"]), RULES, lambda: 5).grade == "obliterated"


@pytest.mark.parametrize("special", ["CASE", "CASEII", "ENE"])
def test_case_makes_an_ammunition_hit_a_plain_critical(special):
    pips = Pips(armor=6, structure=1, hits=["ammunition"])
    assert level_of("Hammer", design(specials=[special]), pips, RULES) == "heavy"


def test_the_crews_roll():
    fates = [crew_of(Pips(), RULES, lambda it=it: it)[0] for it in range(2, 8)]
    assert fates == ["killed", "killed", "wounded", "wounded", "unhurt", "unhurt"]


def test_hits_on_the_crew():
    assert crew_of(Pips(hits=["unit-destroyed"]), RULES, no_roll)[0] == "killed"
    assert crew_of(Pips(hits=["crew-killed"]), RULES, no_roll)[0] == "killed"
    assert crew_of(Pips(hits=["crew-stunned"]), RULES, None)[0] == "wounded"
    assert crew_of(Pips(hits=["crew-stunned"]), RULES, lambda: 12)[0] == "wounded"


@pytest.fixture
def serving(books):
    books.new()
    books.card("Hammer")
    books(
        "unit add Foot --type battle-armor --troopers 4 --tons 4 --pv 20 --armour-pips 1 --structure-pips 2"
    )
    books.serve(support=1)
    return books


@pytest.mark.parametrize(
    ("dice", "grade", "wounds", "status"),
    [
        ("4,6", "destroyed", 0, "active"),
        ("3,5", "obliterated", 3, "active"),
        ("12,3", "destroyed", 0, "dead"),
    ],
)
def test_a_destroyed_unit_takes_two_real_rolls(serving, dice, grade, wounds, status):
    serving.fight(f"{WON} --pips Hammer=6/5 --dice {dice}")
    pilot = serving.named("pilots", "Hammer pilot")
    assert (serving.named("units", "Hammer")["grade"], pilot["wounds"], pilot["status"]) == (
        grade,
        wounds,
        status,
    )


def test_what_the_gm_states_needs_no_roll(serving):
    serving("track start Strike --dice 1")
    report = f"track finish {WON} --pips Hammer=6/5 --damage Hammer=destroyed --fate 'Hammer pilot=active'"
    assert "dice" in serving.refused(f"{report} --dice 2").lower()
    serving(report)
    assert serving.named("units", "Hammer")["grade"] == "destroyed"


def test_more_pips_than_the_card_has_are_refused(serving):
    serving("track start Strike --dice 1")
    assert "only 6 armour" in serving.refused(f"track finish {WON} --pips Hammer=7/0")


def test_armour_alone_restores_the_armour_lost_less_the_structure_lost(serving):
    serving.fight(f"{WON} --pips Hammer=6/1")
    before = serving.sp
    assert "1 armour and 1 structure lost" in serving("repair Hammer --armour-only")
    assert before - serving.sp == 25
    assert "Armour alone" in serving.refused("repair Hammer --armour-only")
    assert serving.change("repair Hammer") == -100


def test_pips_carry_into_the_next_track_until_they_are_repaired(serving):
    serving.fight(f"{WON} --pips Hammer=6/1")
    serving("month")
    assert "went in with 6 armour and 1 structure" in serving.fight(f"{WON} --pips Hammer=1/2")
    assert serving.named("units", "Hammer")["grade"] == "crippled"
    serving("repair Hammer", "month")
    serving.fight(f"{WON} --pips Hammer=1/0")
    assert serving.named("units", "Hammer")["grade"] == "minor"


def test_an_enemys_pips_decide_whether_it_is_worth_salvaging(serving):
    serving("track prepare Strike", "opfor roll --units 2 --seed 1", "opfor design 1 'Locust LCT-1V'")
    serving("opfor design 2 'Stinger STG-3R'", "opfor accept", "track start Strike --dice 1")
    wrecks = " ".join(
        f"--pips '{it}=2/2' --enemy '{it}=salvaged'" for it in ("Locust LCT-1V", "Stinger STG-3R")
    )
    assert serving.change(f"track finish {WON} {wrecks} --dice 4,3") == 500 + 20 * 18 // 2


def test_pips_are_refused_in_a_classic_campaign(books):
    books("new Lancers.warchest --rules hinterlands")
    books.mech("Hammer")
    books.serve()
    books("track start Strike --dice 1")
    assert "Alpha Strike" in books.refused(f"track finish {WON} --pips Hammer=1/0")


@pytest.mark.parametrize("report", ["--pips Foot=1/2", "--damage Foot=destroyed", "--squads-lost Foot=1"])
def test_a_barracks_replaces_its_unit_free_even_from_a_lost_field(serving, report):
    serving.fight(f"--points 0 --enemy-points 100 {report}")
    foot = serving.named("units", "Foot")
    assert (foot["grade"], foot["troopers_lost"], foot["pilot"]) == ("intact", 0, None)


def test_losing_two_worsens_a_barracks_skill_and_three_end_it(serving):
    for skill in 5, 6:
        serving(
            "track start Strike --squads Foot=3 --dice 1", f"track finish {WON} --squads-lost Foot=2", "month"
        )
        assert serving.named("pilots", serving.named("units", "Foot")["pilot"])["skill"] == skill
    serving("track start Strike --squads Foot=3 --dice 1", f"track finish {WON} --squads-lost Foot=3")
    assert serving.named("units", "Foot") is None


def test_each_unit_of_a_barracks_counts_against_the_limit(serving):
    assert "3 units at most" in serving.refused("track prepare Strike --squads Foot=4")
    assert "deployed 90 PV" in serving("track prepare Strike --squads Foot=3")
    serving("track start Strike --squads Foot=1 --dice 1")
    assert "cannot lose 2" in serving.refused(f"track finish {WON} --squads-lost Foot=2")


def test_a_rivals_card_is_read_too(books):
    books.new()
    books("force add Wolves")
    books.card("Hammer")
    books.card("Fang", force="Wolves")
    books("track start Strike --against Wolves")
    books(f"track finish {WON} --pips Fang=6/1,crew-stunned --pips Hammer=2/0")
    fang = books.named("units", "Fang", "Wolves")
    assert (fang["grade"], fang["ammo_spent"]) == ("heavy", True)
    assert books.named("pilots", "Fang pilot", "Wolves")["wounds"] == 3
