"""A skirmish's table, its figures' files and cards, and the odds of its shots."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter
from rich.console import RenderableType

from warchest.base.files import Document
from warchest.cli import output
from warchest.cli.model_flags import from_flags, parameters_of, with_signature
from warchest.cli.options import READING, WRITING, Encoding, Reading, Writing
from warchest.systems.skirmish.shooting import Shoot
from warchest.workflows.skirmishes import figures_in, shot_odds

Which = Annotated[str | None, Parameter(help="Which skirmish, where there are several.")]


def status(*, skirmish: Which = None, options: Reading = READING) -> None:
    """Show whose activation it is, every trooper's condition, and the live fuses and zones."""
    with options.open() as campaign:
        report = campaign.status(skirmish, game="skirmish")
    output.reply(options.json, report, *_table(report))


def _table(report: dict[str, Any]) -> Iterator[RenderableType]:
    yield output.text(f"{report['skirmish']}, by the {report['rules']} rules\n", "bold")
    columns = ["Trooper", "Damage>", "Fatigue>", "Edge>", "In hand", "Condition"]
    for side in report["sides"]:
        yield output.table(side, columns, (_row(it) for it in report["figures"] if it["side"] == side))
    for grenade in report["grenades"]:
        yield output.text(f"{grenade['grenade']}: {grenade['when']}", "yellow")
    for zone in report["zones"]:
        inside = ", ".join(zone["inside"]) or "nobody"
        yield output.text(f"Fire from {zone['shooter']} on {zone['zone']}, with {inside} inside", "yellow")
    for heading, names in ("To act", report["queue"]), ("Holding", report["holding"]):
        if names:
            yield f"{heading}: {', '.join(names)}"
    yield output.text(report["standing"], "bold")


def _row(figure: dict[str, Any]) -> list[object]:
    gun = next((it for it in figure["weapons"] if it["name"] == figure["hand"] and it["shots"]), None)
    return [
        figure["name"],
        f"{figure['damage']}/{figure['capacity']}",
        f"{figure['fatigue']}/{figure['fatigue_capacity']}",
        figure["edge"],
        (figure["hand"] or "")
        + (f" ({gun['loaded']}/{gun['shots']}, {gun['magazines']} spare)" if gun else ""),
        ", ".join(figure["conditions"]),
    ]


def cards(*, skirmish: Which = None, options: Reading = READING) -> None:
    """Show each trooper's card. The Skirmish page prints them."""
    with options.open() as campaign:
        figures = campaign.status(skirmish, game="skirmish")["figures"]
    output.reply(options.json, {"figures": figures}, *(part for it in figures for part in _card(it)))


def _card(figure: dict[str, Any]) -> Iterator[RenderableType]:
    def listed(key: str) -> str:
        return ", ".join(f"{name} {value}" for name, value in figure[key].items())

    yield output.text(f"{figure['name']} ({figure['side']})", "bold")
    yield listed("attributes")
    yield f"Skills: {listed('skills') or 'none'}"
    yield f"Needs on 2d6: {listed('needs')}, consciousness {figure['consciousness']}"
    yield f"Metres: {listed('movement')}"
    yield f"Armour: {figure['armour']} ({listed('bar')})"
    rows = (
        (
            it["name"],
            it["rating"],
            "/".join(map(str, it["ranges"])),
            it["shots"] or "",
            it["magazines"] if it["shots"] else "",
            it["burst"] or "",
        )
        for it in figure["weapons"]
    )
    yield output.table("", ["Weapon", "AP/BD", "Ranges", "Shots>", "Spare magazines>", "Burst>"], rows)


def import_figures(
    figures: Annotated[Path, Parameter(help="A TOML file of [[figure]] tables.")],
    /,
    *,
    skirmish: Which = None,
    encoding: Encoding = None,
    options: Writing = WRITING,
) -> None:
    """Add the troopers in a file."""
    with options.open() as campaign:
        options.carry_out(campaign, *figures_in(campaign, Document.read(figures, encoding), skirmish))


@with_signature(parameters_of(Shoot, Shoot.positional, but=("anyway", "edge_after")))
def odds(*names: str, options: Reading = READING, **flags: Any) -> None:
    """A shot's number needed, and its exact chances to hit and to put the target down."""
    given = dict(zip(Shoot.positional, names, strict=True)) | flags
    shot = from_flags(Shoot, {name: value for name, value in given.items() if value is not None})
    with options.open() as campaign:
        found = shot_odds(campaign, **dict(shot)).as_data()
    output.reply(
        options.json,
        found,
        output.text("It needs {needed}: {hit:.1%} to hit, {down:.1%} to put down".format(**found), "bold"),
        output.indented(found["working"], 2, "dim"),
        "A bare hit deals {standard} damage and {fatigue} fatigue".format(**found),
    )
