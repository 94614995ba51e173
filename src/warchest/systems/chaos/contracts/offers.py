"""A contract as it is offered."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from warchest.base.errors import Impossible
from warchest.base.exact import counted
from warchest.base.records import Amount, Count, Label, Positive, Prose, Record
from warchest.systems.chaos.contracts.terms import Percent, Steps, Term
from warchest.systems.chaos.state import Offer

Variant = Literal["pirate hunt", "guerrilla", "cadre", "pirate raid", "piracy"]
# Between two tracks of a month: what may be bought at all, or else the most that is ready for the second.
RepairTime = Literal["armour only", "usual", "structure", "crippled"]
Digits = Annotated[str, Field(pattern=r"^[0-9]{0,60}$")]  # a digit a month: how many tracks it holds


class Complication(Record):
    """A row of a table. What it does to rearming and support holds until the next track starts."""

    text: Prose
    sp: Amount = 0  # for each point of Scale, as are the next two
    bsp: Amount = 0
    enemy_bsp: Amount = 0
    no_rearming: bool = False
    support_steps: Amount = 0

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        return {"text": given} if isinstance(given, str) else given


class Contract(Offer):
    employer: Label = ""
    type: Label = Field("raid", description="Which of the pack's tables its tracks are rolled on.")
    variant: Variant | None = None
    months: Annotated[int, Field(ge=1, le=60)]
    tracks: Annotated[int, Field(ge=0, le=60)] | None = None  # None: rolled after signing
    schedule: Digits = ""
    steps: Steps
    printed: dict[Term, Percent] = {}
    locked: tuple[Term, ...] = ()
    travel_months: Annotated[int, Field(ge=0, le=60)] | None = None
    jumps: Count = 0
    most_scale: Count = 0  # 0 is the pack's
    terrain: Label = ""
    victory: Prose = ""
    complications: dict[Positive, Complication] = {}  # in place of the pack's table
    repair_time: RepairTime | None = None  # in place of the pack's
    parties: tuple[str, ...] = ()  # the two forces that a rolled pair is offered to
    opposes: str = ""  # the other contract of a pair
    primary_type: Label = ""  # in the second of a pair, the type of the first

    @property
    def rolls_its_tracks(self) -> bool:
        """Otherwise they are a book's, or the GM's."""
        return self.tracks is None or self.variant == "piracy"


def default_schedule(tracks: int, months: int) -> str:
    """One track a month from the first, and those left over in the last [default]."""
    if tracks - months > 8:
        raise Impossible(
            f"{counted(tracks, 'track')} in {counted(months, 'month')} need a schedule.", field="schedule"
        )
    return (
        ("1" * tracks).ljust(months, "0")
        if tracks <= months
        else "1" * (months - 1) + str(tracks - months + 1)
    )
