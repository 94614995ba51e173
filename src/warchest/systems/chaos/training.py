"""Improving a pilot. The edition says what may be learnt, when, and at what price."""

from typing import Annotated

from pydantic import Field

from warchest.base.records import Label, Name, Positive
from warchest.battletech.condition import require_active
from warchest.battletech.games import SkillName, classic_skills
from warchest.journal import Decision, Only
from warchest.systems.chaos.editions import CONTRACTS, Lesson
from warchest.systems.chaos.orders import PilotSpending, Ref
from warchest.systems.chaos.rules import Advance, ChaosRules
from warchest.systems.chaos.state import Force

_WORST_LISTED_SKILL = 6  # steps from worse cost the same as its step [ruling]


def skill_step(skill: SkillName, now: int, rules: ChaosRules) -> tuple[str, Advance | None]:
    """The pack's key for the step from `now` to one better, and its price."""
    steps = getattr(rules.training, skill)
    if skill == "skill" and not steps:
        return "alpha_strike.training", _both_steps(now, rules)
    key = next((key for key in (str(now), str(min(now, _WORST_LISTED_SKILL))) if key in steps), "any")
    return f"training.{skill}.{key}", steps.get(key) if now else None


def _both_steps(skill: int, rules: ChaosRules) -> Advance | None:
    """Where a pack has no price for Skill, it is a step of gunnery and one of piloting [default]."""
    gunnery, piloting = classic_skills(skill)
    one, other = skill_step("gunnery", gunnery, rules)[1], skill_step("piloting", piloting, rules)[1]
    return Advance(sp=one.sp + other.sp, xp=one.xp + other.xp) if one and other else None


class Train(PilotSpending):
    """Improve a pilot."""

    kind = "chaos.train"
    words = "train"
    heading = "Train a pilot"
    positional = ("pilot", "advance")

    advance: Name = Field(description="A skill by its name, or whatever else the rules let a pilot learn.")
    weapon: Label = Field("", description="For an ability that names one.")
    points: Annotated[Positive | None, Only(CONTRACTS)] = Field(None, description="What an ability is worth.")
    sp: Annotated[Positive | None, Only(CONTRACTS)] = Field(
        None, description="How many of a named pilot's own go into the column; all if left out."
    )

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        pilot = force.pilot(self.pilot)
        require_active(pilot)
        lesson = Lesson(self.advance, self.weapon, self.points or 0, self.sp or 0)
        return ref.rules.advancement.train(force, pilot, lesson, ref)
