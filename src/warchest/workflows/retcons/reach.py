"""How far a retcon must go: the forces whose past it changes, and those that they met afterwards."""

from collections.abc import Iterable

from warchest.base.errors import WarchestError
from warchest.journal.adoption import RULES
from warchest.journal.entries import EVERYTHING, Reach, Step
from warchest.journal.resolving import resolve_scope
from warchest.journal.schema import StepRow
from warchest.journal.story import Story
from warchest.journal.world import World


class ReachesAll(Exception):
    """The retcon has turned out to change something that every force shares."""


class RetconSpread:
    """A retcon of one game spreading through its story, a step at a time."""

    def __init__(self, story: Story, game: str) -> None:
        self._story, self._system = story, story.journal.systems[game]
        self.decided: set[str] = set()  # the ids of the steps that it has reached
        self._homes: set[int] = set()
        self._scopes: set[str] = set()
        if not self._system.scopes_are_apart:
            self._scopes = {row.scope for row in story.rows if row.game == game} - {EVERYTHING}

    def reaches(self, row: StepRow) -> bool:
        """Whether to decide this step again. One of no force always is, to see that it still stands."""
        return row.game != RULES and (row.scope == EVERYTHING or not self._scopes.isdisjoint(row.scopes))

    def note(self, row: StepRow | None, step: Step | None, *, is_in_conflict: bool) -> None:
        """Take in a step that has been decided again, inserted or left out."""
        scopes = {*(row.scopes if row else ()), *(step.scopes if step else ())}
        if EVERYTHING not in scopes:
            self._scopes |= scopes
            self._homes |= {it.home for it in (row, step) if it}
            self.decided |= {it.id for it in (row, step) if it}
        elif is_in_conflict or not (row and step) or tuple(self._story.effects(row)) != step.effects:
            raise ReachesAll

    def require_same_names(self, before: World, after: World) -> None:
        """Raise ReachesAll if a force has a new name, since another may have taken it."""
        system = self._system
        was, now = (system.names(world.state(system), system.scope, "") for world in (before, after))
        if any(was.get(id_) != name for id_, name in now.items()):
            raise ReachesAll

    def rewrite(self, told: Iterable[Step]) -> tuple[Reach, tuple[Step, ...]]:
        """What the retcon replaces, and with what. An entry goes whole, with any steps not reached."""
        rows = [row for row in self._story.rows if row.home in self._homes]
        places = {row.id: index for index, row in enumerate(rows)}
        last_at = {row.home: index for index, row in enumerate(rows)}
        carried = [self._story.journal.read_step(row) for row in rows if row.id not in self.decided]
        steps = carried + [step for step in told if step.id in self.decided]
        # The sort is stable, so an inserted step follows its entry's own.
        steps.sort(key=lambda step: places.get(step.id, last_at[step.home]))
        return Reach(frozenset(self._homes), frozenset(self._scopes)), tuple(steps)


def game_changed(story: Story) -> str | None:
    """The one game whose forces' own steps are all that is changed. Otherwise the retcon reaches all."""
    changes = list(story.changes())
    games = {row.game for row, _pending, _changed in changes if row}
    games |= {pending.command.system for _row, pending, _changed in changes if pending}
    if len(games) != 1 or RULES in games or any(row and row.scope == EVERYTHING for row, *_ in changes):
        return None
    return games.pop()


def acquaintances(story: Story, game: str) -> set[str] | None:
    """The changed forces, and all that they have ever met, at any remove. No other need even be opened."""
    system, known = story.journal.systems[game], set[str]()
    if not system.scopes_are_apart:
        return None
    for row, pending, _changed in story.changes():
        known.update(row.scopes if row else ())
        if pending and not row:
            named = getattr(pending.command, system.scope, "")
            try:
                known.add(resolve_scope(system, story.present.state(system), named))
            except WarchestError:
                return None
    meetings = {frozenset(row.scopes) for row in story.rows if row.shared_with}
    while met := {scope for meeting in meetings if meeting & known for scope in meeting} - known:
        known |= met
    return known
