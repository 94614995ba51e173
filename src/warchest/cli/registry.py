"""Finding what the words typed stand for, without loading everything else."""

import importlib
import pkgutil
from collections.abc import Callable
from typing import Any, ClassVar, Protocol, TypeVar

from warchest.campaign import SYSTEMS, Campaign
from warchest.cli import verbs
from warchest.journal import Command

Verb = Callable[..., int | None]
Function = TypeVar("Function", bound=Verb)

MAIN_GAME = "chaos"  # its commands have no first word of their own
GROUPS = {
    "catalog": "Import and search unit designs.",
    "cbills": "C-bills, for groups that price repairs from another book.",
    "commander": "Add and change a war's commanders.",
    "conflict": "Tactical Conflict: mass battles by secret bid.",
    "edge": "Spend, decline or pledge a figure's Edge.",
    "figure": "Add, import and change figures.",
    "fleet": "Ships and their crews' advancement.",
    "force": "Found, change, retire and refit forces.",
    "ledger": "Every WP and SP in and out.",
    "market": "Buying, where it takes a roll.",
    "miniatures": "The miniatures that the GM owns.",
    "megamek": "Send a side to MegaMek, and name its unit files.",
    "odds": "Exact chances.",
    "opfor": "Build the opposing force.",
    "pilot": "Add, assign and change pilots, and read their histories.",
    "prisoner": "Release, ransom or recruit prisoners.",
    "roster": "Rosters to and from files.",
    "rules": "The rule packs, and the rules in force.",
    "skirmish": "Infantry skirmishes.",
    "tables": "Random assignment tables, for building the OpFor.",
    "track": "Add, start and finish tracks.",
    "unit": "Add and change units, and read their histories.",
}


class ExtraFlags(Protocol):
    """A dataclass of flags that a generated command takes besides its own fields."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def amend(self, fields: dict[str, Any], campaign: Campaign) -> dict[str, Any]: ...


Extra = TypeVar("Extra", bound=type[ExtraFlags])

_verbs: dict[str, Verb] = {}
_extras: dict[str, list[type[ExtraFlags]]] = {}


def verb(words: str) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        _verbs[words] = function
        return function

    return register


def extra_flags(*commands: str) -> Callable[[Extra], Extra]:
    def register(flags: Extra) -> Extra:
        for words in commands:
            _extras.setdefault(words, []).append(flags)
        return flags

    return register


def extras_of(words: str) -> list[type[ExtraFlags]]:
    return _extras.get(words, [])


def hand_written(first_word: str | None = None) -> dict[str, Verb]:
    for module in pkgutil.iter_modules(verbs.__path__):
        if first_word is None or first_word in module.name.split("_"):
            importlib.import_module(f"{verbs.__name__}.{module.name}")
    return {words: function for words, function in _verbs.items() if first_word in (None, words.split()[0])}


def generated(first_word: str | None = None) -> dict[str, type[Command]]:
    games = [first_word if first_word in SYSTEMS.names else MAIN_GAME] if first_word else SYSTEMS.names
    return {
        command.words: command
        for game in games
        for command in SYSTEMS[game].commands.values()
        if command.words and first_word in (None, command.words.split()[0])
    }
