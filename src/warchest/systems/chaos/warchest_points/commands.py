"""The commands that only this edition has."""

from warchest.systems.chaos.warchest_points.money import Convert, ConvertToCbills, SpendCbills
from warchest.systems.chaos.warchest_points.refits import Refit

__all__ = ["Convert", "ConvertToCbills", "Refit", "SpendCbills"]
