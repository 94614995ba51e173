"""The chronicle as one page that needs no other file."""

from functools import cache, partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from warchest.base.dates import date_told
from warchest.base.markdown import as_html
from warchest.base.prose import in_words, listed, within_a_sentence
from warchest.gate import Gate
from warchest.journal.viewers import SPECTATOR
from warchest.systems.chaos import SYSTEM
from warchest.workflows.chronicle.book import Book, Roll
from warchest.workflows.chronicle.other_games import GameTeller
from warchest.workflows.chronicle.rolls import RollKeeper
from warchest.workflows.chronicle.tracks import TrackTeller
from warchest.workflows.pictures import silhouettes
from warchest.workflows.pictures.inline import data_url

STYLESHEET = Path(__file__).with_name("chronicle.css")
_FORCES_IN_A_TITLE = 3


def book_of(campaign: Gate) -> Book:
    """Only what a spectator may see, whoever asks."""
    public = campaign.seen_by(SPECTATOR)
    with public.reading():
        state, games = public.state(SYSTEM), GameTeller(public)
        tracks, rolls = (
            ([TrackTeller(public).part()], RollKeeper(public).rolls()) if state.forces else ([], [])
        )
        parts = [*tracks, *(part for part in games.parts() if part.chapters)]
    fallen = next((it for it in rolls if it.title == "The fallen"), None) or Roll(
        "The fallen", is_solemn=True
    )
    with_all = fallen._replace(portraits=[*fallen.portraits, *games.fallen])
    rolls = [with_all if it is fallen else it for it in rolls] or [with_all]
    names = [force.name for force in state.forces.values()] or [part.title for part in parts if part.rolls]
    return Book(
        listed(names) if 0 < len(names) <= _FORCES_IN_A_TITLE else campaign.path.stem,
        parts,
        [it for it in rolls if it.portraits or it.citations],
        list(filter(None, (state.profile(id_).picture for id_ in state.forces))),
    )


def chronicle(campaign: Gate, *, stylesheet: str = "") -> str:
    """As HTML. Given a `stylesheet`'s address, it links to that instead of holding its own styles."""
    public = campaign.seen_by(SPECTATOR)
    with public.reading():
        return (
            _templates()
            .get_template("chronicle.html")
            .render(book=book_of(public), picture=partial(data_url, public), stylesheet=stylesheet)
        )


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "markdown": as_html,
        "date_told": date_told,
        "in_words": in_words,
        "listed": listed,
        "within_a_sentence": within_a_sentence,
    }
    templates.globals |= {"sprite": silhouettes.sprite, "styles": STYLESHEET.read_text(encoding="utf-8")}
    return templates
