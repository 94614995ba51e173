"""Holding an activation and interrupting another's; and house rule 6, Overwatch."""

from warchest.base.errors import Impossible
from warchest.journal import Decision
from warchest.systems.skirmish.activations import Checked, check_able, is_its_go
from warchest.systems.skirmish.checks import attempt, attribute_check, offer_edge
from warchest.systems.skirmish.orders import FigureCommand
from warchest.systems.skirmish.scene import Deciding, Scene, without
from warchest.systems.skirmish.state import Figure
from warchest.systems.skirmish.turns import begin


class Hold(FigureCommand):
    """Keep a trooper's activation back, to interrupt a later one."""

    kind = "skirmish.hold"
    words = "skirmish hold"
    heading = "Hold an activation"

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        skirmish = scene.skirmish
        check_able(scene, figure)
        is_its_go(scene, figure)
        if figure.id not in skirmish.queue:
            raise Impossible(f"{figure.name} has no activation to hold.", field="figure")
        if figure.held or skirmish.has_begun(figure):
            why = "has already held this turn" if figure.held else "has already begun this activation"
            scene.refuse("Holding", f"{figure.name} {why}.", "Act now, or end the activation.")
        yield scene.say(f"{figure.name} holds", figure)
        yield scene.set(figure, held=True)
        yield scene.now(queue=without(skirmish.queue, figure), holding=(*skirmish.holding, figure.id))


class Interrupt(Checked):
    """A holding trooper breaks into the present activation. Real dice: the holder's, then the other's."""

    kind = "skirmish.interrupt"
    words = "skirmish interrupt"
    heading = "Interrupt"

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        skirmish, other = scene.skirmish, scene.skirmish.up
        check_able(scene, figure)
        if figure.id not in skirmish.holding:
            scene.refuse("Holding", f"{figure.name} is not holding an activation.", field="figure")
        if other is None or other is figure:
            raise Impossible("There is no other activation to interrupt.")
        if other.hidden and other.side != figure.side:
            scene.refuse("Stealth", f"{figure.name} sees nobody to interrupt.")
        yield scene.say(f"{figure.name} interrupts {other.name}", figure, other)
        yield from begin(scene, other)
        first = (yield from self._overwatch(scene, figure, other)) if scene.rules.house.overwatch else figure
        pair = (figure.id, other.id) if first is figure else (other.id, figure.id)
        rest = (id_ for id_ in skirmish.queue if id_ not in pair)
        yield scene.now(queue=(*pair, *rest), holding=without(skirmish.holding, figure))

    def _overwatch(self, scene: Scene, holder: Figure, other: Figure) -> Deciding[Figure]:
        """Roll for who acts first.

        The better margin wins even if both fail; ties go to the higher RFL, then the holder [ruling].
        """
        rules = scene.rules
        ours = attribute_check(holder, rules, "RFL").plus(self.stated(rules))
        theirs = attribute_check(other, rules, "RFL")
        yield from self.pay_edge(holder, scene)
        for figure, check in (holder, ours), (other, theirs):
            text = f"Overwatch: {figure.name} {check.headline(rules)}"
            yield scene.say(text, holder, other, working=[check.working(rules)])
        mine = yield from attempt(scene, holder, ours, "Overwatch check", self.edge_after)
        its = yield from attempt(scene, other, theirs, "Overwatch check")
        holders_tie = holder.scores["RFL"] >= other.scores["RFL"]
        holder_wants, other_wants = its.margin + (not holders_tie), mine.margin + holders_tie
        holder_wins = mine.margin >= holder_wants
        first, second = (holder, other) if holder_wins else (other, holder)
        working = f"{holder.name}: {mine}", f"{other.name}: {its}"
        yield scene.say(f"{first.name} acts first, then {second.name}", holder, other, working=working)
        lost, wanted = (its, other_wants) if holder_wins else (mine, holder_wants)
        yield from offer_edge(scene, second, "overwatch", lost, wanted)
        return first
