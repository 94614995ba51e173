"""A track as the GM writes it: one scenario."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Protocol, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from warchest.base.names import folded
from warchest.base.records import Amount, Count, Label, Name, Positive, Prose, Record
from warchest.base.typed import without_percent_sign
from warchest.battletech.enemies import Composition
from warchest.battletech.rules import Factor, ForceLevel, Measure
from warchest.journal import Unasked
from warchest.systems.chaos.rules import ChaosRules

Role = Literal["attacker", "defender"]
SalvageTo = Literal["winner", "attacker", "defender", "pool"]
Victory = Literal["none", "partial", "total"]

VICTORIES: dict[Victory, str] = {
    "none": "no victory",
    "partial": "a partial victory",
    "total": "a total victory",
}

Percentage = Annotated[Factor, BeforeValidator(without_percent_sign)]


class Objective(Record):
    name: Name
    wp: Amount = Field(title="Worth")
    each: bool = Field(False, description="Counts once per unit or item.")
    side: Role | None = Field(None, description="Only for the attacker, or the defender.")
    description: Prose = ""


class Option(Record):
    name: Name
    wp: Amount = Field(title="Worth")
    description: Prose = ""


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=_HasName)


def repeated(names: Iterable[str]) -> list[str]:
    listed = list(names)
    counts = Counter(map(folded, listed))
    return list({folded(name): name for name in listed if counts[folded(name)] > 1}.values())


def distinct(items: tuple[Named, ...]) -> tuple[Named, ...]:
    if twice := repeated(item.name for item in items):
        raise ValueError(f'"{twice[0]}" is listed twice')
    return items


class WrittenTrack(Record):
    """A track as a file or the editor gives it, with only the fields that its edition has."""

    name: Name

    @classmethod
    def of(cls, track: "Track") -> "WrittenTrack":
        return track

    def as_track(self) -> "Track":
        raise NotImplementedError


class Track(WrittenTrack):
    cost: Count = Field(description="Paid from the warchest before it begins.")
    objectives: Annotated[tuple[Objective, ...], AfterValidator(distinct)] = ()
    options: Annotated[tuple[Option, ...], AfterValidator(distinct)] = ()

    deploy_percent: Percentage = Field(100, description="Of the players' whole force.")
    opfor_percent: Percentage = Field(100, description="Of what the players deploy.")
    measure: Measure | None = Field(None, description="For both percentages; the pack's if left out.")
    count_supplemental: bool = False
    opfor_skill: ForceLevel = "regular"
    opfor_tech_rating: Label = ""
    opfor_faction: Label = ""
    opfor_composition: Composition = "any"

    next: tuple[Name, ...] = ()
    start: bool = False
    final: bool = False
    repeatable: bool = False
    battles: Positive = Field(1, description="More than one makes a mini-campaign.")

    introduction: Prose = ""
    scenario: Label = ""
    terrain: Prose = ""
    mapsheets: Positive | None = None
    forced_withdrawal: bool = False
    salvage: bool = True
    salvage_to: Annotated[SalvageTo, Unasked()] = "winner"  # under a contract
    turns: Annotated[Label, Unasked()] = ""  # the limit, under a contract
    from_pack: Annotated[bool, Unasked()] = False  # so it follows the rules, until the GM rewrites it
    special_rules: Prose = ""
    hooks: Prose = ""
    aftermath: Prose = ""
    notes: Prose = Field("", description="For the GM alone.")

    def as_track(self) -> "Track":
        return self

    def measure_under(self, rules: ChaosRules) -> Measure:
        return self.measure or rules.opposition.measure

    def played_as(self, role: Role) -> Self:
        """With only that side's objectives."""
        own = tuple(objective for objective in self.objectives if objective.side in (None, role))
        return self if len(own) == len(self.objectives) else self.but(objectives=own)

    def played_against(self, role: Role) -> Self:
        """With only the other side's objectives."""
        return self.played_as("defender" if role == "attacker" else "attacker")

    def proposed_victory(self, met: Mapping[str, int]) -> Victory:
        """Partial where any positive objective was met, total where all were [ruling]."""
        won = [met.get(objective.name, 0) > 0 for objective in self.objectives if objective.wp > 0]
        return "none" if not any(won) else "total" if all(won) else "partial"
