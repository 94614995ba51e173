"""Spending SP and XP on skills, abilities, command bonus and Edge."""

from collections.abc import Iterator
from typing import NamedTuple

from warchest.base.errors import Impossible, WayOut
from warchest.base.exact import counted, shown
from warchest.base.names import nearest
from warchest.battletech.abilities import read_ability
from warchest.battletech.games import SkillName
from warchest.battletech.units import Pilot
from warchest.journal import Decision, Effect
from warchest.systems.chaos.abilities import with_ability
from warchest.systems.chaos.bills import pay
from warchest.systems.chaos.editions import Job, Lesson, Offered
from warchest.systems.chaos.effects import ExperienceGained, PilotChanged, SkillImproved
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.rules import Advance, ChaosRules
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.training import skill_step


def offered(force: Force, pilot: Pilot, rules: ChaosRules) -> Iterator[Offered]:
    """What the pack has a price for, and this pilot has yet to learn."""
    training, held = rules.training, [read_ability(text, rules) for text in pilot.abilities]
    for skill in rules.game.skill_names:
        now = rules.game.level(pilot, skill)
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


class _Course(NamedTuple):
    what: str
    key: str
    price: Advance | None
    effect: Effect


def train(force: Force, pilot: Pilot, lesson: Lesson, ref: Ref) -> Decision:
    what, key, listed, effect = _course(force, pilot, lesson, ref)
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


def _course(force: Force, pilot: Pilot, lesson: Lesson, ref: Ref) -> _Course:
    training = ref.rules.training
    if skill := next((it for it in ref.rules.game.skill_names if it == lesson.advance.lower()), None):
        return _skill(force, pilot, skill, ref)
    match lesson.advance.lower():
        case "edge":
            if training.edge and pilot.edge >= ref.rules.edge.most:
                ref.refuse(
                    "Most Edge",
                    f"{pilot.name} has {pilot.edge} Edge, and {ref.rules.edge.most} is the most.",
                )
            raised = PilotChanged(force=force.id, pilot=pilot.id, edge=pilot.edge + 1)
            return _Course(f"Edge {pilot.edge} → {raised.edge}", "training.edge", training.edge, raised)
        case "command":
            to = pilot.command + 1
            raised = PilotChanged(force=force.id, pilot=pilot.id, command=to)
            return _Course(
                f"command +{to - 1} → +{to}", f"training.command.{to}", training.command.get(to), raised
            )
    return _ability(force, pilot, lesson, ref)


def _ability(force: Force, pilot: Pilot, lesson: Lesson, ref: Ref) -> _Course:
    ability = read_ability(lesson.ability, ref.rules)
    known = [*ref.rules.game.skill_names, "edge", "command", *ref.rules.training.abilities]
    if ability.rule is None and lesson.weapon and read_ability(lesson.advance, ref.rules).rule:
        raise Impossible(f"{lesson.advance} names no weapon.", field="weapon")
    if ability.rule is None:
        cause = f'The {ref.rules.name} rules have no advance called "{lesson.advance}".'
        ref.refuse(
            "Training",
            cause,
            f"Did you mean: {'; '.join(nearest(lesson.advance, known) or known)}?",
            field="advance",
        )
    if ability.rule and ability.rule.names_weapon and not ability.weapon:
        raise Impossible(f"{ability.name} names one weapon.", WayOut("Say which.", "weapon"), field="weapon")
    learnt = PilotChanged(
        force=force.id, pilot=pilot.id, abilities=with_ability(pilot.abilities, ability, pilot.name, ref)
    )
    return _Course(
        str(ability), f"training.abilities.{ability.name}", ref.rules.abilities.get(ability.name), learnt
    )


def _skill(force: Force, pilot: Pilot, skill: SkillName, ref: Ref) -> _Course:
    now, limit = ref.rules.game.level(pilot, skill), ref.rules.training.steps_between_tracks
    if now == 0:
        raise Impossible(f"{pilot.name}'s {skill} is 0, which cannot be bettered.", field="advance")
    if limit and force.trained.count((pilot.id, skill)) >= limit:
        cause = f"{pilot.name}'s {skill} has had its {counted(limit, 'step')} since the last track."
        ref.refuse("Steps between tracks", cause, "Play a track first.", field="advance")
    improved = SkillImproved(force=force.id, pilot=pilot.id, skill=skill, to=now - 1)
    return _Course(f"{skill} {now} → {now - 1}", *skill_step(skill, now, ref.rules), improved)
