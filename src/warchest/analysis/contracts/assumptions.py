"""What a contract's forecast takes for granted: how battles go, and how the force spends. None is a rule."""

from typing import ClassVar

from pydantic import Field

from warchest.analysis.forecast.assumptions import HARM, Chance, Fight
from warchest.analysis.forecast.record import Seen, harm_in, tallied
from warchest.base.records import Record
from warchest.systems.chaos.battles import Result
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Chaos, Force


class ContractAssumptions(Record):
    victory: Chance = Field(0.5, description="The force succeeds in a track")
    complete: Chance = Field(0.3, description="A success meets all of its objectives")
    objective: Chance = Field(0.5, description="A failure still meets an objective")
    damaged: Chance = Field(0.8, description="A unit is damaged")
    heavy: Chance = Field(0.45, description="A unit takes structure damage, or worse")
    crippled: Chance = Field(0.2, description="A unit is crippled, or worse")
    destroyed: Chance = Field(0.08, description="A unit is destroyed, or worse")
    obliterated: Chance = Field(0.03, description="A unit is truly destroyed")
    wounded: Chance = Field(0.2, description="A pilot is wounded; each further wound is half as likely")
    salvage: Chance = Field(0.4, description="A unit leaves an enemy wreck on a field that is won")
    ammunition: Chance = Field(0.6, description="A unit needs rearming")
    tons: int = Field(2, ge=1, le=100, description="Tons of ammunition in each rearming")
    items: int = Field(1, ge=1, le=100, description="Components that pirates carry off in a success")


class CardAssumptions(ContractAssumptions):
    """In Alpha Strike every unit that fought rearms, at one price."""

    ammunition: ClassVar[float] = 1  # type: ignore[misc]
    tons: ClassVar[int] = 1  # type: ignore[misc]


def assumed_under(rules: ChaosRules) -> type[ContractAssumptions]:
    return CardAssumptions if rules.game.has_cards else ContractAssumptions


POLICY = (
    "Each track is played in its month, at the force's own Scale.",
    "The force fields its most valuable units first, up to the limit. If none can fight, the track is off.",
    "After each track it buys again any unit that is lost or truly destroyed, and hires for any dead pilot.",
    "After each month's tracks it repairs everything, rearms, and heals as many wounds as the month allows.",
    "A bill that it cannot pay counts as debt, and the work is done all the same.",
    "Each enemy wreck is worth as much as the force's middle unit. It buys none, and sells nothing.",
)


def record_of(state: Chaos, force: Force) -> dict[str, list[Seen]]:
    return tallied(ContractAssumptions, ((Fight(1), _counts(result, state)) for result in force.history))


def _counts(result: Result, state: Chaos) -> dict[str, tuple[int, int]]:
    """How often each thing happened in one track, and how often it could have."""
    sortie, won = result.sortie, result.victory != "none"
    has_salvage = won and not result.against and state.track(sortie.track).salvage
    return {
        "victory": (won, 1),
        "complete": (result.victory == "total", won),
        "wounded": (len(sortie.wounds), len(sortie.pilots)),
        "salvage": (len(sortie.wrecks), len(sortie.fought) * has_salvage),
    } | harm_in(sortie, HARM)
