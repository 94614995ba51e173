"""The service records of ships' crews, commanders and troopers. Each game has a module of its name here."""

from importlib import import_module

from warchest.base.errors import Impossible
from warchest.gate import Gate
from warchest.gate.campaign_file import SYSTEMS
from warchest.workflows.records.accounts.model import Account

GAMES = ("conflict", "fleet", "skirmish")


def accounts(campaign: Gate, game: str, name: str | None = None) -> list[Account]:
    """Of everyone that this viewer knows in the war, fleet or skirmish of this name, or the only one."""
    system = SYSTEMS[game]
    if game not in GAMES:
        raise Impossible(
            f"The {system.title} keeps a record for each pilot and each unit. Ask for one of those."
        )
    with campaign.reading():
        return list(import_module(f"{__name__}.{game}").accounts(campaign, campaign.scope(system, name)))
