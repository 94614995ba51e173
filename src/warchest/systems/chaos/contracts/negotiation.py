"""Moving a contract's terms before signing it."""

from typing import NamedTuple

from warchest.base.errors import Refused
from warchest.base.exact import counted
from warchest.systems.chaos.contracts.offers import Contract
from warchest.systems.chaos.contracts.rules import ContractRules
from warchest.systems.chaos.contracts.terms import TERMS, Steps


class Bargain(NamedTuple):
    """The final terms against the offer. It is legal if nothing is `refused`."""

    from_reputation: int
    from_lowering: int
    spent: int
    refused: tuple[Refused, ...]

    @property
    def points_left(self) -> int:
        return self.from_reputation + self.from_lowering - self.spent

    def __str__(self) -> str:
        points = f"{self.from_reputation} for Reputation + {self.from_lowering} for terms lowered"
        return f"negotiation points: {points}; {self.spent} spent"


def bargain(offer: Contract, final: Steps, scale: int, reputation: int, rules: ContractRules) -> Bargain:
    """Every step costs a point, dashes included. An odd step lowered earns nothing."""
    table = rules.negotiation
    moves = {term: final.at(term) - offer.steps.at(term) for term in TERMS}
    lowered = sum(-move // table.steps_for_a_point for move in moves.values() if move < 0)
    own, spent = (
        min(max(reputation, 0), table.points_per_scale * scale),
        sum(max(it, 0) for it in moves.values()),
    )
    made = Bargain(own, min(lowered, table.most_traded), spent, ())
    refused = [
        Refused("Locked terms", f"{offer.name} does not let its {term} be moved.", field=term)
        for term, move in moves.items()
        if move and term in offer.locked
    ]
    most = table.most_rise_per_scale * scale
    refused += [
        Refused(
            "Rise by Scale", f"At Scale {scale}, {term} rises by {counted(most, 'step')} at most.", field=term
        )
        for term, move in moves.items()
        if most and move > most
    ]
    if made.points_left < 0:
        in_hand = spent + made.points_left
        cause = f"These terms take {counted(spent, 'point')}, and you have {in_hand} to spend."
        refused.append(
            Refused("Negotiation points", cause, "Raise less, or lower another term by two steps.")
        )
    return made._replace(refused=tuple(refused))
