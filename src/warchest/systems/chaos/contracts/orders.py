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
        raise Impossible(f"{force.name} is in {ref.state.track(force.sortie.track).name}. Finish it first.")


def opponents_of(force: str, id_: str, contract: Contract, state: Chaos) -> list[Force]:
    """The forces that serve on the other contract of a pair."""
    tours = ((other, company_of(other).tour) for other in state.forces.values() if other.id != force)
    return [other for other, it in tours if it and (it.id == contract.opposes or it.contract.opposes == id_)]


def with_opponents(state: Chaos, own: str) -> tuple[str, ...]:
    """The scopes of a step that reads or changes the other side of a force's contract."""
    tour = company_of(state.force(own)).tour
    return own, *(other.id for other in (opponents_of(own, tour.id, tour.contract, state) if tour else ()))
