"""What the library can tell with no campaign open."""

from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from warchest import catalog
from warchest.analysis.crews import expected_rolls
from warchest.base.files import Document
from warchest.base.names import pick
from warchest.base.records import validated
from warchest.battletech.designs import Design
from warchest.systems import chaos, fleet
from warchest.systems.chaos.price_list import PriceList
from warchest.systems.fleet.rules import LEVELS

if TYPE_CHECKING:
    from warchest.opfor.builder import OpForBuilder


def import_catalog(*files: str | Path, encoding: str | None = None) -> catalog.ImportReport:
    """Add the files' designs to the catalogue in the data folder or, if any has a problem, none."""
    return catalog.import_catalog(Document.read(file, encoding) for file in files)


def search_catalog(text: str, *, limit: int = 20) -> list[Design]:
    """The designs most like `text`, best first."""
    return catalog.load_catalog().search(text, limit)


def price(design: str | Design | dict[str, Any], rules: str | Path = "chaos") -> dict[str, Any]:
    """What `warchest price --json` prints, for a catalogue name or a design's own figures."""
    found = (
        catalog.load_catalog().find(design)
        if isinstance(design, str)
        else validated(Design, design, "The design")
    )
    return PriceList.of(found, chaos.SYSTEM.load_pack(rules)).as_data()


def crew_odds(start: str, goal: str, rules: str | Path = "fleet") -> Fraction:
    """The advancement rolls that a ship's crew with no traits can expect to need between two levels."""
    levels = {str(level): level for level in LEVELS}
    first, last = (levels[pick("crew level", name, levels)] for name in (start, goal))
    return expected_rolls(first, last, fleet.SYSTEM.load_pack(rules))


def roll_opfor(rules: str | Path = "chaos", **wishes: Any) -> "OpForBuilder":
    """An OpFor with no campaign, to adjust or export: `roll_opfor(budget=5000, skill="veteran")`."""
    from warchest.opfor.builder import OpForBuilder

    return OpForBuilder(chaos.SYSTEM.load_pack(rules)).roll(**wishes)
