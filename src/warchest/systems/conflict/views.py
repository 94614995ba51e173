"""A war as others are shown it: its names, what is not secret, its status, its facts and its contests."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal

from warchest.journal import Contest, Fact, Viewer
from warchest.systems.conflict.battles import ending_told, feats_left, strengths
from warchest.systems.conflict.commanders import acquisition_penalty, particulars
from warchest.systems.conflict.interception import may_intercept
from warchest.systems.conflict.rules import ConflictRules
from warchest.systems.conflict.state import Battle, Commander, Conflicts, Round, Side, War
from warchest.systems.conflict.triage import beyond_help

Stage = Literal["mustering", "between battles", "bidding", "manoeuvres", "battle ended", "over"]

BATTLES_AHEAD = 5


def names(state: Conflicts, kind: str, war: str) -> Mapping[str, str]:
    things = state.wars if kind == "war" else getattr(state.war(war), f"{kind}s")
    return {id_: thing.name for id_, thing in things.items()}


def view(state: Conflicts, viewer: Viewer) -> Conflicts:
    """The wars as this viewer may see them.

    A side sees its clues once they are shown, and never which are false. Sealed bids are not state.
    """

    def seen(war: War) -> War:
        own = (clue for clue in war.clues if clue.round and viewer.runs(*war.players_of(clue.side)))
        return replace(war, clues=[clue.but(false=False) for clue in own])

    return Conflicts({id_: seen(war) for id_, war in state.wars.items()})


def stage(war: War) -> Stage:
    if war.battle:
        return "battle ended" if war.battle.ending else "manoeuvres" if war.battle.open_round else "bidding"
    if war.ending:
        return "over"
    return "between battles" if all(map(war.reserve, war.sides)) else "mustering"


def next_step(war: War, rules: ConflictRules) -> str:
    offers = [f"an Interception for {war.sides[side].name}" for side in [may_intercept(war, rules)] if side]
    for side in war.sides.values():
        offers += [f"the GM's clue for {side.name}"] if side.clues_owed and not war.ending else []
        offers += (
            [f"a Triage for {side.name}"] if side.triages and not beyond_help(war, side.id, rules) else []
        )
    steps: dict[Stage, str] = {
        "mustering": "Give each side a commander with a resource.",
        "between battles": "Commit Forces to start a battle.",
        "bidding": "Bid for the next round.",
        "manoeuvres": "Describe the manoeuvres, then fight the round.",
        "battle ended": "Play any last Feats, then close the battle.",
        "over": f"It is over: {war.ending and ending_told(war, war.ending)}.",
    }
    return steps[stage(war)] + (f" Still open: {'; '.join(offers)}." if offers else "")


def report(state: Conflicts, rules: ConflictRules, war_id: str) -> dict[str, Any]:
    war = state.war(war_id)
    where = f"{war.name}, {war.battle.title}. {strengths(war)}." if war.battle else f"{war.name}."
    return {
        "war": war.name,
        "rules": rules.name,
        "stage": stage(war),
        "winner": _name(war, war.ending.winner if war.ending else ""),
        "sides": [_side(war, side, rules) for side in war.sides.values()],
        "battles": [_battle(war, battle) for battle in war.battles],
        "next": next_step(war, rules),
        "standing": f"{where} {next_step(war, rules)}",
    }


def _name(war: War, side: str) -> str | None:
    return war.sides[side].name if side else None


def _side(war: War, side: Side, rules: ConflictRules) -> dict[str, Any]:
    return {
        "name": side.name,
        "forces": war.forces(side.id),
        "reserve": war.reserve(side.id),
        "solo": side.id == war.solo,
        "computer": side.id == war.computer,
        "may_intercept": side.id == may_intercept(war, rules),
        "triages": side.triages,
        "clues_owed": side.clues_owed,
        "clues": [clue.text for clue in war.clues if clue.side == side.id],
        "commanders": [_commander(war, commander, rules) for commander in war.commanders_of(side.id)],
    }


def _commander(war: War, commander: Commander, rules: ConflictRules) -> dict[str, Any]:
    holder = war.commanders[commander.pool]
    return {
        key: getattr(commander, key) for key in ("name", "player", "intelligence", "resource", "slain")
    } | {
        "shares": None if holder is commander else holder.name,
        "reserve": holder.reserve,
        "forces": war.in_field.get(holder.id, 0),
        "acquisition_penalty": acquisition_penalty(war, commander, rules),
        "feats_left": feats_left(war, commander, rules),
        "tactics": dict(commander.tactics),
        "skills": {name: skill.model_dump() for name, skill in commander.skills.items()},
    }


def _battle(war: War, battle: Battle) -> dict[str, Any]:
    return {
        "name": battle.title,
        "committed": list(war.totals(battle.committed)),
        "forces": list(war.totals(battle.forces)),
        "ended": battle.ending and battle.ending.how,
        "winner": _name(war, battle.ending.winner if battle.ending else ""),
        "closed": battle.closed,
        "rounds": [_round(war, round_) for round_ in battle.rounds],
    }


def _round(war: War, round_: Round) -> dict[str, Any]:
    """A round as data. Each list holds the first side's number, then the second's."""
    stands = [round_.stands[side] for side in war.sides]
    results = [round_.results[side] for side in war.sides if round_.results]
    keys = {"targets": "target", "rolls": "roll", "degrees": "degrees", "forfeits": "forfeit"}
    keys |= {"damage": "damage", "lost": "lost"}
    return {
        "bids": [stand.bid for stand in stands],
        "first": _name(war, next(iter(round_.stands))),
        "commanders": [war.commanders[stand.commander].name for stand in stands],
        "tactics": [stand.tactic for stand in stands],
        "manoeuvres": [stand.manoeuvre for stand in stands],
        "better_plan": _name(war, round_.better_plan),
        **{key: [getattr(result, field) for result in results] for key, field in keys.items()},
        "winner": _name(war, round_.winner),
        "forces": list(round_.after),
    }


def facts(state: Conflicts) -> Iterator[Fact]:
    for war in state.wars.values():
        yield Fact(war.id, war.name, "result", ending_told(war, war.ending) if war.ending else "undecided")
        for commander in war.commanders.values():
            for aspect, value in particulars(war, commander).items():
                yield Fact(commander.id, commander.name, aspect, str(value))
        for battle in war.battles:
            name = f"{war.name}, battle {battle.number}"
            yield Fact(
                battle.id, name, "result", ending_told(war, battle.ending) if battle.ending else "undecided"
            )
            for round_ in battle.rounds:
                if round_.results:
                    verdict = f"won by {war.sides[round_.winner].name}" if round_.winner else "both failed"
                    yield Fact(round_.id, name, f"round {round_.number}", verdict)


def contests(state: Conflicts) -> Iterator[Contest]:
    """The battles to which a track can be tied.

    A battle goes by its number, so that a track written ahead can be tied to one that has not begun.
    """
    for war in state.wars.values():
        endings = [battle.ending for battle in war.battles] + [None] * (0 if war.ending else BATTLES_AHEAD)
        for number, ending in enumerate(endings, 1):
            for side in war.sides.values():
                won = ending.winner == side.id if ending else None
                yield Contest(f"{side.id}/{number}", f"{war.name}, battle {number}: {side.name}", won)
