"""The demo campaign, made by running real commands. Each module here plays one game's part of it."""

from pathlib import Path

from warchest.campaign.campaign import Campaign
from warchest.campaign.demo import chaos, conflict, fleet, skirmish
from warchest.systems.chaos.ties import TieObjective

_HARBOUR_GATE = f"{conflict.WAR}, battle 2: {conflict.MILITIA}"
_PUMP_HOUSE = f"{skirmish.NAME}: {skirmish.RAIDERS}"
_TIES = (
    TieObjective(track="The Toll Gate", objective="Break the gate", to=_HARBOUR_GATE),
    TieObjective(track="The Long Thirst", objective="Reach the well", to=_PUMP_HOUSE),
)


def make_demo(path: str | Path) -> Campaign:
    """A new file, left open. If making it is cut short, no file is left."""
    campaign = Campaign.create(path, seed="the salt road")
    try:
        for game in conflict, fleet, skirmish:
            game.play(campaign)
        chaos.play(campaign, *_TIES)  # last, so that the newest entries and a bare `undo` are the company's
    except BaseException:
        campaign.close()
        campaign.path.unlink()
        raise
    return campaign
