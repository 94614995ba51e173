"""How the public leagues vary the rules [secondary]. Each is a few of the pack's figures."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import Edition


class Variation(NamedTuple):
    key: str
    league: str  # that plays it
    text: str
    figures: Mapping[str, Any]

    def is_in_force(self, figures: Mapping[str, Any]) -> bool:
        return all(figures[key] == value for key, value in self.figures.items())


_OUTWORLDS, _WEST_VALLEY, _CIRCUIT = "Outworlds Wastes", "West Valley", "MechCommander Review Circuit"
VARIATIONS = (
    Variation("sp", _OUTWORLDS, "Rank by SP, then Reputation", {"league.rank_by": "sp"}),
    Variation(
        "challenges", _WEST_VALLEY, "Players find their own opponents", {"league.pairing": "challenges"}
    ),
    Variation(
        "latecomers",
        _WEST_VALLEY,
        "A latecomer has one more free skill step for each month missed",
        {"league.latecomer_steps": 1},
    ),
    Variation(
        "opposing", _CIRCUIT, "Pair only forces on opposing contracts", {"league.opposing_contracts": True}
    ),
    Variation(
        "one-contract", _CIRCUIT, "Credit one contract in a real month", {"league.contracts_a_real_month": 1}
    ),
    Variation(
        "unfinished",
        _CIRCUIT,
        "Undo a contract that is unfinished when the real month closes",
        {"league.undoes_unfinished": True},
    ),
    Variation(
        "reputation",
        _CIRCUIT,
        "Give Reputation by the contract, not by the track",
        {"reputation.success": 0, "reputation.failure": 0, "reputation.contract_won": 1},
    ),
    Variation(
        "no-objective",
        _CIRCUIT,
        "Pay nothing for a track in which no objective was met",
        {"combat_pay.nothing_met": 0, "combat_pay.nothing_met_and_unhurt": 0},
    ),
)


class Choice(NamedTuple):
    """`change` switches it the other way. It is empty where the pack itself plays the variation."""

    variation: Variation
    is_in_force: bool
    change: Mapping[str, Any]


def choices(rules: Edition) -> list[Choice]:
    """The variations that these rules have figures for."""
    figures = rules.figures()
    own = (it for it in VARIATIONS if it.figures.keys() <= figures.keys())
    return [
        Choice(it, True, _without(it, rules)) if it.is_in_force(figures) else Choice(it, False, it.figures)
        for it in own
    ]


def _without(variation: Variation, rules: Edition) -> dict[str, Any]:
    """As the built-in pack has it; or, for a house pack, the first of its edition."""
    packs = (SYSTEM.load_pack(name) for name in sorted(SYSTEM.packs, key=lambda name: name != rules.name))
    usual = next(it for it in packs if it.family == rules.family).figures()
    return {} if variation.is_in_force(usual) else {key: usual[key] for key in variation.figures}
