"""Four of the company's ground crew raid a pump house. Initiative is rolled, and nobody has acted yet."""

from warchest.gate import Gate, Order
from warchest.gate.commands import command
from warchest.workflows.demos import colour

NAME = "The Pump House"
RAIDERS, GARRISON = "Raiders", "Garrison"
FIGURES = (
    {"name": "Sergeant Ilves", "side": RAIDERS, "archetype": "Sergeant", "player": "Command lance"},
    {"name": "Tamsin", "side": RAIDERS, "archetype": "Trooper", "player": "Command lance"},
    {"name": "Crowbar", "side": RAIDERS, "archetype": "Breacher", "player": "Striker lance"},
    {"name": "Doc Amadi", "side": RAIDERS, "archetype": "Medic", "player": "Support lance"},
    {"name": "Overseer Krell", "side": GARRISON, "archetype": "Sergeant", "armour": "Flak"},
    {"name": "Gate gunner", "side": GARRISON, "archetype": "Gunner"},
    {"name": "Sentry", "side": GARRISON, "archetype": "Trooper", "skills": {"Small Arms": 2}},
    {"name": "Tower marksman", "side": GARRISON, "archetype": "Scout", "hidden": True},
)
INITIATIVE = (8, 11, 6, 4, 5, 9, 7, 3)


def play(campaign: Gate) -> None:
    colour.set_date(campaign, "3067-02-27")
    campaign.do(command("skirmish.new", name=NAME, sides=(RAIDERS, GARRISON)))
    for figure in FIGURES:
        campaign.do(command("skirmish.figure-add", **figure))
    campaign.do(Order(command("skirmish.initiative"), INITIATIVE))
