"""Tying an objective to a battle fought under another game's rules."""

from typing import Annotated

from pydantic import Field

from warchest.base.names import pick
from warchest.base.records import Name
from warchest.journal import Command, Decision, Line, Names, Typed
from warchest.systems.chaos.effects import ObjectiveTied
from warchest.systems.chaos.orders import Ref, TrackName


class TieObjective(Command):
    """Tie an objective to one side of a war's battle or a skirmish. If it wins, the objective is proposed."""

    kind = "chaos.track-tie"
    words = "track tie"
    heading = "Tie an objective to a battle"
    positional = ("track", "objective", "to")

    track: TrackName
    objective: Name
    to: Annotated[str, Names("contest"), Typed("`track ties` lists it")] | None = Field(
        None,
        title="Tied to",
        description="A battle and its side; left out, it unties.",
    )

    def decide(self, ref: Ref) -> Decision:
        track = ref.state.track(self.track)
        objective = pick("objective", self.objective, {each.name: each.name for each in track.objectives})
        # The track may not be open yet, and then its objectives are secret.
        yield Line(
            text=f"{track.name}: {objective} is {'now' if self.to else 'no longer'} tied to a battle",
            seen_by=(),
        )
        yield ObjectiveTied(track=self.track, objective=objective, contest=self.to or "")
