"""How long a ship's crew takes to improve."""

from typing import Annotated

from cyclopts import Parameter

from warchest.analysis.crews import expected_rolls
from warchest.base.exact import shown
from warchest.cli import output
from warchest.cli.options import READING, Pack, Reading
from warchest.systems.fleet import SYSTEM
from warchest.systems.fleet.rules import Level


def odds_crew(
    *,
    start: Annotated[Level, Parameter(name="--from")],
    to: Level,
    rules: Pack = "",
    options: Reading = READING,
) -> None:
    """The exact number of advancement rolls that a crew with no traits can expect between two levels."""
    rolls = expected_rolls(start, to, options.rules(SYSTEM, rules))
    told = f"From {start} to {to} takes {shown(rolls)} advancement rolls on average (exactly {rolls})."
    output.reply(options.json, {"expected_rolls": float(rolls), "exact": str(rolls)}, told)
