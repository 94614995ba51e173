"""What happens by itself: activations begin and end, zones lift, the turn ends, and so does the skirmish."""

from warchest.journal import Decision, Line
from warchest.systems.skirmish import fuses
from warchest.systems.skirmish.effects import ZoneLifted
from warchest.systems.skirmish.offers import is_moot, lapse
from warchest.systems.skirmish.scene import Scene, without
from warchest.systems.skirmish.state import Figure, OfferKind, Skirmish
from warchest.systems.skirmish.wounds import bleed
from warchest.systems.skirmish.zones import why_lifted

_AWAITED: tuple[OfferKind, ...] = ("consciousness", "bleeding", "parry", "overwatch", "stealth")


def may_go_next(skirmish: Skirmish) -> list[Figure]:
    """Who may act: whoever is up, and until it begins, the rest of its squad or team [ruling]."""
    up = skirmish.up
    if up is None or skirmish.has_begun(up) or up.held:
        return [up] if up else []
    waiting = (skirmish.figures[id_] for id_ in skirmish.queue)
    return [figure for figure in waiting if figure.group == up.group and not figure.held]


def begin(scene: Scene, figure: Figure) -> Decision:
    """Begin an activation. The first thing done in it does so, and a figure that holds has not begun."""
    skirmish = scene.skirmish
    if figure is not skirmish.up:
        yield scene.now(queue=(figure.id, *without(skirmish.queue, figure)))
    if not skirmish.has_begun(figure):
        yield scene.set(figure, activated=skirmish.turn, metres=0, evading=False, noise="")


def complete(scene: Scene, figure: Figure) -> Decision:
    skirmish = scene.skirmish
    yield scene.now(queue=without(skirmish.queue, figure), holding=without(skirmish.holding, figure))
    yield scene.set(figure, simple=0, incidental=0, paces=(), crossed=())
    yield from fuses.burn(scene, figure)


def is_paused(skirmish: Skirmish) -> bool:
    """Whether play must wait: for a blast to be measured, or for Edge that could undo what another did."""
    return any(offer.check in _AWAITED for offer in skirmish.offers) or skirmish.going_off is not None


def settle(scene: Scene) -> Decision:
    """Move play on, after every command, until someone has something to decide."""
    skirmish = scene.skirmish
    while True:
        while moot := [offer for offer in skirmish.offers if is_moot(offer, skirmish)]:
            yield from lapse(scene, moot)
        yield from _lift_zones(scene)
        if skirmish.phase in ("setup", "over") or is_paused(skirmish):
            return
        waiting = (skirmish.figures[id_] for id_ in (*skirmish.queue, *skirmish.holding))
        if fallen := next((figure for figure in waiting if not figure.active), None):
            yield from _pass_over(scene, fallen)
        elif skirmish.called or len({figure.side for figure in skirmish.active}) < 2:
            yield from fuses.all_at_once(scene) if skirmish.grenades else _end_skirmish(scene)
        elif skirmish.queue or skirmish.phase == "between-turns":
            return
        elif skirmish.holding:
            yield scene.now(queue=skirmish.holding, holding=())  # unused holds complete now [ruling]
        else:
            yield from _end_turn(scene)


def _pass_over(scene: Scene, fallen: Figure) -> Decision:
    """Skip a fallen figure.

    An activation that is cut short counts as completed; one that never began does not [ruling].
    """
    skirmish = scene.skirmish
    if skirmish.has_begun(fallen):
        yield from complete(scene, fallen)
    else:
        yield scene.now(queue=without(skirmish.queue, fallen), holding=without(skirmish.holding, fallen))


def _lift_zones(scene: Scene) -> Decision:
    for zone in list(scene.skirmish.zones.values()):
        if why := why_lifted(zone, scene.skirmish):
            yield Line(text=f"The fire on {zone.name} lifts: {why}")
            yield ZoneLifted(skirmish=scene.skirmish.id, zone=zone.id)


def _end_turn(scene: Scene) -> Decision:
    yield Line(text=f"Turn {scene.skirmish.turn} ends")
    yield scene.now(phase="between-turns")
    yield from bleed(scene)
    yield from fuses.of_the_fallen(scene)


def _end_skirmish(scene: Scene) -> Decision:
    skirmish = scene.skirmish
    winner = skirmish.winner if skirmish.called else next((figure.side for figure in skirmish.active), "")
    yield scene.now(phase="over", winner=winner, queue=(), holding=(), offers=())
    yield Line(text=ending(skirmish))


def ending(skirmish: Skirmish) -> str:
    return f"{skirmish.name} is over: " + (f"victory for {skirmish.winner}" if skirmish.winner else "a draw")
