"""One skirmish in the referee's hands: how its rules speak, roll and record."""

from collections.abc import Generator, Iterable
from typing import Any, TypeVar

from warchest.journal import Decision, Effect, Line, Referee
from warchest.systems.skirmish import effects
from warchest.systems.skirmish.rules import SkirmishRules
from warchest.systems.skirmish.state import Figure, Grenade, Item, Skirmishes, Sweep, Zone
from warchest.systems.skirmish.stored import StoredGrenade, StoredSweep, StoredZone

Ref = Referee[Skirmishes, SkirmishRules]

Answer = TypeVar("Answer")
Deciding = Generator[Effect | Line, None, Answer]  # part of a decision that also has an answer


class Scene:
    def __init__(self, ref: Ref, skirmish: str) -> None:
        self.skirmish = ref.state.skirmish(skirmish)
        self.rules = ref.rules
        self.refuse = ref.refuse
        self.roll = ref.roll
        self.new_id = ref.new_id
        self._warnings: list[Line] = []

    def say(self, text: str, *about: Figure, working: Iterable[str] = (), warning: bool = False) -> Line:
        """A line for the log. One about a hidden figure is for that figure's side alone."""
        sides = {figure.side for figure in about if figure.hidden}
        knowing = [set(self.skirmish.players_of(side)) for side in sides]
        seen_by = tuple(sorted(set.intersection(*knowing))) if knowing else None
        return Line(text=text, working=tuple(filter(None, working)), warning=warning, seen_by=seen_by)

    def warn(self, text: str, *about: Figure) -> None:
        """Tell of something that the order lets lapse, once the order has said what it does."""
        self._warnings.append(self.say(text, *about, warning=True))

    def take_warnings(self) -> list[Line]:
        warnings, self._warnings = self._warnings, []
        return warnings

    def glimpse(self, figure: Figure, text: str) -> Decision:
        """What everyone can tell of something that a hidden figure did."""
        if figure.hidden:
            yield Line(text=text)

    def needs_house_rule(self, switch: str, rule: str) -> None:
        if not getattr(self.rules.house, switch):
            cause = f"This house rule is off in the {self.rules.name} rules."
            self.refuse(rule, cause, f"Switch on house.{switch}, or play by scrapyard.")

    def now(self, **changes: Any) -> Effect:
        return effects.SkirmishChanged(skirmish=self.skirmish.id, **changes)

    def set(self, figure: Figure, **changes: Any) -> Effect:
        news = {name: value for name, value in changes.items() if value != getattr(figure, name)}
        return effects.FigureChanged(skirmish=self.skirmish.id, figure=figure.id, **news)

    def ask(self, figure: Figure, sweeps: Iterable[Sweep]) -> Effect:
        stored = tuple(map(StoredSweep.of, sweeps))
        return effects.SweepsPending(skirmish=self.skirmish.id, figure=figure.id, sweeps=stored)

    def count(self, figure: Figure, item: Item, **counts: int) -> Effect:
        return effects.ItemChanged(skirmish=self.skirmish.id, figure=figure.id, item=item.name, counts=counts)

    def light(self, grenade: Grenade, **changes: Any) -> Effect:
        return effects.GrenadeLive(
            skirmish=self.skirmish.id, grenade=StoredGrenade.of(grenade.but(**changes))
        )

    def lay(self, zone: Zone, **changes: Any) -> Effect:
        return effects.ZoneLive(skirmish=self.skirmish.id, zone=StoredZone.of(zone.but(**changes)))


def without(ids: Iterable[str], figure: Figure) -> tuple[str, ...]:
    return tuple(id_ for id_ in ids if id_ != figure.id)
