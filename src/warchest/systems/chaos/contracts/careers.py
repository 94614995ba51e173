"""Named pilots: their shares of combat pay, and the columns that they put them into."""

import math
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, WayOut, found
from warchest.base.exact import Number, counted, shown
from warchest.base.names import folded, pick
from warchest.base.records import Count
from warchest.battletech.condition import require_active
from warchest.battletech.units import Pilot
from warchest.journal import Decision, Flag, Line
from warchest.systems.chaos import bills
from warchest.systems.chaos.contracts import money
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.effects import CompanyChanged
from warchest.systems.chaos.contracts.holdings import Career, Column, Sharing
from warchest.systems.chaos.contracts.orders import CompanyOrder
from warchest.systems.chaos.contracts.rules import (
    Careers,
    ContractRef,
    ContractRules,
    Founding,
    Level,
    VeteranStart,
)
from warchest.systems.chaos.editions import Lesson, Offered
from warchest.systems.chaos.effects import PilotChanged
from warchest.systems.chaos.orders import PilotName
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.rules import Advance
from warchest.systems.chaos.state import Force


def columns_of(rules: ContractRules) -> dict[Column, str]:
    """Those of the game that is played, with how each reads."""
    skills: dict[Column, str] = {skill: skill for skill in rules.game.skill_names}
    return {**skills, "tokens": "Edge tokens", "abilities": "Edge abilities"}


def table_of(rules: ContractRules) -> Careers:
    return found(rules.careers, f"The {rules.name} rules have no named pilots.")


def named_pilots(force: Force) -> list[Pilot]:
    """Those who are alive, and still with the force."""
    pilots = filter(None, map(force.pilots.get, company_of(force).careers))
    return [pilot for pilot in pilots if pilot.status not in ("dead", "dismissed")]


def rate_of(force: Force, pilot: Pilot, table: Careers) -> Number:
    """Battle armour earns half as much, and its levels cost half."""
    unit = force.unit_of(pilot)
    return table.battle_armor if unit and unit.design.type == "battle-armor" else 1


def levels_reached(force: Force, pilot: Pilot, table: Careers) -> dict[Column, tuple[int, Level]]:
    """The highest that each column's total has reached, where it has reached any."""
    columns, rate = company_of(force).careers.get(pilot.id, Career()).columns, rate_of(force, pilot, table)
    return {
        column: max(reached, key=lambda it: it[1].sp)
        for column, sp in columns.items()
        if (reached := [it for it in table.columns[column].items() if it[1].sp * rate <= sp])
    }


def attained(force: Force, pilot: Pilot, rules: ContractRules) -> dict[Column, int]:
    """What a pilot's columns come to. One who is not named has a regular's figures."""
    due: dict[Column, int] = {"tokens": 0, "abilities": 0}
    for skill in rules.game.skill_names:
        due[skill] = rules.game.level(rules.levels["regular"], skill)
    if rules.careers and pilot.id in company_of(force).careers:
        due["tokens"] = rules.careers.tokens
        for column, (level, _) in levels_reached(force, pilot, rules.careers).items():
            due[column] = level
    return due


def set_career(force: Force, pilot: Pilot, career: Career, rules: ContractRules) -> Decision:
    """The pilot's figures follow their columns, but never get worse."""
    yield CompanyChanged(force=force.id, careers={**company_of(force).careers, pilot.id: career})
    due, game = attained(force, pilot, rules), rules.game
    better = {"edge": due["tokens"]} if due["tokens"] > pilot.edge else {}
    for skill in game.skill_names:
        better |= game.with_level(skill, due[skill]) if due[skill] < game.level(pilot, skill) else {}
    if better:
        yield PilotChanged.model_validate({"force": force.id, "pilot": pilot.id, **better})
        yield Line(text=f"{pilot.name} is {game.skills_of(pilot)}, with {counted(pilot.edge, 'Edge token')}")


def require_room(force: Force, ref: ContractRef) -> None:
    if len(named_pilots(force)) >= (most := table_of(ref.rules).most):
        ref.refuse("Most named pilots", f"A force has {counted(most, 'named pilot')} alive at most.")


def enrol(force: Force, pilot: Pilot, ref: ContractRef) -> tuple[Price, Decision]:
    """What a named recruit costs, and what follows once they have joined."""
    require_room(force, ref)
    sp = table_of(ref.rules).hire

    def named() -> Decision:
        yield from set_career(force, force.pilot(pilot.id), Career(), ref.rules)

    return Price(sp, (ref.rules.marked("careers.hire", f"a named pilot: {shown(sp)}"),)), named()


def _start(force: Force, rules: ContractRules) -> Founding | VeteranStart:
    return rules.veteran_start if company_of(force).is_veteran and rules.veteran_start else rules.founding


def free_names(force: Force, rules: ContractRules) -> int:
    """How many more of its starting pilots it may name, which it does before it first fights."""
    company = company_of(force)
    named = sum(id_ in force.pilots for id_ in company.careers)
    return 0 if company.contracts or force.history else max(_start(force, rules).named_pilots - named, 0)


class NamePilot(CompanyOrder):
    """Make one of the starting pilots a named pilot, with SP of their own. Later ones are recruited."""

    kind = "chaos.pilot-name"
    words = "pilot name"
    heading = "Make a named pilot"
    positional = ("pilot",)

    pilot: PilotName

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        pilot, company, rules = force.pilot(self.pilot), company_of(force), ref.rules
        require_active(pilot)
        require_room(force, ref)
        if pilot.id in company.careers or company.hire_of(pilot.id):
            raise Impossible(f"{pilot.name} is already a named pilot, or is only hired.", field="pilot")
        start = _start(force, rules)
        if not free_names(force, rules):
            cause = (
                f"A force names {counted(start.named_pilots, 'pilot')} for nothing, before it first fights."
            )
            ref.refuse("Starting named pilots", cause, WayOut("Recruit a named one.", command="recruit"))
        yield Line(text=f"{pilot.name} is a named pilot, with {shown(start.pilot_sp)} SP to put into columns")
        yield from set_career(force, pilot, Career(unplaced=start.pilot_sp), rules)


def most_share(force: Force, rules: ContractRules) -> int:
    """The largest that each named survivor of the last track can be given."""
    company, table = company_of(force), table_of(rules)
    if company.debt or not (pilots := sharers(force)):
        return 0
    purse = min(company.sharing.pay, table.shares_per_scale * company.sharing.scale, force.sp)
    return min(table.share, int(purse // sum(rate_of(force, pilot, table) for pilot in pilots)))


def sharers(force: Force) -> list[Pilot]:
    return [pilot for pilot in named_pilots(force) if pilot.id in company_of(force).sharing.pilots]


class GiveShares(CompanyOrder):
    """Share the last track's combat pay with the named pilots who fought, and name the most valuable."""

    kind = "chaos.pilot-shares"
    words = "pilot shares"
    heading = "Pay the named pilots"

    each: Count | None = Field(None, title="SP for each", description="The most allowed if left out.")
    most_valuable: Annotated[PilotName | None, Flag("most-valuable")] = Field(
        None, description="They get a little more, which costs the force nothing."
    )

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        table, pilots = table_of(ref.rules), sharers(force)
        if not pilots:
            raise Impossible(
                "No named pilot is waiting for a share. They are paid once, straight after a track."
            )
        best = self.most_valuable or (pilots[0].id if len(pilots) == 1 else "")
        if best not in (pilot.id for pilot in pilots):
            cause = f"Name the most valuable: {' or '.join(pilot.name for pilot in pilots)}."
            raise Impossible(cause, field="most_valuable")
        most = most_share(force, ref.rules)
        if (each := most if self.each is None else self.each) > most:
            cause = f"Each can have {shown(most)} SP at most from this track's combat pay."
            cause = (
                "Nothing is shared while the force is in debt [ruling]." if company_of(force).debt else cause
            )
            ref.refuse("Pilots' shares", cause, field="each")
        shares = {pilot.id: math.floor(each * rate_of(force, pilot, table)) for pilot in pilots}
        working = tuple(f"{pilot.name}: {shown(shares[pilot.id])}" for pilot in pilots)
        bills.require_downtime(force, ref)
        yield Line(text=f"Shares for the named pilots: {shown(sum(shares.values()))} SP", working=working)
        yield from money.charge(force, sum(shares.values()), "Named pilots' shares", "training")
        bonus = math.floor(table.most_valuable * rate_of(force, force.pilot(best), table))
        yield Line(text=f"{force.pilot(best).name} is the most valuable, and has {shown(bonus)} SP more")
        shares[best] += bonus
        careers = company_of(force).careers
        paid = {id_: careers[id_].but(unplaced=careers[id_].unplaced + sp) for id_, sp in shares.items()}
        yield CompanyChanged(force=force.id, careers={**careers, **paid}, sharing=Sharing())


def let_shares_lapse(force: Force) -> Decision:
    if waiting := sharers(force):
        text = f"The last track's shares were not given to {', '.join(it.name for it in waiting)}, and lapse"
        yield Line(text=text, warning=True)
    if company_of(force).sharing != Sharing():
        yield CompanyChanged(force=force.id, sharing=Sharing())


def holding_sp(force: Force) -> list[str]:
    """The names of those with SP that are not yet in a column."""
    return [it.name for it in named_pilots(force) if company_of(force).careers[it.id].unplaced]


def require_placed(force: Force, ref: ContractRef) -> None:
    """SP go into a column at once, so none can be held back to lower a handicap."""
    if holding := holding_sp(force):
        cause = f"The SP of {' and '.join(holding)} are not yet in a column."
        ref.refuse("Pilots' SP", cause, WayOut("Place them in Downtime first.", command="train"))


def offered(force: Force, pilot: Pilot, rules: ContractRules) -> Iterator[Offered]:
    """Each column with what its next level still takes, and any ability that has been earned."""
    if (career := company_of(force).careers.get(pilot.id)) is None:
        return
    table = table_of(rules)
    for column, title in columns_of(rules).items() if career.unplaced else ():
        held, rate = career.columns.get(column, 0), rate_of(force, pilot, table)
        ahead = [(math.ceil(it.sp * rate) - held, level) for level, it in table.columns[column].items()]
        if next_ := min((it for it in ahead if it[0] > 0), default=None):
            yield Offered(column, f"{title} {next_[1]}", Advance(sp=next_[0]))
    if _abilities_due(force, pilot, rules) > 0:
        yield from (Offered(it, it, Advance(sp=0)) for it in table.abilities if it not in pilot.abilities)


def _abilities_due(force: Force, pilot: Pilot, rules: ContractRules) -> int:
    held = sum(ability in table_of(rules).abilities for ability in pilot.abilities)
    return attained(force, pilot, rules)["abilities"] - held


def train(force: Force, pilot: Pilot, lesson: Lesson, ref: ContractRef) -> Decision:
    table, career = table_of(ref.rules), company_of(force).careers.get(pilot.id)
    if career is None:
        raise Impossible(f"Only named pilots improve, and {pilot.name} is not one.", field="pilot")
    if lesson.points or lesson.weapon:
        raise Impossible("Edge abilities have no points, and name no weapon.", field="points")
    bills.require_downtime(force, ref)
    titles = columns_of(ref.rules)
    advance = "tokens" if folded(lesson.advance) == "edge" else lesson.advance
    chosen = pick("column or ability", advance, {it: it for it in (*titles, *table.abilities)})
    column = next((it for it in titles if it == chosen), None)
    if column is None:
        yield from _choose_ability(force, pilot, chosen, lesson, ref)
        return
    if not 0 < (sp := lesson.sp or career.unplaced) <= career.unplaced:
        raise Impossible(f"{pilot.name} has {shown(career.unplaced)} SP to put into a column.", field="sp")
    columns = career.columns | {column: career.columns.get(column, 0) + sp}
    text = f"{pilot.name} put {shown(sp)} SP into {titles[column]}, which makes {shown(columns[column])}"
    yield Line(text=text)
    yield from set_career(force, pilot, Career(columns=columns, unplaced=career.unplaced - sp), ref.rules)
    if (due := _abilities_due(force, pilot, ref.rules)) > 0:
        yield Line(text=f"{pilot.name} may choose {due} of the Edge abilities")


def _choose_ability(force: Force, pilot: Pilot, ability: str, lesson: Lesson, ref: ContractRef) -> Decision:
    if ability in pilot.abilities:
        raise Impossible(f"{pilot.name} already has {ability}.", field="advance")
    if lesson.sp:
        raise Impossible("SP go into the abilities column, and choosing the ability is free.", field="sp")
    if _abilities_due(force, pilot, ref.rules) <= 0:
        cause = f"{pilot.name} has not earned another Edge ability."
        ref.refuse("Edge abilities", cause, "Put SP into the abilities column first.", field="advance")
    yield Line(text=f"{pilot.name} learnt {ability}")
    yield PilotChanged(force=force.id, pilot=pilot.id, abilities=(*pilot.abilities, ability))
