"""The Cooperative's picket in orbit: one battle fought, and the next one under way."""

from warchest.campaign import Campaign, Order
from warchest.campaign.library import command

SHIPS = {"Tin Cup": (2, "green"), "Fair Measure": (4, "regular"), "Grandmother's Patience": (8, "veteran")}


def play(campaign: Campaign) -> None:
    campaign.do(
        command("fleet.add", name="The Brine Picket"),
        *(command("fleet.ship-add", name=name, df=df, crew=crew) for name, (df, crew) in SHIPS.items()),
    )
    campaign.do(command("fleet.start", name="the customs action", enemies={"Exciseman": 8}))
    campaign.do(Order(command("fleet.deed", ship="Tin Cup", enemy="Exciseman", harm="light"), dice=[2]))
    campaign.do(command("fleet.deed", ship="Fair Measure", enemy="Exciseman", harm="shaken"))
    campaign.do(Order(command("fleet.finish"), dice=[6, 3, 3]))
    campaign.do(
        command("fleet.start", name="the blockade", enemies={"Writ of Seizure": 8, "Bailiff's Dog": 2})
    )
