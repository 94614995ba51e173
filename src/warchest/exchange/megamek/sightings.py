"""Several files' accounts of one battle, merged so that each unit appears once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256

from warchest.battletech.record_sheets import Location, RecordSheet, Slot
from warchest.exchange.megamek.entities import Entity, Mul, Person, Section
from warchest.exchange.megamek.systems import figure

_WHAT_IS_LEFT = ("structural", "heat", "movement")  # the other systems count hits


@dataclass(eq=False)
class Sighting:
    """One unit, in the worst state that any file shows: damage only grows during a game."""

    key: str
    entity: Entity
    seen: dict[str, Entity] = field(default_factory=dict)  # by the file's fingerprint
    disputed: bool = False  # two end-of-game records differ about it

    def section_in(self, mul: Mul) -> Section | None:
        return self.seen[mul.fingerprint].section if mul.fingerprint in self.seen else None


def merged(muls: Iterable[Mul]) -> list[Sighting]:
    sightings: list[Sighting] = []
    by_key: dict[tuple[object, ...], Sighting] = {}
    for mul in muls:
        for entity, keys in _keyed(mul):
            same = (by_key[key] for key in keys if key in by_key)
            sighting = next(
                (it for it in same if "" in (it.entity.id, entity.id) or it.entity.id == entity.id), None
            )
            if sighting is None:
                sighting = Sighting(sha256(repr(keys[0]).encode()).hexdigest()[:12], entity)
                sightings.append(sighting)
            else:
                records = (other for other in sighting.seen.values() if other.section and entity.section)
                sighting.disputed |= any(_state(other) != _state(entity) for other in records)
                sighting.entity = _worst_of(sighting.entity, entity)
            sighting.seen[mul.fingerprint] = entity
            by_key |= dict.fromkeys(keys, sighting)
    return sightings


def _keyed(mul: Mul) -> Iterator[tuple[Entity, list[tuple[object, ...]]]]:
    """Without ids, the second unit of a name in one file is the second of that name in another."""
    count = Counter[tuple[object, ...]]()
    for entity in sorted(mul.units, key=lambda entity: entity.game_id or 0):
        named = (entity.name, entity.pilot.id or entity.pilot.name)
        count[named] += 1
        yield entity, [*([(entity.id,)] if entity.id else []), (*named, count[named])]


def _state(entity: Entity) -> tuple[object, ...]:
    return entity.sheet, entity.pilot.hits


def _worst_of(one: Entity, other: Entity) -> Entity:
    crew = [
        *map(_worse_off, one.crew, other.crew),
        *one.crew[len(other.crew) :],
        *other.crew[len(one.crew) :],
    ]
    return one.but(
        id=one.id or other.id,
        section=other.section if other.section == "devastated" else one.section or other.section,
        crew=tuple(crew),
        sheet=combined(one.sheet, other.sheet),
        afoot=one.afoot or other.afoot,
        from_mekbay=one.from_mekbay and other.from_mekbay,
        tally=one.tally or other.tally,
    )


def _worse_off(one: Person, other: Person) -> Person:
    return one.but(hits=max(one.hits, other.hits), ejected=one.ejected or other.ejected)


def combined(one: RecordSheet, other: RecordSheet) -> RecordSheet:
    """Every mark that is on either sheet."""
    numbers = sorted({location.number for location in (*one.locations, *other.locations)})
    systems = {
        name: one.systems.get(name, {}) | other.systems.get(name, {}) for name in one.systems | other.systems
    }
    for name, values in systems.items():
        for key in values:
            if len(both := {figure(sheet, name, key) for sheet in (one, other)} - {None}) == 2:
                values[key] = str((min if name in _WHAT_IS_LEFT else max)(it or 0 for it in both))
    return RecordSheet(locations=tuple(_location(one.at(n), other.at(n)) for n in numbers), systems=systems)


def _location(one: Location, other: Location) -> Location:
    points = {key: _least(getattr(one, key), getattr(other, key)) for key in ("armor", "rear", "structure")}
    marks = ("destroyed", "blown_off", "breached", "stabilizer_hit")
    earlier = {slot.number: slot for slot in one.slots if slot.number}
    slots = [_slot(earlier.pop(slot.number, slot), slot) for slot in other.slots] or list(one.slots)
    slots += earlier.values() if other.slots else ()
    return one.but(
        slots=tuple(sorted(slots, key=lambda slot: slot.number)),
        **points,
        **{key: getattr(one, key) or getattr(other, key) for key in marks},
    )


def _slot(one: Slot, other: Slot) -> Slot:
    marks = {key: getattr(one, key) or getattr(other, key) for key in ("hit", "destroyed", "missing")}
    return other.but(shots=_least(one.shots, other.shots), **marks)


def _least(*points: int | None) -> int | None:
    return min((it for it in points if it is not None), default=None)
