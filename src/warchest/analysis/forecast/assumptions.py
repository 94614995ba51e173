"""What the forecast takes for granted: how battles go, and how the force spends. None of it is a rule."""

from contextlib import suppress
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from warchest.base.problems import should_be
from warchest.base.records import Count, Record
from warchest.base.typed import as_numeral
from warchest.battletech.rules import ForceLevel
from warchest.systems.chaos.rules import ChaosRules

HARM = ("damaged", "heavy", "crippled", "destroyed", "obliterated")  # each includes those after it
DAMAGE = HARM[:-1]  # the 2009 edition's forecast goes no further

# The odds of each are multiplied by the opposition's threat to this power. The rest do not depend on it.
STEEPNESS = {"victory": -2, "objective": -1, "penalty": 1, "wounded": 1} | dict.fromkeys(DAMAGE, 1)


def _chance(given: object) -> float:
    """A share of 1 or a percentage. A whole number above 1 can only be the latter, and needs no sign."""
    number, percent, rest = as_numeral(str(given)).partition("%")
    with suppress(ValueError):
        is_percent = percent or (number.isdecimal() and int(number) > 1)
        if 0 <= (chance := float(number) / (100 if is_percent else 1)) <= 1 and not rest:
            return chance
    raise ValueError(should_be("a chance from 0 to 1, or 0% to 100%", given))


Chance = Annotated[float, BeforeValidator(_chance)]


class Assumptions(Record):
    """The chances are for an even fight: regulars, at 100% of what the force deploys."""

    victory: Chance = Field(0.75, description="A victory, which meets the first objective")
    objective: Chance = Field(0.6, description="Each further objective is met in a victory")
    penalty: Chance = Field(0.2, description="Each objective that costs WP is met")
    option: Chance = Field(0.25, description="Each option is taken")
    damaged: Chance = Field(0.65, description="A unit is damaged")
    heavy: Chance = Field(0.3, description="A unit takes heavy damage, or worse")
    crippled: Chance = Field(0.12, description="A unit is crippled, or worse")
    destroyed: Chance = Field(0.04, description="A unit is destroyed")
    wounded: Chance = Field(0.2, description="A pilot is wounded; each further wound is half as likely")
    kill: Chance = Field(0.35, description="A pilot scores a kill; each further kill is half as likely")
    salvage: Chance = Field(0.15, description="A unit brings a wreck like itself home from a victory")
    ammunition: Chance = Field(0.5, description="A unit needs rearming")
    items: int = Field(2, ge=1, le=100, description="Items counted when an objective pays for each")
    cushion: Count = Field(500, description="WP kept beyond the next fee before anyone trains")

    def against(self, fight: "Fight") -> dict[str, float]:
        return {key: fight.chance(key, getattr(self, key)) for key in CHANCES}


CHANCES = tuple(key for key, field in Assumptions.model_fields.items() if field.annotation is float)

POLICY = (
    "Wrecks and salvage are sold at once, unless marked to keep.",
    "The next track is any that the force can afford, at random; failing that, the cheapest.",
    "It borrows when it may. Otherwise it sells: first what cannot fight, the weakest first.",
    "When sales would not do, or no unit can fight, it refits if it may, and otherwise retires.",
    "Keeping the next fee, it repairs, heals, buys lost designs again, hires and rearms, in that order.",
    "With what is over the fee and the cushion, each pilot trains a step of gunnery, then of piloting.",
    "It deploys the strongest first, up to the cap.",
)


class Fight(NamedTuple):
    """`threat` is the opposition's size times its skill's BV multiplier: 1 for an even fight."""

    threat: float
    battles: int = 1

    @classmethod
    def of(cls, percent: float, skill: ForceLevel, battles: int, rules: ChaosRules) -> "Fight":
        skills = rules.levels[skill]
        multiplier = float(rules.skill_multiplier[skills.gunnery][skills.piloting])
        return cls(max(percent / 100 * multiplier, 0.01), battles)

    def chance(self, key: str, even: float) -> float:
        """In this fight, of what has that chance in an even one. Damage is the worst of all its battles."""
        weight = even * self.threat ** STEEPNESS.get(key, 0)
        chance = weight / (weight + (1 - even))
        return 1 - (1 - chance) ** self.battles if key in DAMAGE else chance
