"""The crippling checklist for each kind of unit on the table."""

from collections.abc import Iterable
from typing import Any

from warchest.battletech.card_damage import crippling_conditions
from warchest.battletech.crippling import Damage, checklist, fatal_damage
from warchest.battletech.designs import TYPE_NAMES, Design
from warchest.battletech.rules import FatalDamage
from warchest.systems.chaos.rules import ChaosRules

_HELPLESS = "no weapons and immobile: out of this battle as if destroyed, though its grade is crippled"


def checklists(designs: Iterable[Design | None], pack: ChaosRules) -> dict[str, list[str]]:
    """Those of 'Mechs and vehicles are always there, since an enemy that is not yet known may have them."""
    if pack.cards:
        return {"any unit": crippling_conditions(pack.cards)}
    rules = pack.crippling
    kinds: dict[str, dict[str, Any]] = {TYPE_NAMES["mech"]: {}, TYPE_NAMES["vehicle"]: {"type": "vehicle"}}
    for design in filter(None, designs):
        size = f" of {design.troopers}" if design.has_troopers else ""
        jumps = design.motion.casefold() == "jump"
        figures = {"type": design.type, "troopers": design.troopers, "jump_infantry": jumps}
        kinds[TYPE_NAMES[design.type] + size] = figures
    lists = {kind: [it.condition for it in checklist(Damage(**said), rules)] for kind, said in kinds.items()}
    lists[TYPE_NAMES["mech"]].append(_HELPLESS)
    for kind, said in kinds.items() if rules.grades != FatalDamage() else ():
        for fatal in fatal_damage(Damage(**said), rules):
            lists.setdefault(f"{kind}: {fatal.grade} instead", []).append(fatal.condition)
    return dict(sorted(lists.items(), key=lambda it: list(kinds).index(it[0].partition(":")[0])))
