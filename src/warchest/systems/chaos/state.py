"""What a Chaos Campaign is at one moment. Only effects change it."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from warchest.base.errors import found
from warchest.base.exact import Exact
from warchest.base.records import Record
from warchest.systems.chaos.designs import Design, Grade
from warchest.systems.chaos.record_sheets import BLANK, RecordSheet
from warchest.systems.chaos.rules import ForceLevel, Formation, Measure, TechRating
from warchest.systems.chaos.tracks import Track, Victory

Affiliation = Literal["mercenary", "house", "clan", "pirate", "corporate"]
PilotStatus = Literal["active", "missing", "captured", "dead", "dismissed"]
EnemyFate = Literal["destroyed", "salvaged", "surrendered", "captured", "escaped"]


class _Flat:
    """Every field is immutable, so a shallow copy is a whole one."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return copy(self)


@dataclass
class Unit(_Flat):
    id: str
    name: str
    design: Design
    grade: Grade = "intact"
    pilot: str = ""
    troopers_lost: int = 0
    suits_damaged: int = 0
    experimental_parts: int = 0  # damaged pieces of experimental equipment
    ammo_spent: bool = False
    supplemental: bool = False
    lance: str = ""
    player: str = ""
    keep: bool = False  # the planner never sells it
    sheet: RecordSheet = BLANK
    megamek_id: str = ""  # that of the file it came from, so that the file's battles are recognised


@dataclass
class Pilot(_Flat):
    """A vehicle's whole crew is one pilot."""

    id: str
    name: str
    gunnery: int
    piloting: int
    xp: int = 0  # unspent
    kills: int = 0
    wounds: int = 0
    edge: int = 0
    command: int = 0
    abilities: tuple[str, ...] = ()
    status: PilotStatus = "active"
    player: str = ""
    megamek_id: str = ""

    @property
    def skills(self) -> str:
        return f"{self.gunnery}/{self.piloting}"


class Enemy(Record):
    """A unit of the OpFor with its pilot. It keeps its id from one battle to another."""

    key: str
    unit: Unit
    pilot: Pilot
    fate: EnemyFate | None = None

    @property
    def id(self) -> str:
        return self.unit.id

    @property
    def name(self) -> str:
        return self.unit.name


class OpFor(Record):
    """The opposing force in one battle of a track."""

    track: str
    battle: int = 1
    enemies: tuple[Enemy, ...]
    leader: str = ""
    revealed: bool = False


class Sortie(Record):
    """The track that a force has prepared, or is playing."""

    track: str
    measure: Measure
    deployed: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    imposed: str = ""  # the option that pays nothing after a refit
    started: bool = False
    # What the battles of a mini-campaign have come to so far:
    battles: int = 0
    fought: dict[str, Grade] = {}  # each unit that took part, and the grade that it ended at
    pilots: tuple[str, ...] = ()
    objectives: dict[str, int] = {}
    kills: dict[str, int] = {}
    wounds: dict[str, int] = {}
    wrecks: tuple[Unit, ...] = ()
    files: tuple[str, ...] = ()  # the fingerprints of the battle files that reported them


class Result(Record):
    """A finished track. `sortie` holds its battles; the balances are those just after it was settled."""

    name: str
    victory: Victory
    sortie: Sortie
    opfor_percent: Exact
    opfor_skill: ForceLevel
    earned: int
    wp: int
    sp: int


@dataclass
class Force:
    id: str
    name: str
    affiliation: Affiliation = "mercenary"
    formation: Formation = "lance"
    tech_rating: TechRating = "D"
    size_modifier: int = 0  # 0 until it is set, or fixed by the first transaction
    sp_per_wp: Exact = 0  # a flat rate, in place of the pack's
    abilities: tuple[str, ...] = ()
    commander: str = ""
    setting_up: bool = True
    wp: int = 0
    sp: int = 0
    cbills: int = 0
    units: dict[str, Unit] = field(default_factory=dict)
    pilots: dict[str, Pilot] = field(default_factory=dict)
    prisoners: dict[str, Pilot] = field(default_factory=dict)
    offer: Design | None = None
    trained: tuple[tuple[str, str], ...] = ()  # each (pilot, skill) step since the last track

    sortie: Sortie | None = None
    opfor: OpFor | None = None  # for the sortie's coming battle
    faced: tuple[OpFor, ...] = ()  # in earlier battles, with their fates
    at_large: dict[str, Enemy] = field(default_factory=dict)  # those who escaped, as they were last seen
    history: tuple[Result, ...] = ()
    closed: dict[str, Literal["played", "forfeited"]] = field(default_factory=dict)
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

    def unit(self, id_: str) -> Unit:
        return found(self.units.get(id_), "That unit is not on the roster.")

    def pilot(self, id_: str) -> Pilot:
        return found(self.pilots.get(id_), "That pilot is not on the roster.")

    def prisoner(self, id_: str) -> Pilot:
        return found(self.prisoners.get(id_), "That prisoner is not held.")

    def unit_of(self, pilot: Pilot) -> Unit | None:
        return next((unit for unit in self.units.values() if unit.pilot == pilot.id), None)

    def owned(self) -> Iterator[Unit]:
        return (unit for unit in self.units.values() if not unit.supplemental)

    def players_of(self, pilot: Pilot) -> tuple[str, str]:
        unit = self.unit_of(pilot)
        return pilot.player, unit.player if unit else ""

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

    def force(self, id_: str) -> Force:
        return found(self.forces.get(id_), "That force is not in the campaign.")

    def track(self, id_: str) -> Track:
        return found(self.tracks.get(id_), "That track is not in the campaign.")
