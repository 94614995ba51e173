"""Edge, spent apart from an action: after a failed or lost check, or ahead of one that another forces."""

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.base.records import Positive
from warchest.journal import Decision
from warchest.systems.skirmish.activations import spend_edge
from warchest.systems.skirmish.blows import strike
from warchest.systems.skirmish.melee import blade_of
from warchest.systems.skirmish.offers import gain, let_stand
from warchest.systems.skirmish.orders import FigureCommand
from warchest.systems.skirmish.recovery import staunch
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.shooting import land
from warchest.systems.skirmish.state import Figure, Offer, OfferKind
from warchest.systems.skirmish.stealth import vanish


class OfferCommand(FigureCommand):
    keeps_offers = True

    check: OfferKind | None = Field(None, description="Which check, if the trooper has failed several.")

    def take_offer(self, figure: Figure, scene: Scene) -> tuple[Offer, tuple[Offer, ...]]:
        """The offer meant, and the others."""
        offers = scene.skirmish.offers
        for index, offer in enumerate(offers):
            if offer.figure == figure.id and self.check in (None, offer.check):
                return offer, offers[:index] + offers[index + 1 :]
        raise Impossible(f"{figure.name} has not just failed a check that Edge could pass.", field="figure")


class SpendEdge(OfferCommand):
    """Spend Edge to turn a check that has just failed, or been beaten."""

    kind = "skirmish.edge-spend"
    words = "skirmish edge spend"
    heading = "Spend Edge"

    points: Positive | None = Field(None, description="Just enough to pass, if left out.")

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        skirmish = scene.skirmish
        offer, others = self.take_offer(figure, scene)
        points = self.points or offer.points
        if points < offer.points:
            raise Impossible(f"It takes {offer.points} Edge to pass.", field="points")
        yield from spend_edge(scene, figure, points)
        yield scene.say(f"{figure.name} spends {points} Edge {gain(offer, skirmish)}", figure)
        if offer.check == "blow":  # only one lands
            others = tuple(other for other in others if other.check != "blow")
        yield scene.now(offers=others)
        margin = offer.margin + points * scene.rules.checks.edge_after
        match offer.check:
            case "attack" if offer.shot:
                yield from land(scene, figure, offer.shot, margin)
            case "throw":
                yield scene.light(skirmish.grenades[offer.about], scatter="")
            case "consciousness":
                yield scene.set(figure, status="active")
            case "bleeding" | "first-aid":
                yield from staunch(scene, skirmish.figure(offer.about or figure.id))
            case "hide":
                yield from vanish(scene, figure)
            case "stealth":
                yield scene.set(figure, hidden=True, searches=(*offer.searches, *figure.searches))
            case "overwatch":
                first, second, *rest = skirmish.queue
                yield scene.now(queue=(second, first, *rest))
            case "blow" | "parry" if offer.check == "blow" or margin > offer.wanted:
                blade = blade_of(figure, scene.rules)
                yield from strike(scene, figure, skirmish.figure(offer.about), blade, margin)


class DeclineEdge(OfferCommand):
    """Let a failed check stand. Playing on does the same."""

    kind = "skirmish.edge-decline"
    words = "skirmish edge decline"
    heading = "Let a check stand"

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        offer, others = self.take_offer(figure, scene)
        yield scene.say(f"{figure.name} spends no Edge", figure)
        yield scene.now(offers=others)
        yield from let_stand(scene, offer)


class PledgeEdge(FigureCommand):
    """Spend Edge now on the trooper's next check, such as its consciousness check if it is hit."""

    kind = "skirmish.edge-pledge"
    words = "skirmish edge pledge"
    heading = "Pledge Edge"
    keeps_offers = True

    points: Positive = 1

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        yield from spend_edge(scene, figure, self.points)
        yield scene.say(f"{figure.name} puts {self.points} Edge on the next check", figure)
        yield scene.set(figure, pledged=figure.pledged + self.points)
