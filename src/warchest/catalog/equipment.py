"""Picking weapons and C3 equipment out of a table's list of everything that a design carries."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from warchest.battletech.designs import Network

_COMPONENT = re.compile(r"(?:^|, )(\d+)x ?(.+?):[^,]*")  # MekBay's `2xMedium Laser:CT`
_WEAPON = re.compile(
    r"laser|ppc|\b(hv)?ac\b|-x\b|cannon|gauss|rifle|gun\b|flamer|\b(lrm|srm|mrm|mml|atm|lrt|srt|hag)\b|launcher"
    r"|mortar|thunderbolt|narc|arrow iv|sniper|thumper|long tom|magshot|blazer|taser|tsemp|needler|pistol"
    r"|\btag\b|anti-missile|\bapds\b|hatchet|sword|blade|mace|flail|whip|^claw|^lance",
    re.IGNORECASE,
)
_ACCESSORY = re.compile(
    r"ammo|capacitor|insulator|array|module|\bfcs\b|remote sensor|heat sink|mount\b", re.IGNORECASE
)
# The first that fits decides. An emergency master is a slave until it is needed.
_NETWORKS: dict[str, Network] = {
    r"c3.*(?<!emergency )(?<!emergency)master": "c3-master",
    r"c3i|improved ?c3": "c3i",
    r"nova ?cews|nova combined": "nova",
    r"(?<!n)(?<!naval )c3(?! ?(remote|sensor))": "c3",
}


def components_in(text: str) -> list[tuple[int, str]]:
    return [(int(count[:6]), name) for count, name in _COMPONENT.findall(text)]


@lru_cache(maxsize=2048)
def is_weapon(name: str) -> bool:
    return bool(_WEAPON.search(name)) and not _ACCESSORY.search(name)


def armament(weapons: Iterable[tuple[int, str]]) -> str:
    """As `Design.weapons` has it: each kind once, in order of name."""
    counts: Counter[str] = Counter()
    for count, name in weapons:
        counts[name] += count
    return ", ".join(f"{count}x {name}" for name, count in sorted(counts.items()))


def weapon_names(weapons: str) -> list[str]:
    """The kinds in a `Design.weapons`."""
    return [re.sub(r"^\d+x ", "", it.strip()) for it in re.split(r",(?![^(]*\))", weapons) if it.strip()]


def network_among(equipment: Iterable[str]) -> Network:
    found = set(map(_network_of, equipment))
    return next((network for network in _NETWORKS.values() if network in found), "none")


@lru_cache(maxsize=2048)
def _network_of(name: str) -> Network | None:
    return next((it for pattern, it in _NETWORKS.items() if re.search(pattern, name.casefold())), None)
