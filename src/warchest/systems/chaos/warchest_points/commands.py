"""The commands that only this edition has."""

from warchest.systems.chaos.warchest_points.debt import Refit
from warchest.systems.chaos.warchest_points.money import Convert, ConvertToCbills, SpendCbills

__all__ = ["Convert", "ConvertToCbills", "Refit", "SpendCbills"]
