"""Best play without solving anything twice: tables are kept in the data folder."""

import io
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import numpy as np

from warchest.analysis.conflict.best_play import Battlefield, BestPlay, Progress
from warchest.analysis.conflict.matrix_games import Array
from warchest.analysis.conflict.rounds import Matchup, Pair, check_forces
from warchest.base.errors import BadInput
from warchest.base.files import data_folder, write_whole
from warchest.release import RELEASE

TABLES_KEPT = 64


def best_play(matchup: Matchup, forces: Pair, progress: Progress = lambda share: None) -> BestPlay:
    """Best play, from a saved table if one serves.

    Each serves every smaller state, so lasts a whole battle.
    """
    check_forces(forces)
    solved = _saved(matchup, forces)
    field = Battlefield(matchup, forces, solved)
    if solved is None:
        field.solve(progress)
        _save(matchup, forces, field.solved)
    return field.best_play()


def key_of(matchup: Matchup) -> str:
    rules = matchup.rules.model_dump_json(include={"bids", "tests"})
    return sha256(f"{RELEASE} {matchup.skills} {rules}".encode()).hexdigest()[:24]


def _folder() -> Path:
    return data_folder() / "conflict-odds"


def _saved(matchup: Matchup, forces: Pair) -> Array | None:
    for path in _folder().glob(f"{key_of(matchup)}-*.npy"):
        with suppress(OSError, ValueError, EOFError):  # a damaged table is solved again
            table: Array = np.load(path)
            if table.shape[1] > forces[0] and table.shape[2] > forces[1]:
                return table
    return None


def _save(matchup: Matchup, forces: Pair, table: Array) -> None:
    data = io.BytesIO()
    np.save(data, table)
    with suppress(BadInput, OSError):  # the answer is still good where the folder cannot be written
        write_whole(_folder() / f"{key_of(matchup)}-{forces[0]}x{forces[1]}.npy", data.getvalue())
        for path in sorted(_folder().glob("*.npy"), key=lambda path: -path.stat().st_mtime)[TABLES_KEPT:]:
            path.unlink()
