"""The figures on an Alpha Strike card, as the pages show them."""

from collections.abc import Iterable

from warchest.battletech.designs import Design
from warchest.battletech.games import Game
from warchest.battletech.units import Unit


def card_figures(design: Design) -> dict[str, str]:
    """Those that are known, but for the PV."""
    if not (card := design.card):
        return {}
    figures = {
        "Size": card.size,
        "Move": card.move,
        "TMM": card.tmm,
        "Damage": card.damage,
        "Overheat": card.overheat or None,
        "Armour": card.armor,
        "Structure": card.structure,
        "Threshold": card.threshold,
        "Specials": ", ".join(card.specials),
    }
    return {name: str(figure) for name, figure in figures.items() if figure not in (None, "")}


def card_words(design: Design) -> str:
    figures = card_figures(design).items()
    return " · ".join(it if name == "Specials" else f"{name}\u00a0{it}" for name, it in figures)


def value_of(units: Iterable[Unit], game: Game) -> int:
    return sum(game.value_of(unit.design) for unit in units)
