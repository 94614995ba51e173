"""House rule 4: when a live grenade goes off. Where it does, and to whom, is in `blasts`."""

from warchest.base.exact import counted
from warchest.journal import Decision, Line
from warchest.systems.skirmish.rules import whole
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import UNSEEN, Figure, Grenade, Skirmish


def fuse_length(scene: Scene) -> int:
    """A fuse's length in activations, counted at the throw. By the book a grenade explodes as it lands."""
    if not scene.rules.house.grenade_fuses:
        return 0
    return max(0, whole(scene.rules.grenades.fuse, active=len(scene.skirmish.active)))


def described(grenade: Grenade, skirmish: Skirmish) -> str:
    """A grenade and its place in words. It never names a hidden figure, so anyone may be told."""
    unseen = grenade.by == UNSEEN or skirmish.figures[grenade.by].hidden
    who = skirmish.name_of(UNSEEN if unseen else grenade.by)
    how = "held by" if grenade.in_hand else "thrown by" if grenade.thrown else "dropped by"
    place = ", ".join(filter(None, [grenade.spot, grenade.scatter]))
    return f"{grenade.name} {how} {who}" + (f" ({place})" if place else "")


def timing(grenade: Grenade) -> str:
    if grenade.fuse is None:
        return "cooking: it goes off with the next simple or complex action"
    return f"goes off after {counted(grenade.fuse, 'more activation')}" if grenade.fuse else "going off now"


def go_off(scene: Scene, grenade: Grenade, why: str) -> Decision:
    """Set a grenade off. It waits at 0 for the players to measure the blast."""
    is_mishap = grenade.fuse is None
    yield Line(text=f"{described(grenade, scene.skirmish)} goes off: {why}", warning=is_mishap)
    yield scene.light(grenade, fuse=0)


def burn(scene: Scene, figure: Figure) -> Decision:
    """Burn every fuse down, now that this figure's activation is complete."""
    for grenade in list(scene.skirmish.grenades.values()):
        its_own = grenade.by == figure.id
        if its_own and grenade.fresh:
            yield scene.light(grenade, fresh=False)
        elif grenade.fuse is None and its_own and figure.active:
            yield from go_off(scene, grenade, "it has cooked for a whole activation")
        elif grenade.fuse == 1:
            yield from go_off(scene, grenade, "its fuse has burnt down")
        elif grenade.fuse:
            yield scene.light(grenade, fuse=grenade.fuse - 1)


def of_the_fallen(scene: Scene) -> Decision:
    """Set off, at the turn's end, the grenades that were cooking when their holders fell."""
    for grenade in list(scene.skirmish.grenades.values()):
        if grenade.fuse is None and not scene.skirmish.figures[grenade.by].active:
            yield from go_off(scene, grenade, "it was cooking when its holder fell")


def all_at_once(scene: Scene) -> Decision:
    for grenade in list(scene.skirmish.grenades.values()):
        yield from go_off(scene, grenade, "live fuses resolve before the skirmish ends")
