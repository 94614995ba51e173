"""A game, as the journal sees it."""

import importlib
import pkgutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

from warchest.base.errors import UnknownName
from warchest.base.memo import cached_property
from warchest.base.names import nearest
from warchest.journal.commands import Command
from warchest.journal.effects import Effect
from warchest.journal.viewers import Viewer
from warchest.packs import Pack, built_in_packs, load_pack

State = TypeVar("State")
Rules = TypeVar("Rules", bound=Pack)
Kind = TypeVar("Kind", Command, Effect)


CALENDAR = "calendar"  # stands where a game's name would


class Fact(NamedTuple):
    """One thing that a retcon can change, in the players' words: Ada Voss, gunnery, 3."""

    subject: str  # an id, which the effects that bear on it hold
    name: str
    aspect: str
    value: str


class Contest(NamedTuple):
    """One side's part in a battle, to which something in another game can be tied."""

    id: str
    name: str  # unique in its game: "Siege of Harlow, battle 2: Defenders"
    won: bool | None  # None until it is over; a draw is not won


@dataclass(frozen=True)
class System(Generic[State, Rules]):
    """A game. Its effects are the classes in its `effects` modules, and its commands those in any module of
    its package, or in an edition's `commands`.
    """

    package: str
    title: str
    scope: str  # what it keeps several of, and the field by which a command names one: "force"
    new_state: Callable[[], State]
    rules: type[Rules]
    default_pack: str
    names: Callable[[State, str, str], Mapping[str, str]]  # (state, kind, scope's id) to names by id
    view: Callable[[State, Viewer], State]  # without what is secret from this viewer; never changes `state`
    report: Callable[[State, Rules, str], dict[str, Any]]  # public JSON; `standing` is a line for people
    facts: Callable[[State], Iterable[Fact]]
    # For a big state: the facts of just these subjects. Only effects that hold its id may change one's.
    facts_about: Callable[[State, Collection[str]], Iterable[Fact]] | None = None
    contests: Callable[[State], Iterable[Contest]] = lambda state: ()
    on_adoption: Callable[[Rules], Command | None] = lambda rules: None  # follows each adoption of a pack
    on_date: Callable[[State, str], None] | None = None  # where its scopes keep calendars, sets them all
    scopes_are_apart: bool = False  # a step reads and changes only the scopes that it belongs to
    piece: str = "unit"  # what a player runs
    nouns: Mapping[str, str] = field(default_factory=dict)  # people's words for kinds of name
    players: Callable[[State], Iterable[str]] = lambda state: ()  # each piece's, or "" where it has none
    pictures: Callable[[State], Iterable[str]] = lambda state: ()  # the keys of those that a view shows

    @cached_property
    def name(self) -> str:
        return self.package.rpartition(".")[2]

    @property
    def has_rules(self) -> bool:
        return bool(self.default_pack)

    @cached_property
    def _folder(self) -> Path:
        return Path(importlib.import_module(self.package).__path__[0])

    @cached_property
    def packs(self) -> dict[str, Path]:
        folders = sorted(self._folder.rglob("packs"))  # each edition of a game has its own
        return {name: path for folder in folders for name, path in built_in_packs(folder).items()}

    def load_pack(self, name_or_path: str | Path = "") -> Rules:
        if not self.has_rules:
            return self.rules(name=self.name)
        return load_pack(self.rules, self.packs, name_or_path or self.default_pack)

    @cached_property
    def effects(self) -> dict[str, type[Effect]]:
        return _kinds(Effect, self._modules("**/effects.py"))

    def effect(self, kind: str) -> type[Effect]:
        """An edition's own effects are loaded only for a campaign that has one."""
        return self._shared_effects.get(kind) or self.effects[kind]

    @cached_property
    def _shared_effects(self) -> dict[str, type[Effect]]:
        return _kinds(Effect, self._modules("effects.py"))

    def _modules(self, pattern: str) -> Iterator[ModuleType]:
        for path in sorted(self._folder.glob(pattern)):
            if path.stem != "__init__":
                parts = path.relative_to(self._folder).with_suffix("").parts
                yield importlib.import_module(".".join((self.package, *parts)))

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        return _kinds(Command, (*self._modules("*.py"), *self._modules("*/commands.py")))


def _kinds(base: type[Kind], modules: Iterable[ModuleType]) -> dict[str, type[Kind]]:
    return {
        member.kind: member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type) and issubclass(member, base) and "kind" in vars(member)
    }


class Systems:
    """The games in a package, one a folder, each exporting `SYSTEM`. One is imported when first needed."""

    def __init__(self, package: ModuleType) -> None:
        self._package = package.__name__
        self._loaded: dict[str, System[Any, Any]] = {}
        self.names = [module.name for module in pkgutil.iter_modules(package.__path__) if module.ispkg]

    def __getitem__(self, name: str) -> System[Any, Any]:
        if name not in self._loaded:
            if name not in (*self.names, CALENDAR):
                raise UnknownName(f'No game is called "{name}".', nearest(name, self.names) or self.names)
            package = __package__ if name == CALENDAR else self._package
            self._loaded[name] = importlib.import_module(f"{package}.{name}").SYSTEM
        return self._loaded[name]

    def all(self) -> list[System[Any, Any]]:
        return [self[name] for name in self.names]

    def with_the_calendar(self) -> list[System[Any, Any]]:
        """All that have commands."""
        return [*self.all(), self[CALENDAR]]
