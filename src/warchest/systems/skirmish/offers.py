"""Offers of Edge while they wait: how long each stays open, and what follows when it is not taken."""

from collections.abc import Sequence

from warchest.journal import Decision
from warchest.systems.skirmish.blows import strike
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import Offer, OfferKind, Skirmish

_GAINS: dict[OfferKind, str] = {
    "attack": "to hit",
    "throw": "to land the throw on target",
    "consciousness": "to stay conscious",
    "bleeding": "not to bleed",
    "first-aid": "to stop the bleeding",
    "hide": "to hide",
    "parry": "to parry",
    "blow": "to land a blow",
    "overwatch": "to act first",
    "stealth": "to stay hidden",
}


def gain(offer: Offer, skirmish: Skirmish) -> str:
    whom = f" {skirmish.name_of(offer.shot.target)}" if offer.check == "attack" and offer.shot else ""
    return _GAINS[offer.check] + whom


def let_stand(scene: Scene, offer: Offer) -> Decision:
    """Carry out whatever was waiting for the answer: an unparried blow, or coming into view."""
    skirmish, figure = scene.skirmish, scene.skirmish.figure(offer.figure)
    if offer.check == "parry" and offer.shot and figure.on_table:
        yield from strike(scene, skirmish.figure(offer.about), figure, offer.shot.weapon, offer.wanted)
    elif offer.check == "stealth" and figure.hidden:
        yield scene.set(figure, hidden=False, searches=())
        yield scene.say(f"{figure.name} is spotted by {skirmish.figure(offer.about).known_as}")
    elif offer.check == "consciousness" and figure.hidden and not figure.active:
        yield scene.set(figure, hidden=False, searches=())
        yield scene.say(f"{figure.name} is unconscious")


def lapse(scene: Scene, lapsing: Sequence[Offer]) -> Decision:
    """Close these offers unanswered, with a warning for each."""
    skirmish = scene.skirmish
    yield scene.now(offers=tuple(offer for offer in skirmish.offers if offer not in lapsing))
    for offer in lapsing:
        figure = skirmish.figure(offer.figure)
        chance = f"spend {offer.points} Edge {gain(offer, skirmish)}"
        scene.warn(f"{figure.name} loses the chance to {chance}", figure)
        yield from let_stand(scene, offer)


def is_moot(offer: Offer, skirmish: Skirmish) -> bool:
    """Whether the figure can no longer pay for an offer, or has nothing left to gain by it."""
    figure = skirmish.figure(offer.figure)
    if offer.points > figure.edge:
        return True
    match offer.check:
        case "consciousness":
            return figure.status != "unconscious"
        case "bleeding":
            return not (figure.bleeding and figure.on_table)
        case _ if not figure.active:
            return True
        case "attack" | "blow":
            return not skirmish.figure(offer.shot.target if offer.shot else offer.about).on_table
        case "throw":
            return offer.about not in skirmish.grenades
        case "first-aid":
            return not skirmish.figure(offer.about).bleeding
        case "hide":
            return figure.hidden
        case "stealth":
            return not figure.hidden
    return False
