"""The side that the computer plays: what it commits and the tests that it makes. Its bids are analysis."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from warchest.base.limits import FORCES_FOR_EXACT_ODDS
from warchest.journal import Decision, Line
from warchest.systems.conflict.losses import apportioned
from warchest.systems.conflict.orders import Ref
from warchest.systems.conflict.skills import among
from warchest.systems.conflict.state import War
from warchest.systems.conflict.triage import Triage, beyond_help

LIMIT = (
    f"The computer works out its best bid for up to {FORCES_FOR_EXACT_ODDS} Forces a side. "
    "While either side has more, it bids all that it may"
)


def is_past_limit(war: War) -> bool:
    return max(map(war.forces, war.sides)) > FORCES_FOR_EXACT_ODDS


def handed_over(war: War) -> Decision:
    """Say what the computer now does in this war."""
    name = war.sides[war.solo].name
    yield Line(text=f"The computer {'plays' if war.computer else 'bids for'} {name}")
    yield Line(text=LIMIT)


def commitment(war: War, enemys: Mapping[str, int]) -> dict[str, int]:
    """What it commits, by pool: as large a share of its reserve as its enemy has [ruling]."""
    share = Fraction(sum(enemys.values()), war.reserve(war.enemy(war.solo).id) or 1)
    reserves = {each.id: each.reserve for each in war.commanders_of(war.solo)}
    shares = apportioned(ceil(share * war.reserve(war.solo)), reserves)
    return {pool: forces for pool, forces in shares.items() if forces}


def roll_its_triages(war: War, ref: Ref) -> Decision:
    """Roll any that it has earned, by its best healer. With none, the GM must name a skill."""
    healers = {
        each.id: each.skills[skills[0]].total
        for each in war.commanders_of(war.computer)
        if not each.slain and (skills := among(each, ref.rules.triage.skills))
    }
    if healers and not beyond_help(war, war.computer, ref.rules):
        triage = Triage(war=war.id, commander=max(healers, key=healers.__getitem__))
        for _ in range(war.sides[war.computer].triages):
            yield from triage.decide_for(war, ref)
