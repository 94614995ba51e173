"""The shape of a Tactical Conflict pack."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from warchest.base.records import Amount, Count, Name, Positive, Record
from warchest.packs import Formula, Over, Pack

TieBreak = Literal["degrees", "bid", "tens-digit", "lower-roll"]
Names = Annotated[tuple[Name, ...], Field(min_length=1)]


class Commanders(Record):
    resources: Names
    training: Annotated[tuple[Amount, ...], Field(min_length=1)]
    acquisition_penalty: Annotated[Formula, Over("forces")]


class Bids(Record):
    least: Positive
    cap: Count

    @model_validator(mode="after")
    def _leaves_a_bid(self) -> Self:
        if 0 < self.cap < self.least:
            raise ValueError(f"a cap of {self.cap} is under the least bid, {self.least}")
        return self


class Manoeuvres(Record):
    initiative: Annotated[str, Field(pattern=r"^([1-9]\d?)?d[1-9]\d{0,2}$")]
    better_plan: Amount


class Tests(Record):
    always_passes: Annotated[int, Field(ge=0, le=99)]
    always_fails: Annotated[int, Field(ge=1, le=100)]  # some roll must fail, or a tie could last for ever
    modifier_cap: Count
    edition: Name
    ties: tuple[TieBreak, ...]
    further_ties: tuple[TieBreak, ...]
    degrees: dict[Name, Annotated[Formula, Over("target", "roll")]]

    @model_validator(mode="after")
    def _names_an_edition(self) -> Self:
        if self.edition not in self.degrees:
            raise ValueError(f'edition should be one of {", ".join(self.degrees)}, not "{self.edition}"')
        return self


class Interception(Record):
    loss_over: Count
    skills: Names


class Triage(Record):
    skills: Names
    restores: Annotated[Formula, Over("tens_digit", "degrees")]
    from_zero: bool
    between_battles: Count


class Feats(Record):
    per_battle: Count
    tandem: Positive


class ConflictRules(Pack):
    commanders: Commanders
    bids: Bids
    manoeuvres: Manoeuvres
    tests: Tests
    interception: Interception
    triage: Triage
    feats: Feats
