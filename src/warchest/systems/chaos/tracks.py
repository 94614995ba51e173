"""A track as the GM writes it: one scenario."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Literal, Protocol, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from warchest.base.names import folded
from warchest.base.records import Amount, Count, Label, Name, Positive, Prose, Record
from warchest.base.typed import without_percent_sign
from warchest.battletech.enemies import Composition
from warchest.battletech.games import CardSkill
from warchest.battletech.rules import Factor, ForceLevel, Measure, Skill
from warchest.journal import Unasked
from warchest.systems.chaos.branches import MOST_BRANCHES, Branch, standing
from warchest.systems.chaos.branches import Victory as Victory
from warchest.systems.chaos.rules import ChaosRules, Days

Role = Literal["attacker", "defender"]
SalvageTo = Literal["winner", "attacker", "defender", "pool"]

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


class NamedEnemy(Record):
    """Someone whom the track's OpFor includes. Skills left out are the average of the track's level."""

    name: Name
    design: Name = Field(description="Their machine, as the catalogue names it.")
    gunnery: Skill | None = None
    piloting: Skill | None = None
    skill: CardSkill | None = None
    command: Count = Field(0, title="Command bonus")
    leader: bool = Field(False, title="Leads the OpFor")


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


NamedEnemies = Annotated[tuple[NamedEnemy, ...], AfterValidator(distinct)]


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
    enemies: NamedEnemies = ()

    next: tuple[Name, ...] = ()
    start: bool = False
    final: bool = False
    repeatable: bool = False
    battles: Positive = Field(1, description="More than one makes a mini-campaign.")

    days: Days | None = Field(None, description="How many days it takes; the pack's if left out.")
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
    branches: Annotated[tuple[Branch, ...], Field(max_length=MOST_BRANCHES)] = ()
    notes: Prose = Field("", description="For the GM alone.")

    def as_track(self) -> "Track":
        return self

    @property
    def every_next(self) -> tuple[str, ...]:
        """The tracks that it can lead to, however it goes."""
        return (*self.next, *(name for branch in self.branches for name in branch.next))

    def stray_conditions(self) -> Iterator[str]:
        """Where a branch depends on something that is not an objective, and so is never met."""
        known = {folded(objective.name) for objective in self.objectives}
        for number, branch in enumerate(self.branches, 1):
            for name in (it for it in (*branch.met, *branch.missed) if folded(it) not in known):
                yield f'branch {number} depends on "{name}", which is not one of the objectives'

    def earned(self, victory: Victory, objectives_met: Collection[str]) -> list[Branch]:
        return [branch for branch in self.branches if branch.is_earned(victory, objectives_met)]

    def next_after(self, earned: Sequence[Branch]) -> list[str]:
        own, branches = standing(earned, "next")
        return [*(self.next if own else ()), *(name for branch in branches for name in branch.next)]

    def aftermath_of(self, earned: Sequence[Branch]) -> str:
        own, branches = standing(earned, "aftermath")
        told = (self.aftermath if own else "", *(branch.aftermath for branch in branches))
        return "\n\n".join(filter(None, told))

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
