"""A force as plain data: its status, and the facts that a retcon can change."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from warchest.base.dates import date_told, days_after
from warchest.base.exact import plain, shown
from warchest.battletech.condition import condition_of, why_unfieldable
from warchest.battletech.games import pv_of
from warchest.battletech.profiles import RosterProfile
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Fact
from warchest.systems.chaos.arc import standings
from warchest.systems.chaos.battles import Battle
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import VICTORIES


def report(state: Chaos, rules: Edition, force_id: str) -> dict[str, Any]:
    force = state.force(force_id)
    step = rules.schedule.next_step(state, force, rules)
    return {
        "force": force.name,
        "rules": rules.name,
        "play": rules.game.play,
        **rules.purse.status(force, rules),
        "force_date": force.date or None,
        "owners": list(force.owners),
        "picture": state.profile(force.id).picture or None,
        "retired": force.retired,
        "battle": force.battle and _battle(force.battle, force.id, state),
        "challenges": [_battle(battle, force.id, state) for battle in state.challenges_to(force.id)],
        "trade_offers": list(_trade_offers(force, state)),
        "offer": force.offer and force.offer.name,
        "units": [_unit(unit, force, rules, state.profile(unit.id)) for unit in force.units.values()],
        "pilots": [_pilot(pilot, force, state.profile(pilot.id)) for pilot in force.pilots.values()],
        "prisoners": [
            {"name": p.name, "gunnery": p.gunnery, "piloting": p.piloting, "skill": p.skill}
            for p in force.prisoners.values()
        ],
        "tracks": [
            {"name": state.tracks[id_].name, "cost": state.tracks[id_].cost, "standing": standing}
            for id_, standing in standings(state, force).items()
        ],
        "next": step.text,
        "standing": f"{force.name}: {rules.purse.balances(force)}."
        + ("" if force.setting_up else f" {step.text}"),
    }


def _battle(battle: Battle, force: str, state: Chaos) -> dict[str, Any]:
    named = {
        "against": battle.rivals_of(force),
        "allies": battle.allies_of(force),
        "waits_for": battle.waits_for,
    }
    sides = {key: [state.force(id_).name for id_ in ids] for key, ids in named.items()}
    return {"track": state.track(battle.track).name, **sides}


def _trade_offers(force: Force, state: Chaos) -> Iterator[dict[str, Any]]:
    for seller in state.forces.values():
        for id_, offer in seller.trade_offers.items():
            if force.id in (seller.id, offer.to):
                what = (seller.units.get(id_) or seller.pilots.get(id_) or seller.prisoner(id_)).name
                yield {"what": what, "from": seller.name, "to": state.force(offer.to).name, "sp": offer.sp}


def _unit(unit: Unit, force: Force, rules: ChaosRules, profile: RosterProfile) -> dict[str, Any]:
    own = ("name", "grade", "troopers_lost", "suits_damaged", "ammo_spent", "supplemental", "lance", "player")
    return {key: getattr(unit, key) for key in own} | {
        "design": unit.design.name,
        "type": unit.design.type,
        "tons": plain(unit.design.tons),
        "bv": unit.design.bv,
        "pv": pv_of(unit.design) or None,
        "pilot": force.pilots[unit.pilot].name if unit.pilot else None,
        "picture": profile.picture or None,
        "keep": unit.keep,
        "stored": unit.stored,
        **_absence(unit.days_out, force),
        "fieldable": not why_unfieldable(unit, force, rules),
    }


def _pilot(pilot: Pilot, force: Force, profile: RosterProfile) -> dict[str, Any]:
    own = ("name", "gunnery", "piloting", "xp", "kills", "wounds", "edge", "command", "status", "player")
    unit = force.unit_of(pilot)
    more = {
        **dict(profile),
        "picture": profile.picture or None,
        "skill": pilot.skill,
        **_absence(pilot.days_out, force),
        "abilities": list(pilot.abilities),
        "unit": unit and unit.name,
        "commander": pilot.id == force.commander,
    }
    return {key: getattr(pilot, key) for key in own} | more


def _absence(days: int, force: Force) -> dict[str, Any]:
    return {"days_out": days, "out_until": days_after(force.date, days) if days and force.date else None}


def facts(state: Chaos) -> Iterator[Fact]:
    rosters = ((force.id, *force.units, *force.pilots, *force.prisoners) for force in state.forces.values())
    return facts_about(state, dict.fromkeys(chain(*rosters, state.tracks)))


def facts_about(state: Chaos, ids: Iterable[str]) -> Iterator[Fact]:
    for id_ in ids:
        name, aspects = _aspects(state, id_)
        if name and id_ in state.profiles:
            aspects = {**aspects, **_profile_facts(state.profiles[id_])}
        yield from (Fact(id_, name, aspect, str(value)) for aspect, value in aspects.items())


def _profile_facts(profile: RosterProfile) -> dict[str, str]:
    facts = {"call sign": profile.callsign, "rank": profile.rank}
    return {aspect: value for aspect, value in facts.items() if value}


def _aspects(state: Chaos, id_: str) -> tuple[str, Mapping[str, object]]:
    if track := state.tracks.get(id_):
        return track.name, {"cost": f"{shown(track.cost)} WP" if track.cost else "nothing"}
    for force in state.forces.values():
        if id_ == force.id:
            books = (
                force.company.facts()
                if force.company
                else {"WP": shown(force.wp), "C-bills": shown(force.cbills)}
            )
            return force.name, {**books, **_force_facts(state, force)}
        if unit := force.units.get(id_):
            return unit.name, _unit_facts(unit, force)
        if pilot := force.pilots.get(id_):
            return pilot.name, _pilot_facts(pilot)
        if prisoner := force.prisoners.get(id_):
            return prisoner.name, {"status": "a prisoner"}
    return "", {}


def _force_facts(state: Chaos, force: Force) -> dict[str, object]:
    last = force.history[-1] if force.history else None
    return {
        "SP": shown(force.sp),
        "date": date_told(force.date) if force.date else "none",
        "standing": "retired"
        if force.retired
        else "borrowed for its last track"
        if force.borrowed
        else "in play",
        "commander": force.pilots[force.commander].name if force.commander else "none",
        "owners": ", ".join(force.owners) or "none",
        "tracks played": len(force.history),
        "last result": f"{last.name}, {VICTORIES[last.victory]}" if last else "none",
        "current track": state.tracks[force.sortie.track].name if force.sortie else "none",
        "offer": force.offer.name if force.offer else "none",
        "OpFor": ", ".join(enemy.name for enemy in force.enemies.values()) or "none",
        "enemies at large": ", ".join(enemy.name for enemy in force.at_large.values()) or "none",
    }


def _unit_facts(unit: Unit, force: Force) -> dict[str, object]:
    return {
        "design": unit.design.name,
        "condition": condition_of(unit),
        "pilot": force.pilots[unit.pilot].name if unit.pilot else "none",
        "days until ready": unit.days_out,
        "ammunition": "spent" if unit.ammo_spent else "full",
        "storage": "stored" if unit.stored else "in service",
        "lance": unit.lance or "none",
        "player": unit.player or "none",
    }


def _pilot_facts(pilot: Pilot) -> dict[str, object]:
    figures = {
        key: getattr(pilot, key) for key in ("status", "gunnery", "piloting", "kills", "wounds", "command")
    }
    return figures | {
        "XP": shown(pilot.xp),
        "Edge": pilot.edge,
        "days until ready": pilot.days_out,
        "abilities": ", ".join(pilot.abilities) or "none",
    }


def pictures(state: Chaos) -> Iterator[str]:
    yield from (profile.picture for profile in state.profiles.values() if profile.picture)
    yield from (it.picture for filed in state.dispatches.values() for it in filed.dispatch.photographs)
