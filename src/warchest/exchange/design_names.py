"""What the names in a roster mean, and what to do about those that the catalogue lacks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from warchest.base.errors import BadInput, Problem, UnknownName, WayOut
from warchest.base.names import folded
from warchest.battletech.designs import Design
from warchest.catalog import Catalog

Nearest = dict[str, tuple[str, ...]]  # the catalogue's nearest designs, by a name that it lacks


class UnknownDesigns(BadInput):
    """A roster with nothing wrong but its names."""

    def __init__(self, source: str, problems: Iterable[Problem], nearest: Nearest) -> None:
        super().__init__(
            source,
            problems,
            WayOut("Say which design each name means.", "designs"),
            WayOut("Or leave such units out.", "skip_unknown"),
            WayOut("Or import their designs.", command="catalog import"),
        )
        self.nearest = nearest


@dataclass
class DesignNames:
    """`meant` gives the catalogue's name for a name in the file."""

    catalog: Catalog
    meant: Mapping[str, str] = field(default_factory=dict)
    skip_unknown: bool = False
    unknown: Nearest = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self._designs = {folded(name): self.catalog.find(design) for name, design in self.meant.items()}

    def get(self, name: str) -> Design | None:
        return self._designs.get(folded(name)) or self.catalog.get(name)

    def find(self, name: str) -> Design | None:
        """None for one that is not known, which is noted."""
        try:
            return self.get(name) or (None if name in self.unknown else self.catalog.find(name))
        except UnknownName as error:
            self.unknown[name] = error.suggestions
            return None

    def cause(self, name: str) -> str:
        return str(UnknownName(f'"{name}" is not one design in the catalogue.', self.unknown[name]))

    def left_out(self) -> list[str]:
        names = ", ".join(self.unknown)
        return [f"The catalogue lacks these, so only their pilots join: {names}."] if names else []
