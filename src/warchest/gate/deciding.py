"""From orders to steps: names, rights, supplies, then the rules. Previews and real entries share it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from warchest.base.errors import Impossible
from warchest.dice import RollNeeded, SeededDice, TypedDice
from warchest.gate import access
from warchest.gate.log import seen
from warchest.gate.orders import PRICE_CURRENCY, Order, Outcome
from warchest.journal import Command, Line, Right, Viewer
from warchest.journal.adoption import AdoptRules
from warchest.journal.entries import Step
from warchest.journal.referee import A_PLAYERS
from warchest.journal.resolving import resolve
from warchest.journal.world import World
from warchest.packs import checked_pack


class Supplier:
    """What a command needs from outside its game, gathered first so that the command carries it."""

    def look_ups(self, world: World) -> Mapping[str, Callable[[str], object]]:
        """By the kind in a field's `Names` tag."""
        return {}

    def made_up(self, command: Command, world: World) -> str:
        """A sentence on whatever was typed in that should have been looked up, which takes the GM's word."""
        return ""

    def right(self, command: Command, world: World, viewer: Viewer) -> Right:
        """What this person may do about a command that has been made ready."""
        if viewer.is_gm:
            return Right.DO
        right = command.right(world.state(world.systems[command.system]), viewer)
        return Right.ASK if right is Right.DO and self.made_up(command, world) else right

    def supplied(self, command: Command, world: World, seed: str) -> Command:
        return command

    def made_ready(self, command: Command, world: World, viewer: Viewer, seed: str) -> Command:
        """`command` with ids for names. They come from the viewer's view, so no suggestion tells a secret."""
        if isinstance(command, AdoptRules):
            system = world.systems[command.game]
            checked_pack(system.rules, command.pack, "The pack", before=world.rules(system))
            return command
        system = world.systems[command.system]
        state = world.state(system) if viewer.is_gm else system.view(world.state(system), viewer)
        resolved = resolve(command, system, state, lambda: world.rules(system), self.look_ups(world))
        return self.supplied(resolved, world, seed)


@dataclass
class EntryBuilder:
    """One entry's orders, decided in turn on a scratch world."""

    world: World
    entry: int
    viewer: Viewer
    seed: str
    supplier: Supplier
    previewing: bool
    steps: list[Step] = field(default_factory=list)

    def decide(self, orders: Sequence[Command | Order]) -> Outcome:
        if not orders:
            raise Impossible("There is nothing to do.")
        for number, order in enumerate(orders, 1):
            lines: list[Line] = []
            try:
                self._decide(order if isinstance(order, Order) else Order(order), lines)
            except RollNeeded as stop:
                if not self.previewing:
                    raise
                told = [(step.lines, step.rolls) for step in self.steps]
                return Outcome(*seen(self.viewer, [*told, (lines, ())]), needs=stop.wanted)
            if number < len(orders):
                access.check_order_after(self.viewer, self.steps[-1])
        return Outcome(*seen(self.viewer, ((step.lines, step.rolls) for step in self.steps)))

    def _decide(self, order: Order, lines: list[Line]) -> None:
        access.check_order(self.viewer, order)
        command = self.supplier.made_ready(order.command, self.world, self.viewer, self.seed)
        command = command.with_real_dice() if order.dice else command
        if not isinstance(command, AdoptRules):
            system = self.world.systems[command.system]
            right = self.supplier.right(command, self.world, self.viewer)
            order = access.allowed(right, order, self.previewing)
            if self.world.awaits_rules(system.name):
                adoption = AdoptRules.of(system, self.world.rules(system))
                self.steps.append(self.world.decide(self._next_id(), self.entry, adoption, TypedDice(())))
        product = SeededDice(self.seed)
        dice_source = order.cup(
            None if self.previewing else product, product if command.previews_own_rolls else None
        )
        waiver = order.waiver() if self.viewer.is_gm else A_PLAYERS
        step = self.world.decide(self._next_id(), self.entry, command, dice_source, waiver, lines)
        dice_source.check_empty()
        if order.price is not None and PRICE_CURRENCY not in step.prices:
            raise Impossible("This has no price in SP for the GM to set.", field="price")
        self.steps.append(step)
        if isinstance(command, AdoptRules):
            system = self.world.systems[command.game]
            if follow_up := system.on_adoption(self.world.rules(system)):
                self.steps.append(self.world.decide(self._next_id(), self.entry, follow_up, TypedDice(())))
            return
        for follower in list(command.followers(self.world.state(system))):
            self._decide(Order(follower), [])

    def _next_id(self) -> str:
        return f"{self.entry}.{len(self.steps) + 1}"
