"""What this edition's commands share."""

from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.journal import Names
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.offers import Contract
from warchest.systems.chaos.contracts.rules import ContractRef
from warchest.systems.chaos.editions import CONTRACTS
from warchest.systems.chaos.orders import ForceCommand, SharedSpending
from warchest.systems.chaos.state import Chaos, Force

ContractName = Annotated[str, Names("contract"), Field(min_length=1)]


class CompanyOrder(SharedSpending):
    """An owner gives it, and another player asks the GM."""

    family = CONTRACTS


class GmOrder(ForceCommand):
    family = CONTRACTS


def require_at_leisure(force: Force, ref: ContractRef) -> None:
    if force.retired:
        raise Impossible(f"{force.name} is retired.")
    if force.is_committed and force.sortie:
        track = ref.state.track(force.sortie.track).name
        if force.in_track:
            raise Impossible(f"{force.name} is in {track}. Finish it first.")
        raise Impossible(f"{force.name} is ready for {track}, which has not started. Play it, or stand down.")


def opponents_of(force: str, id_: str, contract: Contract, state: Chaos) -> list[Force]:
    """The forces that serve on the other contract of a pair."""
    tours = ((other, company_of(other).tour) for other in state.forces.values() if other.id != force)
    return [other for other, it in tours if it and (it.id == contract.opposes or it.contract.opposes == id_)]


def parties_to(state: Chaos, own: str, id_: str, contract: Contract | None) -> tuple[str, ...]:
    """The scopes of a step that reads or changes the other side of a contract.

    They are all the forces that could be on it, so that a retcon which puts one there is followed.
    """
    if contract is None:
        return (own,)
    tours = filter(None, (company_of(force).tour for force in state.forces.values()))
    others = (*state.offers.values(), *(tour.contract for tour in tours))
    is_paired = contract.opposes or any(isinstance(it, Contract) and it.opposes == id_ for it in others)
    return tuple(dict.fromkeys((own, *(contract.parties or (state.forces if is_paired else ())))))


def with_opponents(state: Chaos, own: str) -> tuple[str, ...]:
    tour = company_of(state.force(own)).tour
    return parties_to(state, own, tour.id, tour.contract) if tour else (own,)
