"""From the marks on an Alpha Strike card to the unit's grade, and to what became of its crew."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

from warchest.base.errors import Impossible, WayOut
from warchest.battletech.designs import AlphaStrikeCard, Design, Grade, UnitType
from warchest.battletech.outcomes import UnitOutcome
from warchest.battletech.pips import HITS_TOLD, UNMARKED, CardHit, Pips
from warchest.battletech.rules import Cards
from warchest.battletech.units import Unit

CrewFate = Literal["unhurt", "wounded", "killed"]
Roll2d6 = Callable[[], int]

_USUAL_CODES: dict[UnitType, str] = {
    "mech": "BM",
    "vehicle": "CV",
    "vtol": "CV",
    "fighter": "AF",
    "protomech": "PM",
}
_KILLING: tuple[CardHit, ...] = ("unit-destroyed", "crew-killed")
_NO_CARD = AlphaStrikeCard.model_construct(pv=0)


class Graded(NamedTuple):
    grade: Grade
    why: str


def crippling_conditions(rules: Cards) -> list[str]:
    share = f"{float(rules.crippled_at):.0%} of what it began with, rounded up"
    return [f"no armour, and structure down to {share}", HITS_TOLD["disarmed"], HITS_TOLD["immobilised"]]


def require_on_the_card(name: str, design: Design, pips: Pips) -> None:
    card = design.card or _NO_CARD
    for what, lost, had in ("armour", pips.armor, card.armor), ("structure", pips.structure, card.structure):
        if had is not None and lost > had:
            raise Impossible(
                f"{name} has only {had} {what} on its card, so it cannot lose {lost}.", field="pips"
            )


def _explodes(design: Design, pips: Pips) -> bool:
    """A unit with ENE has no ammunition to hit [ruling]."""
    card = design.card or _NO_CARD
    is_hit = pips.has("fuel") or (pips.has("ammunition") and not card.has("ENE"))
    return is_hit and not card.has("CASE", "CASEII")


def is_destroyed(design: Design, pips: Pips) -> bool:
    structure = (design.card or _NO_CARD).structure
    is_gutted = bool(structure and pips.structure >= structure)
    return is_gutted or pips.has(*_KILLING, "crash", "destroyed") or _explodes(design, pips)


def level_of(name: str, design: Design, pips: Pips, rules: Cards) -> Grade:
    """`destroyed` at the worst: whether it is truly destroyed may take a roll."""
    card = design.card or _NO_CARD
    if is_destroyed(design, pips):
        return "destroyed"
    if pips.has("disarmed", "immobilised"):
        return "crippled"
    if card.armor is None or card.structure is None:
        if pips.structure:
            cause = f"{name}'s card has no armour or structure written down, so its pips cannot grade it."
            raise Impossible(cause, WayOut("State its grade too.", "damage"), field="pips")
    elif (
        (pips.armor or pips.structure)
        and pips.armor >= card.armor
        and card.structure - pips.structure <= math.ceil(card.structure * rules.crippled_at)
    ):
        return "crippled"
    return "heavy" if pips.structure or pips.hits else "minor" if pips.armor else "intact"


def grade_by_card(unit: Unit, outcome: UnitOutcome, rules: Cards) -> Grade:
    """As far as it is known before any roll."""
    if outcome.squads_lost:
        return "destroyed"
    pips = (outcome.pips or UNMARKED).on_top_of(unit.sheet.pips or UNMARKED)
    stuck = Pips(hits=("immobilised",)) if outcome.immobilised else UNMARKED
    return level_of(unit.name, unit.design, pips.on_top_of(stuck), rules)


def wreck_of(design: Design, pips: Pips, rules: Cards, roll: Roll2d6) -> Graded:
    """Whether a destroyed unit is truly destroyed, which is `obliterated`."""
    if pips.has("crash"):
        return Graded("obliterated", "a crash leaves nothing to repair")
    if _explodes(design, pips):
        return Graded("obliterated", "it blew up, with no CASE to save it")
    if pips.has(*_KILLING) and design.type != "fighter":
        return Graded("destroyed", "such a hit leaves a ground unit fit to repair")
    targets = rules.repairable_on
    target = targets.get((design.card or _NO_CARD).type, targets.get(_USUAL_CODES.get(design.type, ""), 0))
    rolled = pips.wreck_roll or roll()
    return Graded(
        "destroyed" if rolled >= target else "obliterated",
        f"rolled {rolled}, and it can be repaired on {target} or more",
    )


def crew_of(pips: Pips, rules: Cards, roll: Roll2d6 | None) -> tuple[CrewFate, str]:
    """With the reason. `roll` is given for a unit that was destroyed."""
    if killing := next((hit for hit in _KILLING if pips.has(hit)), None):
        return "killed", HITS_TOLD[killing]
    fate: CrewFate = "wounded" if pips.has("crew-stunned") else "unhurt"
    if roll is None:
        return fate, HITS_TOLD["crew-stunned"] if fate == "wounded" else ""
    rolled = pips.crew_roll or roll()
    fate = (
        "killed" if rolled <= rules.crew_killed_on else "wounded" if rolled <= rules.crew_wounded_on else fate
    )
    table = f"killed on {rules.crew_killed_on} or less, wounded on {rules.crew_wounded_on} or less"
    return fate, f"rolled {rolled}: {table}"
