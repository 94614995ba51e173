"""What each kind of thing is called, for a command that names it."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from warchest.base.names import folded
from warchest.systems.chaos.state import Chaos, Force


class _Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


Group = tuple[str, Iterable[_Named]]  # whose they are, and the things


def names(state: Chaos, kind: str, force: str) -> Mapping[str, str]:
    """By id. While a shared battle is under way, its report can name the units and pilots of any side."""
    if kind in ("force", "track"):
        return {id_: it.name for id_, it in (state.forces if kind == "force" else state.tracks).items()}
    open_to_all = {id_: offer.name for id_, offer in state.offers.items()}
    if kind == "open contract":
        return open_to_all
    own = state.force(force)
    battle = own.battle if own.in_track else None
    others = [state.force(id_) for id_ in battle.forces if id_ != force] if battle else []
    rivals = [it for it in others if battle and it.id in battle.rivals_of(force)]
    people: list[Group] = [("pilot", own.pilots.values()), ("prisoner", own.prisoners.values())]
    units: list[Group] = [(it.name, it.units.values()) for it in (own, *others)]
    opfor: list[Group] = [("OpFor", own.enemies.values())] if own.opfor else []
    match kind:
        case "unit":
            return _told_apart(units)
        case "pilot":
            return _told_apart((it.name, it.pilots.values()) for it in (own, *others))
        case "prisoner":
            return _told_apart(people[1:])
        case "person":
            return _told_apart(people)
        case "asset":
            return _told_apart([units[0], *people])
        case "enemy":
            return _told_apart([*opfor, *((it.name, it.units.values()) for it in rivals)])
        case "combatant":
            return _told_apart([*units, *opfor])
        case "offer":
            return _told_apart((it.name, _offered(it, force)) for it in state.forces.values())
    return {**(open_to_all if kind == "contract" else {}), **(own.company.names(kind) if own.company else {})}


def _offered(seller: Force, force: str) -> list[_Named]:
    things: dict[str, _Named] = (
        {**seller.units, **seller.pilots, **seller.prisoners} if seller.trade_offers else {}
    )
    return [things[id_] for id_, offer in seller.trade_offers.items() if force in (seller.id, offer.to)]


def _told_apart(groups: Iterable[Group]) -> dict[str, str]:
    """A name that an earlier group has too says whose it is: `Atlas (Raiders)`."""
    found: dict[str, str] = {}
    for whose, things in groups:
        taken = set(map(folded, found.values()))
        found |= {
            it.id: f"{it.name} ({whose})" if taken and folded(it.name) in taken else it.name for it in things
        }
    return found
