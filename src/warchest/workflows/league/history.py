"""The standings as each round opened, worked out from the journal so that they follow undo and retcon."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

from warchest.gate import Gate
from warchest.journal.journal import Journal
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.league.effects import RoundOpened
from warchest.systems.chaos.league.standings import placings


class Moment(NamedTuple):
    """By force, of those that were playing."""

    title: str
    places: Mapping[str, int]
    scores: Mapping[str, int]


# Only a new round or a correction changes the past, so forty open pages share one replay.
_past: WeakKeyDictionary[Journal, tuple[object, list[Moment]]] = WeakKeyDictionary()


def history(campaign: Gate) -> list[Moment]:
    """The start, the end of each round that is over, and now. Money is no secret, so all see the same."""
    journal = campaign.journal
    with campaign.reading():
        present = journal.world()
        rounds = len(present.state(SYSTEM).league.rounds)
        corrections = [entry.id for entry in journal.store.corrections() if entry.id <= journal.head()]
        rules, store = present.rules(SYSTEM), journal.store
        key = rounds, max(corrections, default=0), store.generation, len(store.swaps()), rules.league
        if _past.get(journal, (None,))[0] != key:
            _past[journal] = key, list(_replayed(journal, rounds, rules))
        return [*_past[journal][1], _moment("Now", present, rules)]


def _replayed(journal: Journal, rounds: int, now: Edition) -> Iterator[Moment]:
    world, opened = World(journal.systems), 0
    for row in journal.live_rows() if rounds else ():
        effects = journal.codec.effects(row.effects)
        if any(isinstance(effect, RoundOpened) for effect in effects):
            # At the prices of its time, but ranked as the league is now, so that the chart has one measure.
            rules = world.rules(SYSTEM).but(league=now.league)
            yield _moment(f"After round {opened}" if opened else "Start", world, rules)
            if (opened := opened + 1) == rounds:
                return
        world.apply(row.game, effects)


def _moment(title: str, world: World, rules: Edition) -> Moment:
    table = placings(world.state(SYSTEM), rules)
    return Moment(
        title, {it.force.id: it.place for it in table}, {it.force.id: it.ranking.score for it in table}
    )
