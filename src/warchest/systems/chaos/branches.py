"""The parts of a track that depend on how it went."""

from collections.abc import Collection, Sequence
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from warchest.base.names import folded
from warchest.base.records import Name, Prose, Record

Victory = Literal["none", "partial", "total"]
Outcome = Literal["victory", "total-victory", "partial-victory", "defeat"]

MOST_BRANCHES = 10  # the forecast has a table of every way in which they can fall together

_VICTORIES_IN: dict[Outcome | None, tuple[Victory, ...]] = {
    None: ("none", "partial", "total"),
    "victory": ("partial", "total"),
    "total-victory": ("total",),
    "partial-victory": ("partial",),
    "defeat": ("none",),
}


def beats(victory: Victory, theirs: Victory) -> bool:
    """Whether one side has the better result. Of two partial victories, neither is."""
    return get_args(Victory).index(victory) > get_args(Victory).index(theirs)


class Passage(Record):
    """An aftermath that is earned when all its conditions hold."""

    result: Outcome | None = Field(None, title="After")
    met: tuple[Name, ...] = Field((), title="With these objectives met")
    missed: tuple[Name, ...] = Field((), title="With these objectives not met")
    aftermath: Prose = ""
    instead: bool = Field(
        False, title="In place of the usual", description="Otherwise it is added to what the track has."
    )

    @model_validator(mode="after")
    def _can_be_earned(self) -> Self:
        if not (self.result or self.met or self.missed):
            raise ValueError("needs a result or an objective to depend on")
        if both := [name for name in self.met if folded(name) in map(folded, self.missed)]:
            raise ValueError(f'cannot have "{both[0]}" both met and missed')
        return self

    @property
    def victories(self) -> tuple[Victory, ...]:
        return _VICTORIES_IN[self.result]

    def is_earned(self, victory: Victory, objectives_met: Collection[str]) -> bool:
        met = set(map(folded, objectives_met))
        return (
            victory in self.victories
            and met.issuperset(map(folded, self.met))
            and met.isdisjoint(map(folded, self.missed))
        )

    @property
    def condition(self) -> str:
        """`After a defeat, with "Seize the gate" met`."""
        after = [f"after a {self.result.replace('-', ' ')}"] if self.result else []
        goals = [f'"{name}" met' for name in self.met] + [f'"{name}" not met' for name in self.missed]
        told = ", ".join(after + ([f"with {' and '.join(goals)}"] if goals else []))
        return told[0].upper() + told[1:]


class Branch(Passage):
    """A passage that can also open tracks."""

    next: tuple[Name, ...] = Field((), title="Tracks that it opens")


def standing(earned: Sequence[Branch], part: Literal["aftermath", "next"]) -> tuple[bool, list[Branch]]:
    """Whether the track's own aftermath or next tracks stand, and the branches that add theirs."""
    own, adding = True, list[Branch]()
    for branch in earned:
        if getattr(branch, part):
            own, adding = (False, [branch]) if branch.instead else (own, [*adding, branch])
    return own, adding
