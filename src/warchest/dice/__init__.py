"""Rolls, made by the product or typed in from real dice. Knows no game."""

from warchest.dice.cups import Cup, RecordedCup, RollNeeded, SeededCup, TypedCup, parse_typed, seeded
from warchest.dice.rolls import Roll, Typed, Wanted

__all__ = [
    "Cup",
    "RecordedCup",
    "Roll",
    "RollNeeded",
    "SeededCup",
    "Typed",
    "TypedCup",
    "Wanted",
    "parse_typed",
    "seeded",
]
