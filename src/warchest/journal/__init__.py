"""Entries, their storage, undo and retcon. Knows no game.

The names here are all that a game needs in order to plug in.
"""

from warchest.journal.commands import Command, Flag, Names, Only, PictureKey, Right, Typed, Unasked
from warchest.journal.effects import Dated, Decision, Effect, Line
from warchest.journal.referee import Referee
from warchest.journal.snapshots import Snapshot
from warchest.journal.stored import Stored
from warchest.journal.system import Contest, Fact, System
from warchest.journal.viewers import GM, SPECTATOR, Viewer

__all__ = [
    "GM",
    "SPECTATOR",
    "Command",
    "Contest",
    "Dated",
    "Decision",
    "Effect",
    "Fact",
    "Flag",
    "Line",
    "Names",
    "Only",
    "PictureKey",
    "Referee",
    "Right",
    "Snapshot",
    "Stored",
    "System",
    "Typed",
    "Unasked",
    "Viewer",
]
