"""What the shared commands ask of an edition. The pack chooses the edition, and each has a folder.

Each interface is met by a module in that folder, which is handed its own edition's rules.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, Self

from warchest.base.errors import Impossible
from warchest.base.exact import Number
from warchest.base.limits import MOST_DAYS
from warchest.battletech.rules import Measure
from warchest.battletech.units import Pilot, PilotStatus, Unit
from warchest.journal import Command, Decision, Effect, Line, Referee
from warchest.systems.chaos.battles import Battle, Sortie
from warchest.systems.chaos.branches import Victory
from warchest.systems.chaos.briefing import Briefing
from warchest.systems.chaos.prices import Price
from warchest.systems.chaos.rules import Advance, ChaosRules
from warchest.systems.chaos.state import Chaos, Force
from warchest.systems.chaos.tracks import VICTORIES, Role, Track, WrittenTrack

WARCHEST_POINTS, CONTRACTS = "the 2009 edition", "the contract edition"
# By a pack's `edition`. Each is imported only for a campaign that plays it.
_EDITIONS = {"": "warchest_points.edition:WarchestPoints", "contracts": "contracts.edition:Contracts"}

AnyRef = Referee[Chaos, Any]


JobKind = Literal["repair", "rearm", "heal", "reconfigure", "buy", "sell", "hire", "train", "ransom", "other"]


class Job(NamedTuple):
    """What a bill is for. A unit is given with just the damage that is being repaired."""

    kind: JobKind = "other"
    unit: Unit | None = None
    pilot: Pilot | None = None
    wounds: int = 0  # that are healed
    is_partial: bool = False  # a repair that leaves some damage
    is_listed: bool = False  # a purchase from the whole catalogue
    besides: str = ""  # what it costs other than money: " and 4 XP"

    @property
    def subject(self) -> str:
        return it.id if (it := self.pilot or self.unit) else ""


class Opening(NamedTuple):
    told: str  # "1,000 WP"
    settings: dict[str, Any]  # of the force, where its founder states none
    effects: tuple[Effect, ...]


class Purse(Protocol):
    """How a bill is paid."""

    def opening(self, force: str, stated: Mapping[str, int], rules: Any) -> Opening: ...
    def priced(self, force: Force, job: Job, price: Price, rules: Any) -> Price: ...
    def own_share(self, force: Force, job: Job, price: Price, rules: Any) -> Price: ...

    def troubles(self, force: Force, rules: Any) -> list[str]: ...

    def healable(self, force: Force, pilot: Pilot, rules: Any) -> int: ...

    def pay(self, force: Force, ref: AnyRef, what: str, bill: Price, job: Job) -> Decision: ...
    def receive(self, force: Force, ref: AnyRef, what: str, proceeds: Price, job: Job) -> Decision: ...
    def adjust(self, force: Force, amounts: Mapping[str, int], why: str, ref: AnyRef) -> Decision: ...
    def balances(self, force: Force) -> str: ...
    def standing(self, force: Force, rules: Any) -> str: ...
    def status(self, force: Force, rules: Any) -> dict[str, Any]: ...


Action = Literal[
    "muster",
    "write-track",
    "choose-track",
    "start",
    "battle",
    "finish",
    "mend",
    "wait",
    "sell",
    "refit",
    "retire",
    "sign",
    "month",
    "end-contract",
    "league",
    "none",
]


class NextStep(NamedTuple):
    action: Action
    text: str


def step_in_a_track(state: Chaos, force: Force) -> NextStep | None:
    """The same in every edition."""
    if not (force.battle and force.sortie and force.is_committed):
        return None
    track, battle = state.track(force.sortie.track), force.sortie.battles + 1
    if force.sortie.ready:
        others = " and ".join(state.force(id_).name for id_ in force.battle.waits_for)
        return NextStep("start", f"{track.name} waits for {others} to be ready.")
    if battle < track.battles:
        return NextStep(
            "battle", f"Fight battle {battle} of {track.battles} in {track.name}, then report it."
        )
    if battle > track.battles:
        return NextStep("finish", f"Every battle of {track.name} is reported. Finish the track.")
    return NextStep("finish", f"Fight {track.name}, then report how it went.")


class Admission(NamedTuple):
    told: str  # "30 WP"
    payment: Decision  # decided once the force has deployed


class Schedule(Protocol):
    """What may be played next, with what, and at what cost."""

    def next_step(self, state: Chaos, force: Force, rules: Any) -> NextStep: ...
    def require_open(self, force: Force, track: str, ref: AnyRef) -> None: ...
    def usual_role(self, force: Force, track: str) -> Role: ...
    def brief(self, force: Force, battle: Battle, state: Chaos, rules: Any) -> Briefing: ...
    def opposition(
        self, battle: Battle, state: Chaos, measure: Measure, rules: Any
    ) -> tuple[Number, str]: ...
    def require_fit(self, force: Force, battle: Battle, ref: AnyRef) -> None: ...
    def quote(self, track: Track) -> str: ...
    def warnings(self, force: Force, track: Track, ref: AnyRef) -> Decision: ...
    def admit(self, force: Force, track: str, ref: AnyRef) -> Admission: ...
    def retiring(self, force: Force, ref: AnyRef) -> Decision: ...


class Rewards(Protocol):
    """What a battle earns, in the order asked. The `Any`s are `Report`, `Share`, `Fought` and `Capture`."""

    def fate_of_a_lost_crew(self) -> PilotStatus | None: ...
    def judged(self, report: Any, force: Force, battle: Battle, ref: AnyRef) -> tuple[Any, Victory]: ...
    def earn(self, share: Any, ref: AnyRef) -> Generator[Effect | Line, None, int]: ...
    def require_the_field(self, share: Any, ref: AnyRef) -> None: ...
    def loses_the_field(self, share: Any, ref: AnyRef) -> bool: ...
    def take_spoils(self, battle: Sequence[Any], captures: Sequence[Any], ref: AnyRef) -> Decision: ...
    def settle(self, fought: Any, ref: AnyRef) -> Decision: ...
    def warnings(self, force: Force) -> Decision: ...


class Lesson(NamedTuple):
    """What a pilot is to learn."""

    advance: str
    weapon: str = ""
    points: int = 0  # that an ability is worth
    sp: int = 0  # of the pilot's own

    @property
    def ability(self) -> str:
        return f"{self.advance} ({self.weapon})" if self.weapon else self.advance


class Offered(NamedTuple):
    """`advance` is what `Train` is told, and `what` how it reads."""

    advance: str
    what: str
    price: Advance


class Advancement(Protocol):
    """How pilots advance."""

    def award(self, force: Force, sortie: Sortie, rules: Any) -> Decision: ...
    def offered(self, force: Force, pilot: Pilot, rules: Any) -> Iterator[Offered]: ...
    def train(self, force: Force, pilot: Pilot, lesson: Lesson, ref: AnyRef) -> Decision: ...


class Ranking(NamedTuple):
    score: int  # what the league ranks by first, which is usually the rating
    rating: int
    reputation: int


class Measured(NamedTuple):
    """What a league's score is, in words."""

    title: str
    how: str
    has_reputation: bool


class Side(NamedTuple):
    """Where a league has sides, a force is paired only with the other side of its own conflict."""

    conflict: str
    opposes: bool


class Leagues(Protocol):
    """How a league ranks its forces, and what it asks of one before it can play."""

    def ranking(self, force: Force, rules: Any) -> Ranking: ...
    def measured(self, rules: Any) -> Measured: ...
    def side_of(self, force: Force, rules: Any) -> Side | None: ...
    def hindrance(self, state: Chaos, force: Force, rules: Any) -> NextStep | None: ...
    def welcome(self, force: Force, ref: AnyRef) -> Decision: ...


class Edition(ChaosRules):
    """A pack's tables, with its edition's answers."""

    purse: ClassVar[Purse]
    schedule: ClassVar[Schedule]
    leagues: ClassVar[Leagues]
    currencies: ClassVar[Mapping[str, str]]  # a force's balances, by their fields; a track earns the first
    score: ClassVar[str]  # what an objective is worth
    opposition_is_of: ClassVar[str]  # what a track's percentage for the enemy is taken of
    victories: ClassVar[Mapping[Victory, str]] = VICTORIES
    written_track: ClassVar[type[WrittenTrack]]
    arcs: ClassVar[Mapping[str, str]] = {}  # the titles of the stories that come with it

    # These two are imported when asked for: they bring in commands, which reading has no need of.
    @property
    def rewards(self) -> Rewards:
        raise NotImplementedError

    @property
    def advancement(self) -> Advancement:
        raise NotImplementedError

    @property
    def money(self) -> str:
        return next(iter(self.currencies.values()))

    @classmethod
    def model_for(cls, flat: Mapping[str, Any]) -> type[Self]:
        # A name that is not known is left for the 2009 edition's model to refuse.
        model: type[Self] = resolve_name(
            f"{__package__}.{_EDITIONS.get(str(flat.get('edition')), _EDITIONS[''])}"
        )
        return model

    @classmethod
    def every(cls) -> list[type[Self]]:
        return [cls.model_for({"edition": name}) for name in _EDITIONS]

    def brief(self, force: Force, sortie: Sortie, state: Chaos) -> Briefing:
        """The figures of this deployment, whether or not the force has prepared it."""
        return self.schedule.brief(force, force.battle_with(sortie), state, self)

    @property
    def lacks(self) -> set[str]:
        """Which of a pilot's `xp`, `edge` and `command` these rules never give."""
        has = {
            "xp": self.experience.per_track or self.experience.kills_per_xp,
            "edge": self.edge.starting or self.edge.commander or self.edge.most or self.training.edge,
            "command": self.training.command,
        }
        return {name for name, is_given in has.items() if not is_given}

    @property
    def has_command_bonuses(self) -> bool:
        """For either side."""
        return bool(self.training.command or self.opposition.leader_bonus)

    def days_to_spare(self, force: Force) -> int:
        """How long the force may wait at no cost."""
        return MOST_DAYS

    def overseen(self, force: Force, decision: Decision, ref: AnyRef) -> Decision:
        """Any command for a force, with whatever the edition checks of its roster afterwards."""
        return decision

    def named_recruit(self, force: Force, pilot: Pilot, ref: AnyRef) -> tuple[Price, Decision]:
        """What a named pilot costs to hire, and what follows once they have joined."""
        raise Impossible(f"The {self.name} rules have no named pilots.", field="named")

    def handed_over(self, id_: str, holder: Force, to: Force, ref: AnyRef) -> Decision:
        """Whatever the edition keeps for a unit or a pilot that has just changed forces."""
        yield from ()

    def on_adoption(self) -> Command | None:
        """What brings the campaign into line with a pack that has just been adopted."""
        return None
