"""The Cooperative's picket in orbit: one battle fought, and the next one under way."""

from warchest.gate import Gate, Order
from warchest.gate.commands import command
from warchest.workflows.demos import colour

SHIPS = (
    {"name": "Tin Cup", "df": 2, "crew": "green", "player": "Striker lance"},
    {"name": "Fair Measure", "df": 4, "crew": "regular", "player": "Support lance"},
    {"name": "Grandmother's Patience", "df": 8, "crew": "veteran", "player": "Command lance"},
)


def play(campaign: Gate) -> None:
    colour.set_date(campaign, "3067-02-20")
    campaign.do(
        command("fleet.add", name="The Brine Picket"),
        *(command("fleet.ship-add", **ship) for ship in SHIPS),
    )
    campaign.do(command("fleet.start", name="the customs action", enemies={"Exciseman": 8}))
    campaign.do(Order(command("fleet.deed", ship="Tin Cup", enemy="Exciseman", harm="light"), dice=[2]))
    campaign.do(command("fleet.deed", ship="Fair Measure", enemy="Exciseman", harm="shaken"))
    campaign.do(Order(command("fleet.finish"), dice=[6, 3, 3]))
    campaign.do(
        command("fleet.start", name="the blockade", enemies={"Writ of Seizure": 8, "Bailiff's Dog": 2})
    )
