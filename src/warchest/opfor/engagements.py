"""What a campaign tells the builder about the battle that an OpFor is for."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from warchest.base.exact import Number
from warchest.battletech.enemies import Composition, Enemy, Fielded
from warchest.battletech.rules import ForceLevel, Formation, Measure


@dataclass(frozen=True)
class Engagement:
    """The defaults are those of a battle outside any campaign."""

    measure: Measure
    budget_on: Callable[[Measure], tuple[Number, str]] | None = None  # with its working
    skill: ForceLevel = "regular"
    composition: Composition = "any"
    formation: Formation = "lance"
    players: int = 0  # how many units they deployed
    faction: str = ""
    rating: str = ""
    year: int | None = None
    at_large: Mapping[str, Enemy] = field(default_factory=dict)
    past_leaders: Collection[str] = ()
    named: Sequence[Fielded] = ()  # those whom the track names, and who can take the field
    warnings: Sequence[str] = ()  # of those who cannot
