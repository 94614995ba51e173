"""From the units' reports and the GM's sheet to one `track finish` or `track battle`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from warchest.base.memo import cached_property
from warchest.base.records import validated
from warchest.battletech.designs import Design, worse
from warchest.battletech.outcomes import UnitOutcome
from warchest.battletech.record_sheets import BLANK
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.branches import Victory
from warchest.systems.chaos.debrief import FinishTrack, ReportBattle
from warchest.systems.chaos.reports import Captive, Ending, Report, Wreck
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.tracks import Track
from warchest.workflows.debrief.reports import EnemyReport, GmSheet, UnitReport

# What the sheet states of the result, under the names that a report gives it.
SCORE = ("enemy_objectives", "points", "enemy_points", "combat_pay", "agreed")
SAME_KILL = "That kill is in its count"


def same_kill_key(unit: str, enemy: EnemyReport) -> str:
    return f"counted {unit} {enemy.key}"


@dataclass(frozen=True)
class MergedReports:
    force: Force
    sortie: Sortie
    track: Track
    rules: ChaosRules
    reports: Mapping[str, UnitReport]
    sheet: GmSheet
    settled_later: bool = False  # the last battle has a report of its own, and another finishes the track
    has_rivals: bool = False  # they report their own damage, so what is said of it here is only a claim

    @property
    def finishes(self) -> bool:
        is_last = self.sortie.battles + 1 >= self.track.battles and not self.settled_later
        return self.sheet.last_battle or is_last

    @property
    def proposed_victory(self) -> Victory:
        return self.track.proposed_victory(Counter(self.sortie.objectives) + Counter(self.sheet.objectives))

    @property
    def states_a_victory(self) -> bool:
        """Otherwise the rules work it out from the score."""
        return "victory" not in FinishTrack.foreign_fields(self.rules.family)

    @property
    def victory(self) -> Victory | None:
        """The GM's word; failing that, at a track's end, what the objectives suggest."""
        if not self.states_a_victory:
            return None
        return self.sheet.victory or (self.proposed_victory if self.finishes else None)

    @cached_property
    def _claimants(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for unit, report in self.reports.items():
            for enemy in dict.fromkeys(report.claims):
                found.setdefault(enemy, []).append(unit)
        return found

    def claimants(self, enemy: EnemyReport) -> list[str]:
        return self._claimants.get(enemy.key, [])

    def is_disputed(self, enemy: EnemyReport) -> bool:
        return enemy.killer is None and len(self.claimants(enemy)) > 1

    def killer(self, enemy: EnemyReport) -> str:
        """The unit that is credited: by the GM's ruling, or as the only claimant."""
        claimants = self.claimants(enemy)
        if enemy.killer is not None:
            return enemy.killer if enemy.killer in self.sortie.deployed else ""
        return claimants[0] if len(claimants) == 1 else ""

    def counts_as_a_kill(self, enemy: EnemyReport) -> bool:
        type_ = enemy.design.type if enemy.design else enemy.type
        return type_ is None or type_ in self.rules.experience.kill_types

    @cached_property
    def perhaps_counted(self) -> list[tuple[str, EnemyReport]]:
        """Each enemy given to a unit that did not claim it, while that unit's count could hold it."""
        found, spare = [], {unit: report.kills for unit, report in self.reports.items()}
        for enemy in filter(self.counts_as_a_kill, self.sheet.enemies):
            if spare.get(unit := self.killer(enemy)) and unit not in self.claimants(enemy):
                found.append((unit, enemy))
                spare[unit] -= self._is_counted(unit, enemy)
        return found

    def _is_counted(self, unit: str, enemy: EnemyReport) -> bool:
        return self.sheet.answers.get(same_kill_key(unit, enemy)) == SAME_KILL

    def _needs_a_fate(self, enemy: EnemyReport) -> bool:
        """A file grades even those that it leaves standing, and may list an ally's wreck."""
        if self.has_rivals:
            return bool(enemy.prisoner and not enemy.fate)
        is_typed = enemy.sheet is None
        is_hurt = enemy.grade or enemy.pips or enemy.wounds or enemy.troopers_lost or enemy.suits_damaged
        is_wreck = enemy.in_opfor and enemy.grade and worse(enemy.grade, "crippled")
        would_stay_at_large = enemy.key in self.force.at_large and self.killer(enemy)
        return not enemy.fate and bool(
            enemy.prisoner or (is_typed and is_hurt) or is_wreck or would_stay_at_large
        )

    def unsettled(self) -> list[str]:
        """What the GM must put right before confirming."""
        found = []
        for enemy in self.sheet.enemies:
            if self.is_disputed(enemy):
                names = " and ".join(self.force.unit(id_).name for id_ in self.claimants(enemy))
                found.append(f"{names} claim the {enemy.name}: say who made the disabling shot.")
            elif self.killer(enemy) and enemy.fate == "escaped":
                found.append(f"The {enemy.name} escaped, yet it is claimed as a kill: say which is right.")
            if self._needs_a_fate(enemy):
                found.append(f"Give the {enemy.name} a fate, or what is said of it cannot be recorded.")
            if self.has_rivals and not enemy.in_opfor and (enemy.fate or self.killer(enemy)):
                found.append(f"The {enemy.name} is not one of the other side's units. Take it off the list.")
            elif enemy.is_claimed and enemy.design is None:
                found.append(f"The {enemy.name} cannot be claimed until its design is known.")
        if self.victory and not self.sheet.victory and not any(o.wp > 0 for o in self.track.objectives):
            found.append("State the result: this track has no objective to suggest one.")
        return found

    def unrecorded(self) -> Iterator[str]:
        """What has been said, and will not reach the books."""
        graded = (it for it in self.sheet.enemies if it.grade and not it.fate and not self._needs_a_fate(it))
        if not self.has_rivals and (names := ", ".join(enemy.name for enemy in graded)):
            yield f"These enemies have no fate, so their damage is not recorded: {names}."
        for key in sorted(self._claimants.keys() - {enemy.key for enemy in self.sheet.enemies}):
            names = " and ".join(self.force.unit(id_).name for id_ in self._claimants[key])
            yield f"{names} claimed an enemy that is no longer listed, so that counts as no kill."
        listed = {"", *(enemy.key for enemy in self.sheet.enemies)}
        for id_ in (id_ for id_, report in self.reports.items() if report.downed_by not in listed):
            name = self.force.unit(id_).name
            yield f"The enemy that disabled {name} is no longer listed, so it is not named."
        for id_, outcome in self.outcomes().items():
            if (outcome.kills or outcome.wounds) and not (unit := self.force.unit(id_)).pilot:
                yield f"{unit.name} has no named pilot, so its kills and wounds are not recorded."

    def outcomes(self) -> dict[str, UnitOutcome]:
        """Each deployed unit's, with the kills that it is credited with on the sheet."""
        kills = Counter(self.killer(enemy) for enemy in self.sheet.enemies if self.counts_as_a_kill(enemy))
        kills.subtract(unit for unit, enemy in self.perhaps_counted if self._is_counted(unit, enemy))
        reports = {id_: self.reports.get(id_, UnitReport()) for id_ in self.sortie.deployed}
        return {id_: report.but(kills=report.kills + kills[id_]) for id_, report in reports.items()}

    def command(self) -> Report:
        fields: dict[str, Any] = {
            "force": self.force.id,
            "victory": self.victory,
            "objectives": self.sheet.objectives,
        }
        fields |= {name: getattr(self.sheet, name) for name in SCORE}
        fields |= {"files": self.sheet.files, "cautions": self.sheet.notes}
        fields |= Report.stating(self.outcomes(), self.force) | self._of_the_enemy()
        if not self.has_rivals:
            fields["pips"] |= {
                it.key: it.pips for it in self.sheet.enemies if it.pips and it.in_opfor and it.fate
            }
        if self.finishes and not self.sheet.victory:
            fields["suggested"] = self.victory
        model: type[Report] = FinishTrack if self.finishes else ReportBattle
        return validated(model, fields, "The debrief")

    def _of_the_enemy(self) -> dict[str, Any]:
        found: dict[str, Any] = {"enemies": {}, "salvage": [], "surrendered": [], "prisoners": []}
        found |= {"downed": {}, "strangers_downed": {}, "downed_by_strangers": {}}
        listed = {enemy.key: enemy for enemy in self.sheet.enemies}
        for unit, report in self.reports.items():
            if (by := listed.get(report.downed_by)) and by.in_opfor:
                found["downed"][unit] = by.key
            elif by:
                found["downed_by_strangers"][unit] = by.name
        for enemy in self.sheet.enemies:
            if (killer := self.killer(enemy)) and enemy.in_opfor:
                found["downed"][enemy.key] = killer
            elif killer and self.counts_as_a_kill(enemy):
                found["strangers_downed"][enemy.name] = killer
            if enemy.fate is None:
                continue
            ending = Ending(**{field: getattr(enemy, field) for field in Ending.model_fields})
            if enemy.in_opfor:
                found["enemies"][enemy.key] = ending
                continue
            if enemy.is_claimed and enemy.design:
                found["salvage" if enemy.fate == "salvaged" else "surrendered"].append(
                    _wreck(enemy, enemy.design)
                )
            if ending.takes_prisoner:
                found["prisoners"].append(_captive(enemy))
        return found


def _wreck(enemy: EnemyReport, design: Design) -> Wreck:
    return Wreck(
        design=design,
        grade=enemy.grade or ("destroyed" if enemy.fate == "salvaged" else "intact"),
        troopers_lost=enemy.troopers_lost,
        suits_damaged=enemy.suits_damaged,
        sheet=enemy.sheet or BLANK,
        key=enemy.key,
    )


def _captive(enemy: EnemyReport) -> Captive:
    name = enemy.pilot or f"Pilot of the {enemy.name:.150}"
    return Captive(name=name, gunnery=enemy.gunnery, piloting=enemy.piloting, key=enemy.key)
