"""What each person may know of a skirmish: everything but hidden enemies."""

from collections.abc import Mapping
from dataclasses import replace

from warchest.journal import Viewer
from warchest.systems.skirmish.state import UNSEEN, Figure, Offer, Search, Skirmish, Skirmishes


def names(state: Skirmishes, kind: str, skirmish: str) -> Mapping[str, str]:
    if kind == "skirmish":
        return {id_: each.name for id_, each in state.skirmishes.items()}
    if kind == "side":
        return {side: side for side in state.skirmish(skirmish).sides}
    return {id_: thing.name for id_, thing in getattr(state.skirmish(skirmish), f"{kind}s").items()}


def view(state: Skirmishes, viewer: Viewer) -> Skirmishes:
    return Skirmishes({id_: _seen(skirmish, viewer) for id_, skirmish in state.skirmishes.items()})


def _seen(skirmish: Skirmish, viewer: Viewer) -> Skirmish:
    """A skirmish as this viewer may see it.

    A side's players share its secrets. A hidden enemy's grenades and zones are seen, but not its part.
    """
    friends = {side for side in skirmish.sides if viewer.runs(*skirmish.players_of(side))}
    known = {f.id for f in skirmish.figures.values() if not f.hidden or f.side in friends}
    if len(known) == len(skirmish.figures):
        return skirmish

    def masked(id_: str) -> str:
        return id_ if id_ in known else UNSEEN

    def only_known(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(id_ for id_ in ids if id_ in known)

    def looks(searches: tuple[Search, ...]) -> tuple[Search, ...]:
        return tuple(search.but(looker=masked(search.looker)) for search in searches)

    def figure(seen: Figure) -> Figure:
        sweeps = (it if it.shooter in known else it.but(shooter=UNSEEN, weapon=None) for it in seen.sweeps)
        return replace(seen, searches=looks(seen.searches), sweeps=tuple(sweeps))

    def offer(made: Offer) -> Offer:
        about = masked(made.about) if made.check in ("first-aid", "stealth") else made.about
        return made.but(about=about, searches=looks(made.searches))

    return replace(
        skirmish,
        figures={id_: figure(each) for id_, each in skirmish.figures.items() if id_ in known},
        queue=(*map(masked, skirmish.queue[:1]), *only_known(skirmish.queue[1:])),
        holding=only_known(skirmish.holding),
        offers=tuple(offer(each) for each in skirmish.offers if each.figure in known),
        grenades={
            id_: grenade.but(by=masked(grenade.by))
            for id_, grenade in skirmish.grenades.items()
            if grenade.by in known or grenade.fuse is not None
        },
        zones={
            id_: zone.but(
                shooter=masked(zone.shooter),
                weapon=zone.weapon if zone.shooter in known else "",
                inside=only_known(zone.inside),
            )
            for id_, zone in skirmish.zones.items()
        },
    )
