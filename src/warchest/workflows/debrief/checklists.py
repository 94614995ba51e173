"""The crippling checklist for each kind of unit on the table."""

from collections.abc import Iterable
from typing import Any

from warchest.battletech.crippling import Damage, checklist
from warchest.battletech.designs import TYPE_NAMES, Design
from warchest.battletech.rules import Crippling

_HELPLESS = "no weapons and immobile: out of this battle as if destroyed, though its grade is crippled"


def checklists(designs: Iterable[Design | None], rules: Crippling) -> dict[str, list[str]]:
    """Those of 'Mechs and vehicles are always there, since an enemy that is not yet known may have them."""
    kinds: dict[str, dict[str, Any]] = {TYPE_NAMES["mech"]: {}, TYPE_NAMES["vehicle"]: {"type": "vehicle"}}
    for design in filter(None, designs):
        size = f" of {design.troopers}" if design.has_troopers else ""
        jumps = design.motion.casefold() == "jump"
        figures = {"type": design.type, "troopers": design.troopers, "jump_infantry": jumps}
        kinds[TYPE_NAMES[design.type] + size] = figures
    lists = {kind: [it.condition for it in checklist(Damage(**said), rules)] for kind, said in kinds.items()}
    lists[TYPE_NAMES["mech"]].append(_HELPLESS)
    return lists
