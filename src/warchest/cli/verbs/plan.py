"""How best to spend, or to get out of debt."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.console import RenderableType

from warchest.base.exact import shown, signed
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, ForceName, Reading

if TYPE_CHECKING:
    from warchest.analysis.planner import Plan


def plan(
    *,
    track: Annotated[
        str | None,
        Parameter(name="--next", help="The track to keep the fee for; else the prepared or cheapest."),
    ] = None,
    keep: Annotated[
        tuple[str, ...], Parameter(help="A unit not to sell, besides those marked to keep.")
    ] = (),
    fee: Annotated[
        int | None, Parameter(help="The sum to keep in hand, with any debt cleared, if not a track's cost.")
    ] = None,
    apply: Annotated[bool, Parameter(help="Carry out the plan, as one entry.")] = False,
    force: ForceName = None,
    options: Reading = READING,
) -> None:
    """Find the repairs, healing and sales that leave the most fighting strength for the next track."""
    with options.open() as campaign:
        best = campaign.plan(force, track=track, keep=keep, fee=fee)
        entry = campaign.do(*best.commands).entry if apply and best.actions else None
        if entry:
            note_saved()
    ending = f"Done, as entry {entry}." if entry else "Nothing was saved. Carry it out with --apply."
    told = [*_told(best), *([output.text(ending, "bold")] if best.actions else [])]
    output.reply(options.json, best.as_data() | {"entry": entry}, *told)


def _told(best: "Plan") -> Iterator[RenderableType]:
    yield output.text(best.summary, "bold")
    for number, action in enumerate(best.actions, 1):
        gain = f"strength {signed(action.gain)}; " if action.gain else ""
        left = ", ".join(f"{shown(amount)} {name}" for name, amount in action.balances.items())
        yield output.indented(f"{number}. {action.text} ({gain}{left} left)", 1)
        yield from (output.indented(working, 3, "dim") for working in action.working)
    if best.kept:
        yield f"Not for sale: {', '.join(best.kept)}."
    yield from best.notes
