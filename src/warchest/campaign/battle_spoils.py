"""What MegaMek's files say about the enemy: kills, wrecks, prisoners and those who got away."""

import re

from warchest.base.names import unused
from warchest.campaign.battle_findings import Findings
from warchest.campaign.reports import Choice, EnemyReport
from warchest.exchange.megamek.battles import Battle
from warchest.exchange.megamek.kills import design_in
from warchest.exchange.megamek.sightings import Sighting
from warchest.exchange.megamek.systems import without_ejection
from warchest.systems.chaos.designs import UnitType, worse
from warchest.systems.chaos.state import EnemyFate

FIELD = "field|"  # the key of the question that decides salvage
_TROOPERS = re.compile(r"platoon|infantry|squad|battle armor|\(sqd", re.IGNORECASE)
_LONGEST_NAME = 190


def report_enemies(battle: Battle, findings: Findings, *, salvage: bool) -> None:
    """`salvage` is whether the track allows any."""
    groups: dict[str, list[str]] = {text: [] for text in _GROUPS.values()}
    claimable, names = [], [enemy.name for enemy in battle.force.enemies.values()]
    for sighting in battle.sightings:
        if battle.sides.get(sighting) in ("ours", "ally") or (
            sighting in battle.unplaced and sighting not in battle.killers
        ):
            continue
        if not sighting.entity.section and sighting not in battle.sides:
            groups[_GROUPS["stranger"]].append(sighting.entity.label)
            continue
        enemy = _enemy(battle, sighting, names)
        findings.enemies[enemy.key] = enemy
        standing = _standing(battle, sighting, enemy)
        if standing == "claimable" and salvage:
            claimable.append(enemy)
            findings.notes += battle.judge.doubt(
                f"The enemy's {enemy.name}", sighting.entity, battle.assessment(sighting)
            )
        elif standing in _GROUPS and (salvage or standing in ("on the field", "unsure")):
            groups[_GROUPS[standing]].append(f"{enemy.name} ({enemy.grade})")
        if _is_an_unclaimed_kill(battle, sighting, enemy):
            groups[_GROUPS["no killer"]].append(enemy.name)
    _report_unlisted(battle, findings, names, groups[_GROUPS["no killer"]])
    findings.notes += [f"{text}: {', '.join(listed)[:5000]}." for text, listed in groups.items() if listed]
    if unseen := [enemy.name for id_, enemy in battle.force.enemies.items() if id_ not in findings.enemies]:
        findings.notes.append(
            f"Of the OpFor, these are not recognised in the files: {', '.join(unseen)[:5000]}."
        )
    if claimable:
        wrecks = ", ".join(f"{enemy.name} ({enemy.grade})" for enemy in claimable)[:5000]
        claim = Choice(label="We did: claim them", enemies={it.key: {"fate": "salvaged"} for it in claimable})
        text = f"Who held the field? These wrecks lie on it: {wrecks}."
        findings.ask("field", "", text, claim, Choice(label="Leave them"))


_GROUPS = {
    "no killer": "No killer is named for these, so the GM may give them to someone",
    "on the field": "These enemies are not shown to have fallen or fled, so their fate is the GM's to say",
    "too good": "These are out of action but not badly enough damaged to be salvage, unless they surrendered",
    "no price": "These wrecks cannot be claimed until their designs are in the catalogue",
    "unsure": "These wrecks may be an ally's, so they are not claimed",
    "stranger": "These are neither deployed nor in the OpFor, and are left out",
}


def _enemy(battle: Battle, sighting: Sighting, names: list[str]) -> EnemyReport:
    entity, unit, found = sighting.entity, battle.unit_of(sighting), battle.assessment(sighting)
    known = battle.force.enemies[unit.id] if unit else None
    if not unit:
        names.append(unused(entity.name[:_LONGEST_NAME], names))
    fate = _fate(battle, sighting)
    captor = battle.with_id(entity.afoot.picked_up_by) if entity.afoot else None
    is_held = captor is not None and battle.sides.get(captor) == "ours" and not entity.pilot.dead
    hits = battle.judge.rules.force.deadly_wounds if entity.pilot.dead else entity.pilot.hits
    return EnemyReport(
        key=unit.id if unit else sighting.key,
        name=unit.name if unit else names[-1],
        in_opfor=bool(unit),
        design=unit.design if unit else battle.judge.catalog.get(entity.name),
        type=found.type,
        pilot=entity.pilot.name,
        gunnery=entity.pilot.gunnery,
        piloting=entity.pilot.piloting,
        killer=_killer(battle, battle.killers.get(sighting, "")),
        fate=fate,
        grade=found.grade,
        troopers_lost=max(found.troopers_lost - (unit.troopers_lost if unit else 0), 0),
        suits_damaged=found.suits_damaged,
        wounds=max(hits - (known.pilot.wounds if known else 0), 0),
        prisoner=(is_held and fate == "destroyed") or None,
        sheet=without_ejection(entity.sheet),
    )


def _fate(battle: Battle, sighting: Sighting) -> EnemyFate | None:
    found = battle.assessment(sighting)
    if sighting not in battle.sides:
        return None
    if found.out_of_action or (sighting in battle.trapped and worse(found.grade, "heavy")):
        return "destroyed"
    return "escaped" if battle.has_fled(sighting) else None


def _killer(battle: Battle, id_: str) -> str | None:
    """As a ruling: one of ours, or "" for someone else. None is open to claims."""
    sighting = battle.with_id(id_)
    if sighting is None or sighting in battle.unplaced:
        return None
    unit = battle.unit_of(sighting)
    return unit.id if unit and unit in battle.deployed else ""


def _standing(battle: Battle, sighting: Sighting, enemy: EnemyReport) -> str:
    if enemy.fate == "escaped" or enemy.grade == "obliterated":
        return "gone"
    if enemy.fate is None:
        return "on the field" if sighting in battle.sides else "unsure"
    if enemy.grade not in battle.judge.rules.salvage.grades:
        return "too good"
    if enemy.type in ("infantry", "battle-armor"):  # troopers are not a machine to be carried off [ruling]
        return "gone"
    return "claimable" if enemy.design else "no price"


def _is_an_unclaimed_kill(battle: Battle, sighting: Sighting, enemy: EnemyReport) -> bool:
    counts = enemy.type in battle.judge.rules.experience.kill_types
    return (
        counts
        and enemy.killer is None
        and (
            enemy.fate == "destroyed"
            or (enemy.fate is None and sighting in battle.killers and sighting not in battle.trapped)
        )
    )


def _report_unlisted(battle: Battle, findings: Findings, names: list[str], unclaimed: list[str]) -> None:
    """Rows for units that no file lists still count, where their names show what they were."""
    for kill in battle.unlisted.elements():
        name = design_in(kill)[0][:_LONGEST_NAME].strip() or "Unnamed"
        names.append(unused(name, names))
        key, type_ = f"kill {names[-1]}"[:200], _type_called(battle, name)
        killer = _killer(battle, kill.killer)
        enemy = EnemyReport(key=key, name=names[-1], type=type_, killer=killer if type_ else None)
        findings.enemies[enemy.key] = enemy
        if killer and not type_:
            yes = Choice(label="It was", enemies={enemy.key: {"killer": killer}})
            text = f"{battle.force.unit(killer).name} killed a {name}. Was that a 'Mech or a vehicle?"
            findings.ask(f"kill {len(names)}", killer, text, yes, Choice(label="It was not"))
        elif killer is None and type_ in (None, *battle.judge.rules.experience.kill_types):
            unclaimed.append(enemy.name)


def _type_called(battle: Battle, name: str) -> UnitType | None:
    known = battle.judge.catalog.get(name) or battle.judge.blueprints.get(name)
    return known.type if known else "infantry" if _TROOPERS.search(name) else None
