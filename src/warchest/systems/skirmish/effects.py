"""Every fact that a skirmish records. In the `...Changed` ones, None leaves a field as it is."""

from warchest.journal import Effect
from warchest.journal.snapshots import restored
from warchest.systems.skirmish.rules import Pace
from warchest.systems.skirmish.state import (
    Figure,
    Grouping,
    Noise,
    Phase,
    Skirmish,
    Skirmishes,
    Stance,
    Status,
)
from warchest.systems.skirmish.stored import (
    StoredGrenade,
    StoredItem,
    StoredOffer,
    StoredProfile,
    StoredSearch,
    StoredSweep,
    StoredZone,
)


class SkirmishEffect(Effect):
    skirmish: str

    def apply(self, state: Skirmishes) -> None:
        self.apply_to(state.skirmishes[self.skirmish])

    def apply_to(self, skirmish: Skirmish) -> None:
        raise NotImplementedError

    def _set_on(self, target: object) -> None:
        for name, value in self.__dict__.items():
            if value is not None and name not in ("skirmish", "figure"):
                setattr(target, name, restored(value))


class SkirmishBegun(SkirmishEffect):
    kind = "skirmish.begun"

    name: str

    def apply(self, state: Skirmishes) -> None:
        state.skirmishes[self.skirmish] = Skirmish(self.skirmish, self.name)


class SkirmishChanged(SkirmishEffect):
    kind = "skirmish.changed"

    name: str | None = None
    grouping: Grouping | None = None
    sides: tuple[str, ...] | None = None
    phase: Phase | None = None
    turn: int | None = None
    queue: tuple[str, ...] | None = None
    holding: tuple[str, ...] | None = None
    offers: tuple[StoredOffer, ...] | None = None
    called: bool | None = None
    winner: str | None = None

    def apply_to(self, skirmish: Skirmish) -> None:
        self._set_on(skirmish)


class FigureJoined(SkirmishEffect):
    kind = "skirmish.figure-joined"

    figure: str
    name: str
    profile: StoredProfile
    items: tuple[StoredItem, ...] = ()
    hand: str = ""
    edge: int = 0
    hidden: bool = False

    def apply_to(self, skirmish: Skirmish) -> None:
        skirmish.figures[self.figure] = Figure(self.figure, self.name, self.profile.restored())
        self._set_on(skirmish.figures[self.figure])


class FigureRemoved(SkirmishEffect):
    kind = "skirmish.figure-removed"

    figure: str

    def apply_to(self, skirmish: Skirmish) -> None:
        del skirmish.figures[self.figure]


class FigureChanged(SkirmishEffect):
    kind = "skirmish.figure-changed"

    figure: str
    name: str | None = None
    profile: StoredProfile | None = None
    items: tuple[StoredItem, ...] | None = None
    hand: str | None = None
    status: Status | None = None
    damage: int | None = None
    fatigue: int | None = None
    stunned: bool | None = None
    bleeding: bool | None = None
    edge: int | None = None
    pledged: int | None = None
    stance: Stance | None = None
    aim: int | None = None
    hidden: bool | None = None
    searches: tuple[StoredSearch, ...] | None = None
    initiative: int | None = None
    group: str | None = None
    led: int | None = None
    held: bool | None = None
    activated: int | None = None
    simple: int | None = None
    incidental: int | None = None
    paces: tuple[Pace, ...] | None = None
    crossed: tuple[str, ...] | None = None
    metres: int | None = None
    evading: bool | None = None
    noise: Noise | None = None

    def apply_to(self, skirmish: Skirmish) -> None:
        self._set_on(skirmish.figures[self.figure])


class SweepsPending(SkirmishEffect):
    """The suppression fire that a figure has yet to answer for."""

    kind = "skirmish.sweeps-pending"
    is_memo = True

    figure: str
    sweeps: tuple[StoredSweep, ...] = ()

    def apply_to(self, skirmish: Skirmish) -> None:
        self._set_on(skirmish.figures[self.figure])


class Wounded(SkirmishEffect):
    """Who dealt a hit that did harm, for the troopers' records. `by` is empty for the GM's."""

    kind = "skirmish.wounded"
    is_memo = True

    figure: str
    by: str = ""
    hidden: tuple[str, ...] = ()  # whichever of the two were, at the time

    def apply_to(self, skirmish: Skirmish) -> None:
        pass


class ItemChanged(SkirmishEffect):
    kind = "skirmish.item-changed"

    figure: str
    item: str
    counts: dict[str, int]  # any of carried, dropped, loaded and magazines

    def apply_to(self, skirmish: Skirmish) -> None:
        figure = skirmish.figures[self.figure]
        figure.items = tuple(i.but(**self.counts) if i.name == self.item else i for i in figure.items)


class GrenadeLive(SkirmishEffect):
    """A grenade is lit, or is now as this says."""

    kind = "skirmish.grenade-live"

    grenade: StoredGrenade

    def apply_to(self, skirmish: Skirmish) -> None:
        skirmish.grenades[self.grenade.id] = self.grenade.restored()


class GrenadeExploded(SkirmishEffect):
    kind = "skirmish.grenade-exploded"

    grenade: str

    def apply_to(self, skirmish: Skirmish) -> None:
        del skirmish.grenades[self.grenade]


class ZoneLive(SkirmishEffect):
    """A zone is laid, or is now as this says."""

    kind = "skirmish.zone-live"

    zone: StoredZone

    def apply_to(self, skirmish: Skirmish) -> None:
        skirmish.zones[self.zone.id] = self.zone.restored()


class ZoneLifted(SkirmishEffect):
    kind = "skirmish.zone-lifted"

    zone: str

    def apply_to(self, skirmish: Skirmish) -> None:
        del skirmish.zones[self.zone]
