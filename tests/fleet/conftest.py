import pytest

from warchest import Campaign, Order, command
from warchest.journal.adoption import AdoptRules
from warchest.packs import amended
from warchest.systems.fleet import SYSTEM

RULES = SYSTEM.load_pack()


class Battle:
    """One ship of DF 8, against enemies named for their DF."""

    def __init__(self, path, crew="regular", traits=(), house=None):
        self.campaign = Campaign.create(
            path,
            AdoptRules.of(SYSTEM, amended(RULES, house or {})),
            command("fleet.add", name="Picket", player="Admiral"),
            command("fleet.ship-add", name="Lark", df=8, crew=crew, traits=traits),
            command("fleet.start", enemies={str(df): df for df in (2, 4, 8, 16, 32)}),
        )

    def do(self, verb, *dice, overrule="", **fields):
        fields |= {} if verb in ("finish", "start") else {"ship": "Lark"}
        return self.campaign.do(Order(command(f"fleet.{verb}", **fields), dice, overrule))

    def end_roll(self, *dice):
        self.do("deed", enemy="2", harm="destroyed")
        self.do("finish", *dice)
        return self.crew

    @property
    def ship(self):
        return self.campaign.status(game="fleet")["ships"][0]

    @property
    def crew(self):
        return self.ship["crew"], *self.ship["traits"]


@pytest.fixture
def battle(tmp_path):
    made = []

    def begin(*arguments, **more):
        made.append(Battle(tmp_path / f"{len(made)}.warchest", *arguments, **more))
        return made[-1]

    yield begin
    for each in made:
        each.campaign.close()
