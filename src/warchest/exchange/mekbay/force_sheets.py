"""MekBay's force sheet as an account of a battle. It has the pilots' hits, which MekBay's `.mul` lacks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from hashlib import sha256

from warchest.base.errors import BadInput
from warchest.base.files import Document
from warchest.base.limits import UNITS_IN_A_FORCE
from warchest.base.sheets import Row, read_sheet
from warchest.battletech.games import classic_skills
from warchest.exchange.megamek.elements import tidied
from warchest.exchange.megamek.entities import DEAD, Entity, Mul, Person, Tally

_COLUMNS: dict[str, list[str]] = {
    **{key: [] for key in ("chassis", "model", "pilot", "gunnery", "piloting", "skill", "wounds")},
    "armor_damage": [],
    "internal_damage": ["structure damage"],
    "destroyed": [],
}
_NEEDED = {
    "chassis": "chassis",
    "armor_damage": "armorDamage",
    "internal_damage": "internalDamage",
    "destroyed": "destroyed",
}


def has_force_columns(document: Document) -> bool:
    try:
        return read_sheet(document, _COLUMNS).columns.keys() >= set(_NEEDED)
    except BadInput:
        return False


def read_force_sheet(document: Document) -> Mul:
    sheet = read_sheet(document, _COLUMNS)
    if lacking := [heading for key, heading in _NEEDED.items() if key not in sheet]:
        cause = (
            f"is not MekBay's force sheet: it has no column for {', '.join(lacking)}. Export the force again."
        )
        raise BadInput(document.name, cause)
    rows = list(sheet.rows())
    if len(rows) > UNITS_IN_A_FORCE:
        raise BadInput(document.name, f"is over the limit of {UNITS_IN_A_FORCE:,} units in a force")
    entities = list(map(_entity, rows))
    sheet.check()
    if not entities:
        raise BadInput(document.name, "lists no units")
    fingerprint = sha256(repr([(it, it.tally) for it in entities]).encode()).hexdigest()[:16]
    # Ids keep two players' like units apart.
    units = tuple(it.but(id=f"{fingerprint} {number}") for number, it in enumerate(entities))
    return Mul(
        name=document.name,
        fingerprint=fingerprint,
        is_record=False,
        units=units,
        warnings=tuple(sheet.warnings),
    )


def _entity(row: Row) -> Entity:
    for key in _NEEDED:
        if not row[key]:
            row[key].refuse("is missing")
    skill = row["skill"].whole()
    gunnery, piloting = (
        (row["gunnery"].whole(), row["piloting"].whole()) if skill is None else classic_skills(skill)
    )
    person = Person(
        name=tidied(row["pilot"].text),
        gunnery=gunnery,
        piloting=piloting,
        hits=min(_count(row, "wounds"), DEAD),
    )
    tally = Tally(
        armor=_count(row, "armor_damage"),
        structure=_count(row, "internal_damage"),
        destroyed=bool(row["destroyed"].flag()),
        has_hits=bool(row["wounds"]),
        is_in_pips=skill is not None,
    )
    return Entity(
        chassis=tidied(row["chassis"].text), model=tidied(row["model"].text), crew=(person,), tally=tally
    )


def _count(row: Row, key: str) -> int:
    count = row[key].whole() or 0
    if count < 0:
        row[key].refuse("should be 0 or more")
    return count


def is_force_sheet(mul: Mul) -> bool:
    return all(unit.tally and not unit.from_mekbay for unit in mul.units)


def joined(muls: Sequence[Mul]) -> list[Mul]:
    """Each force sheet is folded into MekBay's `.mul` of the same force, where that is here too."""
    files = [mul for mul in muls if not is_force_sheet(mul)]
    for sheet in filter(is_force_sheet, muls):
        twins = (
            index
            for index, mul in enumerate(files)
            if all(unit.from_mekbay and not unit.tally for unit in mul.units)
            and Counter(map(_likeness, mul.units)) == Counter(map(_likeness, sheet.units))
        )
        if (index := next(twins, None)) is None:
            files.append(sheet)
        else:
            files[index] = _with_tallies(files[index], sheet)
    return files


def _likeness(unit: Entity) -> tuple[object, ...]:
    """The sheet has only the first seat."""
    return unit.name, unit.first_seat.name, unit.first_seat.gunnery, unit.first_seat.piloting


def _with_tallies(mul: Mul, sheet: Mul) -> Mul:
    """Units that are alike stand in the same order in both."""
    rows = defaultdict(list)
    for row in reversed(sheet.units):
        rows[_likeness(row)].append(row)
    units = []
    for unit in mul.units:
        row = rows[_likeness(unit)].pop()
        crew = tuple(person.but(hits=row.pilot.hits) for person in unit.crew)
        units.append(unit.but(crew=crew, tally=row.tally))
    return mul.but(units=tuple(units))
