"""Units that have trained together, and the abilities of those who command them."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from warchest.base.errors import Impossible, found
from warchest.base.exact import counted, shown
from warchest.base.names import folded, pick
from warchest.base.prose import possessive
from warchest.base.records import Label, Name, Prose
from warchest.journal import Decision, Flag, Line, Names
from warchest.systems.chaos import bills
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.contracts import careers
from warchest.systems.chaos.contracts.company import company_of
from warchest.systems.chaos.contracts.effects import CompanyChanged, without
from warchest.systems.chaos.contracts.holdings import TrainedFormation
from warchest.systems.chaos.contracts.orders import CompanyOrder
from warchest.systems.chaos.contracts.rules import ContractRef, ContractRules
from warchest.systems.chaos.editions import Job
from warchest.systems.chaos.orders import PilotName, UnitName
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.state import Force


def bonuses(force: Force, sortie: Sortie, rules: ContractRules) -> Iterator[str]:
    """Of each formation that has enough of its units on the field, and any commander that it needs."""
    company, riders = company_of(force), {force.unit(id_).pilot for id_ in sortie.deployed}
    for it in company.formations.values():
        is_enough = len(set(it.units) & set(sortie.deployed)) >= rules.drill.fielded
        if is_enough and (not it.commander or it.commander in riders):
            parts = filter(None, (it.bonus, *company.command_abilities.get(it.commander, ())))
            yield ": ".join(filter(None, (f"{it.name} fights as a {it.type}", "; ".join(parts))))


def _require_a_quiet_month(force: Force, ref: ContractRef) -> None:
    company = company_of(force)
    if company.tracks_this_month or (company.tour and company.tour.tracks_due):
        ref.refuse("A month without a track", "Formations train only in a month that has no track.")


def _require_named(force: Force, pilot: str) -> None:
    if pilot not in (it.id for it in careers.named_pilots(force)):
        raise Impossible("A formation's commander is one of the named pilots. Say which.", field="commander")


class TrainFormation(CompanyOrder):
    """Train units as a formation, or change one's type or members. Whatever is left out stays as it is."""

    kind = "chaos.formation-train"
    words = "formation train"
    heading = "Train a formation"
    positional = ("name",)

    name: Name = Field(description="Such as Alpha Lance.")
    type: Label = Field("", description="Such as Battle Lance.")
    units: Annotated[tuple[UnitName, ...], Flag("unit")] = Field((), description="A unit that is in it.")
    bonus: Prose = Field("", description="What it does on the table, for the Briefing.")
    commander: PilotName | None = Field(None, description="Where it is a named pilot who trains.")

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        held = company_of(force).formations
        id_ = next((key for key, it in held.items() if folded(it.name) == folded(self.name)), ref.new_id())
        old = held.get(id_)
        if not old and not (self.type and self.units):
            raise Impossible("A new formation needs its type and its units.", field="type")
        stated = {key: it for key in ("type", "units", "bonus", "commander") if (it := getattr(self, key))}
        new = (old or TrainedFormation(name=self.name, type=self.type)).but(**stated)
        new = new.but(units=tuple(it for it in dict.fromkeys(new.units) if it in force.units))
        if ref.rules.careers:
            _require_named(force, new.commander)
        elif self.commander:
            raise Impossible("Under these rules the units train, and not a commander.", field="commander")
        _require_a_quiet_month(force, ref)
        _require_organised(force, new, [it for key, it in held.items() if key != id_], ref)
        what = f"{new.name} trained as a {new.type}"
        yield from bills.pay(force, ref, what, _price(old, new, ref.rules), Job("train"))
        yield CompanyChanged(force=force.id, formations={**held, id_: new})


def _require_organised(
    force: Force, new: TrainedFormation, others: list[TrainedFormation], ref: ContractRef
) -> None:
    for other in others:
        if shared := [force.unit(id_).name for id_ in new.units if id_ in other.units]:
            raise Impossible(f"{shared[0]} is already in {other.name}.", field="units")
    size = ref.rules.formations[force.formation]
    if len(new.units) != size and (odd := [it.name for it in others if len(it.units) != size]):
        cause = (
            f"{possessive(force.name)} formations have {size} units, and {odd[0]} is the one that may differ."
        )
        ref.refuse("Size of formations", cause, field="units")


def _price(old: TrainedFormation | None, new: TrainedFormation, rules: ContractRules) -> Price:
    """For each unit, or else for the commander. A newcomer pays to train, and the rest for a new type."""
    before, after = ({it.commander} if rules.careers else set(it.units) for it in (old or new, new))
    staying, table = len(before & after) if old else 0, rules.drill
    changing = staying if old and folded(old.type) != folded(new.type) else 0
    parts = {"to train": (len(after) - staying, table.train), "to change type": (changing, table.change)}
    who = "commander" if rules.careers else "unit"
    working = (f"{counted(n, who)} × {shown(sp)} {why}" for why, (n, sp) in parts.items() if n)
    return Price(sum(n * sp for n, sp in parts.values()), tuple(rules.marked("drill", it) for it in working))


class DisbandFormation(CompanyOrder):
    """Break up a formation, so that its units can join others."""

    kind = "chaos.formation-disband"
    words = "formation disband"
    heading = "Break up a formation"
    positional = ("formation",)

    formation: Annotated[str, Names("formation"), Field(min_length=1)]

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        held = company_of(force).formations
        yield Line(text=f"{found(held.get(self.formation), 'That formation is gone.').name} is broken up")
        yield CompanyChanged(force=force.id, formations=without(held, self.formation))


class LearnCommandAbility(CompanyOrder):
    """A formation's commander learns a command ability, or replaces one."""

    kind = "chaos.formation-ability"
    words = "formation ability"
    heading = "Learn a command ability"
    positional = ("commander", "ability")

    commander: PilotName
    ability: Name
    replacing: Label = Field("", description="One that they give up for it.")

    def decide_for(self, force: Force, ref: ContractRef) -> Decision:
        company, pilot, table = company_of(force), force.pilot(self.commander), ref.rules.drill
        if not table.command_abilities:
            raise Impossible(f"The {ref.rules.name} rules have no command abilities.")
        if pilot.id not in (it.commander for it in company.formations.values()):
            raise Impossible(f"{pilot.name} commands no formation.", field="commander")
        held = company.command_abilities.get(pilot.id, ())
        if folded(self.ability) in map(folded, held):
            raise Impossible(f"{pilot.name} already has {self.ability}.", field="ability")
        _require_a_quiet_month(force, ref)
        if self.replacing:
            old = pick("command ability", self.replacing, {it: it for it in held})
            held, sp, why = tuple(it for it in held if it != old), table.replace_ability, f"in place of {old}"
        else:
            if len(held) >= len(table.command_abilities):
                ref.refuse("Most command abilities", f"{pilot.name} has {len(held)}.", "Replace one of them.")
            sp, why = table.command_abilities[: len(held) + 1][-1], f"command ability {len(held) + 1}"
        price = Price(sp, (ref.rules.marked("drill.command_abilities", why),))
        yield from bills.pay(
            force, ref, f"{pilot.name} learnt {self.ability}", price, Job("train", pilot=pilot)
        )
        learnt = {**company.command_abilities, pilot.id: (*held, self.ability)}
        yield CompanyChanged(force=force.id, command_abilities=learnt)
