"""A contract's five terms, each at a step of the pack's table."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import Field, model_serializer, model_validator

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import Number, round_half_up
from warchest.base.records import Positive, Record

Term = Literal["pay", "support", "transport", "salvage", "command"]
TERMS: tuple[Term, ...] = get_args(Term)
CommandRights = Literal["integrated", "house", "liaison", "independent"]
Percent = Annotated[int, Field(ge=0, le=1000)]


class Steps(Record):
    pay: Positive
    support: Positive
    transport: Positive
    salvage: Positive
    command: Positive

    def at(self, term: Term) -> int:
        step: int = getattr(self, term)
        return step

    def moved(self, to: Mapping[Term, int]) -> "Steps":
        return self.but(**{str(term): step for term, step in to.items()})


class Support(Record):
    """As text: `none`, `straight 60` or `battle 10`."""

    kind: Literal["none", "straight", "battle"] = "none"
    percent: Percent = 0

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        kind, _, percent = given.lower().strip().removesuffix("%").partition(" ")
        return {"kind": kind, "percent": percent or 0}

    @model_serializer
    def _as_text(self) -> str:
        return "none" if self.kind == "none" else f"{self.kind} {self.percent}"

    def __str__(self) -> str:
        return "none" if self.kind == "none" else f"{self.kind.title()} {self.percent}%"

    @property
    def of_bills(self) -> int:
        """The percentage paid of a bill for repair, rearming or healing."""
        return 100 if self.kind == "battle" else self.percent

    @property
    def of_losses(self) -> int:
        return self.percent if self.kind == "battle" else 0


SalvageRights = Literal["none", "exchange"] | Percent


class Terms(NamedTuple):
    """What five steps come to."""

    pay: int
    support: Support
    transport: int
    salvage: SalvageRights
    command: CommandRights

    def told(self, term: Term) -> str:
        value = getattr(self, term)
        return (
            f"{value}%"
            if isinstance(value, int)
            else str(value)
            if value == "none" or term == "support"
            else value.title()
        )

    def __str__(self) -> str:
        return ", ".join(f"{term} {self.told(term)}" for term in TERMS)


class TermsTable(Record):
    """A step that a term does not list is a dash: it counts, but cannot be chosen."""

    steps: Positive
    middle: Positive  # a rolled term moves off a dash towards this step
    pay: dict[Positive, Percent]
    support: dict[Positive, Support]
    transport: dict[Positive, Percent]
    salvage: dict[Positive, SalvageRights]
    command: dict[Positive, CommandRights]

    def choices(self, term: Term) -> list[int]:
        return sorted(step for step in getattr(self, term) if step <= self.steps)

    def require(self, term: Term, step: int) -> None:
        if step not in (choices := self.choices(term)):
            listed = ", ".join(map(str, choices))
            cause = f"No term may end on a dash, and {term} has no step {step}."
            raise Impossible(cause, WayOut(f"Choose from {listed}."), field=term)

    def read(self, steps: Steps, printed: Mapping[Term, int] = {}) -> Terms:
        """`printed` are percentages that a contract gives in place of its steps' own."""
        for term in TERMS:
            self.require(term, steps.at(term))
        support = self.support[steps.support]
        return Terms(
            printed.get("pay", self.pay[steps.pay]),
            support.but(percent=printed.get("support", support.percent)),
            printed.get("transport", self.transport[steps.transport]),
            printed.get("salvage", self.salvage[steps.salvage]),
            self.command[steps.command],
        )

    def nearest(self, term: Term, step: int) -> int:
        """Kept within the table, and moved off a dash towards the middle."""
        choices = self.choices(term)
        if step < self.middle:
            return next((choice for choice in choices if choice >= step), choices[-1])
        return next((choice for choice in reversed(choices) if choice <= step), choices[0])


def share_of(sp: Number, percent: Number) -> int:
    """A share that is paid to the force rounds to the nearest SP, halves up [ruling]."""
    return round_half_up(Fraction(sp * percent, 100))
