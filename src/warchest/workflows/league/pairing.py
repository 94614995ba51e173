"""Drawing up a round's pairs from the standings [default]."""

from collections.abc import Iterator, Sequence

from warchest.journal import Command
from warchest.journal.world import World
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.fixtures import byes, fixture_of, times_met
from warchest.systems.chaos.league.commands import Pairing, PairRound
from warchest.systems.chaos.league.standings import placings
from warchest.systems.chaos.rounds import THE_GM, Pair
from warchest.systems.chaos.state import Chaos, Force
from warchest.workflows.league.swiss import swiss_pairs


def with_pairs(command: Command, world: World) -> Command:
    if not isinstance(command, PairRound) or command.pairs is not None:
        return command
    state, rules = world.state(SYSTEM), world.rules(SYSTEM)
    ranked = [it.force for it in placings(state, rules)]
    if command.rest:
        pairs = _pairs_for_the_rest(ranked, state, rules)
    else:
        pairs = pairs_for(ranked, state, rules) if rules.league.pairing == "swiss" else []
    return command.but(pairs=tuple(Pairing(force=force, against=against) for force, against in pairs))


def pairs_for(ranked: Sequence[Force], state: Chaos, rules: Edition) -> list[Pair]:
    """From the top, and then the byes."""
    sides = {force.id: rules.leagues.side_of(force, rules) for force in ranked}
    history, pairs, left_over = times_met(state), list[Pair](), list[str]()

    def met(first: str, second: str) -> int | None:
        return None if sides[first] and sides[first] == sides[second] else history[frozenset((first, second))]

    for conflict in dict.fromkeys(side and side.conflict for side in sides.values()):
        camp = [force for force in ranked if ((side := sides[force.id]) and side.conflict) == conflict]
        if conflict is None:
            odd = list(_byes_among(camp, len(camp) % 2, state))
        else:
            smaller, larger = sorted(
                (
                    [it for it in camp if (side := sides[it.id]) and side.opposes is half]
                    for half in (False, True)
                ),
                key=len,
            )
            odd = list(_byes_among(larger, len(larger) - len(smaller), state))
        pairs += swiss_pairs([force.id for force in camp if force.id not in odd], met)
        left_over += odd
    return pairs + [(id_, THE_GM) for id_ in left_over]


def _byes_among(ranked: Sequence[Force], count: int, state: Chaos) -> Iterator[str]:
    """The lowest that has not yet fought the GM. Once all have, it goes round again."""
    from_the_foot = ranked[::-1]
    return (force.id for force in sorted(from_the_foot, key=lambda it: byes(state, it))[:count])


def _pairs_for_the_rest(ranked: Sequence[Force], state: Chaos, rules: Edition) -> list[Pair]:
    """Those with no rival, no result and no battle arranged. A bye that stays a bye is no news."""
    games = (fixture_of(state, force) for force in ranked)
    idle = [
        it.force
        for it in games
        if not (it.rival or it.result or it.force.is_committed or state.challenges_to(it.force.id))
        and not (it.force.battle and it.force.battle.is_shared)
    ]
    return [
        (force, against)
        for force, against in pairs_for(idle, state, rules)
        if against or not fixture_of(state, state.force(force)).is_paired
    ]
