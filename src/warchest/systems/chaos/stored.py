"""The forms in which effects store the state's parts. Their fields and defaults are kept for ever."""

from warchest.base.exact import Exact
from warchest.battletech.designs import Design, Grade
from warchest.battletech.enemies import Enemy, EnemyFate, OpFor
from warchest.battletech.record_sheets import BLANK, RecordSheet
from warchest.battletech.rules import ForceLevel, Measure
from warchest.battletech.units import Pilot, PilotStatus, Unit
from warchest.journal import Snapshot
from warchest.systems.chaos.battles import Combatant, Result, Sortie
from warchest.systems.chaos.branches import Victory
from warchest.systems.chaos.tracks import Role


class StoredUnit(Snapshot[Unit]):
    live = Unit

    id: str
    name: str
    design: Design
    grade: Grade = "intact"
    pilot: str = ""
    troopers_lost: int = 0
    suits_damaged: int = 0
    experimental_parts: int = 0
    ammo_spent: bool = False
    supplemental: bool = False
    lance: str = ""
    player: str = ""
    keep: bool = False
    laid_up: bool = False
    days_out: int = 0
    stored: bool = False
    sheet: RecordSheet = BLANK
    megamek_id: str = ""


class StoredPilot(Snapshot[Pilot]):
    live = Pilot

    id: str
    name: str
    gunnery: int
    piloting: int
    xp: int = 0
    kills: int = 0
    wounds: int = 0
    edge: int = 0
    command: int = 0
    abilities: tuple[str, ...] = ()
    status: PilotStatus = "active"
    player: str = ""
    megamek_id: str = ""
    days_out: int = 0
    home: str = ""


class StoredEnemy(Snapshot[Enemy]):
    live = Enemy

    key: str
    unit: StoredUnit
    pilot: StoredPilot
    fate: EnemyFate | None = None


class StoredOpFor(Snapshot[OpFor]):
    live = OpFor

    track: str
    battle: int = 1
    enemies: tuple[StoredEnemy, ...]
    leader: str = ""
    revealed: bool = False


class StoredSortie(Snapshot[Sortie]):
    live = Sortie

    track: str
    measure: Measure
    deployed: tuple[str, ...] = ()
    squads: dict[str, int] = {}
    options: tuple[str, ...] = ()
    imposed: str = ""
    role: Role = "attacker"
    scale: int = 0
    ready: bool = False
    started: bool = False
    battles: int = 0
    fought: dict[str, Grade] = {}
    pilots: tuple[str, ...] = ()
    objectives: dict[str, int] = {}
    kills: dict[str, int] = {}
    wounds: dict[str, int] = {}
    wrecks: tuple[StoredUnit, ...] = ()
    files: tuple[str, ...] = ()


class StoredResult(Snapshot[Result]):
    live = Result

    name: str
    victory: Victory
    sortie: StoredSortie
    opfor_percent: Exact
    opfor_skill: ForceLevel
    earned: int
    wp: int
    sp: int
    against: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    date: str = ""


class StoredCombatant(Snapshot[Combatant]):
    live = Combatant

    name: str
    force: str = ""
    unit: str = ""
    design: str = ""
    pilot: str = ""
    pilot_name: str = ""
