"""The enemies whom a track names, made ready for the OpFor builder."""

from typing import Any

from warchest.battletech.designs import Design
from warchest.battletech.enemies import Enemy, Fielded
from warchest.battletech.games import classic_skills
from warchest.catalog import load_catalog
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.named_enemies import last_seen, why_absent
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import NamedEnemy, Track


def cast_of(
    track: Track, battle: Battle, force: Force, state: Chaos, rules: ChaosRules
) -> tuple[list[Fielded], list[str]]:
    """Those who can take the field, and a warning for each who cannot."""
    cast, warnings = [], []
    for named in track.enemies:
        met = last_seen(force, named.name)
        if absence := why_absent(named.name, force, state):
            warnings.append(f"{absence}, so {track.name} is fought without them.")
        elif met and met.id in force.at_large:
            is_same_day = battle.sorties[force.id].battles > 0 and met in force.faced[-1].enemies
            cast.append(_returning(named, force.at_large[met.id], is_mended=not is_same_day))
        elif design := _machine(named, rules):
            cast.append(_in_a_new_machine(named, design, track, rules))
        else:
            warnings.append(_unknown(named, track))
    return cast, warnings


def unknown_machines(track: Track, rules: ChaosRules) -> list[str]:
    return [_unknown(named, track) for named in track.enemies if not _machine(named, rules)]


def _machine(named: NamedEnemy, rules: ChaosRules) -> Design | None:
    design = load_catalog().get(named.design)
    return design if design and rules.game.value_of(design) else None


def _unknown(named: NamedEnemy, track: Track) -> str:
    cause = f'The catalogue has no "{named.design}" to field'
    return f"{cause}, so {named.name} cannot join the OpFor of {track.name}."


def _returning(named: NamedEnemy, escaped: Enemy, *, is_mended: bool) -> Fielded:
    """They are repaired and healed between tracks, but not between the battles of one [ruling]."""
    return Fielded(
        design=escaped.unit.design,
        pilot=escaped.pilot.name,
        gunnery=escaped.pilot.gunnery,
        piloting=escaped.pilot.piloting,
        command=escaped.pilot.command,
        leader=named.leader,
        returning=escaped.id,
        grade="intact" if is_mended else None,
    )


def _in_a_new_machine(named: NamedEnemy, design: Design, track: Track, rules: ChaosRules) -> Fielded:
    stated = named.model_dump(include={"gunnery", "piloting"}, exclude_none=True)
    if named.skill is not None and (rules.game.has_cards or not stated):
        stated = dict(zip(("gunnery", "piloting"), classic_skills(named.skill), strict=True))
    usual = rules.levels[track.opfor_skill]
    skills: dict[str, Any] = {"gunnery": usual.gunnery, "piloting": usual.piloting} | stated
    return Fielded(design=design, pilot=named.name, command=named.command, leader=named.leader, **skills)
