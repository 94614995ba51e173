from pathlib import Path

import pytest

from tests.chaos.league import three_forces


class Books:
    """A campaign kept from the command line, so that each test reads like a short game."""

    def __init__(self, cli):
        self.cli = cli
        self.refused = cli.refused

    def __call__(self, *lines):
        return "".join(self.cli(line) for line in lines)

    def new(self, rules="chaos", flags="--sp-per-wp 1"):
        self(f"new lancers.warchest --rules {rules} {flags}")
        return self

    def mech(self, name, tons=50, *, cost=4_000_000, bv=1000, flags="", pilot="--gunnery 4 --piloting 5"):
        """A unit of this name, with a pilot called `NAME pilot`."""
        self(f"pilot add '{name} pilot' {pilot}")
        self(f"unit add {name} --tons {tons} --cost {cost} --bv {bv} --pilot '{name} pilot' {flags}")

    def tracks(self, *tables):
        """Each is a track's TOML, with ` | ` between its lines."""
        text = "".join(f"[[track]]\n{table}\n" for table in tables).replace(" | ", "\n")
        Path("tracks.toml").write_text(text, encoding="utf-8")
        self("track add tracks.toml")

    @property
    def status(self):
        return self.cli.json("status")

    @property
    def money(self):
        return self.status["wp"], self.status["sp"]

    @property
    def open_tracks(self):
        return [track["name"] for track in self.status["tracks"] if track["standing"] == "open"]

    @property
    def units(self):
        return {unit["name"]: unit for unit in self.status["units"]}

    def pilot(self, name):
        return next(pilot for pilot in self.status["pilots"] if pilot["name"] == name)

    def cost_of(self, line):
        """In SP, for a force that converts one for one."""
        before = sum(self.money)
        self(line)
        return before - sum(self.money)


@pytest.fixture
def books(cli):
    return Books(cli)


@pytest.fixture
def league(tmp_path):
    with three_forces(tmp_path / "league.warchest") as campaign:
        yield campaign
