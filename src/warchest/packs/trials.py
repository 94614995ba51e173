"""Trying a pack's formulas, to refuse one that can never give a usable result."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from pydantic import BaseModel

from warchest.base.errors import BadInput, Problem
from warchest.packs.formulas import Formula, FormulaFailed
from warchest.packs.model import Pack

# From a count of wounds to a price in C-bills.
_SAMPLES = (1, 2, 3, 5, 10, 20, 25, 35, 50, 55, 75, 100, 200, 1_000, 10_000, 10**6, 10**7, 10**8)
_MOST_TRIALS = 20_000


def require_workable(pack: Pack, source: object, *, before: Pack | None = None) -> None:
    """Refuse the formulas that fail whatever they are given.

    Those already in the pack `before` pass, so that an old campaign's can be put right one at a time.
    """
    standing = dict(formulas_of(before)) if before else {}
    problems = [
        Problem(key, cause)
        for key, formula in formulas_of(pack)
        if standing.get(key) != formula and (cause := _why_never(formula))
    ]
    if problems:
        raise BadInput(source, problems)


def formulas_of(part: object, key: str = "") -> Iterator[tuple[str, Formula]]:
    """Every formula in a pack, with its dotted key."""
    if isinstance(part, Formula):
        yield key, part
    elif isinstance(part, BaseModel | Mapping):
        for name, inner in dict(part).items():
            yield from formulas_of(inner, f"{key}.{name}".lstrip("."))


def _why_never(formula: Formula) -> str:
    """The first trial's failure, if every trial fails. One with too many trials to finish is let pass."""
    ranges = [(*_SAMPLES, 0) if name in formula.over.may_be_zero else _SAMPLES for name in formula.used]
    trials, first = product(*ranges), ""
    for figures in islice(trials, _MOST_TRIALS):
        try:
            formula(dict(zip(formula.used, figures, strict=True)))
        except FormulaFailed as failure:
            first = first or failure.cause
        else:
            return ""
    return "" if next(trials, None) else f'"{formula.text}" can never work: it {first}'
