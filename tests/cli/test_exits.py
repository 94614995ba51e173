"""Exit 1 always means that nothing changed."""

import errno
import io
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

import warchest
from tests.promises.answers import SAVED, SCRIPT
from warchest.cli.main import main


class FullDisk(io.StringIO):
    def write(self, text):
        raise OSError(errno.ENOSPC, "No space left on device")


def contents(folder):
    """Every file but the solver's cache."""
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".npy"}


def test_no_verb_exits_with_one_after_a_change_that_it_cannot_show(tmp_path, monkeypatch):
    """The promises' script plays every verb. Those that only read must own up to the failure."""
    files = shutil.copytree(SCRIPT / "files", tmp_path / "files")
    shutil.copy(SAVED, files / "saved.warchest")
    monkeypatch.setenv("WARCHEST_FILE", shutil.copy(SAVED, str(tmp_path)))
    monkeypatch.chdir(files)
    lines = (it for part in sorted(SCRIPT.glob("*.txt")) for it in part.read_text("utf-8").splitlines())
    codes = {}
    for line in lines:
        if not line.startswith(("#", "GET ", "POST ", "catalog download")):
            before = contents(tmp_path)
            with redirect_stdout(FullDisk()):
                codes[line] = main(shlex.split(line))
            assert codes[line] == 0 or contents(tmp_path) == before, line
    assert {code for line, code in codes.items() if line.startswith(("status", "log"))} == {1}
    assert {code for line, code in codes.items() if line.startswith(("adjust", "undo"))} >= {0}


def test_a_fault_in_showing_a_saved_entry_is_told_and_is_no_refusal(cli, monkeypatch):
    cli("new one")
    monkeypatch.setattr("warchest.cli.options._standing", lambda campaign, entry: 1 / 0)
    ran = cli.run("adjust --wp 5 --why Luck")
    assert (ran.code, "Luck" in ran.out, "done and saved" in ran.err) == (0, True, True)
    assert cli.json("status")["wp"] == 1005


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("ending", ["--json >/dev/full", ">/dev/full 2>&1", ">&-", ">&{gone}"])
def test_a_full_or_closed_output_does_not_hide_that_the_entry_is_saved(cli, ending):
    cli("new one")
    reader, gone = os.pipe()
    os.close(reader)
    line = f"{shlex.quote(sys.executable)} -m warchest adjust --wp 5 --why Luck {ending.format(gone=gone)}"
    environment = os.environ | {"PYTHONPATH": str(Path(warchest.__file__).parents[1])}
    code = subprocess.run(["bash", "-c", line], env=environment, pass_fds=[gone], check=False).returncode
    os.close(gone)
    assert (code, cli.json("status")["wp"]) == (0, 1005)
