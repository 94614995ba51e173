"""Who may do what."""

from collections.abc import Sequence

from warchest.base.errors import Forbidden, NeedsApproval
from warchest.gate.orders import Order
from warchest.journal import Command, Right, Viewer
from warchest.journal.entries import Entry, Step


def require_gm(viewer: Viewer, what: str) -> None:
    if not viewer.is_gm:
        raise Forbidden(f"Only the GM can {what}.")


def require_player(viewer: Viewer) -> None:
    if viewer.role == "spectator":
        raise Forbidden("A spectator can only watch.")


def check_order(viewer: Viewer, order: Order) -> None:
    require_player(viewer)
    if order.overrule or order.price is not None:
        require_gm(viewer, "overrule a rule or set a price")
    if type(order.command).right is Command.right:
        require_gm(viewer, "do that")


def allowed(right: Right, order: Order, previewing: bool) -> Order:
    """The order as far as this right goes.

    A player may preview what they may ask for, but not with dice: a good roll would show what it finds.
    """
    if right is Right.NONE:
        raise Forbidden("That is for the GM, or for the player who runs it.")
    if right is Right.ASK and not previewing:
        raise NeedsApproval("That needs the GM's approval.")
    return Order(order.command) if right is Right.ASK else order


def check_order_after(viewer: Viewer, step: Step) -> None:
    """Forbid a player's order after a roll: refusing it would save nothing, yet could tell the dice."""
    if step.used_the_seed and not viewer.is_gm:
        raise Forbidden("Warchest rolls for a player only in an entry's last order. Send the rest after it.")


def check_undo(viewer: Viewer, entry: Entry, steps: Sequence[Step]) -> None:
    if viewer.is_gm:
        return
    if entry.kind != "do" or not viewer.runs(entry.seat):
        raise Forbidden("Players undo only their own entries. Ask the GM.")
    if any(step.rolls or step.command.reveals for step in steps):
        raise Forbidden("That entry rolled or revealed something, so only the GM can undo it.")
