"""Putting figures on the table, and the GM's changes to them."""

from typing import Annotated, Any

from pydantic import Field

from warchest.base.errors import BadInput, Impossible
from warchest.base.names import folded, require_unused
from warchest.base.records import Label, Name
from warchest.journal import Decision, Flag
from warchest.systems.skirmish.armour import Harm
from warchest.systems.skirmish.effects import FigureJoined, FigureRemoved
from warchest.systems.skirmish.orders import FigureName, SkirmishCommand
from warchest.systems.skirmish.rules import DamageKind, Points, SkirmishRules, Weapon, spelt
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.sheets import (
    FigureSheet,
    Levels,
    Scores,
    issue,
    kit_of,
    left_behind,
    levels,
    problems_with,
    profile_of,
    unknown_names,
)
from warchest.systems.skirmish.shooting import check_reachable
from warchest.systems.skirmish.state import Figure, Item, Profile, Status
from warchest.systems.skirmish.stealth import check_may_hide
from warchest.systems.skirmish.stored import StoredItem, StoredProfile
from warchest.systems.skirmish.wounds import fall, harmed, hit


class AddFigure(SkirmishCommand, FigureSheet):
    """Add a trooper. One that arrives during a turn acts from the next."""

    kind = "skirmish.figure-add"
    words = "skirmish figure add"
    heading = "Add a trooper"
    positional = ("name",)
    keeps_offers = True

    def play(self, scene: Scene) -> Decision:
        skirmish, rules = scene.skirmish, scene.rules
        require_unused("trooper", self.name, skirmish.figures)
        if problems := list(problems_with(self, rules)):
            raise BadInput(self.name, problems)
        side = next((side for side in skirmish.sides if folded(side) == folded(self.side)), self.side)
        profile, items = profile_of(self, rules).but(side=side), kit_of(self, rules)
        if self.hidden:
            check_may_hide(scene, self.name, profile.skills)
        if side not in skirmish.sides:
            yield scene.now(sides=(*skirmish.sides, side))
        yield FigureJoined(
            skirmish=skirmish.id,
            figure=scene.new_id(),
            name=self.name,
            profile=StoredProfile.of(profile),
            items=tuple(map(StoredItem.of, items)),
            hand=items[0].name if items else "",
            edge=profile.attributes["EDG"],
            hidden=self.hidden,
        )
        text = f"{self.name} joins {side}" + (", hidden" if self.hidden else "")
        kit = ", ".join([*(item.name for item in items), f"armour: {profile.armour}"])
        yield scene.say(text, skirmish.figure(scene.new_id()), working=[kit])
        if replaced := left_behind(self, rules):
            without = f"goes without the {profile.archetype}'s usual {' and '.join(replaced)}"
            scene.warn(f"{self.name} {without}", skirmish.figure(scene.new_id()))


class RemoveFigure(SkirmishCommand):
    """Take a trooper out before the first turn. A side goes with its last trooper."""

    kind = "skirmish.figure-remove"
    words = "skirmish figure remove"
    heading = "Remove a trooper"
    positional = ("figure",)

    figure: FigureName = Field(title="Trooper")

    def play(self, scene: Scene) -> Decision:
        figure = scene.skirmish.figure(self.figure)
        if scene.skirmish.phase != "setup":
            raise Impossible(f"The skirmish has started. Set {figure.name}'s status to withdrawn instead.")
        yield scene.say(f"{figure.name} is taken out of {scene.skirmish.name}", figure)
        yield FigureRemoved(skirmish=scene.skirmish.id, figure=figure.id)
        if all(other.side != figure.side for other in scene.skirmish.figures.values()):
            yield scene.now(sides=tuple(side for side in scene.skirmish.sides if side != figure.side))


class EditFigure(SkirmishCommand):
    """The GM changes a trooper's card or its condition."""

    kind = "skirmish.figure-edit"
    words = "skirmish figure edit"
    heading = "Change a trooper"
    positional = ("figure",)
    in_play = False
    keeps_offers = True

    figure: FigureName = Field(title="Trooper")
    name: Name | None = None
    player: Label | None = Field(None, description="The player who runs it.")
    squad: Label | None = None
    leader: bool | None = None
    attributes: Scores = Field({}, description="Such as STR, from 1 to 10.")
    skills: Levels = Field({}, description="Such as Stealth, with its level.")
    armour: Name | None = None
    issued: Annotated[tuple[Name, ...], Flag("issue")] = Field(
        (),
        title="Hand over",
        description="A weapon to give it, or to load afresh with spare magazines; one more of a grenade.",
    )
    status: Status | None = None
    damage: Points | None = None
    fatigue: Points | None = None
    edge: Points | None = None
    stunned: bool | None = None
    bleeding: bool | None = None
    hidden: bool | None = None

    def play(self, scene: Scene) -> Decision:
        figure, rules = scene.skirmish.figure(self.figure), scene.rules
        given = {key: value for key, value in self if value not in (None, (), {})}
        working = [
            f"{key}: {_words(value)}" for key, value in given.items() if key not in ("skirmish", "figure")
        ]
        if not working:
            raise Impossible("Say what to change.")
        require_unused("trooper", self.name or figure.name, scene.skirmish.figures, figure.id)
        problems = [
            *unknown_names("skills", "skill", self.skills, rules.skill_names),
            *unknown_names("armour", "armour", [self.armour or ""], rules.armour),
            *unknown_names("issued", "weapon", self.issued, rules.weapons),
        ]
        if problems:
            raise BadInput(figure.name, problems)
        condition = ("name", "status", "damage", "fatigue", "edge", "stunned", "bleeding", "hidden")
        changes = {key: given[key] for key in condition if key in given}
        score = figure.scores["EDG"]
        if self.edge is None and (gained := self.attributes.get("EDG", score) - score):
            changes["edge"] = max(0, figure.edge + gained)  # what has been spent stays spent
            working.append(f"Edge points: {changes['edge']}")
        yield scene.set(
            figure, profile=self._profile(figure, rules), items=self._kit(figure, rules), **changes
        )
        yield scene.say(f"The GM changed {figure.name}", figure, working=working)
        if figure.searches and not (figure.hidden and figure.active):
            yield scene.set(figure, searches=())
        if figure.status != "withdrawn":
            after = harmed(figure, Harm(0, 0), rules)  # full tracks have their effect, however they filled
            yield scene.set(figure, damage=after.damage, fatigue=after.fatigue)
            yield from fall(scene, figure, after.status)

    def _profile(self, figure: Figure, rules: SkirmishRules) -> Profile:
        was = figure.profile
        changes: dict[str, Any] = {"player": self.player, "squad": self.squad, "leader": self.leader}
        if armour := spelt(self.armour or "", rules.armour):
            changes |= {"armour": armour, "issued_armour": rules.armour[armour]}
        return was.but(
            attributes=was.attributes | self.attributes,
            skills=was.skills | levels(self.skills, rules),
            **{key: value for key, value in changes.items() if value is not None},
        )

    def _kit(self, figure: Figure, rules: SkirmishRules) -> tuple[Item, ...]:
        kit = {item.name: item for item in figure.items}
        for name in self.issued:
            fresh = issue(spelt(name, rules.weapons), rules)
            had = kit.get(fresh.name)
            if had and fresh.issued.falls:
                fresh = had.but(carried=had.carried + 1)
            elif had:
                fresh = had.but(loaded=fresh.loaded, magazines=fresh.magazines)
            kit[fresh.name] = fresh
        return tuple(kit.values())


def _words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {figure}" for key, figure in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (", ".join(value) if isinstance(value, tuple) else str(value)) or "none"


class Hurt(SkirmishCommand):
    """The GM deals damage from a fall, a fire or a mine. Armour and every check apply as usual."""

    kind = "skirmish.hurt"
    words = "skirmish hurt"
    heading = "Deal damage"
    positional = ("figure", "damage")
    keeps_offers = True

    figure: FigureName = Field(title="Trooper")
    damage: Points
    ap: Points = Field(0, title="Armor Piercing", description="Its Armor Piercing.")
    type: DamageKind = Field(
        "M", title="Kind of damage", description="Melee, Ballistic, Energy or eXplosive."
    )

    def play(self, scene: Scene) -> Decision:
        figure, cause = scene.skirmish.figure(self.figure), Weapon(ap=self.ap, kind=self.type, bd=self.damage)
        check_reachable(None, figure)
        return hit(scene, figure, cause, self.damage, f"{cause.rating} from the GM")
