"""A force that is linked by C3 or C3i: which designs can join it, and whether it holds together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from warchest.base.exact import counted
from warchest.battletech.designs import NETWORK_NAMES, Design

Linked = Literal["c3", "c3i"]

_C3_LANCE = 4  # a master and its three slaves


def carries(design: Design, network: Linked | None) -> bool:
    """Any design will do where no network is asked for."""
    return network is None or design.network == network or (network, design.network) == ("c3", "c3-master")


def masters_for(count: int) -> int:
    return -(-count // _C3_LANCE)


def c3_quotas(count: int, standing: Sequence[Design]) -> dict[str, int]:
    """How many more masters and slaves a force of `count` has room for, besides those `standing`."""
    had = Counter(design.network for design in standing)
    waiting = count - len(standing)
    masters = min(max(masters_for(waiting + had["c3"] + had["c3-master"]) - had["c3-master"], 0), waiting)
    return {"c3-master": masters, "c3": waiting - masters}


def network_faults(designs: Sequence[Design], network: Linked) -> Iterator[str]:
    linked = [design for design in designs if carries(design, network)]
    if outside := [design.name for design in designs if not carries(design, network)]:
        yield f"These are not known to carry {NETWORK_NAMES[network]}: {', '.join(outside)}."
    masters = sum(design.network == "c3-master" for design in linked)
    if network == "c3" and masters < (needed := masters_for(len(linked))):
        yield (
            f"It takes {counted(needed, 'C3 master')} to link {counted(len(linked), 'unit')}, "
            f"and this force has {masters or 'none'}."
        )
