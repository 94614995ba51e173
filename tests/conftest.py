import gc
import json
import os
import shlex
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from warchest.campaign.demo import make_demo
from warchest.cli.main import main

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"

gc.set_threshold(20_000, 20, 10)  # the suite's heap is large, and slow to search

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis also draws constants from the modules imported so far, so its cases would vary from run to run.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture(scope="session")
def samples():
    """Real files from MegaMek and MekBay. Their licences keep them outside the project."""
    if not SAMPLES.is_dir():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no sample files at {SAMPLES}")
    return SAMPLES


@pytest.fixture(scope="session", autouse=True)
def _never_the_users_own_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARCHEST_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("WARCHEST_FILE", raising=False)
        yield


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.warchest"
    make_demo(path).close()
    return path


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder for each test."""
    monkeypatch.setenv("WARCHEST_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@dataclass
class Ran:
    code: int
    out: str
    err: str


class Shell:
    """The command line, run in this process in an empty folder."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, line):
        self._capsys.readouterr()
        # shlex would take the backslashes in a Windows path for escapes.
        code = main(shlex.split(line.replace(os.sep, "/")) if isinstance(line, str) else list(map(str, line)))
        return Ran(code, *self._capsys.readouterr())

    def __call__(self, line):
        ran = self.run(line)
        assert ran.code == 0, ran.err
        return ran.out

    def json(self, line):
        return json.loads(self(f"{line} --json" if isinstance(line, str) else [*line, "--json"]))

    def refused(self, line, code=1):
        ran = self.run(line)
        assert (ran.code, ran.out) == (code, ""), ran
        return ran.err


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Shell(capsys)
