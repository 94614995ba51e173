"""Changing between classic BattleTech and Alpha Strike in mid-campaign."""

from typing import Annotated

from warchest.base.errors import Impossible, WayOut
from warchest.battletech.designs import AlphaStrikeCard
from warchest.battletech.games import GAMES, Play
from warchest.journal import Command, Decision, Line, Unasked
from warchest.systems.chaos.effects import UnitChanged
from warchest.systems.chaos.orders import Ref
from warchest.systems.chaos.state import Force


class ReadyForGame(Command):
    """See that every force can change game. The change itself is made by adopting that game's rules."""

    kind = "chaos.game-change"
    is_internal = True
    heading = "Ready the forces for another game"

    play: Play
    cards: Annotated[dict[str, AlphaStrikeCard], Unasked()] = {}  # from the catalogue, by the design's name

    def decide(self, ref: Ref) -> Decision:
        if self.play == ref.rules.game.play:
            raise Impossible(f"This campaign already plays {ref.rules.game.title}.", field="play")
        yield Line(text=f"The campaign changes to {GAMES[self.play].title}")
        for force in ref.state.forces.values():
            yield from self._ready(force, ref)

    def _ready(self, force: Force, ref: Ref) -> Decision:
        game = GAMES[self.play]
        if force.sortie:
            raise Impossible(
                f"{force.name} has a track prepared or under way. Finish it or call it off first."
            )
        damaged = [unit.name for unit in force.owned() if unit.grade not in ("intact", "obliterated")]
        if damaged and not force.retired:
            cause = f"{force.name} must repair fully before it changes game: {', '.join(damaged)}."
            ref.refuse("Changing game", cause, "Repair them first.")
        for unit in force.units.values():
            if unit.design.card is None and (card := self.cards.get(unit.design.name)):
                yield UnitChanged(force=force.id, unit=unit.id, design=unit.design.but(card=card))
            if not game.value_of(unit.design):
                cause = f"{unit.name} of {force.name} has no {game.value}, which {game.title} goes by."
                raise Impossible(
                    cause, WayOut(f"Edit the unit to give it its {game.value}.", command="unit edit")
                )
