"""Adding, rewriting and removing the campaign's tracks."""

from typing import Annotated

from warchest.base.errors import Impossible
from warchest.base.names import folded, require_unused
from warchest.base.prose import possessive
from warchest.base.records import Name
from warchest.journal import Command, Decision, Line, Unasked
from warchest.systems.chaos.arc import leads_to
from warchest.systems.chaos.branches import Branch
from warchest.systems.chaos.effects import ObjectiveTied, TrackRemoved, TrackWritten
from warchest.systems.chaos.orders import Ref, TrackName
from warchest.systems.chaos.state import Chaos
from warchest.systems.chaos.tracks import Track


class AddTrack(Command):
    """Add a track to the campaign."""

    kind = "chaos.track-add"
    heading = "Add a track"

    track: Track

    def decide(self, ref: Ref) -> Decision:
        require_unused("track", self.track.name, ref.state.tracks, field="track")
        for stray in self.track.stray_conditions():
            raise Impossible(f"In {self.track.name}, {stray}.", field="track")
        yield Line(text=f"Added the track {self.track.name}")
        yield TrackWritten(id=ref.new_id("track"), track=self.track)


class EditTrack(Command):
    """Rewrite a track. What has already been paid and earned stays as it was."""

    kind = "chaos.track-edit"
    heading = "Rewrite a track"

    track: TrackName
    to: Track
    # Objectives' new names by their old. Left out, a new name in an old one's place is taken for that one.
    renamed: Annotated[dict[Name, Name] | None, Unasked()] = None

    def decide(self, ref: Ref) -> Decision:
        old = ref.state.track(self.track)
        require_unused("track", self.to.name, ref.state.tracks, self.track, field="to")
        self._keep_what_is_in_play(ref.state)
        yield Line(
            text=f"Rewrote the track {old.name}" + ("" if old.name == self.to.name else f" as {self.to.name}")
        )
        renamed = self._renamed_objectives(old)
        new = self.to.but(from_pack=False, branches=tuple(_following(it, renamed) for it in self.to.branches))
        yield TrackWritten(id=self.track, track=new)
        yield from self._doubt_branches(old, new, ref.state)
        yield from self._carry_ties(old, renamed, ref.state)
        for id_, other in list(ref.state.tracks.items()):
            branches = tuple(it.but(next=self._renamed(it.next, old)) for it in other.branches)
            relinked = other.but(next=self._renamed(other.next, old), branches=branches)
            if relinked.every_next != other.every_next:
                yield TrackWritten(id=id_, track=relinked)

    def _renamed(self, names: tuple[str, ...], old: Track) -> tuple[str, ...]:
        return tuple(self.to.name if folded(name) == folded(old.name) else name for name in names)

    def _renamed_objectives(self, old: Track) -> dict[str, str]:
        before, after = ([objective.name for objective in it.objectives] for it in (old, self.to))
        in_place = {was: now for was, now in zip(before, after, strict=False) if now not in before}
        renamed = {was: now for was, now in in_place.items() if was not in after}
        return renamed if self.renamed is None else self.renamed

    def _doubt_branches(self, old: Track, new: Track, state: Chaos) -> Decision:
        for stray in new.stray_conditions():
            yield Line(text=f"In {new.name}, {stray}, so that is never met", warning=True, seen_by=())
        for force in state.forces.values() if old.branches else ():
            results = (it for it in force.history if it.sortie.track == self.track)
            if any(len(it.branches(new)) < len(it.branches(old)) for it in results):
                yield Line(text=f"{force.name} loses a branch that it had earned", warning=True, seen_by=())

    def _carry_ties(self, old: Track, renamed: dict[str, str], state: Chaos) -> Decision:
        """The lines are the GM's alone, since the track may not be open yet."""
        before, after = ([objective.name for objective in it.objectives] for it in (old, self.to))
        ties = {name: contest for name in before if (contest := state.ties.get((self.track, name)))}
        moving = {was: now for was in ties if (now := renamed.get(was, was)) != was and now in after}
        for was in ties:
            if was in moving:
                yield Line(
                    text=f"{was} is now called {moving[was]}, and keeps its tie to a battle", seen_by=()
                )
                yield ObjectiveTied(track=self.track, objective=was)
            elif was not in after:
                yield Line(text=f"{was} is gone, so its tie to a battle lapses", warning=True, seen_by=())
        for was, now in moving.items():
            yield ObjectiveTied(track=self.track, objective=now, contest=ties[was])

    def _keep_what_is_in_play(self, state: Chaos) -> None:
        names = {option.name for option in self.to.options} | {goal.name for goal in self.to.objectives}
        for force in state.forces.values():
            if force.sortie and force.sortie.track == self.track:
                for name in {*force.sortie.options, *force.sortie.objectives} - names:
                    raise Impossible(f'{force.name} has chosen or met "{name}", so it must stay.', field="to")


def _following(branch: Branch, renamed: dict[str, str]) -> Branch:
    now_called = {folded(was): now for was, now in renamed.items() if now != was}
    met, missed = (
        tuple(now_called.get(folded(it), it) for it in names) for names in (branch.met, branch.missed)
    )
    return branch.but(met=met, missed=missed)


class RemoveTrack(Command):
    """Remove a track that no force has entered."""

    kind = "chaos.track-remove"
    words = "track remove"
    heading = "Remove a track"
    positional = ("track",)

    track: TrackName

    def decide(self, ref: Ref) -> Decision:
        track = ref.state.track(self.track)
        for force in ref.state.forces.values():
            if self.track in force.closed or (force.sortie and force.sortie.track == self.track):
                raise Impossible(f"{track.name} is part of {possessive(force.name)} story.", field="track")
        yield Line(text=f"Removed the track {track.name}")
        for id_, onward in leads_to(ref.state.tracks).items():
            if self.track in onward:
                other = ref.state.track(id_)
                is_plain = folded(track.name) in map(folded, other.next)  # a branch is the GM's secret
                text = f"{other.name} still leads to it"
                yield Line(text=text, warning=True, seen_by=None if is_plain else ())
        yield TrackRemoved(id=self.track)
