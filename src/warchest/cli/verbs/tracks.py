"""Tracks from files, and their briefings."""

from collections.abc import Iterator
from typing import Annotated

from cyclopts import Parameter
from rich.console import RenderableType

from warchest.base.exact import shown, signed
from warchest.base.names import pick
from warchest.base.shapes import shapes_of
from warchest.cli import output
from warchest.cli.options import READING, WRITING, Encoding, ForceName, Reading, Writing
from warchest.journal import Unasked
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.arc import standings
from warchest.systems.chaos.battles import Sortie
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.state import Chaos, Force
from warchest.workflows.tracks.importing import track_commands


def add(
    tracks: Annotated[
        str, Parameter(help="A TOML file of [[track]] tables, or salt-road for the built-in arc.")
    ],
    /,
    *,
    replace: Annotated[bool, Parameter(help="Rewrite the tracks that the campaign already has.")] = False,
    force: Annotated[str | None, Parameter(show=False)] = None,
    encoding: Encoding = None,
    options: Writing = WRITING,
) -> None:
    """Add the tracks in a file. Every force can play them."""
    with options.open() as campaign:
        commands, warnings = track_commands(campaign, tracks, replace=replace, encoding=encoding)
        options.carry_out(campaign, *commands)
    for warning in warnings:
        output.warn(warning)


def list_tracks(*, force: ForceName = None, options: Reading = READING) -> None:
    """List the tracks: played, open and still closed."""
    with options.open() as campaign:
        state = campaign.state(SYSTEM)
        how = standings(state, state.force(campaign.scope(SYSTEM, force)))
        rules, data = campaign.rules(SYSTEM), {"tracks": campaign.status(force)["tracks"]}
    headings = {
        "name": "Track",
        "cost": "Cost>",
        "turns": "Turns>",
        "standing": "Standing",
        "next": "Leads to",
    }
    written = [key for key, shape in shapes_of(rules.written_track).items() if not shape.tag(Unasked)]
    columns = [key for key in headings if key in ("standing", *written)]
    cells = (
        dict(track)
        | {
            "cost": shown(track.cost),
            "standing": how[id_],
            "next": ", ".join(dict.fromkeys(track.every_next)),
        }
        for id_, track in state.tracks.items()
    )
    rows = ([row[key] for key in columns] for row in cells)
    output.reply(options.json, data, output.table("", [headings[key] for key in columns], rows))


def show(track: str, /, *, force: ForceName = None, options: Reading = READING) -> None:
    """Show a track's briefing, with the GM's notes."""
    with options.open() as campaign:
        state, rules = campaign.state(SYSTEM), campaign.rules(SYSTEM)
        whose = state.force(campaign.scope(SYSTEM, force))
    id_ = pick("track", track, SYSTEM.names(state, "track", ""))
    output.reply(
        options.json,
        state.track(id_).model_dump(mode="json"),
        *_briefing(id_, state, whose, rules),
    )


def _briefing(id_: str, state: Chaos, force: Force, rules: Edition) -> Iterator[RenderableType]:
    track = state.track(id_)
    sortie = force.sortie if force.sortie and force.sortie.track == id_ else None
    measure = sortie.measure if sortie else track.measure_under(rules)
    figures = rules.brief(force, sortie or Sortie(track=id_, measure=measure), state)
    enemy = [
        f"{shown(track.opfor_percent)}% of {rules.opposition_is_of}",
        track.opfor_skill,
        track.opfor_faction,
    ]
    special = [
        "Forced withdrawal is in effect." if track.forced_withdrawal else "",
        "" if track.salvage else "No salvage.",
        f"A mini-campaign of {track.battles} battles." if track.battles > 1 else "",
        track.special_rules,
    ]
    sections = {
        "Situation": [track.introduction],
        "Set-up": [track.scenario, track.terrain],
        "Deployment": figures.told() if sortie else [f"At most {figures.cap_working}"],
        "Opposition": [
            ", ".join(filter(None, enemy)),
            *(f"{it.name}, in the {it.design}" for it in track.enemies),
        ],
        "Objectives": [
            f"{signed(o.wp)} {rules.score}{' each' if o.each else ''}: "
            f"{o.name}{f' ({o.side})' * bool(o.side)}. {o.description}"
            for o in track.objectives
        ],
        "Options": [
            f"{signed(option.wp)} {rules.score}: {option.name}. {option.description}"
            for option in track.options
        ],
        "Special rules": special,
        "The force's abilities": force.abilities,
        "Hooks": [track.hooks],
        "Aftermath": [track.aftermath],
        "Next": [", ".join(track.next)],
        **{
            f"{it.condition}{', in place of the usual' if it.instead else ''}": [
                it.aftermath,
                ", ".join(it.next) and f"Next: {', '.join(it.next)}",
            ]
            for it in track.branches
        },
        "For the GM alone": [track.notes],
    }
    yield output.text(f"{track.name}: {rules.schedule.quote(track)}", "bold")
    for heading, paragraphs in sections.items():
        if any(paragraphs):
            yield output.text(f"\n{heading}", "bold")
            yield from (output.indented(paragraph, 1) for paragraph in paragraphs if paragraph)
