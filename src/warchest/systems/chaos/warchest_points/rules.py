"""The tables that only this edition's packs have. Their figures are in `packs/`."""

from typing import Annotated

from pydantic import Field

from warchest.base.records import Amount, Count, Positive, Record
from warchest.battletech.rules import (
    Factor,
    Fitness,
)
from warchest.journal import Referee
from warchest.packs import Formula, Over
from warchest.systems.chaos.editions import WARCHEST_POINTS, Edition
from warchest.systems.chaos.rules import TechRating
from warchest.systems.chaos.state import Chaos


class ForceRules(Fitness):
    starting_wp: Amount
    refits_per_arc: Count


class Conversion(Record):
    sp_per_wp: Annotated[
        Formula, Over("size_modifier", "tech_multiplier", "clan", above=0, may_be_zero=["clan"])
    ]
    hold_sp: bool
    cbills_per_sp: Positive
    default_rating: TechRating
    tech_multiplier: Annotated[dict[TechRating, Factor], Field(min_length=5)]


class PointsRules(Edition):
    family = WARCHEST_POINTS
    family_description = (
        "Choose this for the older books or a story of your own, in which a force "
        "pays Warchest Points to enter each track and wins them back by its objectives."
    )
    listed_first = ("force.starting_wp", "force", "formations", "conversion")

    force: ForceRules
    conversion: Conversion


PointsRef = Referee[Chaos, PointsRules]
