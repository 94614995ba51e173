"""Which entry an undo or a redo acts on, and whether the rest of the story can do without it."""

from collections import Counter
from typing import Literal

from warchest.base.errors import Impossible, WarchestError
from warchest.base.names import folded
from warchest.gate import access
from warchest.journal import Viewer
from warchest.journal.adoption import RULES
from warchest.journal.entries import EVERYTHING, Entry
from warchest.journal.journal import Journal
from warchest.journal.replaying import Replay
from warchest.journal.story import Story
from warchest.journal.system import CALENDAR
from warchest.journal.world import World


def target_of(
    journal: Journal, viewer: Viewer, kind: Literal["undo", "redo"], scope: str | None, wanted: int | None
) -> Entry:
    """An aside is passed over unless it is the entry `wanted` or, where none is, the viewer's own."""

    def counts(entry: Entry) -> bool:
        return not entry.is_aside or (entry.seat == viewer.seat if wanted is None else entry.id == wanted)

    if kind == "redo":
        target = journal.timeline().to_redo(journal.entries(), scope, counts)
    else:
        target = journal.timeline().to_undo(journal.entries(), scope, counts)
    if not viewer.is_gm:
        rows = journal.store.steps(target.id, target.id)
        access.check_undo(viewer, target, [journal.read_step(row) for row in rows])
    if kind == "redo":
        access.require_gm(viewer, "redo an entry")
    return target


def require_later_steps_stand(journal: Journal, undone: Entry) -> None:
    """Refuse an undo, written but not committed, if a later step of no one scope is impossible without it.

    Such a step may have read any scope: a track is removed only while no force has entered it.
    """
    later = (
        row
        for row in journal.live_rows(undone.id)
        if row.entry > undone.id and row.game not in (RULES, CALENDAR)
    )
    doubted = {row.id for row in later if row.scope == EVERYTHING}
    if not doubted:
        return
    story = Story(journal)
    story.reopen(undone.id)
    replay = Replay(journal.world_after(story.settled))
    for row in story.reopened:
        if row.id not in doubted:
            replay.follow(journal.read_step(row))
            continue
        try:
            replay.decide(story.pending(row))
        except WarchestError as error:
            cause = f"Entry {row.home} rests on entry {undone.id}. Undo that first, or retcon this one."
            raise Impossible(cause) from error


def require_no_new_namesakes(journal: Journal, before: World, target: Entry) -> None:
    """Refuse an undo or a redo, written but not committed, that brings back a name now taken."""
    if not any(entry.kind == "do" for entry in journal.entries()[target.id :]):
        return
    after = journal.world()
    for system in map(journal.systems.__getitem__, after.adopted):
        were, are = (system.names(it.state(system), system.scope, "") for it in (before, after))
        holders = Counter(map(folded, are.values()))
        for id_, name in are.items():
            if name != were.get(id_) and holders[folded(name)] > 1:
                raise Impossible(f"There is already a {system.scope} called {name}. Rename that one first.")
