"""What the names in a roster mean, and what to do about those that the catalogue lacks."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from warchest.base.errors import BadInput, Problem, UnknownName, WayOut
from warchest.base.names import folded
from warchest.battletech.designs import Design
from warchest.battletech.rules import BattleTechRules
from warchest.catalog import Catalog
from warchest.exchange.roster_cells import (
    blank_row,
    own_design,
    stated_figures,
    with_typed,
)
from warchest.exchange.roster_columns import FIELDS

Nearest = dict[str, tuple[str, ...]]  # the catalogue's nearest designs, by a name that it lacks

_OFFERED = 5
_CONSIDERED = 200  # more than any chassis has variants


class UnknownDesigns(BadInput):
    """A roster with nothing wrong but its names."""

    def __init__(self, source: str, problems: Iterable[Problem], nearest: Nearest) -> None:
        super().__init__(
            source,
            problems,
            WayOut("Say which design each name means.", "designs"),
            WayOut("Or give the stats of a design of your own.", "custom"),
            WayOut("Or leave such units out.", "skip_unknown"),
            WayOut("Or get the full catalogue.", command="catalog download"),
        )
        self.nearest = nearest


@dataclass
class Question:
    """Which design a name is. `stated` are the figures that the file gives for it, as they are written."""

    name: str
    nearest: Sequence[Design]  # the best fit first
    stated: Mapping[str, str] = field(default_factory=dict)
    taken_as: Design | None = None
    is_custom: bool = False
    problem: str = ""


@dataclass
class DesignNames:
    """By a name in the file, `meant` gives the catalogue's name, or nothing to leave the unit out.

    `custom` gives figures for a design of one's own, by their headings. `held` are a force's own designs.
    """

    catalog: Catalog
    meant: Mapping[str, str] = field(default_factory=dict)
    skip_unknown: bool = False
    custom: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    held: Sequence[Design] = ()
    rules: BattleTechRules | None = None  # with none, a design of its own needs all the classic figures
    unknown: Nearest = field(default_factory=dict, init=False)
    questions: dict[str, Question] = field(default_factory=dict, init=False)  # by folded name

    def __post_init__(self) -> None:
        self._designs = {
            folded(name): self.catalog.find(design) if design else None for name, design in self.meant.items()
        }
        self._custom = {folded(name): figures for name, figures in self.custom.items()}
        self._held = {folded(design.name): design for design in self.held}
        self._declined: dict[str, None] = {}

    def is_answered(self, name: str) -> bool:
        return folded(name) in self._designs or folded(name) in self._custom

    def figures_for(self, name: str) -> Mapping[str, str] | None:
        return self._custom.get(folded(name))

    def get(self, name: str) -> Design | None:
        if self.is_answered(name):
            return self._designs.get(folded(name))
        return self._held.get(folded(name)) or self.catalog.get(name)

    def declines(self, name: str) -> bool:
        """Whether the GM leaves this design out, which is noted."""
        if self._designs.get(folded(name), True) is None:
            self._declined[name] = None
        return name in self._declined

    def find(self, name: str) -> Design | None:
        """None for one that is not known, which is noted."""
        design = self.get(name)
        if design and not self.is_answered(name):
            return design
        question = self.ask(name)
        if (figures := self.figures_for(name)) is not None:
            design, question.is_custom = self._own(question, figures), True
        question.taken_as = design
        if not design and not self.declines(name):
            self.unknown[name] = tuple(it.name for it in question.nearest)
        return design

    def ask(self, name: str, search: str = "", misfit: Callable[[Design], int] = lambda _: 0) -> Question:
        if folded(name) not in self.questions:
            like = sorted(self._like(search or name), key=lambda it: (misfit(it), not self.holds(it)))
            self.questions[folded(name)] = Question(name, like[:_OFFERED])
        return self.questions[folded(name)]

    def holds(self, design: Design) -> bool:
        return folded(design.name) in self._held

    def cause(self, name: str) -> str:
        if (question := self.questions.get(folded(name))) and question.problem:
            return f'"{name}": {question.problem}'
        return str(UnknownName(f'"{name}" is not one design in the catalogue.', self.unknown[name]))

    def left_out(self) -> list[str]:
        lists: dict[str, Iterable[str]] = {
            "The catalogue lacks these, so only their pilots join": self.unknown if self.skip_unknown else (),
            "These are left out, so only their pilots join": self._declined,
        }
        return [f"{why}: {', '.join(names)}." for why, names in lists.items() if names]

    def unused_answers(self) -> list[str]:
        unused = [name for name in (*self.meant, *self.custom) if folded(name) not in self.questions]
        return [f"No unit that was read is called {', '.join(unused)}."] if unused else []

    def _like(self, name: str) -> list[Design]:
        found = self.catalog.search(name, _CONSIDERED)
        if name.endswith("s"):
            found += self.catalog.search(name[:-1], _CONSIDERED)
        try:
            found.append(self.catalog.find(name))
        except UnknownName as error:
            found += filter(None, map(self.catalog.get, error.suggestions))
        return list({design.name: design for design in found}.values())

    def _own(self, question: Question, figures: Mapping[str, str]) -> Design | None:
        row = with_typed(blank_row(question.name), figures)
        needed = self.rules.needed_figures if self.rules else ("tons", "bv", "cost")
        if lacking := [key for key in needed if not row[key]]:
            question.problem = what_it_lacks(lacking)
            return None
        stated = stated_figures(row, None)
        design = None if row.sheet.problems else own_design(row, question.name, stated)
        question.problem = in_sentences(row.sheet.problems)
        return design


def in_sentences(problems: Iterable[Problem]) -> str:
    """Problems with a design's figures, each under its heading alone."""
    headed = ((re.split(r", |\(", place)[-1].rstrip(")"), cause) for place, cause in problems)
    return " ".join(f"The {heading} {cause.rstrip('.')}." for heading, cause in headed)


def what_it_lacks(keys: Sequence[str]) -> str:
    *others, last = (FIELDS[key].heading for key in keys)
    lacking = f"its {', '.join(others)} and {last}" if others else f"only its {last}"
    return f"As a design of your own, it lacks {lacking}."
