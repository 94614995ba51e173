"""What lies ahead of a force."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.console import RenderableType

from warchest.base.exact import counted, shown
from warchest.campaign.campaign import FORECAST_RUNS, FORECAST_TRACKS
from warchest.cli import output
from warchest.cli.exits import note_saved
from warchest.cli.options import READING, ForceName, Pack, Reading, WrongUsage

if TYPE_CHECKING:
    from warchest.analysis.forecast.outlook import Forecast, Outlook, Spread


def forecast(
    *,
    tracks: Annotated[int, Parameter(help="How far to look, if the arc lasts that long.")] = FORECAST_TRACKS,
    runs: Annotated[int, Parameter(help="How many futures to play for each choice.")] = FORECAST_RUNS,
    rules: Pack = "",
    compare: Annotated[str, Parameter(help="A second pack, played on the same draws.")] = "",
    seed: Annotated[str, Parameter(help="Any text, for other draws.")] = "",
    assume: Annotated[
        tuple[str, ...], Parameter(help="KEY=VALUE, such as victory=60%: remembered. KEY= forgets it.")
    ] = (),
    force: ForceName = None,
    options: Reading = READING,
) -> None:
    """For each open track, the chance of debt and retirement, and where the warchest is heading."""
    if loose := [edit for edit in assume if "=" not in edit]:
        raise WrongUsage(f'--assume "{loose[0]}" should be written as KEY=VALUE.')
    edits = {
        key.strip().lower(): value.strip() or None for key, _, value in (e.partition("=") for e in assume)
    }
    with options.open() as campaign:
        made = campaign.forecast(
            force, tracks=tracks, runs=runs, rules=rules, compare=compare, seed=seed, assume=edits
        )
        campaign.assume(force, **edits)
        if edits:
            note_saved()
    output.reply(options.json, made.as_data(), *_told(made))


def _told(made: "Forecast") -> Iterator[RenderableType]:
    packs = [made, made.compared] if made.compared else [made]
    for alike in zip(*(pack.choices for pack in packs), strict=True):
        title = f"{alike[0].track}, looking {counted(len(alike[0].wp_fan) - 1, 'track')} ahead"
        columns = [_figures(outlook) for outlook in alike]
        rows = ([label, *(column[label] for column in columns)] for label in columns[0])
        yield output.table(title, ["", *(f"{pack.rules}>" for pack in packs)], rows)
        if alike[0].note:
            yield f"{alike[0].note}\n"
        if alike[0].warning:
            yield output.text(f"Warning: {alike[0].warning}.\n", "yellow")
    yield from made.notes
    if made.choices:
        yield output.text(f"{shown(made.runs)} futures for each; ± is the 95% sampling error.\n", "dim")
    yield output.table(
        "Assumptions, for an even fight (edit one with --assume KEY=VALUE)",
        ["Key", "Meaning", "Used>", "From", "Default>", "Record>"],
        (
            (
                a.key,
                a.text,
                a.shown(a.value),
                a.source,
                a.shown(a.default),
                f"{a.happened} of {a.of}" * bool(a.of),
            )
            for a in made.assumptions
        ),
    )
    yield output.text("Spending policy", "bold")
    yield from (output.indented(line, 1) for line in made.policy)


def _figures(outlook: "Outlook") -> dict[str, str]:
    risks = {"Debt": "debt", "Forced sales": "forced_sale", "Refit": "refit", "Retirement": "retired"}
    return {label: f"{getattr(outlook, key):.1%} {outlook.margin(key)}" for label, key in risks.items()} | {
        "Warchest in WP (10% / 50% / 90%)": _spread(outlook.wp),
        "Worth in WP (10% / 50% / 90%)": _spread(outlook.worth),
        "Skill steps a pilot": f"{outlook.skill_steps:.2f} {outlook.margin('skill_steps')}",
        "Tracks played": f"{outlook.tracks_played:.1f}",
    }


def _spread(spread: "Spread") -> str:
    return f"{shown(spread.p10)} / {shown(spread.p50)} / {shown(spread.p90)} ± {shown(spread.error)}"
