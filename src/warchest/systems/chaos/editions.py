"""What the shared commands ask of an edition. The pack chooses the edition, and each has a folder.

Each interface is met by a module in that folder, which is handed its own edition's rules.
"""

from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from warchest.journal import Decision, Referee
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.effects import Posted
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.rules import ChaosRules
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import Track, Victory

AnyRef = Referee[Chaos, Any]


class Opening(NamedTuple):
    told: str  # "1,000 WP"
    settings: dict[str, Any]  # of the force, where its founder states none
    postings: tuple[Posted, ...]


class Purse(Protocol):
    """How a bill is paid."""

    def opening(self, force: str, wp: int | None, rules: Any) -> Opening: ...
    def pay(self, force: Force, ref: AnyRef, what: str, bill: Price, besides: str) -> Decision: ...
    def receive(self, force: Force, ref: AnyRef, what: str, proceeds: Price) -> Decision: ...
    def balances(self, force: Force) -> str: ...
    def status(self, force: Force, rules: Any) -> dict[str, Any]: ...


Action = Literal[
    "muster",
    "write-track",
    "choose-track",
    "start",
    "battle",
    "finish",
    "mend",
    "sell",
    "refit",
    "retire",
    "none",
]


class NextStep(NamedTuple):
    action: Action
    text: str


class Admission(NamedTuple):
    told: str  # "30 WP"
    payment: Decision  # decided once the force has deployed


class Schedule(Protocol):
    """What may be played next, and at what cost."""

    def next_step(self, state: Chaos, force: Force, rules: Any) -> NextStep: ...
    def require_open(self, force: Force, track: str, ref: AnyRef) -> None: ...
    def quote(self, track: Track) -> str: ...
    def warnings(self, force: Force, track: Track, ref: AnyRef) -> Decision: ...
    def admit(self, force: Force, track: str, ref: AnyRef) -> Admission: ...


class Earnings(NamedTuple):
    total: int
    told: str  # "+400 WP"
    working: tuple[str, ...]
    postings: tuple[Posted, ...]


class Rewards(Protocol):
    """What a track earns."""

    def earnings(self, force: Force, track: Track, sortie: Sortie, victory: Victory) -> Earnings: ...
    def warnings(self, force: Force) -> Decision: ...


class Advancement(Protocol):
    """How pilots advance."""

    def award(self, force: Force, sortie: Sortie, rules: Any) -> Decision: ...


class Edition(ChaosRules):
    """A pack's tables, with its edition's answers."""

    purse: ClassVar[Purse]
    schedule: ClassVar[Schedule]
    rewards: ClassVar[Rewards]
    advancement: ClassVar[Advancement]
