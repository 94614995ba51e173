"""The battle report: what happened, in order, and each side's Forces along the way."""

from collections.abc import Iterator
from typing import NamedTuple

from warchest.systems.conflict import d100
from warchest.systems.conflict.state import Battle, Incident, Round, War
from warchest.systems.conflict.tactics import toll_told


class Passage(NamedTuple):
    """One event of the battle report.

    `quotes` are the table's own words, each with whose they are. `forces` are the two sides' after it.
    """

    heading: str
    quotes: tuple[tuple[str, str], ...] = ()
    lines: tuple[str, ...] = ()
    forces: tuple[int, ...] = ()
    round: int | None = None
    decisive: bool = False


def story(war: War, battle: Battle) -> list[Passage]:
    committed = war.totals(battle.committed)
    sides = " and ".join(
        f"{n} for {side.name}" for n, side in zip(committed, war.sides.values(), strict=True)
    )
    return [
        Passage(f"Forces take the field: {sides}", forces=committed),
        *(_incident(event) if isinstance(event, Incident) else _round(war, event) for event in battle.story),
    ]


def _incident(incident: Incident) -> Passage:
    quotes = (("", incident.note),) if incident.note else ()
    return Passage(incident.text, quotes, forces=incident.after, decisive=incident.decisive)


def _round(war: War, round_: Round) -> Passage:
    verdict = f"won by {war.sides[round_.winner].name}" if round_.winner else "both fail"
    heading = f"Round {round_.number}: {verdict if round_.results else 'not fought'}"
    quotes = tuple(
        (war.commanders[stand.commander].name, stand.manoeuvre)
        for stand in round_.stands.values()
        if stand.manoeuvre
    )
    return Passage(heading, quotes, tuple(_round_lines(war, round_)), round_.after, round_.number)


def _round_lines(war: War, round_: Round) -> Iterator[str]:
    bids = ", ".join(f"{side.name} {round_.stands[side.id].bid}" for side in war.sides.values())
    plan = f" The better plan: {war.sides[round_.better_plan].name}." if round_.better_plan else ""
    yield f"Bids: {bids}.{plan}"
    for clue in war.clues:
        if clue.round == round_.id:
            yield f"{'A false clue' if clue.false else 'A clue'} for {war.sides[clue.side].name}: {clue.text}"
    for side, result in round_.results.items():
        stand = round_.stands[side]
        using = f", with Tactics ({stand.tactic})," if stand.tactic else ""
        how = d100.told(result.target, result.roll, result.degrees)
        yield f"{war.commanders[stand.commander].name}{using} {how}."
    for side, result in round_.results.items():
        if side != round_.winner:
            yield f"Losses for {war.sides[side].name}: {toll_told(result)}."
