"""Bringing a file's tracks into a campaign."""

from pathlib import Path

from warchest.base.files import Document
from warchest.base.names import folded
from warchest.gate import Gate
from warchest.journal import Command
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.track_writing import AddTrack, EditTrack
from warchest.workflows.tracks.casting import unknown_machines
from warchest.workflows.tracks.track_files import arc_under, built_in_arcs, loose_ends, read_tracks


def track_commands(
    campaign: Gate, *files: str | Path | Document, replace: bool = False, encoding: str | None = None
) -> tuple[list[Command], list[str]]:
    """The commands that would add the tracks of TOML files or built-in arcs, and warnings about the map."""
    known = {folded(track.name): track for track in campaign.state(SYSTEM).tracks.values()}
    commands, added = list[Command](), []
    rules = campaign.rules(SYSTEM)
    documents = [_document(file, encoding, rules) for file in files]
    for document in documents:
        for track in read_tracks(document, () if replace else known, rules.written_track):
            is_new = folded(track.name) not in known
            commands.append(AddTrack(track=track) if is_new else EditTrack(track=track.name, to=track))
            known[folded(track.name)] = track
            added.append(track)
    return commands, [
        *(it for file in documents for it in file.code_page_warnings()),
        *loose_ends(known.values()),
        *(warning for track in added for warning in unknown_machines(track, rules)),
    ]


def _document(file: str | Path | Document, encoding: str | None, rules: Edition) -> Document:
    if file not in built_in_arcs():
        return Document.of(file, encoding)
    return arc_under(rules, str(file))
