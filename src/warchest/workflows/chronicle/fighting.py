"""One battle in sentences: who came, who did what, and how each side left. Losses are told apart."""

from collections.abc import Iterable, Iterator, Sequence

from warchest.base.prose import a, capitalised, in_words, listed, times
from warchest.battletech.profiles import Profiles
from warchest.systems.chaos.battles import Result
from warchest.systems.chaos.tracks import Track
from warchest.workflows.records.service import telling
from warchest.workflows.records.service.model import Part, PilotRecord

_MOST_NAMED = 4
_HARM = {"crippled": "limped home crippled", "heavy": "came home badly damaged", "minor": "came home scarred"}
_ENEMY_ENDS = {
    ("destroyed", "salvaged"): "never left the field",
    ("surrendered",): "surrendered",
    ("escaped",): "got away",
}


def some(names: Sequence[str]) -> str:
    """A list that names only the first few of many."""
    if len(names) > _MOST_NAMED + 1:
        return listed([*names[:_MOST_NAMED], f"{in_words(len(names) - _MOST_NAMED)} others"])
    return listed(names)


def opening(who: str, ours: list[Part], foe: str, theirs: list[Part]) -> str:
    told = f"{capitalised(who)} took the field with {in_words(len(ours), 'unit')}"
    if not theirs:
        return f"{told}, against {foe}." if foe else f"{told}."
    leaders = ((it.pilot, it.machine) for it in theirs if it.is_leader and telling.is_named(it))
    led = next((f", led by {pilot.name} in {a(it.design.name)}" for pilot, it in leaders if pilot), "")
    return f"{told}. {capitalised(foe or 'the enemy')} met them with {in_words(len(theirs))}{led}."


def with_call_sign(pilot: PilotRecord, profiles: Profiles) -> str:
    """Ada “Anvil” Voss."""
    first, _space, rest = pilot.name.partition(" ")
    return (
        f"{first} “{callsign}” {rest}" if rest and (callsign := profiles(pilot.id).callsign) else pilot.name
    )


def deeds(parts: list[Part], profiles: Profiles) -> Iterator[str]:
    """Those who did the most come first, and those with one nameless kill share a sentence."""
    crewed = [(it, with_call_sign(it.pilot, profiles)) for it in parts if it.pilot]
    single = [name for it, name in crewed if it.kills == 1 and not it.victims]
    for part, name in sorted(crewed, key=lambda it: -max(it[0].kills, len(it[0].victims))):
        if part.victims or part.kills > 1:
            yield f"{name}, in {telling.machine_called(part.machine)}, {listed(list(telling.deeds(part)))}."
    if single:
        yield f"{some(single)} made a kill{' each' if len(single) > 1 else ''}."


def harm(parts: list[Part]) -> Iterator[str]:
    home = [it for it in parts if not (it.is_wrecked or it.is_lost or it.fate)]
    for grade, how in _HARM.items():
        if harmed := [
            telling.machine_called(it.machine) for it in home if it.is_harmed and it.grade == grade
        ]:
            yield f"{capitalised(some(harmed))} {how}."
    if hurt := [it.pilot.name for it in home if it.pilot and it.wounds]:
        yield f"{some(hurt)} {'were' if len(hurt) > 1 else 'was'} wounded."


def enemies_ends(enemies: list[Part]) -> Iterator[str]:
    named = [it for it in enemies if telling.is_named(it) and (it.enemy_fate or it.victims)]
    yield from map(telling.pilots_battle, named)
    told = []
    for fates, end in _ENEMY_ENDS.items():
        if ended := [
            a(it.machine.design.chassis) for it in enemies if it.enemy_fate in fates and it not in named
        ]:
            told.append(f"{some(ended)} {end}")
    if told:
        yield f"Of the {'rest' if named else 'enemy'}, {'; '.join(told)}."


def objectives(who: str, result: Result, track: Track) -> Iterator[str]:
    counts = result.sortie.objectives

    def quoted(names: Iterable[str]) -> list[str]:
        return [f"“{it}”" + (f" ({times(counts[it])})" if counts.get(it, 0) > 1 else "") for it in names]

    goals = [it.name for it in track.objectives if it.wp > 0]
    met, missed = quoted(it for it in goals if it in counts), quoted(it for it in goals if it not in counts)
    if met:
        but = f", but not {listed(missed, 'or')}" if missed else ""
        yield f"{capitalised(who)} met the objective{'s' * (len(met) > 1)} {listed(met)}{but}."
    if charged := quoted(it.name for it in track.objectives if it.wp < 0 and it.name in counts):
        yield f"{listed(charged)} counted against {'them' if met else who}."
