"""House rule 5: how long a zone of fire lasts, and whom it suppresses."""

from warchest.systems.skirmish.state import UNSEEN, Figure, Skirmish, Zone


def why_lifted(zone: Zone, skirmish: Skirmish) -> str:
    """Why a zone lifts now, if it does. An empty magazine is no reason: its rounds were paid for [ruling]."""
    if skirmish.phase == "over":
        return "the skirmish is over"
    if zone.shooter == UNSEEN:
        return ""
    shooter = skirmish.figures[zone.shooter]
    if shooter.stunned or not shooter.active or shooter.hand != zone.weapon:
        return "the shooter cannot fire"
    return "the shooter has activated again" if shooter.activated > zone.turn else ""


def is_suppressed(figure: Figure, skirmish: Skirmish) -> bool:
    """Whether its skill checks are harder. A zone stops counting the moment that it has cause to lift."""
    live = (zone for zone in skirmish.zones.values() if not why_lifted(zone, skirmish))
    return bool(figure.crossed) or any(figure.id in zone.inside for zone in live)
