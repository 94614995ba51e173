"""Which terms to ask for."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.console import RenderableType

from warchest.base.exact import counted, shown, signed
from warchest.campaign.campaign import FORECAST_RUNS
from warchest.cli import output
from warchest.cli.options import READING, ForceName, Reading

if TYPE_CHECKING:
    from warchest.analysis.contracts.outlook import Advice, Negotiation

_SHOWN = 10


def advise(
    contract: str,
    /,
    *,
    every: Annotated[
        bool, Parameter(name="--all", help=f"List them all, not just the best {_SHOWN}.")
    ] = False,
    runs: Annotated[int, Parameter(help="How many futures to play.")] = FORECAST_RUNS,
    seed: Annotated[str, Parameter(help="Any text, for other draws.")] = "",
    force: ForceName = None,
    options: Reading = READING,
) -> None:
    """The negotiations of a contract that are worth making, best first."""
    with options.open() as campaign:
        advice = campaign.advise(contract, force=force, runs=runs, seed=seed)
    output.reply(options.json, advice.as_data(), *_told(advice, None if every else _SHOWN))


def _told(advice: "Advice", most: int | None) -> Iterator[RenderableType]:
    listed = [*enumerate(advice.choices[:most], 1), ("Offer", advice.offered)]
    yield output.table(
        f"{advice.contract}, for {advice.force}",
        [
            "",
            "Pay, support, transport, salvage and command (step)",
            "Profit in SP (10% / 50% / 90%)>",
            "Debt>",
        ],
        ((str(place), *_row(choice)) for place, choice in listed),
    )
    if more := len(advice.choices) + 1 - len(listed):
        yield f"--all lists {counted(more, 'more negotiation')}."
    yield from advice.notes
    how = f"The same {shown(advice.runs)} futures are priced under each. `forecast` shows the assumptions."
    yield output.text(how, "dim")


def _row(choice: "Negotiation") -> tuple[str, ...]:
    terms = ", ".join(f"{choice.terms[term]} ({step})" for term, step in choice.steps.items())
    return terms, " / ".join(map(signed, (choice.sp.p10, choice.sp.p50, choice.sp.p90))), f"{choice.debt:.1%}"
