"""A contract campaign played through the library, which is far quicker than the command line."""

import pytest

from warchest import Campaign, Order, Refused, command, set_rules, use_rules
from warchest.journal import Viewer
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.contracts.company import company_of

PACKS = "hinterlands", "draconis", "mercenaries"
SIMPLE = {"pay": 7, "support": 6, "transport": 9, "salvage": 8, "command": 11}
UNSUPPORTED = {"support": 1}
WON, LOST = {"points": 100, "enemy_points": 0}, {"points": 50, "enemy_points": 100}
OWNER = "Ada"


def design(name="Wreck", tons=50, bv=1000, **figures):
    return {"chassis": name, "tons": tons, "cost": 4_000_000, "bv": bv, **figures}


def wreck(name="Wreck", tons=50, bv=1000, grade="destroyed", **figures):
    return {"design": design(name, tons, bv, **figures), "grade": grade}


def said(outcome):
    return "\n".join(text for line in outcome.lines for text in (line.text, *line.working))


class Company:
    """One force's commands, as the GM gives them unless it is `owned`."""

    def __init__(self, campaign, name):
        self.campaign, self.name = campaign, name

    @classmethod
    def founded(cls, path, pack="hinterlands", *, play=None, rules=None, seed="Tests", **means):
        campaign = Campaign.create(path, use_rules(pack, play=play), seed=seed)
        if rules:
            campaign.do(set_rules(campaign, rules))
        return cls(campaign, "").another("Lancers", **{"owners": [OWNER]} | means)

    def another(self, name, **means):
        self.campaign.do(command("chaos.force-found", name=name, **means))
        return Company(self.campaign, name)

    @property
    def owned(self):
        return Company(self.campaign.seen_by(Viewer("player", self.force.owners[0])), self.name)

    def order(self, verb, /, *dice, overrule="", **fields):
        return Order(command(f"chaos.{verb}", force=self.name, **fields), dice, overrule=overrule)

    def __call__(self, verb, /, *dice, **fields):
        return self.campaign.do(self.order(verb, *dice, **fields))

    def refused(self, verb, /, *dice, **fields):
        """The rule's name. The GM's overrule must get past it."""
        with pytest.raises(Refused) as stop:
            self(verb, *dice, **fields)
        if self.campaign.viewer.is_gm:
            self.campaign.preview(self.order(verb, *dice, overrule="Allowed", **fields))
        return stop.value.rule

    def change(self, verb, /, *dice, **fields):
        before = self.sp
        self(verb, *dice, **fields)
        return self.sp - before

    @property
    def state(self):
        return self.campaign.state(SYSTEM)

    @property
    def rules(self):
        return self.campaign.rules(SYSTEM)

    @property
    def force(self):
        return next(it for it in self.state.forces.values() if it.name == self.name)

    @property
    def books(self):
        return company_of(self.force)

    @property
    def status(self):
        return self.campaign.status(self.name)

    @property
    def sp(self):
        """Below 0 in debt."""
        return self.force.sp - self.books.debt

    def unit(self, name):
        return next((it for it in self.force.units.values() if it.name == name), None)

    def pilot(self, name):
        return next((it for it in self.force.pilots.values() if it.name == name), None)

    def mech(self, name="Anvil", tons=50, bv=1000, skills=(4, 5), grade=None, **figures):
        """A unit and its pilot, who share the name."""
        self("pilot-add", name=name, gunnery=skills[0], piloting=skills[1])
        self("unit-add", design=design(name, tons, bv, **figures), pilot=name, grade=grade)
        return self

    def offer(self, name="Job", schedule="111", **terms):
        length = {"months": len(schedule), "tracks": sum(map(int, schedule)), "schedule": schedule}
        self.campaign.do(
            command("chaos.contract-offer", name=name, **{"travel_months": 0} | length | SIMPLE | terms)
        )
        return self

    def serve(self, name="Job", schedule="111", **terms):
        """Sign a contract with no travel, and begin its first month."""
        self.offer(name, schedule, **terms)
        self("contract-sign", contract=name)
        self("month")
        return self

    def start(self, track="Strike", roll=1, **fields):
        return self("track-start", *[roll] * bool(self.books.tour), track=track, **fields)

    def fight(self, track="Strike", roll=1, role="attacker", **report):
        """What the track's finish earned."""
        self.start(track, roll, role=role)
        return self.change("track-finish", **report)

    def months(self, count):
        return [self.change("month") for _ in range(count)]
