"""Recognising the campaign's units in a battle's files. What is not sure is left unmatched."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from warchest.battletech.units import Pilot, Unit
from warchest.catalog.spellings import loose_words
from warchest.exchange.megamek.entities import Person
from warchest.exchange.megamek.exporting import CrewedUnit, megamek_id
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.sightings import Sighting


def is_named(person: Person, pilot: Pilot) -> bool:
    """MekHQ puts a rank before a name and a call sign inside it."""
    theirs, ours = iter(loose_words(person.name)), loose_words(pilot.name)
    return all(word in theirs for word in ours) if ours else person.name == pilot.name


@dataclass
class Matches:
    judge: Judge
    seed: str
    sightings: Sequence[Sighting]
    units: dict[Sighting, Unit] = field(default_factory=dict)
    by_design_alone: set[Sighting] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._alike: dict[str, list[Sighting]] = defaultdict(list)
        self._found: dict[str, Sighting] = {}
        for sighting in self.sightings:
            self._alike[self.judge.spelling(sighting.entity.name)].append(sighting)

    def sighting_of(self, unit: Unit) -> Sighting | None:
        return self._found.get(unit.id)

    def candidates(self, unit: Unit) -> list[Sighting]:
        """The units of its design that nothing else has matched."""
        return [it for it in self._alike[self.judge.spelling(unit.design.name)] if it not in self.units]

    def is_person(self, person: Person, pilot: Pilot) -> bool:
        return person.id == megamek_id(pilot, self.seed) or is_named(person, pilot)

    def by_id(self, seats: Iterable[CrewedUnit]) -> None:
        ids = {sighting.entity.id: sighting for sighting in self.sightings}
        for unit, _pilot in seats:
            if (sighting := ids.get(megamek_id(unit, self.seed))) and sighting not in self.units:
                self._match(unit, sighting)

    def by_pilot(self, seats: Sequence[CrewedUnit]) -> None:
        tests: list[Callable[[Person, Pilot], bool]] = [
            lambda person, pilot: person.id == megamek_id(pilot, self.seed),
            lambda person, pilot: person.name == pilot.name,
            is_named,
        ]
        for test in tests:
            self._match_the_unrivalled(
                (unit, sighting)
                for unit, pilot in seats
                if pilot and unit.id not in self._found
                for sighting in self.candidates(unit)
                if test(sighting.entity.pilot, pilot)
            )

    def by_skills(self, seats: Sequence[CrewedUnit]) -> None:
        """For MekBay, where a force that came by a link has skills but no names."""
        self._match_the_unrivalled(
            (unit, it)
            for unit, pilot in seats
            if pilot and unit.id not in self._found
            for it in self.candidates(unit)
            if it.entity.is_mekbays and not (person := it.entity.pilot).name
            if (person.gunnery, person.piloting) == (pilot.gunnery, pilot.piloting)
        )

    def by_design(self, seats: Iterable[CrewedUnit]) -> None:
        """Never a wreck, which could as well be the enemy's while ours is missing from the file."""
        pairs = [
            (unit, it) for unit, _ in seats if unit.id not in self._found for it in self.candidates(unit)
        ]
        for unit, sighting in _unrivalled(pairs):
            if sighting.entity.section in (None, "survivors", "allies"):
                self._match(unit, sighting)
                self.by_design_alone.add(sighting)

    def among(self, sightings: Collection[Sighting], units: Iterable[Unit]) -> None:
        """By design, where these are known to be of one side."""
        waiting = (unit for unit in units if unit.id not in self._found)
        self._match_the_unrivalled(
            (unit, it) for unit in waiting for it in self.candidates(unit) if it in sightings
        )

    def _match_the_unrivalled(self, pairs: Iterable[tuple[Unit, Sighting]]) -> None:
        for unit, sighting in _unrivalled(list(pairs)):
            self._match(unit, sighting)

    def _match(self, unit: Unit, sighting: Sighting) -> None:
        self.units[sighting], self._found[unit.id] = unit, sighting


def _unrivalled(pairs: list[tuple[Unit, Sighting]]) -> list[tuple[Unit, Sighting]]:
    count = Counter[Hashable](key for unit, sighting in pairs for key in (unit.id, sighting))
    return [(unit, sighting) for unit, sighting in pairs if count[unit.id] == count[sighting] == 1]
