"""Service records as plain data, which the library, the command line and the API give alike."""

from collections.abc import Mapping
from typing import Any

from warchest.base.names import folded, pick
from warchest.gate import Gate
from warchest.journal.dating import Dates
from warchest.systems.chaos import SYSTEM
from warchest.workflows.records.service import service_records, telling
from warchest.workflows.records.service.model import (
    EnemyRecord,
    HeldHonour,
    MachineRecord,
    Part,
    PilotRecord,
    ServiceRecords,
)


def with_records(status: dict[str, Any], campaign: Gate, force: str) -> dict[str, Any]:
    """A force's status, with each pilot's honours and victims."""
    records = map(service_records(campaign).pilots.__getitem__, campaign.state(SYSTEM).force(force).pilots)
    pilots = [
        shown | {"honours": [it.name for it in record.honours], "victims": [it.name for it in record.victims]}
        for shown, record in zip(status["pilots"], records, strict=True)
    ]
    return status | {"pilots": pilots}


def pilot_record(campaign: Gate, name: str, force: str | None = None) -> dict[str, Any]:
    records = service_records(campaign)
    known = _by_name(campaign, "person", name, force, records.pilots)
    return _pilot(records.pilots[known], records, campaign.dates())


def unit_record(campaign: Gate, name: str, force: str | None = None) -> dict[str, Any]:
    records = service_records(campaign)
    known = _by_name(campaign, "unit", name, force, records.machines)
    return _machine(records.machines[known], records, campaign.dates())


def _by_name(
    campaign: Gate, kind: str, name: str, force: str | None, known: Mapping[str, PilotRecord | MachineRecord]
) -> str:
    """One that the force has now, or else the last of that name that it had."""
    scope = campaign.scope(SYSTEM, force)
    present = SYSTEM.names(campaign.state(SYSTEM), kind, scope)
    served = (it for it in known.values() if any(tenure.force == scope for tenure in it.tenures))
    gone = {folded(it.name): it for it in served if it.id not in present}
    taken = set(map(folded, present.values()))
    names = {it.id: it.name for key, it in gone.items() if key not in taken} | dict(present)
    return pick("pilot" if kind == "person" else kind, name, names)


def memorial(campaign: Gate, force: str | None = None) -> dict[str, Any]:
    """Of the force of this name, or of every force."""
    records, whose = service_records(campaign), campaign.scope(SYSTEM, force) if force else None
    dates = campaign.dates()
    return {
        "fallen": [_pilot(pilot, records, dates) for pilot in records.fallen(whose)],
        "missing": [_pilot(pilot, records, dates) for pilot in records.missing(whose)],
        "machines": [_machine(part.machine, records, dates) for part in records.lost_machines(whose)],
    }


def enemies(campaign: Gate, force: str | None = None) -> list[dict[str, Any]]:
    """Those who have come back to face the force of this name, or any force, or who may yet."""
    records, dates = service_records(campaign), campaign.dates()
    return [
        _enemy(it, records, dates) for it in records.nemeses(campaign.scope(SYSTEM, force) if force else None)
    ]


def _part(part: Part, records: ServiceRecords, dates: Dates, text: str) -> dict[str, Any]:
    by = part.downed_by
    return {
        "battle": part.battle.name,
        "entry": part.battle.entry,
        "date": dates.of(part.battle.entry, part.force or None),
        "force": records.forces.get(part.force),
        "result": part.result,
        "unit": part.machine.name,
        "pilot": part.pilot and part.pilot.name,
        "grade": part.grade,
        "wrecked": part.is_wrecked,
        "lost": part.is_lost,
        "kills": part.kills,
        "wounds": part.wounds,
        "fate": part.fate,
        "victims": [it.name for it in part.victims],
        "downed_by": (by.pilot or by.machine).name if by else part.downer or None,
        "text": text,
    }


def _honour(honour: HeldHonour) -> dict[str, Any]:
    battle = honour.battle and honour.battle.name
    return {"name": honour.name, "citation": honour.citation, "battle": battle, "entry": honour.entry}


def _owners(record: PilotRecord | MachineRecord, records: ServiceRecords) -> list[dict[str, Any]]:
    return [
        {"force": records.forces[it.force], "entry": it.entry, "came": it.arrival, "went": it.departure}
        for it in record.tenures
    ]


def _pilot(pilot: PilotRecord, records: ServiceRecords, dates: Dates) -> dict[str, Any]:
    return {
        "name": pilot.name,
        "status": pilot.status,
        "story": telling.pilots_story(pilot, records),
        "kills": pilot.kills,
        "wounds": pilot.wounds,
        "victims": [it.name for it in pilot.victims],
        "honours": list(map(_honour, pilot.honours)),
        "withdrawn": list(map(_honour, pilot.withdrawn)),
        "forces": _owners(pilot, records),
        "battles": [_part(part, records, dates, telling.pilots_battle(part)) for part in pilot.parts],
    }


def _machine(machine: MachineRecord, records: ServiceRecords, dates: Dates) -> dict[str, Any]:
    return {
        "name": machine.name,
        "design": machine.design.name,
        "story": telling.machines_story(machine, records),
        "riders": [pilot.name for pilot in machine.riders],
        "victims": [it.name for it in machine.victims],
        "wrecks": [part.battle.name for part in machine.wrecks],
        "owners": _owners(machine, records),
        "battles": [_part(part, records, dates, telling.machines_battle(part)) for part in machine.parts],
    }


def _enemy(enemy: EnemyRecord, records: ServiceRecords, dates: Dates) -> dict[str, Any]:
    return {
        "name": enemy.name,
        "design": enemy.parts[-1].machine.design.name,
        "story": telling.enemys_story(enemy, records),
        "at_large": enemy.is_at_large,
        "victims": [it.name for part in enemy.parts for it in part.victims],
        "battles": [_part(part, records, dates, telling.pilots_battle(part)) for part in enemy.parts],
    }
