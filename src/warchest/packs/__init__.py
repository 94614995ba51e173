"""Rule packs: TOML tables with exact formulas. Knows no game."""

from warchest.packs.formulas import Formula, Over
from warchest.packs.loading import amended, built_in_packs, load_pack, pack_from
from warchest.packs.model import Mark, Pack, Source, leaves
from warchest.packs.terms import Values

__all__ = [
    "Formula",
    "Mark",
    "Over",
    "Pack",
    "Source",
    "Values",
    "amended",
    "built_in_packs",
    "leaves",
    "load_pack",
    "pack_from",
]
