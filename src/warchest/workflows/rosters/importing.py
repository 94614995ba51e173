"""A roster on its way into a force: what was read, what is still to be asked, and what would be saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from warchest.base.errors import BadInput
from warchest.base.exact import counted
from warchest.base.files import Document
from warchest.base.memo import cached_property
from warchest.catalog import load_catalog
from warchest.exchange.design_names import DesignNames
from warchest.exchange.megamek.blueprints import remembered
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.reading import is_mul, read_mul
from warchest.exchange.megamek.rosters import roster_of
from warchest.exchange.mekbay.links import holds_link
from warchest.exchange.mekbay.rosters import roster_of_link
from warchest.exchange.roster_layout import Steering
from warchest.exchange.roster_sheets import AS_GUESSED, SheetReading
from warchest.exchange.roster_table import seats_of, values_of
from warchest.exchange.rosters import RosterFile
from warchest.exchange.sheet_writing import Value
from warchest.gate import Gate
from warchest.gate.orders import Order
from warchest.journal import Command
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.rules import ChaosRules
from warchest.workflows.rosters.matching import match
from warchest.workflows.rosters.mustering import Muster
from warchest.workflows.rosters.updating import Update


@dataclass(frozen=True)
class Answers:
    """All that the GM has said about an import. See DesignNames for `designs` and `custom`."""

    steering: Steering = AS_GUESSED
    designs: Mapping[str, str] = field(default_factory=dict)
    custom: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    skip_unknown: bool = False
    update: bool = False


class SavedRow(NamedTuple):
    """A unit and its pilot as they would be saved, by field. `was` holds what an update would change."""

    values: dict[str, Value]
    was: dict[str, Value]
    is_new: bool


def _read_list(document: Document, rules: ChaosRules, names: DesignNames) -> RosterFile | None:
    """A roster that another program wrote, which has no columns to steer. None for a sheet."""
    if is_mul(document):
        return roster_of(read_mul(document), Judge(rules, names.catalog, remembered()), names)
    return roster_of_link(document, names) if holds_link(document) else None


def read_roster(document: Document, rules: ChaosRules, names: DesignNames | None = None) -> RosterFile:
    names = names or DesignNames(load_catalog(), rules=rules)
    return _read_list(document, rules, names) or SheetReading(document, names, rules).roster()


class RosterImport:
    """Goes as far as it can. `obstacle` is what stands in the way of saving it."""

    def __init__(self, campaign: Gate, document: Document, force: str | None, answers: Answers) -> None:
        self.campaign, self.answers, self.rules = campaign, answers, campaign.rules(SYSTEM)
        state = campaign.state(SYSTEM)
        self.force, self.profiles = state.force(campaign.scope(SYSTEM, force)), state.profile
        held = [unit.design for unit in self.force.units.values()] if answers.update else []
        self.names = DesignNames(
            load_catalog(),
            answers.designs,
            answers.skip_unknown,
            answers.custom,
            held,
            self.rules,
        )
        self.reading: SheetReading | None = None
        self.obstacle: BadInput | None = None
        try:
            self.roster = self._read(document)
        except BadInput as error:
            self.roster, self.obstacle = self.reading.so_far() if self.reading else RosterFile(()), error

    def _read(self, document: Document) -> RosterFile:
        if listed := _read_list(document, self.rules, self.names):
            if self.answers.steering != AS_GUESSED:
                raise BadInput(document.name, "is not a spreadsheet, so it has no columns or rows to choose")
            return listed
        self.reading = SheetReading(document, self.names, self.rules, self.answers.steering)
        return self.reading.roster()

    @cached_property
    def _muster(self) -> Muster:
        muster = (Update if self.answers.update else Muster)(self.force, self.profiles, self.rules)
        muster.add(self.roster)
        return muster

    @property
    def commands(self) -> list[Command]:
        """None where an update finds nothing to change."""
        if self.obstacle:
            raise self.obstacle
        return self._muster.commands

    @property
    def warnings(self) -> list[str]:
        return [*self.remarks, *self.names.unused_answers()]

    @property
    def remarks(self) -> list[str]:
        """The warnings about the file and the force, as against those about the answers."""
        of_the_whole = [] if self.obstacle else self._muster.warnings  # which need every row to be true
        return [*self._doubles(), *self.roster.warnings, *of_the_whole]

    def _doubles(self) -> list[str]:
        if self.answers.update or not (known := match(self.roster.rows, self.force).pilots):
            return []
        return [
            f"{self.force.name} already has {counted(len(known), 'pilot')} of this file, who would join a "
            "second time. If it is the same roster, update the force from it instead."
        ]

    def saved_rows(self) -> list[SavedRow]:
        """What would be new or different, taken from a rehearsal in which no rule objects."""
        if not (commands := self._muster.commands):
            return []
        unchecked = self.campaign.on_behalf_of(self.campaign.viewer.seat)  # saving it asks for the right
        _, states = unchecked.rehearse(*(Order(it, overrule="A preview") for it in commands))
        before, after = self.force, states[SYSTEM.name].force(self.force.id)
        rows = []
        for unit, pilot in seats_of(after):
            old_unit, old_pilot = unit and before.units.get(unit.id), pilot and before.pilots.get(pilot.id)
            values = values_of(unit, pilot, after, states[SYSTEM.name].profile)
            old = values_of(old_unit, old_pilot, before, self.profiles)
            if old_unit:
                old["pilot"] = before.pilots[old_unit.pilot].name if old_unit.pilot else None
            was = {key: value for key, value in old.items() if (values.get(key) or None) != (value or None)}
            is_new = not (old_unit if unit else old_pilot)
            if is_new or was:
                rows.append(SavedRow(values, was, is_new))
        return rows
