import pytest

from tests.chaos.league import BLUE, RAID, RED, force, founding, grades, order, wealth
from warchest import Forbidden, Impossible, Refused, price
from warchest.base.errors import NeedsApproval
from warchest.journal import SPECTATOR, Viewer
from warchest.systems.chaos import SYSTEM


def test_an_owner_runs_their_own_force_and_no_other(league):
    league.do(*founding("Militia"))
    red = league.seen_by(RED)
    red.do(order("sell", "Red", unit="Red Scout"), order("track-start", "Red", track="Raid"))
    for name in "Blue", "Militia":
        with pytest.raises(Forbidden):
            red.preview(order("sell", name, unit=f"{name} Scout"))
    with pytest.raises(NeedsApproval):
        league.seen_by(Viewer("player", "Guest seat")).do(order("sell", "Militia", unit="Militia Scout"))


@pytest.mark.parametrize(
    "command",
    [
        order("adjust", "Red", wp=5, why="A whim"),
        order("unit-add", "Red", design="Atlas AS7-D"),
        order("unit-edit", "Red", unit="Red Lead", grade="intact"),
        order("pilot-edit", "Red", pilot="Red Lead pilot", gunnery=0),
        order("force-edit", "Red", sp_per_wp=50),
        order("track-finish", "Red", victory="total"),
    ],
    ids=lambda command: command.kind,
)
def test_what_takes_the_gms_word_is_not_an_owners(league, command):
    league.do(order("convert", "Red", wp=1))
    with pytest.raises(Forbidden):
        league.seen_by(RED).do(command)


@pytest.mark.parametrize("verb", ["track-ready", "track-start"])
@pytest.mark.parametrize(
    "command",
    [
        order("unit-edit", "Red", unit="Red Scout", design="Atlas AS7-D"),
        order("unit-add", "Red", design="Atlas AS7-D"),
        order("pilot-add", "Red", name="Ringer", gunnery=0, piloting=0),
        order("pilot-edit", "Red", pilot="Red Lead pilot", gunnery=0),
        order("pilot-edit", "Red", pilot="Red Lead pilot", status="dismissed"),
        order("pilot-remove", "Red", pilot="Red Lead pilot"),
    ],
    ids=lambda command: command.kind,
)
def test_an_owner_cannot_change_who_fights_once_the_force_is_ready(league, verb, command):
    red = league.seen_by(RED)
    assert red.preview(command).lines
    league.do(order(verb, "Red", track="Raid", against=["Blue"]))
    with pytest.raises(Forbidden):
        red.do(command)


def test_only_the_gm_lends_a_unit(league):
    with pytest.raises(Forbidden):
        league.seen_by(RED).do(order("unit-edit", "Red", unit="Red Lead", supplemental=True))


def test_an_owner_sends_a_prisoner_home_but_asks_before_one_changes_sides(league):
    league.do(order("force-edit", "Green", owners=[RED.seat]))
    league.do(order("track-start", "Red", track="Raid", against=["Blue"]))
    league.do(order("track-finish", "Red", victory="total", enemies={"Blue Lead": "captured,heavy"}))
    red = league.seen_by(RED)
    for verb, field in ("trade-offer", "what"), ("pilot-transfer", "pilot"):
        with pytest.raises(NeedsApproval):
            red.do(order(verb, "Red", to="Green", **{field: "Blue Lead pilot"}))
    red.do(order("trade-offer", "Red", what="Blue Lead pilot", to="Blue", sp=60))
    assert [it["to"] for it in league.status("Red")["trade_offers"]] == ["Blue"]


def test_owners_are_set_and_cleared_on_the_command_line(books):
    books.new()("force add Raiders --owner North --owner South", "force edit --force Raiders --owner South")
    assert books.cli.json("status --force Raiders")["owners"] == ["South"]
    books("force edit --force Raiders --owner ''")
    assert books.cli.json("status --force Raiders")["owners"] == []


def test_a_track_is_known_only_to_the_forces_that_have_reached_it(league):
    sequel = {"name": "Sequel", "cost": 0, "introduction": "Sealed orders."}
    league.do(
        order("track-add", track=sequel), order("track-edit", track="Raid", to=RAID | {"next": ["Sequel"]})
    )
    league.do(order("track-start", "Red", track="Raid"), order("track-finish", "Red", victory="total"))

    def read_by(viewer):
        raid, later = league.seen_by(viewer).state(SYSTEM).tracks.values()
        return raid.aftermath, later.introduction

    assert read_by(RED) == ("The depot smoulders.", "Sealed orders.")
    assert read_by(BLUE) == read_by(SPECTATOR) == ("", "")


def test_a_sale_moves_the_unit_and_the_same_sp(league):
    league.do(order("unit-edit", "Red", unit="Red Lead", grade="heavy"))
    league.do(order("unit-transfer", "Red", unit="Red Lead", to="Blue", sp=333))
    assert wealth(league, "Red", "Blue") == [1333, 667]
    assert (grades(league, "Blue")["Red Lead"], list(grades(league, "Red"))) == ("heavy", ["Red Scout"])


def test_owners_trade_only_when_both_agree(league):
    red, blue = league.seen_by(RED), league.seen_by(BLUE)
    with pytest.raises(Forbidden, match="Blue must agree"):
        red.do(order("pilot-transfer", "Red", pilot="Red Scout pilot", to="Blue", sp=40))
    red.do(order("trade-offer", "Red", what="Red Scout pilot", to="Blue", sp=40))
    with pytest.raises(Impossible, match="on offer to Blue"):
        red.do(order("trade-accept", "Red", what="Red Scout pilot", sp=40))
    red.do(order("trade-offer", "Red", what="Red Scout pilot", to="Blue", sp=400))
    with pytest.raises(Impossible, match="Red asks 400 SP"):
        blue.do(order("trade-accept", "Blue", what="Red Scout pilot", sp=40))
    blue.do(order("trade-accept", "Blue", what="Red Scout pilot", sp=400))
    assert wealth(league, "Red", "Blue") == [1400, 600]
    assert [len(league.status(name)["pilots"]) for name in ("Red", "Blue")] == [1, 3]
    assert league.status("Red")["trade_offers"] == []
    assert league.status("Red")["units"][1]["pilot"] is None


@pytest.mark.parametrize("leaver", ["Red", "Blue"])
def test_only_the_gm_trades_for_a_retired_force(league, leaver):
    offer = order("trade-offer", "Red", what="Red Scout", to="Blue")
    league.seen_by(RED).do(offer)
    league.do(order("retire", leaver))
    for owner, attempt in (RED, offer), (BLUE, order("trade-accept", "Blue", what="Red Scout")):
        with pytest.raises(Refused, match=f"{leaver} is retired"):
            league.seen_by(owner).do(attempt)
    league.do(order("unit-transfer", "Red", unit="Red Scout", to="Blue"))
    assert "Red Scout" in grades(league, "Blue")


@pytest.mark.parametrize(
    ("way_home", "paid"),
    [
        (order("pilot-transfer", "Red", pilot="Blue Lead pilot", to="Blue", sp=60), 60),
        (order("prisoner-ransom", "Red", prisoner="Blue Lead pilot", sp=60), 60),
        (order("prisoner-release", "Red", prisoner="Blue Lead pilot"), 0),
    ],
)
def test_a_rivals_pilot_goes_home(league, way_home, paid):
    league.do(order("track-start", "Red", track="Raid", against=["Blue"]))
    league.do(
        order("track-finish", "Red", victory="total", enemies={"Blue Lead": "captured,heavy"}), way_home
    )
    assert wealth(league, "Red", "Blue") == [900 + paid, 900 - paid]
    assert [it["status"] for it in league.status("Blue")["pilots"]] == ["active", "active"]
    assert league.status("Red")["prisoners"] == []


@pytest.mark.parametrize(
    "command",
    [
        order("unit-transfer", "Red", unit="Red Lead", to="Blue"),
        order("pilot-transfer", "Red", pilot="Red Lead pilot", to="Blue"),
        order("trade-offer", "Red", what="Red Lead", to="Blue"),
        order("unit-edit", "Red", unit="Red Lead", stored=True),
    ],
    ids=lambda command: command.kind,
)
def test_a_unit_that_is_deployed_stays(league, command):
    league.do(order("track-prepare", "Red", track="Raid"))
    with pytest.raises(Impossible, match="Red Lead is deployed in Raid"):
        league.do(command)


def test_a_stored_unit_counts_in_no_total_and_cannot_be_fielded(league):
    league.seen_by(RED).do(order("unit-edit", "Red", unit="Red Lead", stored=True))
    with pytest.raises(Refused, match="in storage"):
        league.do(order("track-start", "Red", track="Raid", deploy=["Red Lead"]))
    told = league.do(order("track-start", "Red", track="Raid", measure="tons")).lines[0].working
    assert told[1].startswith("cap: 100% of 20 tons")
    assert [unit["stored"] for unit in league.status("Red")["units"]] == [True, False]


def test_another_variant_costs_its_tonnage_and_what_it_is_dearer_by(league):
    old = next(iter(force(league, "Red").units.values()))
    new = {"chassis": "Griffin", "model": "GRF-9Z", "tons": 55, "cost": old.design.cost * 2, "bv": 1500}
    with pytest.raises(Refused, match="Same chassis"):
        league.do(order("unit-variant", "Red", unit="Red Lead", design="Atlas AS7-D"))
    outcome = league.do(order("unit-variant", "Red", unit="Red Lead", design=new))
    dearer = price(new)["buy"] - price("Griffin GRF-1N")["buy"]
    assert wealth(league, "Red") == [1000 - 55 - dearer]
    assert outcome.lines[0].working[0].endswith("[default]")
    assert (force(league, "Red").units[old.id].name, league.status("Red")["units"][0]["bv"]) == (
        "Red Lead",
        1500,
    )
