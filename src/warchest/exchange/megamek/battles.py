"""One battle as its files tell it: whose each unit is, which fell or fled, and who killed whom."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from warchest.base.errors import BadInput
from warchest.battletech.enemies import Enemy
from warchest.battletech.rosters import Deployment
from warchest.battletech.units import Unit
from warchest.exchange.megamek.entities import Kill, Mul, Section
from warchest.exchange.megamek.exporting import CrewedUnit
from warchest.exchange.megamek.grading import Assessment
from warchest.exchange.megamek.judging import Judge
from warchest.exchange.megamek.kills import Pairing, pair
from warchest.exchange.megamek.matching import Matches
from warchest.exchange.megamek.sightings import Sighting, merged

Allegiance = Literal["ours", "ally", "enemy"]
_HOME = ("survivors", "allies")  # the saver's team


class RecordedBattle:
    def __init__(
        self, muls: Sequence[Mul], ours: Deployment, enemies: Mapping[str, Enemy], seed: str, judge: Judge
    ) -> None:
        self.muls, self.force, self.enemies, self.judge = muls, ours.roster, enemies, judge
        self.sightings = merged(muls)
        self._by_id = {it.entity.id: it for it in self.sightings if it.entity.id}
        self.matches = Matches(judge, seed, self.sightings)
        self.deployed = ours.units
        self.sides: dict[Sighting, Allegiance] = {}  # those left out could be anyone's
        self.fallen: set[Sighting] = set()  # out of action, whether or not they look it
        self.trapped: set[Sighting] = set()  # enemies that are alive, but cannot leave
        self.killers: dict[Sighting, str] = {}  # the killer's id in the files, or "" for none
        self.unlisted = Counter[Kill]()  # kills of units that no file lists
        self._recognise()
        missing = (unit for unit in self.deployed if not self.matches.sighting_of(unit))
        self.unplaced = {it for unit in missing for it in self.matches.candidates(unit)}  # they may be ours
        self.theirs = {mul.fingerprint for mul in muls if self._is_the_enemys(mul)}
        self.unplaced -= {it for mul in muls for it in self._surely_opponents(mul)}
        for mul in muls:
            self._read(mul)
        opponents = {sighting for sighting, side in self.sides.items() if side == "enemy"}
        self.matches.among(opponents, (enemy.unit for enemy in enemies.values()))

    def unit_of(self, sighting: Sighting) -> Unit | None:
        return self.matches.units.get(sighting)

    def assessment(self, sighting: Sighting, unit: Unit | None = None) -> Assessment:
        unit = unit or self.unit_of(sighting)
        return self.judge.assess(sighting.entity, unit.design if unit else None, fell=sighting in self.fallen)

    def has_fled(self, sighting: Sighting) -> bool:
        """Only an opponent's record tells those who left from those who stayed."""
        return any(entity.section == "retreated" for entity in sighting.seen.values())

    def crew_ended_in(self, sighting: Sighting, *, theirs: bool) -> set[Section | None]:
        """The sections that hold its crew on foot, in our records or in the enemy's."""
        seen = (entity for key, entity in sighting.seen.items() if (key in self.theirs) == theirs)
        return {entity.afoot.section for entity in seen if entity.afoot}

    def with_id(self, id_: str) -> Sighting | None:
        return self._by_id.get(id_)

    def _seats(self, units: Iterable[Unit]) -> list[CrewedUnit]:
        return [(unit, self.force.pilots.get(unit.pilot)) for unit in units]

    def _recognise(self) -> None:
        deployed = self._seats(self.deployed)
        roster = self._seats(self.force.units.values())
        enemies: list[CrewedUnit] = [(enemy.unit, enemy.pilot) for enemy in self.enemies.values()]
        self.matches.by_id([*deployed, *roster, *enemies])
        self.matches.by_pilot(deployed)
        self.matches.by_pilot([*roster, *enemies])
        self.matches.by_skills(deployed)
        self.matches.by_design(deployed)
        for sighting, unit in self.matches.units.items():
            self.sides[sighting] = "ours" if unit.id in self.force.units else "enemy"

    def _listed(self, mul: Mul) -> list[Sighting]:
        return [it for it in self.sightings if mul.fingerprint in it.seen]

    def _is_the_enemys(self, mul: Mul) -> bool:
        """A player with nothing left is offered no record, so the opponent's may be all that there is."""
        listed = self._listed(mul)
        if not any(it in self.sides or it in self.unplaced for it in listed):
            raise BadInput(mul.name, "holds none of the units in this battle. Is it another game's?")
        places = {(self.sides.get(it), it.section_in(mul)) for it in listed}
        ours = [it for it in listed if self.sides.get(it) == "ours"]
        afoot = {("ours", entity.afoot.section) for it in ours if (entity := it.seen[mul.fingerprint]).afoot}
        if (places | afoot) & {("ours", "survivors"), ("ours", "allies"), ("enemy", "retreated")}:
            return False
        if (places | afoot) & {("enemy", "survivors"), ("enemy", "allies"), ("ours", "retreated")}:
            return True
        if any(it.section_in(mul) in _HOME for it in listed):
            return bool(ours) and not any(it.section_in(mul) in _HOME for it in self.unplaced)
        names = tuple(it.entity.name for it in ours)
        return bool(mul.kills) and all(kill.killed.startswith(names) for kill in mul.kills)

    def _surely_opponents(self, mul: Mul) -> list[Sighting]:
        """That takes knowing whose record it is, which only a unit that has been recognised can show."""
        listed, sections = self._listed(mul), _HOME if mul.fingerprint in self.theirs else ("retreated",)
        return [it for it in listed if it.section_in(mul) in sections] if self.sides.keys() & listed else []

    def _read(self, mul: Mul) -> None:
        is_theirs = mul.fingerprint in self.theirs
        friends: tuple[Allegiance, ...] = ("enemy",) if is_theirs else ("ally", "ours")
        opponent: Allegiance = "ally" if is_theirs else "enemy"
        listed = [it for it in self._listed(mul) if it.section_in(mul)]
        for sighting in listed:
            if sighting.section_in(mul) in _HOME:
                self._place(sighting, friends[0])
            elif self.sides.get(sighting) in friends and sighting.section_in(mul) != "retreated":
                self.fallen.add(sighting)
        suspects = [
            it for it in listed if it.section_in(mul) not in _HOME and self.sides.get(it) not in friends
        ]
        wrecks = {index for index, it in enumerate(suspects) if self.assessment(it).out_of_action}
        known = {index for index, it in enumerate(suspects) if it in self.sides}
        pairings = pair(mul.kills, [it.seen[mul.fingerprint] for it in suspects], wrecks, known)
        for index, sighting in enumerate(suspects):
            if index not in wrecks:  # a friend's would be in a section of its own
                self._place(sighting, opponent)
        self._count(pairings, suspects, wrecks, opponent)
        if is_theirs:  # its rows name every wreck of our side, so any other is the enemy's
            unsure = (row.victim for row in pairings if not row.sure)
            doubtful = {suspects[index].entity.name for index in unsure if index is not None}
            for sighting in (suspects[index] for index in wrecks):
                if sighting.entity.name not in doubtful:
                    self._place(sighting, "enemy")

    def _place(self, sighting: Sighting, side: Allegiance) -> None:
        if sighting not in self.unplaced:
            self.sides.setdefault(sighting, side)

    def _count(
        self, pairings: list[Pairing], suspects: list[Sighting], wrecks: set[int], side: Allegiance
    ) -> None:
        if side == "enemy":  # team-mates' records repeat each other's rows
            self.unlisted |= Counter(row.kill for row in pairings if row.victim is None)
        for row in pairings:
            if row.victim is None:
                continue
            victim = suspects[row.victim]
            if row.sure:
                self._place(victim, side)
            if row.kill.killer:
                self.fallen.add(victim)
            elif row.victim not in wrecks:
                self.trapped.add(victim)
            if side == "enemy":
                self.killers[victim] = self.killers.get(victim) or row.kill.killer
