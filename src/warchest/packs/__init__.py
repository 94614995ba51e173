"""Rule packs: TOML tables with exact formulas. Knows no game."""

from warchest.packs.formulas import Formula, FormulaFailed, Over
from warchest.packs.loading import (
    amended,
    built_in_packs,
    checked_pack,
    load_pack,
    pack_from,
    read_pack,
    saved_pack,
)
from warchest.packs.model import Mark, Pack, Source, figure_told, leaves
from warchest.packs.terms import Values
from warchest.packs.trials import formulas_of

__all__ = [
    "Formula",
    "FormulaFailed",
    "Mark",
    "Over",
    "Pack",
    "Source",
    "Values",
    "amended",
    "built_in_packs",
    "checked_pack",
    "figure_told",
    "formulas_of",
    "leaves",
    "load_pack",
    "pack_from",
    "read_pack",
    "saved_pack",
]
