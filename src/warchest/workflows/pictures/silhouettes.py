"""The drawings that stand in for pictures. Plates take CSS's `fill`, and cockpit glass its `color`."""

import tomllib
from functools import cache
from pathlib import Path

from warchest.battletech.designs import Design
from warchest.battletech.measures import weight_class
from warchest.battletech.rules import BattleTechRules

PILOT, FORCE = "pilot", "force"
_VIEW_BOX = 'viewBox="-50 0 100 100"'


@cache
def _drawings() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def name_for(design: Design, rules: BattleTechRules) -> str:
    """The drawing for its type and, where there are several of those, its weight class."""
    if design.type == "mech" and "quad" in design.motion.lower():
        return "mech-quad"
    classed = f"{design.type}-{weight_class(design, rules)}"
    return next(it for it in (classed, design.type, f"{design.type}-heavy") if it in _drawings())


def _paths(name: str) -> str:
    def drawn(whole: str, paired: str, paint: str) -> str:
        whole, paired = (" ".join(_drawings()[name].get(key, "").split()) for key in (whole, paired))
        half = f'<path d="{paired}"{paint} transform="scale(-1 1)"/>' if paired else ""
        return f'<path d="{whole} {paired}"{paint}/>{half}' if whole or paired else ""

    return drawn("plates", "paired", ' fill-rule="evenodd"') + drawn(
        "glass", "paired_glass", ' fill="currentColor"'
    )


def svg(name: str) -> str:
    """One drawing as an element to put in a page."""
    return f'<svg class="silhouette" {_VIEW_BOX} aria-hidden="true">{_paths(name)}</svg>'


@cache
def sprite() -> str:
    """Every drawing as a symbol in one file, for pages to share."""
    symbols = "".join(f'<symbol id="{name}" {_VIEW_BOX}>{_paths(name)}</symbol>' for name in _drawings())
    return f'<svg xmlns="http://www.w3.org/2000/svg">{symbols}</svg>'
