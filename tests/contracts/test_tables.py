"""The terms, negotiation, and every table that a contract or a track is rolled on, typed from the rules."""

import itertools

import pytest

from tests.contracts.playing import PACKS, SIMPLE
from warchest import Impossible
from warchest.dice import TypedDice
from warchest.journal import Referee
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.contracts.company import Company, Tour
from warchest.systems.chaos.contracts.negotiation import bargain
from warchest.systems.chaos.contracts.offering import roll_contract
from warchest.systems.chaos.contracts.offers import Contract, default_schedule
from warchest.systems.chaos.contracts.rules import up_to
from warchest.systems.chaos.contracts.signing import schedules_for
from warchest.systems.chaos.contracts.terms import TERMS, Steps
from warchest.systems.chaos.contracts.tracks import roll_track
from warchest.systems.chaos.state import Chaos, Force

RULES = {pack: SYSTEM.load_pack(pack) for pack in PACKS}
FORCE = Force("@1", "Lancers")
SHARED = {
    "transport": "- - - - 0 25 50 75 100",
    "salvage": "none - exchange 10 20 30 40 50 60 70 80 90 100",
    "command": "- - integrated - - - house liaison - - independent",
}
STEPS = {
    "hinterlands": SHARED
    | {
        "pay": "50 55 60 70 80 90 100 110 120 130 150 175 200",
        "support": "none S20 S40 S60 S80 S100 B10 B20 B30 B40 B50 B75 B100",
    },
    "draconis": SHARED
    | {
        "pay": "50 55 60 70 80 90 100 110 120 130 140 150 160 170 180 190 200",
        "support": "none S20 S40 S60 S70 S80 S90 S100 B10 B20 B30 B40 B50 B75 B100",
    },
}
STEPS["mercenaries"] = STEPS["hinterlands"]
# On 2d6, from 2 to 12, as pay, support, transport, salvage and command.
ROLLED = [(3, 3, 5, 3, 3)] * 2 + [(4, 3, 5, 3, 3)] * 2 + [(5, 4, 6, 4, 7)] * 2 + [(6, 5, 7, 5, 8)] * 2
ROLLED += [(7, 6, 8, 6, 11)] * 2 + [(8, 7, 9, 7, 11)]
PLANET, RIVALS, FIRM, HOUSE = (0, 1, 0, 1, 0), (-1, 0, 0, 0, 3), (2, -2, 1, 2, 0), (1, 2, 1, -2, -3)
EMPLOYERS = [(-2, -2, -1, 4, 4), PLANET, RIVALS, FIRM, HOUSE, HOUSE, (0,) * 5, FIRM, PLANET, HOUSE, RIVALS]
TYPES = ["expedition"] * 3 + ["garrison"] * 2 + ["raid"] * 3 + ["invasion"] * 3
SHIFTS = {
    "expedition": (0, 1, 0, 0, 2),
    "garrison": (1, 0, 1, -2, 0),
    "raid": (0, 0, 0, -1, 0),
    "invasion": (-1, 2, -1, 1, -2),
}
TERRAIN = "desert,wetlands,light industrial,hills,woods,grassland,savannah,urban,mountains,urban,alien"


def referee(pack, *dice):
    return Referee(Chaos(), RULES[pack], "1.1", TypedDice(dice), lambda *_: 0)


def contract(**fields):
    return Contract(**{"name": "Job", "months": 3, "steps": SIMPLE} | fields)


@pytest.mark.parametrize(("pack", "term"), [*itertools.product(PACKS, TERMS)])
def test_each_step_of_each_term(pack, term):
    def short(it):
        return f"{it.kind[0].upper()}{it.percent}" if getattr(it, "percent", 0) else str(it)

    table = getattr(RULES[pack].terms, term)
    assert " ".join(short(table.get(step, "-")) for step in range(1, max(table) + 1)) == STEPS[pack][term]


@pytest.mark.parametrize("pack", PACKS)
def test_every_rolled_contract_is_the_tables_own_and_legal(pack):
    def off_a_dash(term, step):
        cells = STEPS[pack][term].split()
        step = min(max(step, 1), len(cells))
        while cells[step - 1] == "-":
            step += 1 if step < 7 else -1
        return step

    for type_roll, employer, roll in itertools.product(range(2, 13), repeat=3):
        type_ = TYPES[type_roll - 2]
        variants = [roll] if type_ in ("expedition", "garrison") else []
        made = roll_contract(FORCE, "", referee(pack, type_roll, *variants, employer, *[roll] * 5, 6, roll))
        sums = map(sum, zip(ROLLED[roll - 2], EMPLOYERS[employer - 2], SHIFTS[type_], strict=True))
        assert [made.steps.at(term) for term in TERMS] == list(map(off_a_dash, TERMS, sums))
        variant = {
            "garrison": "cadre" if roll <= 5 else None,
            "expedition": "guerrilla" if roll == 12 else "pirate hunt" if roll >= 9 else None,
        }
        months = 3 if type_ == "raid" or (type_, pack) == ("expedition", "draconis") else 6
        assert (made.type, made.variant, made.months, made.jumps) == (type_, variant.get(type_), months, 6)
        assert made.terrain == TERRAIN.split(",")[roll - 2]
        assert not bargain(made, made.steps, 1, 0, RULES[pack]).refused


@pytest.mark.parametrize(
    ("type_", "opposed_by", "tracks"),
    [
        ("expedition", "gggggggrrrr", "11111112223"),
        ("garrison", "eeerrrriiii", "00011223445"),
        ("retainer", "eeerrrriiii", "00011223445"),
        ("raid", "eeeeeegggri", "11111112223"),
        ("invasion", "eeeggggriii", "22223344556"),
    ],
)
def test_the_opposing_type_and_the_number_of_tracks(type_, opposed_by, tracks):
    table = RULES["hinterlands"].types[type_]
    assert "".join(up_to(table.opposed_by, roll)[0] for roll in range(2, 13)) == opposed_by
    assert "".join(str(up_to(table.number_of_tracks, roll)) for roll in range(2, 13)) == tracks


SCHEDULES = """\
010 011 012 001000 010100 010101 010111 011111 111111
010 011 111 000010 001010 010110 011110 011102 021111
010 011 111 010000 001001 011100 001111 020201 002112
001 101 021 100000 011000 000111 020101 021011 011211
001 002 201 000001 000110 020100 002011 022100 011202
100 020 210 000100 002000 000210 021010 000221 012210"""


def test_the_schedules():
    columns = (
        [("raid", 3, it) for it in (2, 9, 12)]
        + [("garrison", 6, it) for it in (5, 7, 9, 10, 12)]
        + [("invasion", 6, 12)]
    )
    rolled = [
        [
            schedules_for(FORCE, "@2", contract(type=type_, months=months), referee("draconis", roll, d6))[0]
            for type_, months, roll in columns
        ]
        for d6 in range(1, 7)
    ]
    assert "\n".join(map(" ".join, rolled)) == SCHEDULES
    assert [default_schedule(2, 4), default_schedule(5, 3), default_schedule(0, 2)] == ["1100", "113", "00"]


def test_the_second_of_a_pair_rolls_its_own_tracks_when_the_first_has_none():
    second = contract(type="invasion", primary_type="garrison", months=6)
    assert schedules_for(FORCE, "@2", second, referee("hinterlands", 2, 2, 1)) == ("010100", "000000")


@pytest.mark.parametrize(
    ("type_", "tracks", "attacks_on"),
    [
        ("raid", "Pushback,Breakthrough,Recon,Strike,Objective Raid,Objective Raid", "23456"),
        ("garrison", "Pursuit,Meeting Engagement,Recon,Pushback,Strike,Pursuit", "1"),
        ("invasion", "Assault,Breakthrough,Flank,Meeting Engagement,Meeting Engagement,Pushback", "3456"),
        (
            "retainer",
            "Meeting Engagement,Strike,Objective Raid,Objective Raid,Strike,Meeting Engagement",
            "1",
        ),
        ("expedition", "Recon,Recon,Pursuit,Flank,Strike,Retreat", "125"),
    ],
)
def test_the_tracks_of_each_type(type_, tracks, attacks_on):
    tour = Tour(id="@2", contract=contract(type=type_), steps=Steps(**SIMPLE), schedule="111")
    force = Force("@1", "Lancers", company=Company(tour=tour))
    rolled = [roll_track(force, tour, False, referee("hinterlands", d6, d6)) for d6 in range(1, 7)]
    assert ",".join(name for name, _ in rolled) == tracks
    assert "".join(str(d6) for d6, (_, attacks) in enumerate(rolled, 1) if attacks) == attacks_on


# The attacker's objectives, the defender's, the turn limit in each game, and who has the salvage.
TRACKS = {
    "hinterlands": {
        "Assault": ([600, 100], [600, 100], "10", "8", "winner"),
        "Breakthrough": ([300, 100], [300, 100], "10", "8", "winner"),
        "Defend": ([500, 150], [150, 400], "8", "6", "winner"),
        "Flank": ([150, 150, 150], [150, 300], "10", "8", "none"),
        "Meeting Engagement": ([200], [200], "12", "8", "none"),
        "Objective Raid": ([50], [50], "12", "10", "winner"),
        "Pursuit": ([300, 100], [300, 100], "12", "10", "none"),
        "Pushback": ([200, 400, 150], [200, 400, 150], "10", "8", "winner"),
        "Recon": ([100] * 3, [100] * 3, "8", "8", "none"),
        "Retreat": ([100, 200], [200, 200], "10", "10", "winner"),
        "Strike": ([200, 100], [100, 200], "10", "8", "winner"),
    },
    "draconis": {
        "Assault": ([50, 200, 100], [50, 200, 100], "10", "8", "winner"),
        "Breakthrough": ([50, 300, 100], [50, 300, 100], "10", "8", "pool"),
        "Defend": ([50, 250, 150], [50, 250, 150], *["6, or 8 from Scale 2"] * 2, "winner"),
        "Flank": ([50, 150, 150, 150], [50, 150, 150], "10", "8", "winner"),
        "Meeting Engagement": ([50, 200, 100], [50, 200, 100], "8", "6", "none"),
        "Objective Raid": ([50, 100], [50, 100], "12", "10", "defender"),
        "Pursuit": ([50, 300, 100], [50, 300, 100], "10", "10", "attacker"),
        "Pushback": ([50, 200, 400, 150], [50, 200, 400, 150], "10", "8", "pool"),
        "Recon": ([50, 100, 100, 100], [50, 100, 100, 100], "8", "8", "none"),
        "Retreat": ([50, 200, 100], [50, 100, 200], "10", "10", "attacker"),
        "Strike": ([50, 200, 100], [50, 100, 200], "10", "8", "pool"),
    },
}


@pytest.mark.parametrize("pack", TRACKS)
def test_the_eleven_tracks(pack):
    def points(kind, side):
        return [it.points for it in kind.objectives if it.side in (None, side)]

    cards = RULES[pack].played_as("alpha-strike").tracks
    assert TRACKS[pack] == {
        name: (points(it, "attacker"), points(it, "defender"), it.turns, cards[name].turns, it.salvage)
        for name, it in RULES[pack].tracks.items()
    }


@pytest.mark.parametrize(
    ("pack", "scale", "reputation", "moves", "rule"),
    [
        ("hinterlands", 2, 3, {"command": 11}, None),
        ("hinterlands", 1, 3, {"command": 11}, "Negotiation points"),
        ("hinterlands", 1, -4, {"pay": 8, "salvage": 6}, None),
        ("hinterlands", 1, 0, {"pay": 8, "salvage": 7, "support": 5}, "Negotiation points"),
        ("hinterlands", 1, 0, {"pay": 9, "salvage": 4}, None),
        ("hinterlands", 1, 0, {"pay": 10, "salvage": 4, "support": 4}, "Negotiation points"),
        ("draconis", 1, 2, {"pay": 8, "support": 7}, None),
        ("draconis", 1, 2, {"pay": 9}, "Rise by Scale"),
        ("hinterlands", 1, 2, {"transport": 8}, "Locked terms"),
    ],
)
def test_negotiation(found, pack, scale, reputation, moves, rule):
    lancers = found(pack, scale=scale, reputation=reputation).offer(command=8, locked=["transport"])
    if rule:
        assert lancers.refused("contract-sign", contract="Job", **moves) == rule
    else:
        lancers("contract-sign", contract="Job", **moves)
        assert (dict(lancers.books.tour.steps), lancers.books.reputation) == (
            SIMPLE | {"command": 8} | moves,
            reputation,
        )


def test_no_term_ends_on_a_dash(found):
    with pytest.raises(Impossible, match="dash"):
        found().offer(command=8)("contract-sign", contract="Job", command=9)


@pytest.mark.parametrize(("step", "pay"), [(7, 25), (8, 50)])
def test_a_printed_percentage_holds_until_its_term_is_moved(found, step, pay):
    lancers = found().offer(printed={"pay": 105})
    lancers("contract-sign", contract="Job", pay=step)
    assert lancers.change("month") == pay


@pytest.mark.parametrize("pack", ["draconis", "mercenaries"])
def test_no_later_pack_presents_a_figure_as_the_books_own(pack):
    """They were not seen, and what is doubtful in Hinterlands is no less so for being inherited."""
    parent, rules = RULES["hinterlands"], RULES[pack]
    theirs = parent.figures()
    inherited = {key for key, figure in rules.figures().items() if theirs.get(key) == figure}
    books = {
        key
        for key in rules.figures()
        if "Hinterlands (2024)" in rules.source(key).text and rules.source(key).mark == "source"
    }
    assert {key for key in books if not key.startswith(("edition", "crippling", "market.", "edge"))} == set()
    doubtful = {key for key in inherited if parent.source(key).mark in ("ruling", "default")}
    stated_by_draconis = ("technology", "sell.", "repair.", "support_points.advancements_free")
    assert {
        key
        for key in doubtful
        if rules.source(key).mark not in ("ruling", "default") and not key.startswith(stated_by_draconis)
    } == set()
