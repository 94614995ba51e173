import pytest

from tests.chaos.playing import force_of
from warchest import Campaign

RAID = (
    "name = 'Raid' | cost = 200 | options = [{name = 'Night', wp = 50}, {name = 'Mud', wp = 30}] "
    "| objectives = ["
    "{name = 'Burn', wp = 150}, {name = 'Prisoners', wp = 25, each = true}, {name = 'Convoy lost', wp = -50}]"
)


@pytest.fixture
def lance(books):
    books.new("taharqa")
    for name in "AB":
        books.mech(name)
    books.tracks(RAID)
    return books


def deploy(*names):
    return " ".join(f"--deploy {name}" for name in names)


@pytest.mark.parametrize(
    ("measure", "cap", "enemy"),
    [("bv", "5,000", "3,750"), ("count", "= 3;", "2.25, so 2"), ("cost", "2,500,000", "1,875,000")],
)
def test_the_worked_example_of_a_quarter_of_twelve_mechs(books, measure, cap, enemy):
    books.new()
    for number in range(12):  # each three make 5,000 BV and 2,500,000 C-bills
        big = number % 3 == 0
        books.mech(f"M{number}", bv=2000 if big else 1500, cost=900_000 if big else 800_000)
    books.tracks(f"name = 'T' | cost = 0 | deploy_percent = 25 | opfor_percent = 75 | measure = '{measure}'")
    shown = books(f"track prepare T {deploy('M0', 'M1', 'M2')}")
    assert cap in shown
    assert enemy in shown
    assert "Deployment cap" in books.refused(f"track start T {deploy('M0', 'M1', 'M2', 'M4')}")


@pytest.mark.parametrize(("flags", "platoons", "maps"), [("", 0, 3), ("--formation star", 0, 2), ("", 1, 4)])
def test_mapsheets_for_ten_mechs(books, flags, platoons, maps):
    books.new(flags=flags).tracks("name = 'T' | cost = 0")
    books(*["unit add 'Locust LCT-1V' --supplemental"] * 10, *["unit add 'Foot Platoon (Rifle)'"] * platoons)
    assert f"{maps} mapsheets" in books("track prepare T")


def test_one_unit_may_always_deploy(lance):
    lance.tracks("name = 'Duel' | cost = 0 | deploy_percent = 10")
    assert "Deployment cap" in lance.refused("track start Duel")
    started = lance("track start Duel --deploy A")
    assert ("Started Duel" in started, "one unit may always deploy [ruling]" in started) == (True, True)


def test_destroyed_and_lent_units_do_not_count_in_the_total(books):
    books.new()
    for name, flags in {
        "A": "",
        "B": "--grade crippled",
        "C": "--grade destroyed",
        "D": "--supplemental",
    }.items():
        books.mech(name, flags=flags)
    books.tracks("name = 'T' | cost = 0", "name = 'U' | cost = 0 | count_supplemental = true")
    assert "100% of 2,000 BV" in books("track prepare T")
    assert "100% of 3,000 BV" in books("track prepare U")
    assert "lent, not owned" in books.refused("sell D")


@pytest.mark.parametrize(
    ("change", "fieldable"),
    [
        ("unit edit A --grade heavy", True),
        ("unit edit A --grade crippled", False),
        ("pilot edit 'A pilot' --wounds 3", True),
        ("pilot edit 'A pilot' --wounds 4", False),
        ("pilot edit 'A pilot' --status captured", False),
        ("pilot assign 'A pilot'", False),
    ],
)
def test_who_can_fight(lance, change, fieldable):
    lance(change)
    assert lance.cli.run("track start Raid --deploy A").code == (0 if fieldable else 1)


@pytest.mark.parametrize(
    ("report", "earned"),
    [
        ("--victory total --objective Burn --objective prisoners=3", 150 + 75 + 50),
        ("--victory partial --objective Burn --objective 'Convoy lost'", 150 - 50 + 50),
        ("--victory none --objective Burn", 150),
        ("--victory none --objective 'Convoy lost'", -50),
    ],
)
def test_objectives_always_pay_and_options_only_on_a_victory(lance, report, earned):
    lance("track prepare Raid --option Night")
    assert lance.money == (1000, 0)
    lance("track start Raid", f"track finish {report}")
    assert lance.money == (800 + earned, 0)


def test_nothing_is_spent_during_a_track(lance):
    lance("track start Raid")
    for line in "convert 1", "sell A", "rearm A", "recruit Kit":
        assert "Between tracks" in lance.refused(line)


def test_salvage_needs_a_victory_and_a_wreck(lance):
    lance("track start Raid")
    assert "victory" in lance.refused("track finish --victory none --salvage 'Atlas AS7-D=crippled'")
    assert "Salvage grades" in lance.refused("track finish --victory total --salvage 'Atlas AS7-D=minor'")
    lance(
        "track finish --victory partial --salvage 'Atlas AS7-D=destroyed' --surrendered 'Wasp WSP-1A=minor'"
    )
    assert [unit["grade"] for unit in lance.units.values()] == ["intact", "intact", "destroyed", "minor"]


def test_a_lost_field_keeps_the_wrecks_unless_they_are_recovered(lance):
    lance(
        "track start Raid",
        "track finish --victory none --damage A=destroyed --damage B=destroyed --recovered B",
    )
    assert list(lance.units) == ["B"]
    assert [lance.pilot(f"{name} pilot")["status"] for name in "AB"] == ["missing", "active"]


def test_six_wounds_kill(lance):
    lance("pilot edit 'A pilot' --wounds 2", "track start Raid")
    lance("track finish --victory total --wounds 'A pilot=4' --wounds 'B pilot=5'")
    assert [lance.pilot(f"{name} pilot")["status"] for name in "AB"] == ["dead", "active"]


def test_prisoners_are_released_ransomed_or_recruited(lance):
    lance("track start Raid", "track finish --victory total --prisoner X --prisoner Y --prisoner Z=2/3")
    lance("prisoner release X", "prisoner ransom Y --sp 40", "prisoner recruit Z")
    assert (lance.status["prisoners"], lance.money, lance.pilot("Z")["gunnery"]) == ([], (800, 40), 2)


def test_skipping_the_rearming_is_a_warning(lance):
    lance.tracks("name = 'Next' | cost = 0")
    lance("track start Raid", "track finish --victory none --ammo-spent A")
    assert "Not rearmed: A" in lance("track start Next")


def test_a_mini_campaign_settles_once(books):
    books.new("taharqa").mech("A")
    books.tracks(f"{RAID} | battles = 2")
    books("track start Raid")
    books(
        "track battle --objective Burn --objective Prisoners=1 --damage A=minor --kills 'A pilot=1' "
        "--salvage 'Wasp WSP-1A=crippled'"
    )
    assert (books.money, list(books.units)) == ((800, 0), ["A"])
    assert "Between tracks" in books.refused("repair A")
    books("track finish --victory total --objective Burn --objective Prisoners=2 --kills 'A pilot=1'")
    assert books.money == (800 + 150 + 75, 0)
    assert {name: unit["grade"] for name, unit in books.units.items()} == {
        "A": "minor",
        "Wasp WSP-1A": "crippled",
    }
    assert books.pilot("A pilot")["xp"] == 2


def test_which_tracks_open(books):
    books.new().mech("A")
    books.tracks(
        "name = 'First' | cost = 0 | next = ['Free', 'Patrol']",
        "name = 'Patrol' | cost = 0 | repeatable = true | next = ['Patrol', 'First', 'Free']  | start = true",
        "name = 'Free' | cost = 0",
        "name = 'End' | cost = 0 | final = true",
    )
    assert books.open_tracks == ["Patrol"]
    assert "not open" in books.refused("track start End")
    for played, opened in [
        ("Patrol", ["First", "Patrol", "Free"]),
        ("First", ["Patrol", "Free"]),
        ("Free", ["Patrol", "End"]),
        ("End", []),
    ]:
        books(f"track start {played}", "track finish --victory none")
        assert books.open_tracks == opened
    books.tracks("name = 'Sequel' | cost = 0")
    assert books.open_tracks == ["Sequel"]


def test_taking_over_a_campaign_under_way(books):
    books.new("taharqa", "--wp 340 --size-modifier 2")
    books(
        "track add salt-road", "track mark 'Landfall at Dry Harbour' played", "track mark 'Water Run' played"
    )
    books.mech("A", flags="--grade heavy", pilot="--gunnery 3 --piloting 4 --xp 5 --kills 3 --wounds 1")
    assert books.open_tracks == ["The Toll Gate", "Mirage"]
    books("track start Mirage", "track finish --victory none --kills 'A pilot=1'")
    assert (books.money, books.pilot("A pilot")["xp"]) == ((40, 0), 7)


def test_a_mini_campaign_whose_battles_are_all_reported_has_only_to_be_settled(books):
    books.new().mech("A")
    books.tracks("name = 'Siege' | cost = 0 | battles = 2")
    books("track start Siege", "track battle --victory partial")
    assert "Every battle of Siege is reported" in books("track battle --victory partial")
    books("track finish --victory partial")
    with Campaign.open("lancers.warchest") as campaign:
        assert force_of(campaign).history[0].sortie.battles == 2
