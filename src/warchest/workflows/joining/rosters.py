"""An applicant's roster: sound designs from the catalogue, and pilots with skills but no record."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from pydantic import Field

from warchest.base.files import Document
from warchest.base.records import Label, Record, validated
from warchest.battletech.designs import Design
from warchest.battletech.rules import Skill
from warchest.catalog import load_catalog
from warchest.exchange.design_names import DesignNames
from warchest.exchange.roster_columns import FIELDS
from warchest.exchange.rosters import ListedPilot, ListedUnit, RosterFile, RosterRow, unnamed_pilot
from warchest.gate import Gate
from warchest.gate.drafts import DraftBody
from warchest.journal import Command
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.state import Force
from warchest.workflows.joining.terms import Budget, Terms, measured
from warchest.workflows.rosters.importing import read_roster
from warchest.workflows.rosters.mustering import Muster, is_unnamed, keeps_seat

_KEPT = ("design", "name", "lance", "gunnery", "piloting", "commander")
_NOT_WORTH_A_WORD = ("megamek_id", "sheet")
_Short = Annotated[Label, Field(max_length=150)]  # which leaves room for "pilot #2"


class Recruit(Record):
    """A unit and its pilot, or a pilot alone."""

    key: str
    design: Design | None = None
    name: _Short = ""
    lance: Label = ""
    pilot: _Short = ""
    gunnery: Skill
    piloting: Skill

    @property
    def title(self) -> str:
        return self.name or (self.design.name if self.design else self.pilot or "Spare")


class ProposedRoster(DraftBody):
    filed_as = "joining|roster|{}"  # the application

    recruits: tuple[Recruit, ...] = ()
    commander: str = ""  # a recruit's key
    additions: tuple[str, ...] = ()  # the one-time keys of the latest, so that none is made twice

    def as_file(self) -> RosterFile:
        def row(it: Recruit) -> RosterRow:
            name, is_commander = it.pilot or unnamed_pilot(it.title), it.key == self.commander
            unit = ListedUnit(design=it.design, name=it.name or None, lance=it.lance) if it.design else None
            pilot = ListedPilot(name=name, gunnery=it.gunnery, piloting=it.piloting, commander=is_commander)
            return RosterRow(unit, pilot)

        return RosterFile(tuple(map(row, self.recruits)))


class Proposal(NamedTuple):
    """The force as it would be founded. It cannot be sent to the GM while it has `faults`."""

    commands: list[Command]
    token: str  # of their preview
    force: Force
    budgets: list[Budget]
    faults: list[str]
    warnings: list[str]


def proposal(campaign: Gate, owner: str, force: str, roster: ProposedRoster) -> Proposal:
    """`campaign` has the GM's rights. Nothing in the answer tells of another force."""
    rules, terms = campaign.rules(SYSTEM), Terms.of(campaign)
    muster = Muster(Force(force, force), campaign.state(SYSTEM).profile, rules)
    muster.add(roster.as_file())
    commands = [terms.founding(force, owner, rules), *muster.commands]
    preview, states = campaign.rehearse(*commands)
    *_, founded = states[SYSTEM.name].forces.values()
    return Proposal(commands, preview.token, founded, *measured(founded, terms, rules), muster.warnings)


def recruit_for(design: Design, key: str, rules: Edition) -> Recruit:
    rules.game.require_value(design)
    regular = rules.levels["regular"]
    return Recruit(key=key, design=design, gunnery=regular.gunnery, piloting=regular.piloting)


def read_recruits(document: Document, key: str, rules: Edition) -> tuple[ProposedRoster, list[str]]:
    """What a file or a MekBay link lists, and a warning for whatever a new force cannot bring from it."""
    names = DesignNames(load_catalog(), skip_unknown=True, rules=rules)
    listed, regular = read_roster(document, rules, names), rules.levels["regular"]
    recruits, commander, warnings = [], "", list(listed.warnings)
    for number, row in enumerate(listed.rows):
        unit, pilot = row.unit, row.pilot if keeps_seat(row) else None
        design = names.catalog.get(unit.design.name) if unit else None
        if unit and not (design and (rules.game.value_of(design) or not rules.game.has_cards)):
            design = None
            warnings.append(f"The catalogue has no {unit.design.name} for this game, so it is left out.")
        elif unit and design and not design.is_same(unit.design):
            warnings.append(f"The {design.name} has the catalogue's figures, and not the file's.")
        pilots_name = pilot.name if pilot and not is_unnamed(row) else ""
        if design or pilots_name:
            own = {"name": unit.name or "", "lance": unit.lance} if unit and design else {}
            skills = {"gunnery": (pilot or regular).gunnery, "piloting": (pilot or regular).piloting}
            fields = {"key": f"{key}-{number}", "design": design, "pilot": pilots_name, **own, **skills}
            recruits.append(validated(Recruit, fields, document.name))
            commander = recruits[-1].key if pilot and pilot.commander else commander
    if past := dict.fromkeys(heading for row in listed.rows for heading in _past_of(row)):
        warnings.append(
            f"Only designs, names and skills are taken, so these are left out: {', '.join(past)}."
        )
    return ProposedRoster(recruits=tuple(recruits), commander=commander), warnings


def _past_of(row: RosterRow) -> Iterator[str]:
    """The headings of what the row gives besides names and skills."""
    stated = [(key, it) for part in (row.unit, row.pilot) for key, it in part or () if it and it != "intact"]
    for key, _ in stated + ([] if row.status == "active" else [("status", row.status)]):
        if key not in _KEPT + _NOT_WORTH_A_WORD:
            yield FIELDS[key].heading if key in FIELDS else key.replace("_", " ").capitalize()
