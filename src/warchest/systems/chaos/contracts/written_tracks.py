"""A track as the GM writes one for a contract. It costs nothing, and its objectives are a score."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from warchest.base.records import Amount, Label, Name, Positive, Prose, Record
from warchest.battletech.enemies import Composition
from warchest.battletech.rules import ForceLevel
from warchest.systems.chaos.branches import MOST_BRANCHES, Passage
from warchest.systems.chaos.rules import Days
from warchest.systems.chaos.tracks import (
    NamedEnemies,
    Percentage,
    Role,
    SalvageTo,
    Track,
    WrittenTrack,
    distinct,
)


class ScoredObjective(Record):
    name: Name
    points: Amount
    each: bool = Field(False, description="Counts once per unit or item.")
    side: Role | None = Field(None, description="Only for the attacker, or the defender.")
    description: Prose = ""


class ContractTrack(WrittenTrack):
    turns: Label = Field("", description="How many turns it lasts at most.")
    salvage: Literal[SalvageTo, "none"] = Field("winner", description="A side has it only if it wins.")
    objectives: Annotated[tuple[ScoredObjective, ...], AfterValidator(distinct)] = ()
    opfor_percent: Percentage = Field(100, description="Of the limit for the Scale played.")
    opfor_skill: ForceLevel = "regular"
    opfor_tech_rating: Label = ""
    opfor_faction: Label = ""
    opfor_composition: Composition = "any"
    enemies: NamedEnemies = ()
    days: Days | None = Field(None, description="How many days it takes; the pack's if left out.")
    introduction: Prose = ""
    scenario: Label = ""
    terrain: Prose = ""
    mapsheets: Positive | None = None
    forced_withdrawal: bool = True
    special_rules: Prose = ""
    hooks: Prose = ""
    aftermath: Prose = ""
    branches: Annotated[tuple[Passage, ...], Field(max_length=MOST_BRANCHES)] = ()
    notes: Prose = Field("", description="For the GM alone.")

    @classmethod
    def of(cls, track: Track) -> "ContractTrack":
        own = {
            "salvage": track.salvage_to if track.salvage else "none",
            "objectives": [it.model_dump(exclude={"wp"}) | {"points": it.wp} for it in track.objectives],
            "branches": [it.model_dump(exclude={"next"}) for it in track.branches],
        }
        return cls.model_validate(track.model_dump(include=set(cls.model_fields)) | own)

    def as_track(self) -> Track:
        own = {
            "salvage": self.salvage != "none",
            "salvage_to": "winner" if self.salvage == "none" else self.salvage,
            "objectives": [it.model_dump(exclude={"points"}) | {"wp": it.points} for it in self.objectives],
        }
        return Track.model_validate(self.model_dump() | own | {"cost": 0, "start": True, "repeatable": True})
