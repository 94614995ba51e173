"""The forms in which effects store a skirmish's things. Their fields and defaults are kept for ever."""

from warchest.base.exact import Exact
from warchest.journal.snapshots import Snapshot
from warchest.systems.skirmish.rules import Armour, AttributeName, Band, DamageKind, Weapon
from warchest.systems.skirmish.state import (
    Grenade,
    Item,
    Offer,
    OfferKind,
    Profile,
    Search,
    Shot,
    Sweep,
    Zone,
)


class StoredWeapon(Snapshot[Weapon]):
    live = Weapon

    ap: int
    kind: DamageKind
    bd: int
    skill: str = "Small Arms"
    ranges: tuple[Exact, ...] = ()
    shots: int = 0
    burst: int = 0
    recoil: int = 0
    falls: int = 0


class StoredArmour(Snapshot[Armour]):
    live = Armour

    M: int
    B: int
    E: int
    X: int


class StoredItem(Snapshot[Item]):
    live = Item

    name: str
    issued: StoredWeapon
    carried: int = 1
    dropped: int = 0
    loaded: int = 0
    magazines: int = 0
    piercing: bool = False
    silenced: bool = False


class StoredProfile(Snapshot[Profile]):
    live = Profile

    side: str
    squad: str = ""
    player: str = ""
    leader: bool = False
    archetype: str = ""
    attributes: dict[AttributeName, int]
    skills: dict[str, int] = {}
    armour: str
    issued_armour: StoredArmour


class StoredSearch(Snapshot[Search]):
    live = Search

    looker: str
    roll: int
    needed: int


class StoredSweep(Snapshot[Sweep]):
    live = Sweep

    zone: str
    place: str
    shooter: str
    weapon: StoredWeapon
    needed: int


class StoredGrenade(Snapshot[Grenade]):
    live = Grenade

    id: str
    name: str
    weapon: StoredWeapon
    by: str
    fuse: int | None = None
    fresh: bool = False
    in_hand: bool = False
    thrown: bool = False
    spot: str = ""
    scatter: str = ""


class StoredZone(Snapshot[Zone]):
    live = Zone

    id: str
    name: str
    shooter: str
    weapon: str
    range: Band
    turn: int
    inside: tuple[str, ...] = ()


class StoredShot(Snapshot[Shot]):
    live = Shot

    target: str
    weapon: StoredWeapon
    rounds: int = 1


class StoredOffer(Snapshot[Offer]):
    live = Offer

    figure: str
    check: OfferKind
    margin: int
    points: int
    wanted: int = 0
    shot: StoredShot | None = None
    about: str = ""
    searches: tuple[StoredSearch, ...] = ()
