"""Which side of a battle between forces each of its files speaks for."""

from collections import Counter
from collections.abc import Sequence

from warchest.base.errors import BadInput
from warchest.exchange.megamek.entities import Mul
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.matching import Matches
from warchest.exchange.megamek.sightings import merged
from warchest.workflows.debrief.debriefs import Debrief


def by_side(sides: Sequence[Debrief], muls: Sequence[Mul], judge: Judge) -> list[list[Mul]]:
    """A game's record tells of both sides. A plain list speaks only for those whose units it holds."""
    if len(sides) == 1:
        return [list(muls)]
    holders = [(mul, sides if mul.is_record else _holders(sides, mul, judge)) for mul in muls]
    return [[mul for mul, whose in holders if any(it is side for it in whose)] for side in sides]


def _holders(sides: Sequence[Debrief], mul: Mul, judge: Judge) -> list[Debrief]:
    if known := [side for side in sides if _is_recognised(side, mul, judge)]:
        return known
    listed = Counter(judge.spelling(entity.name) for entity in mul.units)
    first, second = (Counter(judge.spelling(unit.design.name) for unit in side.units) for side in sides)
    fits = [(listed & designs).total() for designs in (first, second)]
    if (listed & (first + second)).total() > max(fits):
        return list(sides)
    if not any(fits):
        raise BadInput(mul.name, "holds none of the units in this battle. Is it another game's?")
    if fits[0] == fits[1]:
        raise BadInput(
            mul.name,
            "could be either side's, since both field those designs and it names none of their pilots."
            " Name a pilot in it, or let its own side read it on the Debrief.",
        )
    return [sides[fits[1] > fits[0]]]


def _is_recognised(side: Debrief, mul: Mul, judge: Judge) -> bool:
    seats = [(unit, side.force.pilots.get(unit.pilot)) for unit in side.units]
    matches = Matches(judge, side.campaign.seed, merged([mul]))
    matches.by_id(seats)
    matches.by_pilot(seats)
    return bool(matches.units)
