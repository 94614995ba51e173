"""Service records in whole sentences of plain text, for the pages, the command line and the chronicle."""

from collections.abc import Iterator, Mapping

from warchest.base.prose import a, in_words, listed, times
from warchest.battletech.designs import GRADE_NAMES
from warchest.systems.chaos.branches import Victory
from warchest.workflows.records.service.model import (
    Arrival,
    Departure,
    Downing,
    EnemyRecord,
    HeldHonour,
    MachineRecord,
    Part,
    PilotRecord,
    ServiceRecords,
    Tenure,
)

_MOST_NAMED = 5
_RESULTS: Mapping[Victory | None, str] = {
    "none": "Battle lost",
    "partial": "Battle won",
    "total": "Won outright",
    None: "",
}
_FATES = {
    "dead": "was killed",
    "missing": "went missing",
    "captured": "was taken prisoner",
    "dismissed": "was dismissed",
}
_ARRIVALS: Mapping[Arrival, str] = {
    "mustered": "joined {force}",
    "bought": "was bought by {force}",
    "hired": "was hired by {force}",
    "salvaged": "was salvaged by {force}",
    "captured": "was captured by {force}",
    "traded": "was handed over to {force}",
    "ransomed": "was ransomed by {force}",
    "freed": "was released, and came home to {force}",
    "turned": "changed sides, and joined {force}",
}
_DEPARTURES: Mapping[Departure, str] = {"sold": "was sold", "lost": "was lost", "left": "left the force"}
_ENEMY_FATES = {
    "escaped": "got away",
    "destroyed": "was left a wreck on the field",
    "salvaged": "lost the machine to the salvage crews",
    "surrendered": "surrendered",
    "captured": "",
}


def result_of(part: Part) -> str:
    """A word or two for how its force did, or none before the track's last battle."""
    return _RESULTS[part.result]


def machine_called(machine: MachineRecord) -> str:
    """ "the Atlas AS7-D", but "Old Faithful"."""
    return f"the {machine.name}" if machine.name.startswith(machine.design.chassis) else machine.name


def is_named(part: Part) -> bool:
    """An enemy whom the GM left unnamed is called after their machine."""
    return bool(
        part.pilot and (part.force or not part.pilot.name.startswith(part.machine.design.chassis[:100]))
    )


def called(part: Part) -> str:
    """Whoever was in the cockpit, as an opponent would tell it."""
    if part.pilot and is_named(part):
        return f"{part.pilot.name}'s {part.machine.design.name}"
    return machine_called(part.machine) if part.force else a(part.machine.design.name)


def _downer(part: Part) -> str:
    return called(part.downed_by) if part.downed_by else part.downer and _stranger(part.downer)


def _stranger(name: str) -> str:
    """Its name may be a design's or a person's, so it takes no article."""
    return f"the enemy's {name}"


def _victims(downings: list[Downing]) -> str:
    names = [called(it.victim) if it.victim else _stranger(it.name) for it in downings]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{in_words(len(names) - _MOST_NAMED)} others"]
    return listed(names)


def deeds(part: Part) -> Iterator[str]:
    if part.victims:
        yield f"brought down {_victims(part.victims)}"
    if (unnamed := part.kills - len(part.victims)) > 0:
        yield f"made {in_words(unnamed, 'more kill' if part.victims else 'kill')}"


def _harm(part: Part) -> Iterator[str]:
    if part.downer:
        yield f"was brought down by {_downer(part)}"
    elif part.is_wrecked:
        yield "was brought down"


def _hurt(part: Part) -> Iterator[str]:
    if part.wounds and part.fate != "dead":
        yield f"took {in_words(part.wounds, 'wound')}"
    if part.fate:
        yield _FATES[part.fate]


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _its_state(part: Part) -> str:
    if part.is_lost:
        return "The machine was lost."
    if part.is_harmed and not part.is_wrecked and part.grade != "intact":
        grade = GRADE_NAMES[part.grade]
        return f"The machine came home {'' if grade == part.grade else 'with '}{grade}."
    return ""


def pilots_battle(part: Part) -> str:
    """What the pilot did in one battle, and what was done to them."""
    who, machine = part.pilot.name if part.pilot else "A crew", machine_called(part.machine)
    if part.force or not (ending := _ENEMY_FATES.get(part.enemy_fate or "", "")):
        ending = ""
    happened = [*deeds(part), *_harm(part), *filter(None, [ending]), *_hurt(part)]
    if not happened:
        luck = (
            "" if part.is_harmed or part.is_lost or not part.force else ", and came through without a scratch"
        )
        return f"{who} rode {machine}{luck}. {_its_state(part) if part.force else ''}".strip()
    return f"In {machine}, {who} {listed(happened)}. {_its_state(part) if part.force else ''}".strip()


def machines_battle(part: Part) -> str:
    """What the machine did in one battle, and what was done to it."""
    rider = f"With {part.pilot.name} at the controls" if part.pilot and is_named(part) else ""
    opening = rider or ("With no named pilot" if part.force else "In the enemy's hands")
    happened = [*deeds(part), *_harm(part)]
    if part.is_lost:
        happened.append("was lost")
    elif not part.is_wrecked:
        harm = GRADE_NAMES[part.grade]
        state = f"{'' if harm == part.grade else 'with '}{harm}" if part.grade != "intact" else "battered"
        happened.append(f"came through {state if part.is_harmed else 'unharmed'}")
    return f"{opening}, it {listed(happened)}."


def loss(part: Part) -> str:
    """One of a battle's losses."""
    by = f" by {_downer(part)}" if part.downer else ""
    end = [*([f"was brought down{by}"] if part.is_wrecked else []), *(["was lost"] if part.is_lost else [])]
    told = [_sentence(f"{machine_called(part.machine)} {listed(end)}")] if end else []
    if part.pilot and part.fate:
        told.append(f"{part.pilot.name} {_FATES[part.fate]}.")
    elif part.pilot:
        told.append(f"{part.pilot.name} got out{', wounded' if part.wounds else ''}.")
    return " ".join(told)


def honour_won(honour: HeldHonour) -> str:
    """How it came to them: "Earned at Recon", or "Given by the GM"."""
    return f"Earned at {honour.battle.name}" if honour.battle else "Given by the GM"


def _tenures(tenures: list[Tenure], records: ServiceRecords) -> list[str]:
    told = []
    for tenure in tenures:
        where = f" at {tenure.battle.name}" if tenure.battle else ""
        told.append(_ARRIVALS[tenure.arrival].format(force=records.forces[tenure.force]) + where)
        if tenure.departure and tenure.departure in _DEPARTURES:
            told.append(_DEPARTURES[tenure.departure])
    return told


def _span(parts: list[Part]) -> str:
    first, last = parts[0].battle.name, parts[-1].battle.name
    battles = in_words(len(parts), "battle")
    return f"{battles}, at {first}" if first == last else f"{battles}, from {first} to {last}"


def _score(pilot: PilotRecord, is_over: bool) -> Iterator[str]:
    has = "had" if is_over else "has"
    if (kills := pilot.kills) > 0:
        earlier = ""
        if pilot.other_kills > 0:
            some = "all" if pilot.other_kills >= kills else in_words(pilot.other_kills)
            earlier = ", from elsewhere" if kills == 1 else f", {some} of them from elsewhere"
        yield f"{pilot.name} {has} {in_words(kills, 'kill')}{earlier}."
    if victims := pilot.victims:
        yield _sentence(f"they {'' if is_over else 'have '}brought down {_victims(victims[::-1])}")
    harm = [f"wounded {times(pilot.wounds)}"] if pilot.wounds else []
    harm += [f"brought down {times(len(pilot.wrecks))}"] if pilot.wrecks else []
    if harm:
        yield f"They {'were' if is_over else 'have been'} {listed(harm)}."
    elif len(pilot.parts) > 1 and not is_over:
        yield "They have never been wounded or brought down."


def fate_of(pilot: PilotRecord, records: ServiceRecords) -> str:
    """How they died, or went missing. Empty for anyone else."""
    if pilot.status not in ("dead", "missing", "captured"):
        return ""
    held = f" They are held by {records.forces[pilot.captor]}." if pilot.captor else ""
    if not (part := pilot.last_stand):
        return (
            f"{pilot.name} {'died' if pilot.status == 'dead' else _FATES[pilot.status]} off the field.{held}"
        )
    how = f", when {_downer(part)} brought down" if part.downer else ", in"
    fate, machine = _FATES[part.fate or pilot.status], machine_called(part.machine)
    told = f"{pilot.name} {fate} at {part.battle.name}{how} {machine}."
    if pilot.status == "dead" and part.fate != "dead":
        told += " They never came home."
    return told + held


def pilots_story(pilot: PilotRecord, records: ServiceRecords) -> list[str]:
    """A career in a few sentences."""
    is_over = pilot.status == "dead"
    service = _tenures(
        [it._replace(departure=None) if it.departure == "lost" else it for it in pilot.tenures], records
    )
    if any(not part.force for part in pilot.parts):
        service.insert(0, "began among the enemy")
    if len(service) == 1 and pilot.tenures and pilot.tenures[0].arrival == "mustered":
        service = [f"{'served' if is_over else 'serves'} with {records.forces[pilot.tenures[0].force]}"]
    told = [f"{pilot.name} {listed(service, 'and then')}."] if service else []
    if not pilot.parts:
        told.append("They never saw battle." if is_over else "They have yet to see battle.")
    else:
        told.append(f"They {'' if is_over else 'have '}fought {_span(pilot.parts)}.")
    return [*told, *_score(pilot, is_over), *filter(None, [fate_of(pilot, records)])]


def in_brief(pilot: PilotRecord) -> str:
    """A career in one sentence, for a list of many."""
    is_over = pilot.status == "dead"
    told = [f"fought {in_words(len(pilot.parts), 'battle')}"]
    told += [f"made {in_words(pilot.kills, 'kill')}"] if pilot.kills > 0 else []
    told += [f"earned {listed([it.name for it in pilot.honours])}"] if pilot.honours else []
    return f"{pilot.name} {'' if is_over else 'has '}{listed(told)}."


def machines_end(part: Part) -> str:
    """Of a machine that was lost in this battle."""
    machine, by = part.machine, f", brought down by {_downer(part)}" if part.downer else ""
    battles = in_words(machine.parts.index(part) + 1, "battle")
    return f"This {machine.design.name} fought {battles}, and was lost at {part.battle.name}{by}."


def machines_story(machine: MachineRecord, records: ServiceRecords) -> list[str]:
    """Its owners, riders and wrecks in a few sentences."""
    service = _tenures(machine.tenures, records)
    if machine.parts and not machine.parts[0].force:
        service.insert(0, "was first seen in the enemy's hands")
    told = [_sentence(f"{machine_called(machine)} {listed(service, 'and then')}")] if service else []
    if not machine.parts:
        return [*told, "It has yet to see battle."] if machine.force else told
    has, been = ("has ", "has been") if machine.force else ("", "was")
    told.append(f"It {has}fought {_span(machine.parts)}.")
    riders = {pilot.name: parts for pilot, parts in machine.riders.items() if is_named(parts[0])}
    if riders:
        told.append(f"It {has}carried {listed([f'{name} {times(len(it))}' for name, it in riders.items()])}.")
    if victims := machine.victims:
        told.append(f"It {has}brought down {_victims(victims[::-1])}.")
    if wrecks := machine.wrecks:
        where = listed(list(dict.fromkeys(part.battle.name for part in wrecks))[-_MOST_NAMED:])
        lately = "lately " if len(wrecks) > _MOST_NAMED else ""
        told.append(f"It {been} wrecked {times(len(wrecks))}, {lately}at {where}.")
    return told


def enemy_called(enemy: EnemyRecord) -> str:
    return enemy.name if is_named(enemy.parts[-1]) else f"The {enemy.name}"


def enemys_story(enemy: EnemyRecord, records: ServiceRecords) -> list[str]:
    """What they have done to the forces, and where they are now."""
    parts, name = enemy.parts, enemy_called(enemy)
    first, last = parts[0].battle.name, parts[-1].battle.name
    again = f", and came back {times(len(parts) - 1)}" if len(parts) > 1 else ""
    told = [f"{name} was first met at {first}, in {a(parts[0].machine.design.name)}{again}."]
    if victims := [downing for part in parts for downing in part.victims]:
        told.append(f"They brought down {_victims(victims)}.")
    if dead := [
        it.victim.pilot.name for it in victims if it.victim and it.victim.pilot and it.victim.fate == "dead"
    ]:
        told.append(f"{listed(dead)} died at their hands.")
    if escapes := sum(part.enemy_fate == "escaped" for part in parts):
        told.append(f"They got away {times(escapes)}.")
    if by := parts[-1].downed_by:
        told.append(_sentence(f"{called(by)} brought them down at {last}"))
    return [*told, whereabouts(enemy, records)]


def whereabouts(enemy: EnemyRecord, records: ServiceRecords) -> str:
    pilot = enemy.pilot
    if pilot.tenures:
        return f"They changed sides, and joined {records.forces[pilot.tenures[0].force]}."
    if pilot.captor:
        return f"They are a prisoner of {records.forces[pilot.captor]}."
    if pilot.status == "dead":
        return "They are dead."
    if enemy.parts[-1].fate == "captured":
        return "They were taken prisoner, and let go."
    return "They are still out there." if enemy.is_at_large else "They have not been seen since."
