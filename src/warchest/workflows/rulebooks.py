"""Finding a pack without being told which game it is for."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from warchest.base.errors import BadInput, Impossible, UnknownName
from warchest.base.files import Document, parse_toml
from warchest.base.limits import EXTENDS_DEPTH
from warchest.base.names import nearest
from warchest.gate import SYSTEMS
from warchest.gate.gate import Gate
from warchest.journal import Command, System
from warchest.journal.adoption import AdoptRules
from warchest.packs import Pack, amended

if TYPE_CHECKING:
    from warchest.battletech.games import Play


def find_pack(name_or_path: str, play: "Play | None" = None) -> tuple[System[Any, Any], Pack]:
    system, pack = _find_pack(name_or_path)
    return system, played_as(pack, play)


def played_as(pack: Pack, play: "Play | None") -> Pack:
    """With the figures of classic BattleTech or Alpha Strike in force. None leaves it as it is."""
    if play is None:
        return pack
    from warchest.battletech.games import GAMES
    from warchest.systems.chaos.rules import ChaosRules

    if play not in GAMES:
        raise UnknownName(f'No game is called "{play}".', GAMES)
    if not isinstance(pack, ChaosRules):
        raise Impossible(f"The {pack.name} rules are not for a BattleTech campaign.", field="play")
    return pack.played_as(play).but(play=play)


def _find_pack(name_or_path: str) -> tuple[System[Any, Any], Pack]:
    """A file is for the game of the built-in pack that it extends."""
    games = {pack: system for system in SYSTEMS.all() for pack in system.packs}
    name, folder = name_or_path, Path()
    for depth in range(EXTENDS_DEPTH + 1):
        if name.lower() in games:
            system = games[name.lower()]
            return system, system.load_pack(name_or_path)
        path = next((path for path in (folder / name, folder / f"{name}.toml") if path.is_file()), None)
        if path is None and depth == 0:
            raise UnknownName(f'No pack or file is called "{name}".', nearest(name, games) or games)
        if path is None:
            break
        name, folder = str(Document.read(path).toml().get("extends", "")), path.parent
    # It leads to no built-in pack: the main game's loader says why, or takes it as a whole pack.
    return SYSTEMS["chaos"], SYSTEMS["chaos"].load_pack(name_or_path)


def figure_from(text: str) -> Any:
    """A figure as the GM types it: a TOML value, or else a formula or word without its quotes."""
    try:
        return parse_toml(f"figure = {text}", "")["figure"]
    except BadInput:
        return text.strip()


def use_rules(pack: str | Path, *, play: "Play | None" = None) -> Command:
    """The command that adopts a built-in pack or a TOML file. `play` chooses a new campaign's game."""
    return AdoptRules.of(*find_pack(str(pack), play))


def set_rules(campaign: Gate, changes: Mapping[str, Any], *, game: str = "chaos") -> Command:
    """The command that changes the figures at these dotted keys, as house rules."""
    return AdoptRules.of(SYSTEMS[game], amended(campaign.rules(SYSTEMS[game]), changes))


def change_game(campaign: Gate, play: "Play") -> list[Command]:
    """The commands that change between classic BattleTech and Alpha Strike, to be done together."""
    from warchest.catalog import load_catalog
    from warchest.systems.chaos.game_change import ReadyForGame

    system, catalog = SYSTEMS["chaos"], load_catalog()
    adoption = AdoptRules.of(system, played_as(campaign.rules(system), play))
    designs = (
        unit.design for force in campaign.state(system).forces.values() for unit in force.units.values()
    )
    cards = {it.name: card for it in designs if not it.card and (card := catalog.with_particulars(it).card)}
    return [ReadyForGame(play=play, cards=cards), adoption]
