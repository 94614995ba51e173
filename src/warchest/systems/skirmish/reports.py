"""A skirmish as data: its status, the facts that a retcon compares, and who won."""

from collections.abc import Iterator
from typing import Any

from warchest.base.names import folded
from warchest.journal import Contest, Fact
from warchest.systems.skirmish import fuses
from warchest.systems.skirmish.activations import actions_left
from warchest.systems.skirmish.advice import next_step, questions
from warchest.systems.skirmish.cards import card, conditions
from warchest.systems.skirmish.rules import SkirmishRules
from warchest.systems.skirmish.state import Figure, Skirmish, Skirmishes


def report(state: Skirmishes, rules: SkirmishRules, id_: str) -> dict[str, Any]:
    skirmish = state.skirmish(id_)
    up, name_of, step = skirmish.up, skirmish.name_of, next_step(skirmish, rules)
    return {
        "skirmish": skirmish.name,
        "rules": rules.name,
        "initiative": skirmish.grouping,
        "sides": list(skirmish.sides),
        "phase": skirmish.phase,
        "turn": skirmish.turn,
        "winner": skirmish.winner or None if skirmish.phase == "over" else None,
        "up": up and up.name,
        "actions": up and dict(zip(("simple", "incidental"), actions_left(up, rules), strict=True)),
        "queue": list(map(name_of, skirmish.queue)),
        "holding": list(map(name_of, skirmish.holding)),
        "figures": [card(figure, skirmish, rules) for figure in skirmish.figures.values()],
        "grenades": [
            {
                "grenade": fuses.described(grenade, skirmish),
                "fuse": grenade.fuse,
                "when": fuses.timing(grenade),
            }
            for grenade in skirmish.grenades.values()
        ],
        "zones": [
            {"zone": zone.name, "shooter": name_of(zone.shooter), "inside": list(map(name_of, zone.inside))}
            for zone in skirmish.zones.values()
        ],
        "questions": list(questions(skirmish)),
        "next": step,
        "standing": " ".join([*questions(skirmish), step]),
    }


def facts(state: Skirmishes) -> Iterator[Fact]:
    for skirmish in state.skirmishes.values():
        subjects = [(skirmish.id, skirmish.name, _skirmish_facts(skirmish))]
        subjects += [(f.id, f.name, _figure_facts(f, skirmish)) for f in skirmish.figures.values()]
        for id_, name, aspects in subjects:
            yield from (Fact(id_, name, aspect, value or "none") for aspect, value in aspects.items())


def _skirmish_facts(skirmish: Skirmish) -> dict[str, str]:
    grenades = (f"{fuses.described(g, skirmish)}, {fuses.timing(g)}" for g in skirmish.grenades.values())
    return {
        "result": skirmish.winner or "a draw" if skirmish.phase == "over" else "undecided",
        "turn": str(skirmish.turn),
        "still to act": ", ".join(map(skirmish.name_of, (*skirmish.queue, *skirmish.holding))),
        "live grenades": "; ".join(grenades),
        "zones": ", ".join(zone.name for zone in skirmish.zones.values()),
    }


def _figure_facts(figure: Figure, skirmish: Skirmish) -> dict[str, str]:
    return {
        "condition": ", ".join(conditions(figure, skirmish)) or "active",
        "damage": str(figure.damage),
        "fatigue": str(figure.fatigue),
        "Edge": str(figure.edge),
        "in hand": figure.hand,
        **{
            item.name: f"{item.loaded} loaded, {item.magazines} spare"
            if item.issued.shots
            else f"{item.carried} carried"
            for item in figure.items
        },
    }


def contests(state: Skirmishes) -> Iterator[Contest]:
    for skirmish in state.skirmishes.values():
        for side in skirmish.sides:
            won = skirmish.winner == side if skirmish.phase == "over" else None
            yield Contest(f"{skirmish.id}/{folded(side)}", f"{skirmish.name}: {side}", won)
