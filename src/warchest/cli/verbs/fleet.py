"""Where a fleet stands."""

from typing import Annotated

from cyclopts import Parameter

from warchest.cli import output
from warchest.cli.options import READING, Reading


def status(
    *,
    fleet: Annotated[str | None, Parameter(help="Which fleet, where there are several.")] = None,
    options: Reading = READING,
) -> None:
    """Show a fleet's ships and crews, and the battle that it is in."""
    with options.open() as campaign:
        report = campaign.status(fleet, game="fleet")
    columns = ["Ship", "DF>", "Crew", "Traits", *(["Damage", "End roll"] if report["battle"] else [])]
    rows = (
        [
            s["name"],
            s["df"],
            f"{s['crew']} ({s['die']})",
            ", ".join(s["traits"]),
            s["damage"],
            "due" * s["end_roll"],
        ][: len(columns)]
        for s in report["ships"]
    )
    enemies = ", ".join(f"{enemy['name']} (DF {enemy['df']})" for enemy in report["enemies"])
    parts = output.text(report["standing"], "bold"), output.table("", columns, rows)
    output.reply(options.json, report, *parts, *([f"Enemy: {enemies}"] if enemies else []))
