"""House rule 8: hiding and spotting.

Whoever looks does not know where a hidden figure is, or whether there is one. So looking rolls Perception
alone, and each hidden figure's side then answers with the range, the cover and its Stealth.
"""

from pydantic import Field

from warchest.base.errors import Impossible
from warchest.journal import Decision
from warchest.systems.skirmish.activations import Action, Checked
from warchest.systems.skirmish.checks import DOUBLE_ONE, Check, Result, Term, attempt, offer_edge, skill_check
from warchest.systems.skirmish.modifiers import cover_term, range_term
from warchest.systems.skirmish.orders import FigureCommand
from warchest.systems.skirmish.rules import Band, Cover
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import Figure, Search


def check_may_hide(scene: Scene, name: str, skills: dict[str, int]) -> None:
    scene.needs_house_rule("stealth", "Stealth")
    if "Stealth" not in skills:
        scene.refuse("Stealth", f"{name} has no Stealth skill, and so cannot hide.")


def vanish(scene: Scene, figure: Figure) -> Decision:
    yield scene.say(f"{figure.name} slips out of sight")
    yield scene.set(figure, hidden=True)


class Hide(Checked, Action):
    """Hide again, with a Stealth check."""

    kind = "skirmish.hide"
    words = "skirmish hide"
    heading = "Hide"
    action = "hide"

    watched: bool = Field(False, title="An enemy is watching", description="An enemy has line of sight.")

    def act(self, figure: Figure, scene: Scene) -> Decision:
        if figure.hidden:
            raise Impossible(f"{figure.name} is already hidden.")
        check_may_hide(scene, figure.name, figure.profile.skills)
        if self.watched:
            scene.refuse("Stealth", f"An enemy has line of sight to {figure.name}.", field="watched")
        check = skill_check(figure, "Stealth", scene.skirmish, scene.rules).plus(self.stated(scene.rules))
        yield from self.pay_edge(figure, scene)
        text = f"{figure.name} tries to hide, and {check.headline(scene.rules)}"
        yield scene.say(text, working=[check.working(scene.rules)])
        result = yield from attempt(scene, figure, check, "Stealth check", self.edge_after)
        yield scene.say(result.verdict)
        yield from vanish(scene, figure) if result.passed else offer_edge(scene, figure, "hide", result)


class Look(Checked, Action):
    """Look for hidden enemies. Each one's side then says whether it is spotted."""

    kind = "skirmish.look"
    words = "skirmish look"
    heading = "Look for hidden enemies"
    action = "look"

    def act(self, figure: Figure, scene: Scene) -> Decision:
        check = skill_check(figure, "Perception", scene.skirmish, scene.rules).plus(self.stated(scene.rules))
        yield from self.pay_edge(figure, scene)
        text = f"{figure.name} looks for hidden enemies, and {check.headline(scene.rules)}"
        yield scene.say(text, figure, working=[check.working(scene.rules)])
        result = yield from attempt(scene, figure, check, "Perception check", self.edge_after)
        yield scene.say(f"Before range and cover: {result}", figure)
        if result.roll == DOUBLE_ONE:
            return
        search = Search(looker=figure.id, roll=result.roll, needed=result.roll - result.margin)
        for other in scene.skirmish.active:
            if other.hidden and other.side != figure.side:
                yield scene.set(other, searches=(*other.searches, search))


class Spot(FigureCommand):
    """Settle whether an enemy's look finds a hidden trooper, which rolls its Stealth afresh."""

    kind = "skirmish.spot"
    words = "skirmish spot"
    heading = "Settle a spotting"
    reveals = True
    keeps_offers = True

    range: Band = Field("short", description="From the trooper that looked.")
    cover: Cover = "none"
    out_of_sight: bool = Field(False, description="There is no line of sight, so nothing is rolled.")

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        if not figure.searches:
            raise Impossible(f"Nobody has looked for {figure.name}.", field="figure")
        search, rules = figure.searches[0], scene.rules
        looker = scene.skirmish.figure(search.looker)
        who = looker.known_as
        yield scene.set(figure, searches=figure.searches[1:])
        if self.out_of_sight:
            yield scene.say(f"{figure.name} is out of sight of {who}", figure)
            return
        noise = Term(0, "")
        if figure.noise:
            noise = Term(getattr(rules.spotting, figure.noise), figure.noise.replace("_", " "))
        table = [range_term(self.range, rules), cover_term(self.cover, rules), noise]
        perception = Check(rules.flagged("spotting.fired", "Spotting"), search.needed).plus(table)
        seeing = Result(search.roll, perception.margin(search.roll))
        stealth = skill_check(figure, "Stealth", scene.skirmish, rules)
        working = [perception.working(rules), f"Perception: {seeing}", stealth.working(rules)]
        yield scene.say(
            f"To stay hidden from {who}, {figure.name} {stealth.headline(rules)}", figure, working=working
        )
        hiding = yield from attempt(scene, figure, stealth, "Stealth check")
        if seeing.margin <= hiding.margin:  # a tie stays hidden [ruling]
            yield scene.say(f"{figure.name} stays hidden: {hiding}", figure)
        elif (yield from offer_edge(scene, figure, "stealth", hiding, seeing.margin, about=looker.id)):
            yield scene.say(f"{figure.name} will be spotted unless Edge is spent: {hiding}", figure)
        else:
            yield scene.set(figure, hidden=False, searches=())
            yield scene.say(f"{figure.name} is spotted by {who}", working=[f"Stealth: {hiding}"])


class Reveal(FigureCommand):
    """A hidden trooper shows itself. It costs no action."""

    kind = "skirmish.reveal"
    words = "skirmish reveal"
    heading = "Come into view"
    reveals = True
    in_play = False
    keeps_offers = True

    def play_as(self, figure: Figure, scene: Scene) -> Decision:
        if not figure.hidden:
            raise Impossible(f"{figure.name} is not hidden.", field="figure")
        yield scene.set(figure, hidden=False, searches=())
        yield scene.say(f"{figure.name} comes into view")
