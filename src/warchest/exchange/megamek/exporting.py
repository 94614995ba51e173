"""A side's units and pilots as a `.mul`, with whatever the GM should know before loading it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID, uuid5

from warchest.base.errors import Impossible
from warchest.battletech.condition import condition_of
from warchest.battletech.designs import Design
from warchest.battletech.record_sheets import Location, RecordSheet
from warchest.battletech.rules import BattleTechRules
from warchest.battletech.units import Pilot, Unit
from warchest.catalog import load_catalog
from warchest.catalog.spellings import STANDARD
from warchest.dice import seeded
from warchest.exchange.megamek.advantages import advantage_of
from warchest.exchange.megamek.blueprints import Blueprints, remembered
from warchest.exchange.megamek.entities import BETWEEN_SEATS, DEAD, Entity, Person
from warchest.exchange.megamek.writing import VERSION, write_mul

CrewedUnit = tuple[Unit, Pilot | None]

# Up to the first of these, a design with no model was called "(Standard)"; by the second, it no longer was.
_LAST_WITH_STANDARD, _FIRST_WITHOUT = (0, 49, 13), (0, 50, 0)


class Export(NamedTuple):
    data: bytes
    warnings: tuple[str, ...]


def megamek_id(thing: Unit | Pilot, seed: str) -> str:
    """The same in every export, and different in every campaign."""
    return thing.megamek_id or str(UUID(int=seeded(seed, thing.id, "MegaMek id").getrandbits(128), version=4))


def export_side(
    seats: Iterable[CrewedUnit],
    rules: BattleTechRules,
    seed: str,
    *,
    name: str = "",
    leader: str = "",
    version: str = VERSION,
) -> Export:
    """`leader` is the id of the commanding pilot or of their unit. `seed` is the campaign's."""
    if not re.fullmatch(r"[0-9]+(\.[0-9]+){2,3}(-[\w.-]+)?", version, re.ASCII):
        raise Impossible(f'"{version}" is not a MegaMek version, such as {VERSION}.', field="version")
    side = _Side(list(seats), rules, seed, remembered(), tuple(map(int, re.findall("[0-9]+", version)[:3])))
    if not side.seats:
        raise Impossible("There are no units to export.")
    entities = [side.entity(unit, pilot, leader) for unit, pilot in side.seats]
    return Export(write_mul(entities, name, version), tuple(dict.fromkeys(side.warnings())))


@dataclass(frozen=True)
class _Side:
    seats: list[CrewedUnit]
    rules: BattleTechRules
    seed: str
    blueprints: Blueprints
    version: tuple[int, ...]

    def entity(self, unit: Unit, pilot: Pilot | None, leader: str) -> Entity:
        design = load_catalog().with_particulars(unit.design)
        spelt = self.blueprints.get(design.name) or design  # as this GM's MegaMek has it
        needs_standard = spelt is design and self.version <= _LAST_WITH_STANDARD
        return Entity(
            chassis=spelt.chassis,
            model=spelt.model or (STANDARD if needs_standard else ""),
            motion=spelt.motion,
            id=megamek_id(unit, self.seed),
            crew=_seated(self._person(pilot), design) if pilot else (),
            cockpit=design.cockpit,
            is_vehicle=design.type in ("vehicle", "vtol"),
            sheet=_with_casualties(unit),
            commander=bool(leader) and leader in (unit.id, unit.pilot),
            lance=unit.lance,
        )

    def _person(self, pilot: Pilot) -> Person:
        return Person(
            name=pilot.name,
            id=megamek_id(pilot, self.seed),
            gunnery=pilot.gunnery,
            piloting=pilot.piloting,
            hits=DEAD if pilot.status == "dead" else min(pilot.wounds, DEAD - 1),
            edge=pilot.edge if pilot.edge or self.rules.edge.starting else None,
            command=pilot.command,
            advantages=tuple(advantage_of(ability, self.rules).text for ability in pilot.abilities),
        )

    def warnings(self) -> Iterator[str]:
        for unit, pilot in self.seats:
            yield from self._about_unit(unit)
            yield from self._about_pilot(pilot) if pilot else ()
        yield from self._about_standard()
        pilots = [pilot for _unit, pilot in self.seats if pilot]
        needs = {"pilot_advantages": "abilities", "edge": "edge", "command_init": "command"}
        if options := [key for key, field in needs.items() if any(getattr(it, field) for it in pilots)]:
            yield f"Before loading it, switch on these game options in MegaMek: {', '.join(options)}."

    def _about_standard(self) -> Iterator[str]:
        """With the GM's unit files, names are spelt as those spell them."""
        designs = [] if self.blueprints else [unit.design for unit, _pilot in self.seats]
        bare = dict.fromkeys(it.name for it in designs if not it.model and load_catalog().get(it.name))
        if bare and _LAST_WITH_STANDARD < self.version < _FIRST_WITHOUT:
            yield (
                f'MegaMek 0.49.13 and earlier add "{STANDARD}" to these names, and drop a unit without it: '
                f"{', '.join(bare)}. If yours is that old, give its version or add its unit files."
            )
        marked = dict.fromkeys(it.name for it in designs if it.model == STANDARD)
        if marked and self.version > _LAST_WITH_STANDARD:
            yield (
                f'MegaMek 0.50 and later leave "{STANDARD}" off most names, and may drop these: '
                f"{', '.join(marked)}. Add its unit files, and they are spelt as it spells them."
            )

    def _about_unit(self, unit: Unit) -> Iterator[str]:
        name = unit.design.name
        if self.blueprints and not self.blueprints.get(name):
            yield f"{name} is not among your MegaMek's unit files, so MegaMek may drop it without a word."
        elif not self.blueprints and not load_catalog().get(name):
            yield f"{name} is not in the catalogue. Unless MegaMek knows it by just that name, it drops it."
        shows = _shows_damage(unit.sheet) or (unit.troopers_lost and not unit.suits_damaged)
        if unit.grade != "intact" and not shows:
            yield f"{unit.name} has damage by grade alone ({condition_of(unit)}). Mark it in the lobby."

    def _about_pilot(self, pilot: Pilot) -> Iterator[str]:
        if re.search("[&<]", pilot.name):
            yield f'MegaMek loads "{pilot.name}", but its own save of a name with & or < needs mending.'
        yield from filter(None, (advantage_of(ability, self.rules).doubt for ability in pilot.abilities))


def _seated(crew: Person, design: Design) -> tuple[Person, ...]:
    """Each seat has the skills and wounds of the crew as a whole [ruling]."""
    names = crew.name.split(BETWEEN_SEATS, design.seats - 1)
    names += names[-1:] * (design.seats - len(names))
    ids = [crew.id, *(str(uuid5(UUID(int=seat), crew.id)) for seat in range(1, len(names)))]
    return tuple(crew.but(seat=seat, name=name, id=ids[seat]) for seat, name in enumerate(names))


def _shows_damage(sheet: RecordSheet) -> bool:
    return sheet.repaired() != sheet


def _with_casualties(unit: Unit) -> RecordSheet:
    """Troopers lost on paper can be marked without knowing which they were."""
    sheet, full, lost = unit.sheet, unit.design.troopers, unit.troopers_lost
    marks = {location.number: location for location in sheet.locations}
    if lost and unit.design.type == "infantry":
        marks[0] = sheet.at(0).but(structure=full - lost)
    elif lost:
        living = [number for number in range(full, 0, -1) if not sheet.at(number).gone]
        more = max(len(living) - (full - lost), 0)
        marks |= {number: Location(number=number, destroyed=True) for number in living[:more]}
    return sheet.but(locations=tuple(marks[number] for number in sorted(marks)))
