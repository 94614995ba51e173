"""One skill step or one ability for each pilot, between contracts."""

from collections.abc import Iterator

from warchest.base.errors import Impossible, Refused, WayOut
from warchest.base.exact import counted, shown
from warchest.battletech.abilities import read_ability
from warchest.battletech.games import SkillName
from warchest.battletech.units import Pilot
from warchest.journal import Decision
from warchest.systems.chaos import bills
from warchest.systems.chaos.abilities import with_ability
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.effects import CompanyChanged
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules
from warchest.systems.chaos.editions import Job, Lesson, Offered
from warchest.systems.chaos.effects import PilotChanged
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.rules import Advance
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.training import skill_step


def why_not(force: Force, pilot: Pilot) -> Refused | None:
    """Once after each contract, however long the wait, and never before the first [ruling]."""
    company = company_of(force)
    if company.tour or not company.contracts:
        return Refused("Training between contracts", "Pilots train once a contract has ended.")
    if pilot.id in company.trained:
        return Refused("One lesson", f"{pilot.name} has already trained since the last contract [ruling].")
    return None


def step_price(force: Force, pilot: Pilot, skill: SkillName, rules: ContractRules) -> Price | None:
    now = rules.game.level(pilot, skill)
    key, listed = skill_step(skill, now, rules)
    if listed is None:
        return None
    working = rules.marked(f"{key}.sp", f"{skill} {now} → {now - 1}: {shown(listed.sp)}")
    if pilot.id in company_of(force).fought:
        return Price(listed.sp, (working,))
    factor = rules.lessons.without_a_track
    return Price(listed.sp * factor, (working, f"× {factor}, having fought in no track of the last contract"))


def offered(force: Force, pilot: Pilot, rules: ContractRules) -> Iterator[Offered]:
    """The steps. An ability is named by whoever trains it."""
    for skill in () if why_not(force, pilot) else rules.game.skill_names:
        if price := step_price(force, pilot, skill, rules):
            now = rules.game.level(pilot, skill)
            yield Offered(skill, f"{skill} {now} → {now - 1}", Advance(sp=price.sp))


def train(force: Force, pilot: Pilot, lesson: Lesson, ref: ContractRef) -> Decision:
    if lesson.sp:
        raise Impossible("Under these rules the force pays for training, at the table's price.", field="sp")
    if refusal := why_not(force, pilot):
        ref.refuse(refusal.rule, refusal.cause)
    skill = next((it for it in ref.rules.game.skill_names if it == lesson.advance.lower()), None)
    yield from _step(force, pilot, skill, lesson, ref) if skill else _ability(force, pilot, lesson, ref)
    yield CompanyChanged(force=force.id, trained=(*company_of(force).trained, pilot.id))


def _step(force: Force, pilot: Pilot, skill: SkillName, lesson: Lesson, ref: ContractRef) -> Decision:
    now = ref.rules.game.level(pilot, skill)
    if lesson.points or lesson.weapon:
        raise Impossible("Only an ability has points or a weapon.", field="points")
    if (price := step_price(force, pilot, skill, ref.rules)) is None:
        raise Impossible(f"{pilot.name}'s {skill} is {now}, which cannot be bettered.", field="advance")
    what = f"{pilot.name} trained {skill} {now} → {now - 1}"
    yield from bills.pay(force, ref, what, price, Job("train", pilot=pilot))
    yield PilotChanged.model_validate(
        {"force": force.id, "pilot": pilot.id, **ref.rules.game.with_level(skill, now - 1)}
    )


def points_key(pilot: str, ability: str) -> str:
    return f"{pilot} {ability}"


def _ability(force: Force, pilot: Pilot, lesson: Lesson, ref: ContractRef) -> Decision:
    """One that was never priced counts as a point [ruling]."""
    company, table = company_of(force), ref.rules.lessons
    ability = read_ability(lesson.ability, ref.rules)
    if not lesson.points:
        skills = " or ".join(ref.rules.game.skill_names)
        cause = f'"{lesson.advance}" is not {skills}, so it is taken for a special ability.'
        raise Impossible(cause, WayOut("Say how many points it is worth.", "points"), field="points")
    abilities = with_ability(pilot.abilities, ability, pilot.name, ref)
    if pilot.id not in company.fought:
        ref.refuse("Abilities are earned", f"{pilot.name} fought in no track of the last contract.")
    average = pilot.skill
    most = table.abilities[max((it for it in table.abilities if it <= average), default=min(table.abilities))]
    held = sum(company.ability_points.get(points_key(pilot.id, it), 1) for it in pilot.abilities)
    if len(abilities) > most.count or held + lesson.points > most.points:
        cause = (
            f"At {ref.rules.game.skills_of(pilot)}, {pilot.name} may hold {most.count} of them,"
            f" worth {counted(most.points, 'point')} in all."
        )
        ref.refuse("Limit on abilities", cause, "Better a skill first.", field="points")
    sp = table.ability_point * lesson.points
    working = ref.rules.marked(
        "lessons.ability_point", f"{table.ability_point} × {counted(lesson.points, 'point')}"
    )
    yield from bills.pay(
        force, ref, f"{pilot.name} trained {ability}", Price(sp, (working,)), Job("train", pilot=pilot)
    )
    yield PilotChanged(force=force.id, pilot=pilot.id, abilities=abilities)
    points = {**company.ability_points, points_key(pilot.id, str(ability)): lesson.points}
    yield CompanyChanged(force=force.id, ability_points=points)
