"""A league kept through the library, in few words."""

from tests.chaos.league import order
from tests.contracts.companies import SIMPLE
from warchest import Campaign, Order, use_rules
from warchest.journal import Viewer
from warchest.systems.chaos import SYSTEM

MECH = {"chassis": "Raider", "tons": 50, "cost": 4_000_000, "bv": 1200}
WIN = {"points": 300, "enemy_points": 100}


class Club:
    """Each force has one 'Mech, and an owner whose seat has the force's name in lower case."""

    def __init__(self, campaign):
        self.campaign = campaign

    @classmethod
    def at(cls, path, rules="hinterlands"):
        return cls(Campaign.create(path, use_rules(rules), seed="league"))

    def do(self, verb, force="", /, **fields):
        return self.campaign.do(order(verb, force, **fields))

    def owner(self, force):
        return Club(self.campaign.seen_by(Viewer("player", force.lower())))

    def found(self, **sp):
        self.campaign.do(*(it for name, its in sp.items() for it in founding(name, sp=its)))
        return self

    def offer(self, name="Job", *, schedule="111", travel_months=0, **more):
        length = {"months": len(schedule), "tracks": sum(map(int, schedule)), "schedule": schedule}
        self.do("contract-offer", name=name, travel_months=travel_months, **length, **SIMPLE, **more)

    def serve(self, *forces, **terms):
        """The league takes a contract, these sign it, and its first month begins."""
        self.offer(**terms)
        self.do("league-contract", contract="Job")
        self.campaign.do(*(order("contract-sign", force, contract="Job") for force in forces))
        return self.do("league-month")

    def pair(self, **fields):
        self.do("league-pair", **fields)
        return self.pairs

    @property
    def pairs(self):
        return [tuple(pair) for pair in self.campaign.league()["pairs"]]

    def start(self, force, against=None, track="Strike"):
        """Each force under contract rolls a 1 for its complication, which is nothing at all."""
        forces = [force, against] if against else [force]
        dice = [1 for it in forces if getattr(self.force(it).company, "tour", None)]
        return self.campaign.do(Order(order("track-start", force, track=track, against=forces[1:]), dice))

    def fight(self, winner, loser=None, **report):
        self.start(winner, loser)
        self.do("track-finish", winner, **WIN | report)

    def force(self, name):
        return next(it for it in self.campaign.state(SYSTEM).forces.values() if it.name == name)

    def status(self, force, *keys):
        status = self.campaign.status(force)
        return tuple(status[key] for key in keys)

    def duties(self):
        return {it["force"]: it["stage"] for it in self.campaign.league()["duties"]}


def founding(name, **means):
    yield order("force-found", name=name, owners=[name.lower()], **means)
    yield order("pilot-add", name, name=f"{name} pilot", gunnery=4, piloting=5)
    yield order("unit-add", name, design=MECH, name=f"{name} mech", pilot=f"{name} pilot")


def texts(outcome):
    return "\n".join(text for line in outcome.lines for text in (line.text, *line.working))
