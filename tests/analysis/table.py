"""A campaign held in memory and changed only by the real commands, and small forces to put in it."""

from copy import copy
from functools import cache

from warchest import WarchestError, command
from warchest.campaign import SYSTEMS
from warchest.dice import TypedDice
from warchest.journal.adoption import AdoptRules
from warchest.journal.world import World
from warchest.packs.loading import amended
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.warchest_points import purse
from warchest.workflows.rulebooks import find_pack

PACKS = ("chaos", "taharqa", "tukayyid")
DESIGNS = {
    "Locust": {"tons": 20, "cost": 1_512_400, "bv": 432, "tech_level": "introductory"},
    "Griffin": {"tons": 55, "cost": 4_864_107, "bv": 1272, "tech_level": "introductory"},
    "Falconer": {"tons": 75, "cost": 18_891_250, "bv": 2231},
    "Adder": {"tons": 35, "cost": 7_021_688, "bv": 2083, "tech_base": "clan"},
    "Hunchback": {"tons": 50, "cost": 3_467_875, "bv": 1041, "quirks": ["Easy to Maintain"]},
    "Vedette": {"type": "vehicle", "tons": 45, "cost": 725_000, "bv": 475, "tech_level": "introductory"},
    "Elementals": {"type": "battle-armor", "tons": 5, "cost": 2_500_000, "bv": 447, "troopers": 5},
    "Rifles": {"type": "infantry", "tons": 3, "cost": 500_000, "bv": 94, "troopers": 28},
}


def design(name):
    return {"chassis": name, **DESIGNS[name]}


@cache
def _adopted(pack, changes):
    name, _, play = pack.partition(" in ")
    world, rules = World(SYSTEMS), amended(find_pack(name, play or None)[1], dict(changes))
    world.decide("0", 0, AdoptRules.of(SYSTEM, rules), TypedDice(()))
    return world


class Table:
    def __init__(self, pack, changes=(), **force):
        self.world, self.steps = _adopted(pack, tuple(dict(changes).items())).fork(), 1
        self.rules = self.world.rules(SYSTEM)
        self.world.decide("1", 1, command("chaos.force-found", name="The Company", **force), TypedDice(()))

    @property
    def state(self):
        return self.world.state(SYSTEM)

    @property
    def force(self):
        return self.state.forces["@1"]

    @property
    def means(self):
        return purse.means(self.force, self.rules)

    def fork(self):
        twin = copy(self)
        twin.world = self.world.fork()
        return twin

    def carry_out(self, order, dice=()):
        self.steps += 1
        self.world.decide(str(self.steps), self.steps, order, TypedDice(dice))

    def do(self, verb, /, dice=(), **fields):
        model = SYSTEM.commands[f"chaos.{verb}"]
        self.carry_out(model(**fields, **({"force": "@1"} if "force" in model.model_fields else {})), dice)

    def attempt(self, verb, /, **fields):
        """The table after this command, or None if it is refused. This one stays as it is."""
        twin = self.fork()
        try:
            twin.do(verb, **fields)
        except WarchestError:
            return None
        return twin

    def add(self, name, pilot=(4, 5), wounds=0, **unit):
        """A unit of this design with a pilot of these skills. Returns the unit's id."""
        if pilot:
            self.do(
                "pilot-add", name=f"Pilot {self.steps}", gunnery=pilot[0], piloting=pilot[1], wounds=wounds
            )
            unit["pilot"] = list(self.force.pilots)[-1]
        self.do("unit-add", design=design(name), **unit)
        return list(self.force.units)[-1]

    def write(self, name, cost, **track):
        self.do("track-add", track={"name": name, "cost": cost, **track})
        return list(self.state.tracks)[-1]
