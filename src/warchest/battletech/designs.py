"""A design: the figures that all machines of one model share."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from warchest.base.errors import Impossible
from warchest.base.exact import Exact
from warchest.base.records import BUILT_AT_ONCE, Count, Label, Name, Positive, Prose, Record
from warchest.journal import Names

UnitType = Literal["mech", "vehicle", "vtol", "fighter", "protomech", "battle-armor", "infantry"]
TechBase = Literal["inner-sphere", "clan", "mixed"]
TechLevel = Literal["introductory", "standard", "advanced", "experimental"]
WeightClass = Literal["light", "medium", "heavy", "assault"]
Availability = Literal["A", "B", "C", "D", "E", "F"]
Grade = Literal["intact", "minor", "heavy", "crippled", "destroyed", "obliterated"]
Network = Literal["none", "c3", "c3-master", "c3i", "nova"]
Cockpit = Literal["tripod", "superheavy_tripod", "quadvee", "dual", "command_console"]

GRADES: tuple[Grade, ...] = get_args(Grade)
# "Heavy" alone, beside a 'Mech, would read as its weight class.
GRADE_NAMES: dict[Grade, str] = {it: f"{it} damage" if it in ("minor", "heavy") else it for it in GRADES}
_SEVERITY = {grade: place for place, grade in enumerate(GRADES)}
TYPE_NAMES: dict[UnitType, str] = {
    "mech": "'Mech",
    "vehicle": "vehicle",
    "vtol": "VTOL",
    "fighter": "aerospace fighter",
    "protomech": "ProtoMech",
    "battle-armor": "battle armour",
    "infantry": "infantry",
}
NETWORK_NAMES: dict[Network, str] = {
    "none": "None",
    "c3": "C3",
    "c3-master": "C3 master",
    "c3i": "C3i",
    "nova": "Nova CEWS",
}


def is_graded(grade: Grade) -> str:
    """What follows a unit's name: "has heavy damage", or "is crippled"."""
    return f"is {grade}" if GRADE_NAMES[grade] == grade else f"has {GRADE_NAMES[grade]}"


def worse(grade: Grade, than: Grade) -> bool:
    return _SEVERITY[grade] > _SEVERITY[than]


class AlphaStrikeCard(Record):
    """A design's figures for Alpha Strike. A card typed in by hand may have only its PV."""

    pv: Count = Field(title="PV", description="At Skill 4.")
    type: Label = Field("", description="Such as BM or CV.")
    size: Count | None = None
    move: Label = ""
    tmm: Count | None = None
    armor: Count | None = Field(None, title="Armour pips")
    structure: Count | None = Field(None, title="Structure pips")
    threshold: Count | None = None
    damage: Label = Field("", description="From short range outwards, such as 2/1/0*/0.")
    overheat: Count = 0
    specials: tuple[Name, ...] = ()

    def has(self, *specials: str) -> bool:
        """Any of these."""
        return any(special.upper().replace(" ", "") in specials for special in self.specials)


class Design(Record):
    """For battle armour and infantry, `tons`, `cost` and `bv` are the whole unit's."""

    model_config = BUILT_AT_ONCE

    chassis: Name
    model: Label = ""
    type: UnitType = "mech"
    tons: Exact
    cost: Count = Field(description="In C-bills.")
    bv: Count
    tech_base: TechBase = "inner-sphere"
    tech_level: TechLevel = "standard"
    omni: bool = False
    quirks: tuple[Name, ...] = ()
    troopers: Annotated[int, Field(ge=0, le=1000)] = 0
    year: Count | None = None
    availability: Availability | None = None
    role: Label = ""
    motion: Label = Field("", description="MegaMek's movement mode, such as Biped, Tracked or Jump.")
    mul_id: Positive | None = Field(None, description="Its number in the Master Unit List.")
    movement: Label = Field("", description="Walking, running and any jumping MP, such as 4/6/4.")
    armor: Count | None = Field(None, description="In points, all locations together.")
    weapons: Prose = Field("", description="Such as 2x Medium Laser, 1x AC/20.")
    network: Network | None = Field(None, description="Its C3 equipment, where that is known.")
    card: AlphaStrikeCard | None = None
    cockpit: Cockpit | None = Field(None, description="Its kind, where it has a crew of several.")

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if self.tons < 0 or (self.tons == 0 and not self.has_troopers):
            raise ValueError("tons should be more than 0")
        if self.has_troopers and not self.troopers:
            raise ValueError(f"{TYPE_NAMES[self.type]} needs its number of troopers")
        return self

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}" if self.model else self.chassis

    def is_built_by(self, year: int | None) -> bool:
        return is_built_by(self.year, year)

    def is_same(self, other: "Design | None") -> bool:
        """Whatever particulars the catalogue has gained since either was copied from it."""
        unknown = dict.fromkeys(PARTICULARS)
        return other is not None and self.but(**unknown) == other.but(**unknown)

    @property
    def is_clan(self) -> bool:
        """A mixed tech base counts as Clan [ruling]."""
        return self.tech_base != "inner-sphere"

    @property
    def seats(self) -> int:
        return 1 if self.cockpit is None else 3 if self.cockpit == "superheavy_tripod" else 2

    @property
    def has_troopers(self) -> bool:
        return self.type in ("battle-armor", "infantry")


# The fields that no price or rule of a classic campaign depends on. Each is unknown while it has its default.
PARTICULARS = ("mul_id", "movement", "armor", "weapons", "network", "card", "cockpit")

CARD_FIGURES = ("pv", "size", "armor", "structure", "specials")  # that are typed in with a design's own

# A name is replaced by the catalogue's whole record before the command is decided.
DesignOrName = Annotated[Design | str, Names("design")]


def looked_up(design: DesignOrName) -> Design:
    if isinstance(design, str):
        raise Impossible("Name a design.", field="design")
    return design


def with_card(design: dict[str, Any], typed: Mapping[str, Any]) -> dict[str, Any]:
    """A design's fields with those that were typed, of which some may belong on its card."""
    on_card = {name: it for name, it in typed.items() if name in CARD_FIGURES}
    card = {"card": dict(design.get("card") or {}) | on_card} if on_card else {}
    return design | {name: it for name, it in typed.items() if name not in on_card} | card


def is_built_by(introduced: int | None, year: int | None) -> bool:
    """A design with no year is allowed in any."""
    return year is None or (introduced or 0) <= year
