"""What a figure holds, and its ammunition. It holds one thing at a time [ruling]."""

from warchest.base.errors import Impossible, UnknownName, found
from warchest.base.exact import counted
from warchest.base.records import Name
from warchest.journal import Decision
from warchest.systems.skirmish.activations import Action
from warchest.systems.skirmish.rules import SkirmishRules, Weapon, spelt
from warchest.systems.skirmish.scene import Scene
from warchest.systems.skirmish.state import Figure, Item


def weapon_of(item: Item, rules: SkirmishRules) -> Weapon:
    """An item's ratings, with the ammunition that it is loaded with."""
    weapon = rules.weapons.get(item.name, item.issued)
    return with_piercing_rounds(weapon, rules) if item.piercing else weapon


def with_piercing_rounds(weapon: Weapon, rules: SkirmishRules) -> Weapon:
    piercing = rules.attack.piercing
    return weapon.but(ap=max(0, weapon.ap + piercing.ap), bd=max(0, weapon.bd + piercing.bd))


def held(figure: Figure) -> Item:
    return found(figure.in_hand, f"{figure.name}'s hands are empty. Ready a weapon first.")


def _named(figure: Figure, name: str, among: list[Item], where: str) -> Item:
    items = {item.name: item for item in among}
    if not (spelling := spelt(name, items)):
        raise UnknownName(f'{figure.name} has no "{name}" {where}.', items)
    return items[spelling]


def _take_in_hand(scene: Scene, figure: Figure, item: Item) -> Decision:
    if figure.hand:
        scene.refuse("Hands", f"{figure.name} is holding the {figure.hand}.", "Stow it or drop it first.")
    yield scene.set(figure, hand=item.name)


def let_go(scene: Scene, figure: Figure, *, dropped: int = 0) -> Decision:
    item = held(figure)
    yield scene.count(figure, item, carried=item.carried - 1, dropped=item.dropped + dropped)
    yield scene.set(figure, hand="", aim=0)


def _refuse_if_cooking(scene: Scene, figure: Figure) -> None:
    """Keep a cooked grenade in the hand. Its place must stay known, so even the GM cannot swap it out."""
    if (cooking := scene.skirmish.cooking(figure)) and cooking.in_hand:
        raise Impossible(f"{figure.name} is holding a cooked {cooking.name}. Throw it or drop it.")


class Ready(Action):
    """Take a stowed weapon or grenade in hand."""

    kind = "skirmish.ready"
    words = "skirmish ready"
    heading = "Ready a weapon"
    positional = ("figure", "weapon")
    action = "ready"

    weapon: Name

    def act(self, figure: Figure, scene: Scene) -> Decision:
        _refuse_if_cooking(scene, figure)
        item = _named(figure, self.weapon, figure.stowed, "stowed")
        yield from _take_in_hand(scene, figure, item)
        yield scene.say(f"{figure.name} readies the {item.name}", figure)


class PickUp(Action):
    """Take a weapon that the trooper dropped back in hand."""

    kind = "skirmish.pick-up"
    words = "skirmish pick-up"
    heading = "Pick up a weapon"
    positional = ("figure", "weapon")
    action = "pick-up"

    weapon: Name

    def act(self, figure: Figure, scene: Scene) -> Decision:
        _refuse_if_cooking(scene, figure)
        item = _named(figure, self.weapon, [item for item in figure.items if item.dropped], "on the ground")
        yield from _take_in_hand(scene, figure, item)
        yield scene.say(f"{figure.name} picks up the {item.name}", figure)
        yield scene.count(figure, item, carried=item.carried + 1, dropped=item.dropped - 1)


class Stow(Action):
    """Put away what is in hand."""

    kind = "skirmish.stow"
    words = "skirmish stow"
    heading = "Stow a weapon"
    action = "stow"
    spoils_aim = True

    def act(self, figure: Figure, scene: Scene) -> Decision:
        _refuse_if_cooking(scene, figure)
        yield scene.say(f"{figure.name} stows the {held(figure).name}", figure)
        yield scene.set(figure, hand="", aim=0)


class Drop(Action):
    """Let fall what is in hand. A cooked grenade goes on cooking where it lies."""

    kind = "skirmish.drop"
    words = "skirmish drop"
    heading = "Drop a weapon"
    action = "drop"
    spoils_aim = True

    def act(self, figure: Figure, scene: Scene) -> Decision:
        yield scene.say(f"{figure.name} drops the {held(figure).name}", figure)
        if (cooking := scene.skirmish.cooking(figure)) and cooking.in_hand:
            yield scene.light(cooking, in_hand=False)
            yield from let_go(scene, figure)
        else:
            yield from let_go(scene, figure, dropped=1)


class Reload(Action):
    """Load a fresh magazine or power pack. What was left in the old one is lost."""

    kind = "skirmish.reload"
    words = "skirmish reload"
    heading = "Reload"
    action = "reload"

    def act(self, figure: Figure, scene: Scene) -> Decision:
        item = held(figure)
        shots = weapon_of(item, scene.rules).shots
        if item.loaded >= shots:
            raise Impossible(f"The {item.name} {'is full' if shots else 'takes no ammunition'}.")
        if not item.magazines:
            scene.refuse("Ammunition", f"{figure.name} has no spare magazine for the {item.name}.")
        left = max(0, item.magazines - 1)
        working = [f"{counted(shots, 'round')}, and {counted(left, 'spare magazine')}"]
        yield scene.say(f"{figure.name} reloads the {item.name}", figure, working=working)
        if item.loaded:
            scene.warn(f"The old magazine is thrown away with {counted(item.loaded, 'round')} in it", figure)
        yield scene.count(figure, item, loaded=shots, magazines=left)
