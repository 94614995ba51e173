"""Tracks as the GM writes them in TOML."""

from collections.abc import Iterable
from importlib.resources import files
from typing import Annotated, Generic, TypeVar

from pydantic import Field

from warchest.base.errors import BadInput, Impossible, Problem
from warchest.base.files import Document
from warchest.base.names import folded, nearest
from warchest.base.records import Record, validated
from warchest.systems.chaos.arc import unwritten
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.tracks import Track, WrittenTrack


def built_in_arcs() -> dict[str, str]:
    """Every edition's, with their titles."""
    return {name: title for edition in Edition.every() for name, title in edition.arcs.items()}


def built_in_arc(name: str) -> Document:
    edition = next(it for it in Edition.every() if name in it.arcs)
    folder = files(edition.__module__.rpartition(".")[0]) / "arcs"
    return Document(edition.arcs[name], (folder / f"{name}.toml").read_bytes())


def arc_under(rules: Edition, name: str) -> Document:
    if name not in rules.arcs:
        raise Impossible(f"{built_in_arcs()[name]} is not written for {rules.family}.", field="arc")
    return built_in_arc(name)


Written = TypeVar("Written", bound=WrittenTrack)


class _TrackFile(Record, Generic[Written]):
    track: Annotated[tuple[Written, ...], Field(min_length=1)]


def read_tracks(
    document: Document, taken: Iterable[str] = (), form: type[WrittenTrack] = Track
) -> tuple[Track, ...]:
    """`taken` are the names that the campaign already uses. Every problem in the file is listed at once."""
    data = document.toml()
    rows = data.get("track")
    names = (
        [str(row.get("name", "")) if isinstance(row, dict) else "" for row in rows]
        if isinstance(rows, list)
        else []
    )
    problems = list(_clashes(names, taken))
    try:
        tracks: tuple[WrittenTrack, ...] = validated(_TrackFile[form], data, document.name).track  # type: ignore[valid-type]
    except BadInput as error:
        problems += error.problems
    else:
        for number, track in enumerate(tracks, 1):
            problems += (Problem(f"track[{number}]", it) for it in track.as_track().stray_conditions())
    if problems:
        raise BadInput(document.name, (_with_name(problem, names) for problem in problems))
    return tuple(track.as_track() for track in tracks)


def _clashes(names: list[str], taken: Iterable[str]) -> Iterable[Problem]:
    seen = dict.fromkeys(map(folded, taken), "is already a track of the campaign")
    for number, name in enumerate(names, 1):
        if folded(name) in seen:
            yield Problem(f"track[{number}].name", seen[folded(name)])
        elif name:
            seen[folded(name)] = f"is also the name of track[{number}]"


def _with_name(problem: Problem, names: list[str]) -> Problem:
    for number, name in enumerate(names, 1):
        if name and problem.place.startswith(f"track[{number}]"):
            return Problem(f"{problem.place} ({name})", problem.cause)
    return problem


def loose_ends(tracks: Iterable[Track]) -> list[str]:
    """A next track may be written later, so one that is missing is a warning: it may also be a slip."""
    listed = list(tracks)
    warnings = []
    for track, name in unwritten(listed):
        close = nearest(name, (other.name for other in listed if other is not track), 1)
        hint = f' Did you mean "{close[0]}"?' if close else ""
        warnings.append(f'{track.name} leads to "{name}", which is not a track yet.{hint}')
    return warnings
