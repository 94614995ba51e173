"""A GM who tries anything, legal or not, for the property tests."""

from random import Random

from warchest import Campaign, Order, command, use_rules
from warchest.battletech.designs import GRADES
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import open_tracks

PACKS = ("chaos", "taharqa", "tukayyid")
DESIGNS = (
    "Atlas AS7-D",
    "Locust LCT-1V",
    "Griffin GRF-1N",
    "Falconer FLC-8R",
    "Mad Cat Prime",
    "Vedette Medium Tank",
    "Pinto Attack VTOL",
    "Corsair CSR-V12",
    "Minotaur",
    "Elemental Battle Armor [Laser](Sqd5)",
    "Foot Platoon (Rifle)",
)
ADVANCES = ("gunnery", "piloting", "edge", "command", "Dodge Maneuver", "Laser Specialist")
TRACKS = 8


def order(verb, /, **fields):
    return command(f"chaos.{verb}", **fields)


def force_of(campaign):
    [force] = campaign.state(SYSTEM).forces.values()
    return force


def _track(chance, number):
    later = [f"Track {n}" for n in range(number + 1, TRACKS + 1)]
    return {
        "name": f"Track {number}",
        "cost": chance.choice([0, 100, 300, 700]),
        "battles": chance.choice([1, 1, 1, 2]),
        "start": number == 1,
        "final": not later,
        "next": later[: chance.randint(1, 2)],
        "objectives": [
            {"name": "Win", "wp": chance.choice([100, 400])},
            {"name": "Crates", "wp": 25, "each": True},
            {"name": "Blunder", "wp": -150},
        ],
        "options": [{"name": "Night", "wp": 50}],
    }


def mustered(path, chance: Random, pack):
    """A small force with an arc ahead of it."""
    rate = {"tech_rating": chance.choice("ABCDF"), "size_modifier": chance.randint(1, 3)}
    orders = [
        use_rules(pack),
        order("force-found", name="Lancers", wp=chance.choice([150, 600, 2000]), **rate),
    ]
    for number, design in enumerate(["Griffin GRF-1N", *chance.sample(DESIGNS, 3)]):
        orders += [
            order("pilot-add", name=f"Pilot {number}", gunnery=4, piloting=5, xp=chance.randint(0, 8)),
            order("unit-add", design=design, pilot=f"Pilot {number}"),
        ]
    orders += [order("track-add", track=_track(chance, number)) for number in range(1, TRACKS + 1)]
    return Campaign.create(path, *orders, seed=str(chance.random()))


def _battle(chance, force):
    units = [force.units[id_] for id_ in force.sortie.deployed]
    pilots = [unit.pilot for unit in units if unit.pilot]
    victory = chance.choice(["none", "partial", "total"])
    return {
        "victory": victory,
        "objectives": {
            "Win": chance.randint(0, 1),
            "Crates": chance.randint(0, 3),
            "Blunder": chance.randint(0, 1),
        },
        "damage": {unit.id: chance.choice(GRADES) for unit in units if chance.random() < 0.4},
        "wounds": {pilot: chance.randint(1, 4) for pilot in pilots if chance.random() < 0.3},
        "kills": {pilot: chance.randint(1, 3) for pilot in pilots if chance.random() < 0.4},
        "ammo_spent": [unit.id for unit in units if chance.random() < 0.3],
        "salvage": [f"{chance.choice(DESIGNS)}=crippled"] * (victory != "none" and chance.random() < 0.5),
        "prisoners": ["Captive"] * (chance.random() < 0.2),
    }


def trades(chance, force):
    """What only moves money and machines about."""
    return [
        order("convert", wp=chance.randint(1, 40)),
        order("convert", wp=chance.randint(1, 10), back=True),
        order("cbills-convert", sp=chance.randint(1, 9), back=chance.random() < 0.5),
        order("buy", design=chance.choice(DESIGNS)),
        order("market-search", design=chance.choice(DESIGNS)),
        order("market-accept"),
    ]


def any_order(chance: Random, campaign):
    """Often refused, but likely enough to move the story on."""
    state, force = campaign.state(SYSTEM), force_of(campaign)
    if force.in_track and chance.random() < 0.8:
        return order(
            chance.choice(["track-finish", "track-finish", "track-battle"]), **_battle(chance, force)
        )
    unit, pilot = chance.choice([*force.units] or ["nobody"]), chance.choice([*force.pilots])
    damaged = chance.choice([id_ for id_, it in force.units.items() if it.grade != "intact"] or [unit])
    track = chance.choice(open_tracks(state, force) or [*state.tracks])
    choices = [
        *[order("track-start", track=track, options=["Night"] * chance.randint(0, 1))] * 5,
        *[order("repair", unit=damaged)] * 3,
        *chance.sample(trades(chance, force), 3),
        order("track-prepare", track=track),
        order("sell", unit=damaged),
        order("rearm", unit=unit),
        order("heal", pilot=pilot),
        order("pilot-assign", pilot=pilot, unit=unit),
        order("train", pilot=pilot, advance=chance.choice(ADVANCES)),
        order("recruit", name=f"Recruit {chance.randint(1, 999)}"),
        order("market-search", type="mech"),
        order("prisoner-ransom", prisoner="Captive", sp=40),
        order("adjust", wp=chance.choice([-200, 75]), why="A whim"),
    ]
    if force.borrowed:
        choices.append(order("refit", forfeit=track))
    chosen = chance.choice(choices)
    return Order(chosen, overrule="The GM allows it") if chance.random() < 0.05 else chosen
