"""Being hurt: damage, fatigue and stun, consciousness and bleeding."""

from dataclasses import replace

from warchest.journal import Decision
from warchest.systems.skirmish.armour import Harm, armour_of, through_armour
from warchest.systems.skirmish.checks import (
    Check,
    Term,
    attempt,
    attribute_check,
    capacity,
    edge_to_turn,
    link,
    offer_edge,
    on_every_check,
)
from warchest.systems.skirmish.effects import Wounded
from warchest.systems.skirmish.rules import SkirmishRules, Weapon, whole
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import Figure, Status

STATUSES: dict[Status, str] = {
    "active": "active",
    "unconscious": "unconscious",
    "out": "out of action",
    "withdrawn": "off the table",
}


def fatigue_capacity(figure: Figure, rules: SkirmishRules) -> int:
    return whole(rules.wounds.fatigue_capacity, **figure.scores)


def harmed(figure: Figure, harm: Harm, rules: SkirmishRules) -> Figure:
    """The figure after this harm, before any check. Fatigue beyond its capacity becomes standard damage."""
    most_damage, most_fatigue = capacity(figure, rules), fatigue_capacity(figure, rules)
    fatigue = min(figure.fatigue + harm.fatigue, most_fatigue)
    excess = figure.fatigue + harm.fatigue - fatigue
    damage = min(figure.damage + harm.standard + excess, most_damage)
    status = figure.status
    if damage == most_damage:
        status = "out"
    elif fatigue == most_fatigue and figure.active:
        status = "unconscious"
    return replace(figure, damage=damage, fatigue=fatigue, status=status)


def consciousness_check(figure: Figure, rules: SkirmishRules) -> Check:
    if rules.house.consciousness:
        scores = [Term(-figure.scores[name], name) for name in ("BOD", "WIL")]
        check = Check("Consciousness", rules.wounds.house_consciousness).plus(scores)
    else:
        check = Check("Consciousness", rules.wounds.consciousness).plus([link(figure, "WIL", rules)])
    return check.plus(on_every_check(figure, rules))


def must_check(before: Figure, after: Figure) -> bool:
    """Whether a hit calls for a consciousness check: each does that deals standard damage."""
    return after.active and after.damage > before.damage


def hit(
    scene: Scene, figure: Figure, weapon: Weapon, damage: int, working: str, by: Figure | None = None
) -> Decision:
    """Deal a hit: `damage` meets the figure's armour, and whatever gets through is followed up."""
    rules = scene.rules
    harm, stopped = through_armour(damage, weapon.ap, armour_of(figure, rules).bar(weapon.kind), rules)
    if not any(harm):
        yield scene.say(f"{figure.name} is unhurt", figure, working=(working, stopped))
        return
    after = harmed(figure, harm, rules)
    dealt, checks = after.damage - figure.damage, must_check(figure, after)
    tracks = f"damage {after.damage} of {capacity(figure, rules)}"
    tracks += f", fatigue {after.fatigue} of {fatigue_capacity(figure, rules)}"
    text = f"{figure.name} takes {harm.standard} damage and {harm.fatigue} fatigue"
    yield scene.say(
        text + (", and is stunned" if after.active else ""), figure, working=(working, stopped, tracks)
    )
    hidden = tuple(it.id for it in (figure, by) if it and it.hidden)
    yield Wounded(skirmish=scene.skirmish.id, figure=figure.id, by=by.id if by else "", hidden=hidden)
    yield scene.set(figure, damage=after.damage, fatigue=after.fatigue, stunned=True, aim=0)
    yield from fall(scene, figure, after.status)
    if checks:
        yield from _stay_conscious(scene, figure)
    if figure.status != "out" and not figure.bleeding and dealt >= bleeds_from(figure, rules):
        yield from _resist_bleeding(scene, figure)


def bleeds_from(figure: Figure, rules: SkirmishRules) -> int:
    return whole(rules.wounds.bleeds_from, **figure.scores)


def fall(scene: Scene, figure: Figure, status: Status) -> Decision:
    """Give a figure its new status. Whoever falls is no longer hiding [ruling]."""
    if status != figure.status:
        bleeding = figure.bleeding and status != "out"
        yield scene.set(figure, status=status, bleeding=bleeding, hidden=False, searches=())
        yield scene.say(f"{figure.name} is {STATUSES[status]}")


def _stay_conscious(scene: Scene, figure: Figure) -> Decision:
    check = consciousness_check(figure, scene.rules)
    text = f"To stay conscious, {figure.name} {check.headline(scene.rules)}"
    yield scene.say(text, figure, working=[check.working(scene.rules)])
    result = yield from attempt(scene, figure, check, "consciousness check")
    yield scene.say(result.verdict, figure)
    if result.passed:
        return
    if figure.hidden and edge_to_turn(figure, result, scene.rules):
        yield scene.set(figure, status="unconscious")
        yield scene.say(f"{figure.name} will fall unconscious, and be seen, unless Edge is spent", figure)
    else:
        yield from fall(scene, figure, "unconscious")
    yield from offer_edge(scene, figure, "consciousness", result)


def _resist_bleeding(scene: Scene, figure: Figure) -> Decision:
    check = attribute_check(figure, scene.rules, "BOD")
    text = f"Not to bleed, {figure.name} {check.headline(scene.rules)}"
    yield scene.say(text, figure, working=[check.working(scene.rules)])
    result = yield from attempt(scene, figure, check, "bleeding check")
    yield scene.say(f"{figure.name} {'does not bleed' if result.passed else 'is bleeding'}: {result}", figure)
    if not result.passed:
        yield scene.set(figure, bleeding=True)
        yield from offer_edge(scene, figure, "bleeding", result)


def bleed(scene: Scene) -> Decision:
    """Bleed at the turn's end. It is not a hit, so it neither stuns nor calls for a check [ruling]."""
    loss = scene.rules.wounds.bleeding
    for figure in scene.skirmish.figures.values():
        if figure.bleeding and figure.status != "withdrawn":
            after = harmed(figure, Harm(loss, 0), scene.rules)
            yield scene.say(f"{figure.name} bleeds for {loss} damage", figure)
            yield scene.set(figure, damage=after.damage)
            yield from fall(scene, figure, after.status)
