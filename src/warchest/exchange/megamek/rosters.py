"""A `.mul` as a starting roster."""

from warchest.base.errors import BadInput, Problem
from warchest.battletech.designs import Design
from warchest.battletech.profiles import LONGEST_CALL_SIGN
from warchest.battletech.record_sheets import BLANK
from warchest.exchange.design_names import DesignNames, UnknownDesigns
from warchest.exchange.megamek.advantages import ability_of
from warchest.exchange.megamek.armament import used_ammunition
from warchest.exchange.megamek.entities import Entity, Mul
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.systems import without_ejection
from warchest.exchange.rosters import ListedPilot, ListedUnit, RosterFile, RosterRow, unnamed_pilot

_LONGEST_NAME = 190  # leaves room for a number


def roster_of(mul: Mul, judge: Judge, names: DesignNames) -> RosterFile:
    """Of an end-of-game record, only the survivors are surely the saver's own."""
    entities = [entity for entity in mul.units if entity.section in (None, "survivors")]
    warnings = list(mul.warnings)
    if others := [entity.label for entity in mul.units if entity.section not in (None, "survivors")]:
        warnings.append(
            f"This is a battle's record, so only its survivors are read. Left out: {', '.join(others)}."
        )
    if not entities:
        raise BadInput(mul.name, "is a battle's record with no surviving unit")
    rows = []
    commander = next((entity for entity in entities if entity.commander), None)
    for entity in entities:
        design = names.find(entity.name)
        unit = _unit(entity, design, judge, warnings) if design else None
        if entity.crew:
            pilot = _pilot(entity, judge, entity is commander)
            rows.append(RosterRow(unit, pilot, "dead" if entity.pilot.dead else "active"))
        elif unit:
            rows.append(RosterRow(unit))
    if names.unknown and not names.skip_unknown:
        problems = (Problem("", names.cause(name)) for name in names.unknown)
        raise UnknownDesigns(mul.name, problems, names.unknown)
    return RosterFile.of(mul.name, rows, [*warnings, *names.left_out()])


def _unit(entity: Entity, design: Design, judge: Judge, warnings: list[str]) -> ListedUnit:
    found = judge.assess(entity, design)
    warnings += judge.doubt(entity.label, entity, found)
    if entity.shares_controls:
        warnings.append(
            f"{entity.label} has a crew of {len(entity.crew)}, who join as one pilot: the gunner's "
            "gunnery, the pilot's piloting and the worst wounds among them."
        )
    elif others := ", ".join(it.name or "someone" for it in entity.crew[1:]):
        warnings.append(f"{entity.label} also carries {others}, who does not fight it and so does not join.")
    return ListedUnit.model_validate(
        {
            "design": design.but(cockpit=entity.cockpit or design.cockpit),
            "grade": found.grade,
            "troopers_lost": found.troopers_lost if design.has_troopers else 0,
            "suits_damaged": found.suits_damaged if design.type == "battle-armor" else 0,
            "lance": entity.lance,
            "ammo_spent": bool(used_ammunition(entity.sheet, BLANK, design.type)),
            "sheet": without_ejection(entity.sheet),
            "megamek_id": entity.id,
        }
    )


def _pilot(entity: Entity, judge: Judge, commands: bool) -> ListedPilot:
    person, usual = entity.pilot, judge.rules.levels["regular"]
    return ListedPilot.model_validate(
        {
            "name": (person.name or unnamed_pilot(entity.name))[:_LONGEST_NAME],
            "gunnery": usual.gunnery if person.gunnery is None else person.gunnery,
            "piloting": usual.piloting if person.piloting is None else person.piloting,
            "edge": person.edge,
            "command": person.command,
            "abilities": list(
                dict.fromkeys(ability_of(it, judge.rules)[:_LONGEST_NAME] for it in person.advantages)
            ),
            "commander": commands,
            "megamek_id": person.id,
        }
        | ({"callsign": person.nick[:LONGEST_CALL_SIGN]} if person.nick else {})
        # The row's status tells of a death, which the wounds would tell a second time.
        | ({"wounds": 0 if person.dead else person.hits} if entity.shows_hits else {})
    )
