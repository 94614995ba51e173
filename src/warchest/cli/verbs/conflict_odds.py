"""The odds of a Tactical Conflict battle, from bare figures."""

from typing import Annotated

from cyclopts import Parameter

from warchest.analysis.conflict.calculator import conflict_odds, gap_told, mix_told, percent
from warchest.analysis.conflict.rounds import LEFT_OUT
from warchest.cli import output
from warchest.cli.options import READING, Pack, Reading
from warchest.systems.conflict import SYSTEM


def odds(
    *,
    skill: Annotated[tuple[int, int], Parameter(help="Each side's Intelligence + training: 65 55.")],
    forces: Annotated[tuple[int, int], Parameter(help="Each side's Forces, up to 200: 40 50.")],
    bids: Annotated[
        tuple[int, int] | None, Parameter(help="Each bids this much every round, or all it has left.")
    ] = None,
    bid_cap: Annotated[int | None, Parameter(help="The most that a side may bid.")] = None,
    rules: Pack = "",
    options: Reading = READING,
) -> None:
    """The first side's chances in a whole battle: with best play on both sides, or at steady bids."""
    pack = options.rules(SYSTEM, rules)
    with output.progress("Solving the battle") as progress:
        found = conflict_odds(skill, forces, bids=bids, bid_cap=bid_cap, rules=pack, progress=progress)
    if bids:
        found = {outcome: float(chance) for outcome, chance in found.items()}
        win, loss, draw = map(percent, found.values())
        told = [
            f"At bids of {bids[0]} and {bids[1]}, the first side wins {win}, loses {loss} and draws {draw}."
        ]
    else:
        told = [
            f"With best play by both, the first side's chance is {percent(found['value'])} (a draw is half).",
            f"Its best play now: {mix_told(found['bids'])}. {gap_told(found['gap'])}",
        ]
    output.reply(
        options.json, found, *told, output.text(f"{LEFT_OUT} Intelligence is taken as equal.", "dim")
    )
