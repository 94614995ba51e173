"""The demo campaign, made by running real commands. Each module here plays one game's part of it."""

from warchest.gate import Gate
from warchest.systems.chaos.ties import TieObjective
from warchest.workflows.demos import chaos, conflict, fleet, skirmish

_HARBOUR_GATE = f"{conflict.WAR}, battle 2: {conflict.MILITIA}"
_PUMP_HOUSE = f"{skirmish.NAME}: {skirmish.RAIDERS}"
_TIES = (
    TieObjective(track="The Toll Gate", objective="Break the gate", to=_HARBOUR_GATE),
    TieObjective(track="The Long Thirst", objective="Reach the well", to=_PUMP_HOUSE),
)


def play_demo(campaign: Gate) -> None:
    for game in conflict, fleet, skirmish:
        game.play(campaign)
    chaos.play(campaign, *_TIES)  # last, so that the newest entries and a bare `undo` are the company's
