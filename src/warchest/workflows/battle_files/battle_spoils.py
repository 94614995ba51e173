"""What MegaMek's files say about the enemy: kills, wrecks, prisoners and those who got away."""

import re
from collections import defaultdict

from warchest.base.names import unused
from warchest.battletech.designs import GRADE_NAMES, UnitType, worse
from warchest.battletech.enemies import EnemyFate
from warchest.exchange.megamek.battles import RecordedBattle
from warchest.exchange.megamek.entities import Kill
from warchest.exchange.megamek.kills import design_in
from warchest.exchange.megamek.sightings import Sighting
from warchest.exchange.megamek.systems import without_ejection
from warchest.systems.chaos.rules import ChaosRules
from warchest.workflows.battle_files.findings import Findings
from warchest.workflows.debrief.reports import Answer, EnemyReport

FIELD = "field|"  # the key of the question that decides salvage

# Each heads a note that lists units.
_NO_KILLER = "No killer is named for these, so the GM may give them to someone"
_STANDING = "These enemies are not shown to have fallen or fled, so their fate is the GM's to say"
_TOO_GOOD = "These are out of action but not badly enough damaged to be salvage, unless they surrendered"
_NO_DESIGN = "These wrecks cannot be claimed until their designs are in the catalogue"
_UNSURE = "These wrecks may be an ally's, so they are not claimed"
_STRANGERS = "These are neither deployed nor in the OpFor, and are left out"
_UNSEEN = "Of the OpFor, these are not recognised in the files"

_TROOPERS = re.compile(r"platoon|infantry|squad|battle armor|\(sqd", re.IGNORECASE)
_LONGEST_NAME, _LONGEST_LIST = 190, 5_000


class Spoils:
    """`salvage` is whether the track allows any."""

    def __init__(
        self, battle: RecordedBattle, findings: Findings, rules: ChaosRules, *, salvage: bool
    ) -> None:
        self.battle, self.findings, self.salvage = battle, findings, salvage
        self.rules = rules
        self._names = [enemy.name for enemy in battle.enemies.values()]
        self._noted: dict[str, list[str]] = defaultdict(list)
        self._claimable: list[EnemyReport] = []

    def report(self) -> None:
        battle = self.battle
        for sighting in battle.sightings:
            side = battle.sides.get(sighting)
            may_be_ours = sighting in battle.unplaced and sighting not in battle.killers
            if side in ("ours", "ally") or may_be_ours:
                continue
            if side or sighting.entity.section:
                self._listed(sighting)
            else:
                self._noted[_STRANGERS].append(sighting.entity.label)
        for kill in battle.unlisted.elements():
            self._unlisted(kill)
        self._noted[_UNSEEN] = [
            it.name for it in battle.enemies.values() if it.id not in self.findings.enemies
        ]
        self.findings.notes += [f"{text}: {_joined(names)}." for text, names in self._noted.items() if names]
        if self._claimable:
            text = (
                f"Who held the field? These wrecks lie on it: {_joined(list(map(_graded, self._claimable)))}."
            )
            claims = {enemy.key: {"fate": "salvaged"} for enemy in self._claimable}
            self.findings.ask(
                "field",
                "",
                text,
                Answer(label="We did: claim them", enemies=claims),
                Answer(label="Leave them"),
            )

    def _new_name(self, design: str) -> str:
        self._names.append(unused(design[:_LONGEST_NAME].strip() or "Unnamed", self._names))
        return self._names[-1]

    def _listed(self, sighting: Sighting) -> None:
        battle, enemy = self.battle, self._enemy(sighting)
        self.findings.enemies[enemy.key] = enemy
        if enemy.fate is None:
            self._noted[_STANDING if sighting in battle.sides else _UNSURE].append(_graded(enemy))
        elif enemy.fate == "destroyed" and self.salvage:
            self._offer(sighting, enemy)
        was_killed = enemy.fate == "destroyed" or (
            sighting in battle.killers and sighting not in battle.trapped
        )
        if was_killed and enemy.killer is None and enemy.type in self.rules.experience.kill_types:
            self._noted[_NO_KILLER].append(enemy.name)

    def _offer(self, sighting: Sighting, enemy: EnemyReport) -> None:
        """Troopers are not a machine to be carried off [ruling]."""
        if enemy.grade == "obliterated" or enemy.type in ("infantry", "battle-armor"):
            return
        if enemy.grade in self.rules.salvage.grades and enemy.design:
            self._claimable.append(enemy)
        else:
            self._noted[_NO_DESIGN if enemy.grade in self.rules.salvage.grades else _TOO_GOOD].append(
                _graded(enemy)
            )
        found = self.battle.assessment(sighting)
        self.findings.notes += self.battle.judge.doubt(f"The enemy's {enemy.name}", sighting.entity, found)

    def _enemy(self, sighting: Sighting) -> EnemyReport:
        battle, entity = self.battle, sighting.entity
        unit, found, fate = battle.unit_of(sighting), battle.assessment(sighting), self._fate(sighting)
        captor = battle.with_id(entity.afoot.picked_up_by) if entity.afoot else None
        is_held = captor is not None and battle.sides.get(captor) == "ours" and not entity.pilot.dead
        hits = self.rules.force.deadly_wounds if entity.pilot.dead else entity.pilot.hits
        return EnemyReport(
            key=unit.id if unit else sighting.key,
            name=unit.name if unit else self._new_name(entity.name),
            in_opfor=bool(unit),
            design=unit.design if unit else battle.judge.catalog.get(entity.name),
            type=found.type,
            pilot=entity.pilot.name,
            gunnery=entity.pilot.gunnery,
            piloting=entity.pilot.piloting,
            killer=self._killer(battle.killers.get(sighting, "")),
            fate=fate,
            grade=found.grade,
            troopers_lost=max(found.troopers_lost - (unit.troopers_lost if unit else 0), 0),
            suits_damaged=found.suits_damaged,
            wounds=max(hits - (battle.enemies[unit.id].pilot.wounds if unit else 0), 0),
            prisoner=(is_held and fate == "destroyed") or None,
            sheet=without_ejection(entity.sheet),
        )

    def _fate(self, sighting: Sighting) -> EnemyFate | None:
        battle, found = self.battle, self.battle.assessment(sighting)
        if sighting not in battle.sides:
            return None
        if found.out_of_action or (sighting in battle.trapped and worse(found.grade, "heavy")):
            return "destroyed"
        return "escaped" if battle.has_fled(sighting) else None

    def _killer(self, id_: str) -> str | None:
        """As a ruling: one of ours, or "" for someone else. None is open to claims."""
        sighting = self.battle.with_id(id_)
        if sighting is None or sighting in self.battle.unplaced:
            return None
        unit = self.battle.unit_of(sighting)
        return unit.id if unit and unit in self.battle.deployed else ""

    def _unlisted(self, kill: Kill) -> None:
        """A row for a unit that no file lists still counts, where its name shows what it was."""
        design = design_in(kill)[0]
        name, type_, killer = self._new_name(design), self._type_called(design), self._killer(kill.killer)
        enemy = EnemyReport(key=f"kill {name}", name=name, type=type_, killer=killer if type_ else None)
        self.findings.enemies[enemy.key] = enemy
        if killer and not type_:
            text = f"{self.battle.force.unit(killer).name} killed a {name}. Was that a 'Mech or a vehicle?"
            yes = Answer(label="It was", enemies={enemy.key: {"killer": killer}})
            self.findings.ask(f"kill {len(self._names)}", killer, text, yes, Answer(label="It was not"))
        elif killer is None and type_ in (None, *self.rules.experience.kill_types):
            self._noted[_NO_KILLER].append(name)

    def _type_called(self, design: str) -> UnitType | None:
        known = self.battle.judge.catalog.get(design) or self.battle.judge.blueprints.get(design)
        return known.type if known else "infantry" if _TROOPERS.search(design) else None


def _graded(enemy: EnemyReport) -> str:
    return f"{enemy.name} ({GRADE_NAMES[enemy.grade]})" if enemy.grade else enemy.name


def _joined(names: list[str]) -> str:
    return ", ".join(names)[:_LONGEST_LIST]
