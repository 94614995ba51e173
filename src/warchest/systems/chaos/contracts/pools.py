"""A pool of both sides' wrecks, from which they pick in turn. The report says who has what."""

from collections.abc import Mapping, Sequence

from warchest.base.prose import possessive
from warchest.battletech.units import Unit
from warchest.journal import Decision, Line
from warchest.systems.chaos.shares import Fought


def is_own_pick(turn: int, *, has_won: bool) -> bool:
    """The winner picks first, in turn 0."""
    return (turn % 2 == 0) == has_won


def picks(pool: int, *, has_won: bool) -> int:
    return sum(is_own_pick(turn, has_won=has_won) for turn in range(pool))


def check_the_picks(
    side: Sequence[Fought],
    rivals: Sequence[Fought],
    lost: Mapping[str, list[Unit]],
    taken: int,
    *,
    has_won: bool,
) -> Decision:
    """Only where the whole pool is known: against other forces, or an OpFor whose fates are reported."""
    force, report = side[0].share.force, side[0].share.report
    if report.agreed or not (rivals or report.enemies):
        return
    left = () if rivals else force.faced[-1].enemies
    ours = taken + sum(map(_recovered, side))
    theirs = sum(len(lost[it.share.force.id]) for it in side) + sum(map(_recovered, rivals))
    theirs += sum(it.fate in ("destroyed", "captured") and it.unit.grade != "obliterated" for it in left)
    if ours > (due := picks(ours + theirs, has_won=has_won)):
        text = (
            f"Picking in turn from a pool of {ours + theirs} gives {possessive(force.name)} side {due},"
            f" but it has {ours}, counting those of its own that it recovers"
        )
        yield Line(text=text, warning=True)


def _recovered(fought: Fought) -> int:
    """How many of a force's units were down on the field, and are still its own."""
    units = filter(None, map(fought.share.force.units.get, fought.sortie.fought))
    return sum(it.grade == "destroyed" or it.id in fought.share.report.immobilised for it in units)
