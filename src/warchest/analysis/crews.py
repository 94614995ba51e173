"""How many advancement rolls a crew can expect to need."""

from fractions import Fraction
from functools import cache

from warchest.base.errors import Impossible
from warchest.systems.fleet.advancement import gain
from warchest.systems.fleet.rules import LEVELS, FleetRules, Level


def expected_rolls(start: Level, goal: Level, rules: FleetRules) -> Fraction:
    """Exact, for a crew that starts with no traits."""
    if LEVELS.index(goal) < LEVELS.index(start):
        raise Impossible(f"A crew that is {start} is already better than {goal}.", field="to")

    @cache
    def from_here(crew: Level, traits_left: int) -> Fraction:
        if crew == goal:
            return Fraction(0)
        faces = range(1, rules.quality.die[crew] + 1)
        advancing = [face for face in faces if not rules.passes(face)]
        deciding = faces if rules.gains.fresh_die else advancing
        afterwards = (
            from_here(crew, traits_left - 1)
            if gain(crew, traits_left, face) == "trait"
            else from_here(LEVELS[LEVELS.index(crew) + 1], traits_left)
            for face in deciding
        )
        return Fraction(len(faces), len(advancing)) + sum(afterwards, Fraction(0)) / len(deciding)

    return from_here(start, len(rules.traits))
