"""Spending SP and XP on skills, abilities, command bonus and Edge."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pydantic import Field

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import counted, shown
from warchest.base.names import nearest
from warchest.base.records import Label, Name
from warchest.battletech.abilities import read_ability
from warchest.battletech.condition import require_active
from warchest.battletech.units import Pilot
from warchest.journal import Decision, Effect
from warchest.systems.chaos.abilities import with_ability
from warchest.systems.chaos.bills import pay
from warchest.systems.chaos.editions import Job
from warchest.systems.chaos.effects import ExperienceGained, PilotChanged, SkillImproved
from warchest.systems.chaos.orders import PilotSpending, Ref
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.rules import Advance, ChaosRules
from warchest.systems.chaos.state import Force

SkillName = Literal["gunnery", "piloting"]

_WORST_LISTED_SKILL = 6  # steps from worse cost the same as its step [ruling]


def skill_step(skill: SkillName, now: int, rules: ChaosRules) -> tuple[str, Advance | None]:
    """The pack's key for the step from `now` to one better, and its price."""
    steps = rules.training.gunnery if skill == "gunnery" else rules.training.piloting
    key = next((key for key in (str(now), str(min(now, _WORST_LISTED_SKILL))) if key in steps), "any")
    return f"training.{skill}.{key}", steps.get(key) if now else None


class Offered(NamedTuple):
    """`advance` is what `Train` is told, and `what` how it reads."""

    advance: str
    what: str
    price: Advance


def advances_for(pilot: Pilot, rules: ChaosRules) -> Iterator[Offered]:
    """What the pack has a price for, and this pilot has yet to learn."""
    training, held = rules.training, [read_ability(text, rules) for text in pilot.abilities]
    skills: dict[SkillName, int] = {"gunnery": pilot.gunnery, "piloting": pilot.piloting}
    for skill, now in skills.items():
        if price := skill_step(skill, now, rules)[1]:
            yield Offered(skill, f"{skill} {now} → {now - 1}", price)
    if training.edge and pilot.edge < rules.edge.most:
        yield Offered("edge", f"Edge {pilot.edge} → {pilot.edge + 1}", training.edge)
    if price := training.command.get(pilot.command + 1):
        yield Offered("command", f"command +{pilot.command} → +{pilot.command + 1}", price)
    for name, ability in training.abilities.items():
        if not any(
            it.name == name or (it.rule and ability.group and it.rule.group == ability.group) for it in held
        ):
            yield Offered(name, name, ability)


class _Lesson(NamedTuple):
    what: str
    key: str
    price: Advance | None
    effect: Effect


class Train(PilotSpending):
    """Improve a pilot."""

    kind = "chaos.train"
    words = "train"
    heading = "Train a pilot"
    positional = ("pilot", "advance")

    advance: Name = Field(description="Gunnery, piloting, or whatever else the rules let a pilot learn.")
    weapon: Label = Field("", description="For an ability that names one.")

    def decide_for(self, force: Force, ref: Ref) -> Decision:
        pilot = force.pilot(self.pilot)
        require_active(pilot)
        what, key, listed, effect = self._lesson(force, pilot, ref)
        if listed is None:
            ref.refuse("Training", f"The {ref.rules.name} rules have no price for {what}.", field="advance")
        listed = listed or Advance(sp=0)
        xp = ref.price("xp", listed.xp)
        if xp > max(pilot.xp, 0):
            cause = f"{what} takes {xp} XP, and {pilot.name} has {shown(pilot.xp)}."
            ref.refuse(
                "Experience", cause[0].upper() + cause[1:], "Earn more in the next track.", field="advance"
            )
        working = ref.rules.marked(f"{key}.sp", f"{what}: {shown(listed.sp)} SP")
        working += ref.rules.marked(f"{key}.xp", f", {listed.xp} XP") if listed.xp else ""
        besides = f" and {xp} XP" if xp else ""
        yield from pay(
            force,
            ref,
            f"{pilot.name} trained {what}",
            Price(listed.sp, (working,)),
            Job("train", pilot=pilot, besides=besides),
        )
        if xp:
            yield ExperienceGained(force=force.id, pilot=pilot.id, xp=-xp)
        yield effect

    def _lesson(self, force: Force, pilot: Pilot, ref: Ref) -> _Lesson:
        training = ref.rules.training
        match self.advance.lower():
            case "gunnery":
                return _skill(force, pilot, "gunnery", ref)
            case "piloting":
                return _skill(force, pilot, "piloting", ref)
            case "edge":
                if training.edge and pilot.edge >= ref.rules.edge.most:
                    ref.refuse(
                        "Most Edge",
                        f"{pilot.name} has {pilot.edge} Edge, and {ref.rules.edge.most} is the most.",
                    )
                raised = PilotChanged(force=force.id, pilot=pilot.id, edge=pilot.edge + 1)
                return _Lesson(f"Edge {pilot.edge} → {raised.edge}", "training.edge", training.edge, raised)
            case "command":
                to = pilot.command + 1
                raised = PilotChanged(force=force.id, pilot=pilot.id, command=to)
                return _Lesson(
                    f"command +{to - 1} → +{to}", f"training.command.{to}", training.command.get(to), raised
                )
        return self._ability(force, pilot, ref)

    def _ability(self, force: Force, pilot: Pilot, ref: Ref) -> _Lesson:
        ability = read_ability(f"{self.advance} ({self.weapon})" if self.weapon else self.advance, ref.rules)
        known = ["gunnery", "piloting", "edge", "command", *ref.rules.training.abilities]
        if ability.rule is None and self.weapon and read_ability(self.advance, ref.rules).rule:
            raise Impossible(f"{self.advance} names no weapon.", field="weapon")
        if ability.rule is None:
            cause = f'The {ref.rules.name} rules have no advance called "{self.advance}".'
            ref.refuse(
                "Training",
                cause,
                f"Did you mean: {'; '.join(nearest(self.advance, known) or known)}?",
                field="advance",
            )
        if ability.rule and ability.rule.names_weapon and not ability.weapon:
            raise Impossible(
                f"{ability.name} names one weapon.", WayOut("Say which.", "weapon"), field="weapon"
            )
        learnt = PilotChanged(
            force=force.id, pilot=pilot.id, abilities=with_ability(pilot.abilities, ability, pilot.name, ref)
        )
        return _Lesson(
            str(ability), f"training.abilities.{ability.name}", ref.rules.abilities.get(ability.name), learnt
        )


def _skill(force: Force, pilot: Pilot, skill: SkillName, ref: Ref) -> _Lesson:
    now, limit = getattr(pilot, skill), ref.rules.training.steps_between_tracks
    if now == 0:
        raise Impossible(f"{pilot.name}'s {skill} is 0, which cannot be bettered.", field="advance")
    if limit and force.trained.count((pilot.id, skill)) >= limit:
        cause = f"{pilot.name}'s {skill} has had its {counted(limit, 'step')} since the last track."
        ref.refuse("Steps between tracks", cause, "Play a track first.", field="advance")
    improved = SkillImproved(force=force.id, pilot=pilot.id, skill=skill, to=now - 1)
    return _Lesson(f"{skill} {now} → {now - 1}", *skill_step(skill, now, ref.rules), improved)
