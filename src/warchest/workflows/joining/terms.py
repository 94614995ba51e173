"""What the GM gives a force that joins by invitation, and how it measures up to that."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field

from warchest.base.errors import UnknownName
from warchest.base.exact import Number, counted, shown
from warchest.base.records import Amount, Count, Positive, Prose, validated
from warchest.base.shapes import shapes_of
from warchest.gate import Gate
from warchest.gate.access import require_gm
from warchest.gate.drafts import DraftBody
from warchest.journal import Only
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import CONTRACTS, WARCHEST_POINTS, Edition
from warchest.systems.chaos.forces import FoundForce
from warchest.systems.chaos.rules import TechRating
from warchest.systems.chaos.state import Affiliation, Force

_PACKS = "The pack's if left out."
_ANY = "No limit if left out."


class Terms(DraftBody):
    """The contract rules have limits of their own, and the 2009 rules have none."""

    filed_as = "joining|terms"

    welcome: Prose = Field("", title="A word to applicants")
    wp: Annotated[Amount | None, Only(WARCHEST_POINTS)] = Field(None, title="Starting WP", description=_PACKS)
    tech_rating: Annotated[TechRating | None, Only(WARCHEST_POINTS)] = Field(None, description=_PACKS)
    most_value: Annotated[Positive | None, Only(WARCHEST_POINTS)] = Field(
        None, title="Most BV or PV", description=f"Before skills. {_ANY}"
    )
    most_units: Annotated[Positive | None, Only(WARCHEST_POINTS)] = Field(None, description=_ANY)
    skill_steps: Annotated[Count | None, Only(WARCHEST_POINTS)] = Field(
        None, description=f"Better than a regular's, among all the pilots. {_ANY}"
    )
    sp: Annotated[Amount | None, Only(CONTRACTS)] = Field(None, title="Starting SP", description=_PACKS)
    scale: Annotated[Annotated[int, Field(ge=1, le=100)] | None, Only(CONTRACTS)] = Field(
        None, description=_PACKS
    )
    reputation: Annotated[Amount | None, Only(CONTRACTS)] = Field(None, description=_PACKS)
    veteran: Annotated[bool | None, Only(CONTRACTS)] = Field(
        None, description="The veteran start, where the rules have one."
    )
    affiliation: Affiliation | None = Field(None, description="Mercenary if left out.")

    @classmethod
    def fields_under(cls, rules: Edition) -> list[str]:
        tags = ((name, shape.tag(Only)) for name, shape in shapes_of(cls).items())
        return [name for name, only in tags if only is None or only.family == rules.family]

    @classmethod
    def of(cls, campaign: Gate) -> Self:
        draft = campaign.drafts.unfiltered(cls)
        return draft.body if draft else cls()

    def founding(self, force: str, owner: str, rules: Edition) -> FoundForce:
        means = {it: getattr(self, it) for it in self.fields_under(rules) if it in FoundForce.model_fields}
        return FoundForce(name=force, owners=(owner,), roster_approved=True, **means)


def change_terms(campaign: Gate, changes: Mapping[str, Any]) -> Terms:
    """None puts a term back to the pack's."""
    require_gm(campaign.viewer, "set the terms of joining")
    with campaign.writing():
        rules, kept = campaign.rules(SYSTEM), dict(Terms.of(campaign)) | dict(changes)
        for name in changes.keys() - (known := Terms.fields_under(rules)):
            raise UnknownName(f'"{name}" is not a term of joining under {rules.family}.', known)
        terms = validated(Terms, {name: it for name, it in kept.items() if it is not None}, "The form")
        if changes.get("veteran"):  # which only some packs have
            rules.purse.opening("", {"veteran": bool(terms.veteran)}, rules)
        if terms != Terms.of(campaign):
            campaign.drafts.put(terms, seen=None)
        return terms


class Budget(NamedTuple):
    """`most` is None where there is no limit."""

    label: str
    spent: Number
    most: Number | None


def measured(force: Force, terms: Terms, rules: Edition) -> tuple[list[Budget], list[str]]:
    """What a new force has spent of each allowance, and each way in which it is more than is allowed."""
    game, most = rules.game, (terms.most_value, terms.most_units, terms.skill_steps)
    labels = game.value, "Units", "Skill steps"
    if rules.family == CONTRACTS:
        from warchest.systems.chaos.contracts import founding
        from warchest.systems.chaos.contracts.rules import ContractRules

        assert isinstance(rules, ContractRules)
        budgets = list(map(Budget, labels, founding.spent(force, rules), founding.allowance(force, rules)))
        return budgets, [fault.cause for fault in founding.faults(force, rules)]
    value = sum(game.value_of(unit.design) for unit in force.units.values())
    steps = sum(game.steps_better(pilot, rules.levels["regular"]) for pilot in force.pilots.values())
    budgets = list(map(Budget, labels, (value, len(force.units), steps), most))
    limits = (
        f"{shown(most[0] or 0)} {game.value}",
        counted(most[1] or 0, "unit"),
        counted(most[2] or 0, "skill step"),
    )
    return budgets, [
        f"The GM allows {limit} at most, and {force.name} has {shown(it.spent)}."
        for it, limit in zip(budgets, limits, strict=True)
        if it.most is not None and it.spent > it.most
    ]
