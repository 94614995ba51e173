"""What a Chaos Campaign is at one moment. Only effects change it."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from warchest.base.dates import days_between
from warchest.base.errors import found
from warchest.base.exact import Exact
from warchest.base.records import Name, Record
from warchest.base.values import Value
from warchest.battletech.designs import Design
from warchest.battletech.enemies import Enemy, OpFor
from warchest.battletech.profiles import NO_PROFILE, RosterProfile
from warchest.battletech.rosters import Roster
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Viewer
from warchest.systems.chaos.battles import Battle, Result, Sortie, Takedown
from warchest.systems.chaos.dispatches import FiledDispatch
from warchest.systems.chaos.rounds import League
from warchest.systems.chaos.rules import TechRating
from warchest.systems.chaos.tracks import Track

Affiliation = Literal["mercenary", "house", "clan", "pirate", "corporate"]
Closed = Literal["played", "forfeited"]


@dataclass(frozen=True)
class BeforeMark:
    """Where a force stood before the GM marked a track as played, so that the mark can be taken back."""

    closed: Closed | None
    last_track: str
    tracks_known: int
    opened: tuple[str, ...]
    borrowed: bool


@dataclass(frozen=True)
class EditionState(Value):
    """What an edition keeps for a force, beyond what all do."""

    def names(self, kind: str) -> Mapping[str, str]:
        """By id, of the things that its own commands name."""
        return {}

    def facts(self) -> Mapping[str, object]:
        """What a retcon can change."""
        return {}


class Offer(Record):
    """Something that an edition offers every force."""

    name: Name


class TradeOffer(NamedTuple):
    to: str
    sp: int


@dataclass
class Force(Roster):
    """A roster with its books, and its way through the tracks."""

    owners: tuple[str, ...] = ()  # the seats that run it without asking
    affiliation: Affiliation = "mercenary"
    tech_rating: TechRating = "D"
    size_modifier: int = 0  # 0 until it is set, or fixed by the first transaction
    sp_per_wp: Exact = 0  # a flat rate, in place of the pack's
    abilities: tuple[str, ...] = ()
    setting_up: bool = True
    roster_approved: bool = False  # by the GM, so that its owners can no longer write it freely
    wp: int = 0
    sp: int = 0
    cbills: int = 0
    prisoners: dict[str, Pilot] = field(default_factory=dict)
    offer: Design | None = None
    trained: tuple[tuple[str, str], ...] = ()  # each (pilot, skill) step since the last track

    company: EditionState | None = None
    battle: Battle | None = None
    faced: tuple[OpFor, ...] = ()  # in earlier battles, with their fates
    at_large: dict[str, Enemy] = field(default_factory=dict)  # those who escaped, as they were last seen
    takedowns: tuple[Takedown, ...] = ()  # by its units, and of them
    trade_offers: dict[str, TradeOffer] = field(default_factory=dict)  # by the unit or pilot on offer
    history: tuple[Result, ...] = ()
    closed: dict[str, Closed] = field(default_factory=dict)
    marks: dict[str, BeforeMark] = field(default_factory=dict)  # by track
    last_track: str = ""
    tracks_known: int = 0  # how many had been written when it left its last track
    opened: tuple[str, ...] = ()  # by the GM, besides those that its last track opens
    borrowed: bool = False  # for its last track
    refits: int = 0
    owes_option: bool = False
    retired: bool = False

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, dict):
                setattr(twin, name, {key: copy(item) for key, item in value.items()})
        return twin

    @property
    def out(self) -> list[Unit | Pilot]:
        """Those that are being repaired, or are recovering."""
        everyone: list[Unit | Pilot] = [*self.units.values(), *self.pilots.values()]
        return [it for it in everyone if it.days_out]

    def pass_days(self, days: int, date: str) -> None:
        self.date = date
        for things in self.units, self.pilots:
            for it in things.values():
                it.days_out = max(it.days_out - days, 0)

    def prisoner(self, id_: str) -> Pilot:
        return found(self.prisoners.get(id_), "That prisoner is not held.")

    @property
    def players(self) -> tuple[str, ...]:
        """Its owners, and whoever runs one of its units or pilots."""
        runners = (it.player for things in (self.units, self.pilots) for it in things.values())
        return tuple(dict.fromkeys(filter(None, (*self.owners, *runners))))

    @property
    def is_committed(self) -> bool:
        """Its track has started, or will as soon as the other forces are ready."""
        return self.sortie is not None and (self.sortie.started or self.sortie.ready)

    @property
    def is_mustering(self) -> bool:
        """Its roster is still free to write. Saying ready ends that, although nothing is paid yet."""
        return self.setting_up and not self.is_committed and not self.roster_approved

    @property
    def sortie(self) -> Sortie | None:
        return self.battle.sorties[self.id] if self.battle else None

    @property
    def opfor(self) -> OpFor | None:
        """For the coming fight."""
        return self.battle.opfor if self.battle else None

    def battle_with(self, sortie: Sortie) -> Battle:
        """Its battle as it would be with this sortie, or a new one of its own."""
        is_same = self.battle and self.battle.track == sortie.track
        battle = self.battle if self.battle and is_same else Battle(sortie.track, ((self.id,), ()))
        return battle.with_sortie(self.id, sortie)

    @property
    def enemies(self) -> dict[str, Enemy]:
        return {enemy.id: enemy for enemy in self.opfor.enemies} if self.opfor else {}

    @property
    def tracks_played(self) -> int:
        """With those that the GM marked as played, which have no result."""
        fought = {result.sortie.track for result in self.history}
        marked = (id_ for id_, how in self.closed.items() if how == "played" and id_ not in fought)
        return len(self.history) + len(list(marked))

    @property
    def in_track(self) -> bool:
        return self.sortie is not None and self.sortie.started


@dataclass
class Chaos:
    """The forces share one set of tracks, and each finds its own way through them."""

    forces: dict[str, Force] = field(default_factory=dict)
    tracks: dict[str, Track] = field(default_factory=dict)
    written: dict[str, int] = field(default_factory=dict)  # how many tracks came before each, removed or not
    ties: dict[tuple[str, str], str] = field(default_factory=dict)  # (track, objective) to a battle elsewhere
    offers: dict[str, Offer] = field(default_factory=dict)
    honours: dict[str, dict[str, bool]] = field(default_factory=dict)  # by pilot: given, or taken back
    profiles: dict[str, RosterProfile] = field(default_factory=dict)
    league: League = field(default_factory=League)
    dispatches: dict[str, FiledDispatch] = field(default_factory=dict)  # by battle and author
    open_as_seen: dict[str, list[str]] | None = None  # by force, in a view that hides the branches
    date: str = ""  # as the GM last set it; each force has gone on from there

    def set_date(self, date: str) -> None:
        """Days that it skips count towards repairs. Going back undoes none."""
        self.date = date
        for force in self.forces.values():
            force.pass_days(max(days_between(force.date or date, date), 0), date)

    def force(self, id_: str) -> Force:
        return found(self.forces.get(id_), "That force is not in the campaign.")

    def profile(self, id_: str) -> RosterProfile:
        """It goes by id, so it follows its subject from roster to roster, and outlasts them."""
        return self.profiles.get(id_, NO_PROFILE)

    def forces_of(self, viewer: Viewer) -> list[Force]:
        """Those that this person plays in. A player with none plays in any that has no players named."""
        own = [force for force in self.forces.values() if viewer.runs(*force.players)]
        if own or viewer.role != "player":
            return own
        return [force for force in self.forces.values() if not force.players]

    def admits(self, viewer: Viewer, force: Force) -> bool:
        """Whether this person is inside the force. One with no owner is open to all who own no other."""
        if viewer.runs(*force.players):
            return True
        return not force.owners and not any(viewer.runs(*other.owners) for other in self.forces.values())

    def challenges_to(self, force: str) -> list[Battle]:
        """The battles that wait for this force to join them."""
        hosted = (it.battle for it in self.forces.values() if it.battle and it.battle.forces[0] == it.id)
        return [battle for battle in hosted if force in battle.forces and force not in battle.sorties]

    def set_battle(self, battle: Battle) -> None:
        for id_ in battle.sorties:
            self.forces[id_].battle = battle

    def track(self, id_: str) -> Track:
        return found(self.tracks.get(id_), "That track is not in the campaign.")
