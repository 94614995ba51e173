"""What ends up different between two tellings of one story, and where each thing first parts."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any, NamedTuple

from pydantic_core import to_json

from warchest.journal.adoption import RULES
from warchest.journal.effects import Effect
from warchest.journal.system import CALENDAR, Fact
from warchest.journal.world import World

PRESENT = "in the campaign"
_ID = re.compile(rb'"(@[^"]+)"')

Aspects = dict[str, str]
Thing = tuple[str, str]  # a game, and the id of something in it


@dataclass(frozen=True)
class Difference:
    """One figure of one thing. `entry` is the first at which the two tellings disagree about it."""

    game: str
    subject: str
    name: str
    aspect: str
    before: str
    after: str
    entry: int
    cause: str  # what happens at that entry

    @property
    def text(self) -> str:
        if self.aspect == PRESENT:
            return f"{self.name} is {'now' if self.after == 'yes' else 'no longer'} {PRESENT}"
        return f"{self.name}: {self.aspect} {self.before} → {self.after}"

    def as_data(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "subject"} | {"text": self.text}


class StepPair(NamedTuple):
    """One step in both tellings. Where one of them lacks it, it has no effects there."""

    home: int
    game: str
    before: Sequence[Effect]
    after: Sequence[Effect]
    tell: Callable[[str], str]  # what it says, as far as it bears on the thing of this name
    rewritten: bool = False  # by the GM, so it may bear on things that it does not name


def differences(start: World, steps: Iterable[StepPair], before: World, after: World) -> list[Difference]:
    """Compare two tellings, in which `steps` lead from `start` to `before` and to `after`."""
    ends: dict[Thing, tuple[Aspects, Aspects]] = {}
    for game in dict.fromkeys(game for game in (*before.states, *after.states) if game != RULES):
        old, new = _things(before, game), _things(after, game)
        ends |= {(game, id_): (old.get(id_, {}), new.get(id_, {})) for id_ in old | new}
    differing = {thing: aspects for thing, pair in ends.items() if (aspects := _differing(*pair))}
    parted = _partings(start, steps, {thing: set(aspects) for thing, aspects in differing.items()})
    found = []
    for thing, aspects in differing.items():
        old_end, new_end = ends[thing]
        for aspect in aspects:
            unstated = "no" if aspect == PRESENT else "none"
            values = old_end.get(aspect, unstated), new_end.get(aspect, unstated)
            name = (new_end or old_end)["name"]
            step = parted(thing, aspect)
            found.append(Difference(*thing, name, aspect, *values, step.home, step.tell(name)))
    return found


def _things(world: World, game: str, ids: Collection[str] | None = None) -> dict[str, Aspects]:
    system = world.systems[game]
    state = world.state(system)
    facts: Iterable[Fact] = (
        system.facts_about(state, ids) if ids is not None and system.facts_about else system.facts(state)
    )
    things: dict[str, Aspects] = {}
    for fact in facts:
        things.setdefault(fact.subject, {"name": fact.name, PRESENT: "yes"})[fact.aspect] = fact.value
    return things


def _differing(old: Aspects, new: Aspects) -> list[str]:
    if not old or not new:
        return [PRESENT] if old or new else []
    return [aspect for aspect in old | new if old.get(aspect) != new.get(aspect)]


def _partings(
    start: World, steps: Iterable[StepPair], sought: dict[Thing, set[str]]
) -> Callable[[Thing, str], StepPair]:
    """Follow both tellings until every sought aspect has been seen to differ at the end of an entry."""
    old, new = start.fork(), start.fork()
    found: dict[tuple[Thing, str], StepPair] = {}
    first_in: dict[str, StepPair] = {}
    for _home, entry in groupby(steps, lambda step: step.home):
        if not sought:
            break
        apart: dict[
            tuple[Thing, str], StepPair
        ] = {}  # a later step of the same entry may bring them together
        for step in entry:
            old.apply(step.game, step.before)
            new.apply(step.game, step.after)
            if step.game == RULES or (step.game not in first_in and step.before == step.after):
                continue
            first_in.setdefault(step.game, step)
            for game, _id in sought if step.game == CALENDAR else ():  # every game is told the date
                first_in.setdefault(game, step)
            ids = {*_borne_on(step, start, sought), *(id_ for (game, id_), _ in apart if game == step.game)}
            for key, differs in _compared(old, new, step.game, ids, sought):
                if differs:
                    apart.setdefault(key, step)
                else:
                    apart.pop(key, None)
        found |= apart
        for thing, aspect in apart:
            sought[thing].remove(aspect)
            if not sought[thing]:
                del sought[thing]
    return lambda thing, aspect: found.get((thing, aspect)) or first_in[thing[0]]


def _compared(
    old: World, new: World, game: str, ids: Collection[str], sought: dict[Thing, set[str]]
) -> Iterator[tuple[tuple[Thing, str], bool]]:
    """Whether each sought aspect of these things differs now."""
    was, now = (_things(old, game, ids), _things(new, game, ids)) if ids else ({}, {})
    for id_ in ids:
        for aspect in sought[game, id_]:
            yield ((game, id_), aspect), was.get(id_, {}).get(aspect) != now.get(id_, {}).get(aspect)


def _borne_on(step: StepPair, world: World, sought: Collection[Thing]) -> list[str]:
    """The sought things that a step may have made differ."""
    if step.rewritten or not world.systems[step.game].facts_about:
        return [id_ for game, id_ in sought if game == step.game]
    if step.before == step.after:
        return []
    unshared = [e for e in step.before if e not in step.after] + [
        e for e in step.after if e not in step.before
    ]
    named = {id_.decode() for id_ in _ID.findall(to_json(unshared))}
    return [id_ for id_ in named if (step.game, id_) in sought]
