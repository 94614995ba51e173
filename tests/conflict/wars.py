"""The rule page's two commanders, and a short way to give them orders."""

from warchest import Campaign, Order, command
from warchest.journal import Viewer
from warchest.journal.adoption import AdoptRules
from warchest.packs import amended
from warchest.systems.conflict import SYSTEM

ALPHA, BRAVO = Viewer("player", "Alpha"), Viewer("player", "Bravo")
SHEET = {"intelligence": 45, "skills": {"Logic": "45+10", "Medicae": "38+10"}}


class Play:
    """A leads Imperium, and B leads Orks."""

    def __init__(self, campaign: Campaign):
        self.campaign = campaign

    def muster(self, **war):
        self.campaign.do(
            command("conflict.war-declare", name="Siege", first="Imperium", second="Orks", **war)
        )
        self.add("A", "Imperium", reserve=70, tactics={"Assault": 20}, player="Alpha")
        self.add("B", "Orks", reserve=50, tactics={"Horde": 10, "Defence": 0}, player="Bravo")
        return self

    def as_(self, viewer):
        return Play(self.campaign.seen_by(viewer))

    def do(self, kind, *dice, overrule="", **fields):
        return self.campaign.do(Order(command(f"conflict.{kind}", **fields), dice, overrule))

    def add(self, name, side, **fields):
        return self.do("commander-add", name=name, side=side, **SHEET | fields)

    def start(self, **commits):
        self.do("battle-start", commits=commits or {"A": 40, "B": 50})
        return self

    def bid(self, a, b, **others):
        """The first side has the initiative."""
        return self.do("bids", 9, 1, bids={"A": a, "B": b, **others})

    def round(self, a, b, *rolls, **fields):
        self.bid(a, b)
        return self.do("fight", *rolls, **fields)

    def house_rules(self, changes):
        self.campaign.do(AdoptRules.of(SYSTEM, amended(self.campaign.rules(SYSTEM), changes)))

    @property
    def table(self):
        return self.campaign.war()

    @property
    def status(self):
        return self.campaign.status(game="conflict")

    @property
    def forces(self):
        return [side["forces"] for side in self.status["sides"]]

    @property
    def reserves(self):
        return [side["reserve"] for side in self.status["sides"]]

    @property
    def last_round(self):
        return self.status["battles"][-1]["rounds"][-1]

    def each(self, key):
        return {one["name"]: one[key] for side in self.status["sides"] for one in side["commanders"]}


def words(told):
    return "\n".join(text for line in told.lines for text in (line.text, *line.working))
