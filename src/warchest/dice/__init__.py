"""Rolls, made by the product or typed in from real dice. Knows no game."""

from warchest.dice.rolls import Roll, Typed, Wanted
from warchest.dice.sources import (
    DiceSource,
    RecordedDice,
    RollNeeded,
    SeededDice,
    TypedDice,
    parse_typed,
    seeded,
)

__all__ = [
    "DiceSource",
    "RecordedDice",
    "Roll",
    "RollNeeded",
    "SeededDice",
    "Typed",
    "TypedDice",
    "Wanted",
    "parse_typed",
    "seeded",
]
