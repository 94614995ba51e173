"""The shape of a `fleet` pack."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, StringConstraints, model_validator

from warchest.base.records import Name, Record
from warchest.packs import Pack

Level = Literal["green", "regular", "veteran", "elite"]
Harm = Literal["hit", "shaken", "light", "heavy", "crippled", "destroyed"]
Damage = Literal["none", "shaken", "light", "heavy", "crippled", "destroyed"]
Ratio = Annotated[str, StringConstraints(pattern=r"^[1-9]\d?:[1-9]\d?$")]

LEVELS: tuple[Level, ...] = get_args(Level)
HARMS: dict[Harm, str] = {  # from the least to the most
    "hit": "any hit",
    "shaken": "shaken",
    "light": "light damage",
    "heavy": "heavy damage",
    "crippled": "crippling damage",
    "destroyed": "the killing blow",
}


def harm_told(harm: Harm | None) -> str:
    return "nothing" if harm is None else "a hit" if harm == "hit" else HARMS[harm]


def at_least(done: Harm | Damage, needed: Harm | None) -> bool:
    """Whether the harm done is enough. Doing more counts [ruling]."""
    order = ["none", *HARMS]
    return needed is not None and order.index(done) >= order.index(needed)


class Quality(Record):
    passes_on: Annotated[int, Field(ge=2, le=100)]
    die: dict[Level, Annotated[int, Field(ge=2, le=100)]]


class Row(Record):
    roll: Harm
    heroic: Harm | None = None

    def worth(self, done: Harm) -> Literal["heroic", "roll", ""]:
        return "heroic" if at_least(done, self.heroic) else "roll" if at_least(done, self.roll) else ""


class Gains(Record):
    fresh_die: bool


class DamageRules(Record):
    stops_advancement: Harm
    crippled_crews_suffer: bool
    lost_ships_are_struck_off: bool


class FleetRules(Pack):
    quality: Quality
    earning: Annotated[dict[Ratio, Row], Field(min_length=1)]
    gains: Gains
    checks: dict[Name, Name]
    traits: dict[Name, tuple[Name, ...]]
    damage: DamageRules

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if lacking := [level for level in LEVELS if level not in self.quality.die]:
            raise ValueError(f"quality.die has no {lacking[0]}")
        for trait, kinds in self.traits.items():
            if unknown := [kind for kind in kinds if kind not in self.checks]:
                raise ValueError(
                    f'traits.{trait}: "{unknown[0]}" is not among the checks: {", ".join(self.checks)}'
                )
        return self

    def die(self, level: Level) -> str:
        return f"d{self.quality.die[level]}"

    def passes(self, rolled: int) -> bool:
        return rolled >= self.quality.passes_on
