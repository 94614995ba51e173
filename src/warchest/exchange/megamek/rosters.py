"""A `.mul` as a starting roster."""

from warchest.base.errors import BadInput, Problem, UnknownName
from warchest.exchange.megamek.advantages import ability_of
from warchest.exchange.megamek.armament import used_ammunition
from warchest.exchange.megamek.entities import Entity, Mul
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.systems import without_ejection
from warchest.exchange.rosters import Roster, RosterRow
from warchest.systems.chaos.designs import Design
from warchest.systems.chaos.pilots import AddPilot
from warchest.systems.chaos.record_sheets import BLANK
from warchest.systems.chaos.units import AddUnit

_LONGEST_NAME = 190  # leaves room for a number
_UNKNOWN = (
    "is not one design in the catalogue. Correct its name in the file, or add it with"
    " `warchest catalog import`, which takes a sheet of your own too."
)


def roster_of(mul: Mul, judge: Judge) -> Roster:
    """Of an end-of-game record, only the survivors are surely the saver's own."""
    entities = [entity for entity in mul.units if entity.section in (None, "survivors")]
    warnings = list(mul.warnings)
    if others := [entity.label for entity in mul.units if entity.section not in (None, "survivors")]:
        warnings.append(
            f"This is a battle's record, so only its survivors are read. Left out: {', '.join(others)}."
        )
    if not entities:
        raise BadInput(mul.name, "is a battle's record with no surviving unit")
    rows, problems = [], {}
    commander = next((entity for entity in entities if entity.commander), None)
    for entity in entities:
        try:
            rows.append(_row(entity, judge.catalog.find(entity.name), judge, warnings, entity is commander))
        except UnknownName as error:
            problems[entity.name] = Problem(entity.name, str(UnknownName(_UNKNOWN, error.suggestions)))
    if problems:
        raise BadInput(mul.name, problems.values())
    return Roster(tuple(rows), tuple(warnings))


def _row(entity: Entity, design: Design, judge: Judge, warnings: list[str], commands: bool) -> RosterRow:
    found = judge.assess(entity, design)
    warnings += judge.doubt(entity.label, entity, found)
    if len(entity.crew) > 1:
        warnings.append(f"{entity.label} has {len(entity.crew)} seats, and only the first is read.")
    unit = AddUnit.model_validate(
        {
            "design": design,
            "grade": found.grade,
            "troopers_lost": found.troopers_lost if design.has_troopers else 0,
            "suits_damaged": found.suits_damaged if design.type == "battle-armor" else 0,
            "lance": entity.lance,
            "ammo_spent": bool(used_ammunition(entity.sheet, BLANK)),
            "sheet": without_ejection(entity.sheet),
            "megamek_id": entity.id,
        }
    )
    if not entity.crew:
        return RosterRow(unit)
    return RosterRow(unit, _pilot(entity, judge, commands), "dead" if entity.pilot.dead else "active")


def _pilot(entity: Entity, judge: Judge, commands: bool) -> AddPilot:
    person, usual = entity.pilot, judge.rules.levels["regular"]
    return AddPilot.model_validate(
        {
            "name": (person.name or f"{entity.name} pilot")[:_LONGEST_NAME],
            "gunnery": usual.gunnery if person.gunnery is None else person.gunnery,
            "piloting": usual.piloting if person.piloting is None else person.piloting,
            # The row's status tells of a death, which the wounds would tell a second time.
            "wounds": 0 if person.dead else person.hits,
            "edge": person.edge,
            "command": person.command,
            "abilities": list(
                dict.fromkeys(ability_of(it, judge.rules)[:_LONGEST_NAME] for it in person.advantages)
            ),
            "commander": commands,
            "megamek_id": person.id,
        }
    )
