"""What the skirmishes are at one moment. Only effects change them."""

from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from warchest.base.errors import found
from warchest.base.records import Record
from warchest.systems.skirmish.rules import Armour, AttributeName, Band, Pace, Weapon

Status = Literal["active", "unconscious", "out", "withdrawn"]
Stance = Literal["standing", "crouched", "prone"]
Phase = Literal["setup", "activations", "between-turns", "over"]
Grouping = Literal["figure", "squad", "team"]
Noise = Literal["", "fired", "fired_silenced"]
OfferKind = Literal[
    "attack",
    "throw",
    "consciousness",
    "bleeding",
    "first-aid",
    "hide",
    "parry",
    "blow",
    "overwatch",
    "stealth",
]

UNSEEN = ""  # stands for a hidden enemy's id in what a player is shown


class Item(Record):
    """One kind of weapon that a figure has. `issued` serves only if the pack later loses its name."""

    name: str
    issued: Weapon
    carried: int = 1  # counting any in the hands
    dropped: int = 0
    loaded: int = 0
    magazines: int = 0
    piercing: bool = False
    silenced: bool = False


class Profile(Record):
    """What is printed on a figure's card."""

    side: str
    squad: str = ""
    player: str = ""
    leader: bool = False
    archetype: str = ""
    attributes: dict[AttributeName, int]
    skills: dict[str, int] = {}
    armour: str
    issued_armour: Armour


class Search(Record):
    """An enemy's Perception roll, waiting for the range and cover from the hidden figure's side."""

    looker: str
    roll: int
    needed: int


class Sweep(Record):
    """Suppression fire, waiting for a hidden figure's side to say whether the figure was in its zone."""

    zone: str
    place: str  # the zone's name, since the zone may lift before the answer
    shooter: str
    weapon: Weapon | None  # None in what a player is shown of an unseen shooter
    needed: int  # before cover


@dataclass
class Figure:
    id: str
    name: str
    profile: Profile
    items: tuple[Item, ...] = ()
    hand: str = ""  # an item's name

    status: Status = "active"
    damage: int = 0
    fatigue: int = 0
    stunned: bool = False
    bleeding: bool = False
    edge: int = 0
    pledged: int = 0  # Edge already paid towards its next check
    stance: Stance = "standing"
    aim: int = 0
    hidden: bool = False
    searches: tuple[Search, ...] = ()
    sweeps: tuple[Sweep, ...] = ()

    initiative: int = 0
    group: str = ""  # the figure, squad or team that it rolled initiative as
    led: int = 0  # its bonus to next turn's initiative
    held: bool = False  # this turn
    activated: int = 0  # the turn in which its latest activation began

    # Until the end of its activation:
    simple: int = 0
    incidental: int = 0
    paces: tuple[Pace, ...] = ()
    crossed: tuple[str, ...] = ()  # zones that it has been in

    # Until its next activation begins:
    metres: int = 0
    evading: bool = False
    noise: Noise = ""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return copy(self)  # every field is immutable

    @property
    def side(self) -> str:
        return self.profile.side

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def on_table(self) -> bool:
        """Whether anything can still hurt it."""
        return self.status in ("active", "unconscious")

    @property
    def known_as(self) -> str:
        """What its enemies may call it."""
        return "an unseen enemy" if self.hidden else self.name

    @property
    def scores(self) -> dict[str, int]:
        return {str(name): score for name, score in self.profile.attributes.items()}

    @property
    def stowed(self) -> list[Item]:
        return [item for item in self.items if item.carried > (item.name == self.hand)]

    @property
    def in_hand(self) -> Item | None:
        return next((item for item in self.items if item.name == self.hand), None)


class Grenade(Record):
    """A live grenade or charge. `fuse` counts activations: None while it cooks, and 0 as it goes off."""

    id: str
    name: str
    weapon: Weapon
    by: str
    fuse: int | None = None
    fresh: bool = False  # the activation that lit it is still under way, and does not count
    in_hand: bool = False
    thrown: bool = False
    spot: str = ""
    scatter: str = ""


class Zone(Record):
    id: str
    name: str
    shooter: str
    weapon: str
    range: Band
    turn: int
    inside: tuple[str, ...] = ()


class Shot(Record):
    """What reaches the target if the roll hits. `rounds` is more than 1 only in an ordinary burst."""

    target: str
    weapon: Weapon
    rounds: int = 1


class Offer(Record):
    """A failed or lost check that Edge could still turn. It lapses when play goes on."""

    figure: str
    check: OfferKind
    margin: int
    points: int
    wanted: int = 0  # the margin that would do
    shot: Shot | None = None
    about: str = ""  # the grenade, the patient, the looker, or the opponent in melee
    searches: tuple[Search, ...] = ()  # unanswered looks, which only release 1.0.0 moved here


@dataclass
class Skirmish:
    id: str
    name: str
    grouping: Grouping = "figure"
    sides: tuple[str, ...] = ()
    phase: Phase = "setup"
    turn: int = 0
    queue: tuple[str, ...] = ()  # who has yet to finish an activation; the first is up
    holding: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    called: bool = False
    winner: str = ""
    figures: dict[str, Figure] = field(default_factory=dict)
    grenades: dict[str, Grenade] = field(default_factory=dict)
    zones: dict[str, Zone] = field(default_factory=dict)

    def figure(self, id_: str) -> Figure:
        return found(self.figures.get(id_), f"That trooper is not in {self.name} at this point.")

    def name_of(self, id_: str) -> str:
        return "someone unseen" if id_ == UNSEEN else self.figures[id_].name

    @property
    def up(self) -> Figure | None:
        return self.figures.get(self.queue[0]) if self.queue else None

    @property
    def active(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.active]

    @property
    def going_off(self) -> Grenade | None:
        return next((grenade for grenade in self.grenades.values() if grenade.fuse == 0), None)

    def has_begun(self, figure: Figure) -> bool:
        return figure.activated == self.turn

    def cooking(self, figure: Figure) -> Grenade | None:
        return next((g for g in self.grenades.values() if g.by == figure.id and g.fuse is None), None)

    def players_of(self, side: str) -> tuple[str, ...]:
        return tuple(sorted({f.profile.player for f in self.figures.values() if f.side == side} - {""}))


@dataclass
class Skirmishes:
    skirmishes: dict[str, Skirmish] = field(default_factory=dict)

    def skirmish(self, id_: str) -> Skirmish:
        return found(self.skirmishes.get(id_), "That skirmish does not exist at this point.")
