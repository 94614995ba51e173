"""The flags by which a design that no catalogue holds is typed in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from cyclopts import Parameter

from warchest.base.names import pick
from warchest.battletech.designs import Availability, Design, TechBase, TechLevel, UnitType, with_card
from warchest.campaign import Campaign
from warchest.catalog import load_catalog
from warchest.cli.model_flags import from_flags
from warchest.cli.options import WrongUsage
from warchest.systems.chaos import SYSTEM


@Parameter(name="*", group="A design typed in by hand, or changes to the catalogue's")
@dataclass(frozen=True, kw_only=True)
class DesignFlags:
    type: UnitType | None = None
    tons: str | None = None
    cost: Annotated[int | None, Parameter(help="In C-bills.")] = None
    bv: int | None = None
    pv: Annotated[int | None, Parameter(help="Alpha Strike's Point Value, at Skill 4.")] = None
    size: Annotated[int | None, Parameter(help="On its Alpha Strike card.")] = None
    armor: Annotated[int | None, Parameter(name="--armour-pips", help="On its Alpha Strike card.")] = None
    structure: Annotated[int | None, Parameter(name="--structure-pips", help="On its Alpha Strike card.")] = (
        None
    )
    specials: Annotated[list[str] | None, Parameter(name="--special", help="Such as ENE or CASE.")] = None
    tech_base: TechBase | None = None
    tech_level: TechLevel | None = None
    quirks: Annotated[list[str] | None, Parameter(name="--quirk")] = None
    troopers: Annotated[int | None, Parameter(help="For battle armour and infantry.")] = None
    omni: bool | None = None
    availability: Availability | None = None
    motion: Annotated[str | None, Parameter(help="Such as Tracked; Jump marks jump infantry.")] = None

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def design(self, name: str, needed: Sequence[str], **unless_given: Any) -> Design:
        """A design of its own, or changes to the catalogue's. With tons, cost and BV it is its own."""
        known = load_catalog().get(name)
        wanted = (flag for flag in ("tons", "cost", "bv") if known or flag in needed)
        missing = [f"--{flag}" for flag in wanted if flag not in unless_given | self.given()]
        if missing and known is None and self.given():
            raise WrongUsage(f'"{name}" is not in the catalogue, so it needs {" and ".join(missing)} too.')
        if missing:
            return from_flags(Design, with_card(dict(known or load_catalog().find(name)), self.given()))
        named = {"chassis": known.chassis, "model": known.model} if known else {"chassis": name}
        return from_flags(Design, with_card({"cost": 0, "bv": 0} | named | unless_given, self.given()))

    def amend(self, fields: dict[str, Any], campaign: Campaign) -> dict[str, Any]:
        if not self.given():
            return fields
        if "design" not in fields and "unit" in fields:  # an edit of the design that it has
            held = _design_of(campaign, fields["unit"], fields.get("force"))
            return fields | {"design": from_flags(Design, with_card(dict(held), self.given()))}
        if "design" not in fields:  # a general search of the market, which takes a type alone
            if others := self.given().keys() - {"type"}:
                raise WrongUsage(f"Name the design that its {min(others).replace('_', ' ')} is given for.")
            return fields | self.given()
        return fields | {"design": self.design(fields["design"], campaign.rules(SYSTEM).needed_figures)}


@dataclass(frozen=True)
class WreckFlags:
    """A wreck that is typed in by its figures may leave out a cost that the rules never use."""

    def amend(self, fields: dict[str, Any], campaign: Campaign) -> dict[str, Any]:
        if "cost" in campaign.rules(SYSTEM).needed_figures:
            return fields
        typed = fields.keys() & {"salvage", "surrendered"}
        return fields | {
            name: [re.sub(r"(=[^=,]*),", r"\1,cost=0,", it, count=1) for it in fields[name]] for name in typed
        }


def _design_of(campaign: Campaign, unit: str, force: str | None) -> Design:
    units = campaign.state(SYSTEM).force(campaign.scope(SYSTEM, force)).units
    return units[pick("unit", unit, {id_: it.name for id_, it in units.items()})].design
