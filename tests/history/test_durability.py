"""Case 12: whatever happens to a write, the last confirmed state opens."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.long_campaign import make_long_campaign
from warchest import BadInput, Campaign, Retcon, command
from warchest.journal.watcher import Watcher
from warchest.systems.chaos import SYSTEM

WRITER = [sys.executable, str(Path(__file__).with_name("writer.py"))]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2] / "src")}


@pytest.fixture
def path(tmp_path):
    """One entry, and nothing in the warchest."""
    Campaign.create(tmp_path / "c.warchest", command("chaos.force-found", name="Lancers", wp=0)).close()
    return tmp_path / "c.warchest"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_killing_a_writer_200_times_loses_nothing_confirmed_and_leaves_no_half_entry(path):
    ran = subprocess.run([*WRITER, "kill", path, "200"], env=ENVIRONMENT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    kills = [[int(figure) for figure in line.split()] for line in ran.stdout.splitlines()]
    assert len(kills) == 200
    for confirmed, entries, wp, sp, _in_mid_write in kills:
        assert entries in (confirmed, confirmed + 1)
        assert wp == sp == entries - 1
    assert any(in_mid_write for *_, in_mid_write in kills)
    with Campaign.open(path) as campaign:
        assert campaign.check().notices == ()


def test_two_processes_writing_at_once_lose_nothing(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": ENVIRONMENT}
    writers = {
        name: subprocess.Popen([*WRITER, "write", path, name, "60"], **pipes) for name in ("One", "Two")
    }
    for writer in writers.values():
        assert writer.stdout.readline() == "ready\n"
    for writer in writers.values():
        print(file=writer.stdin, flush=True)
    written = {int(id_): name for name, it in writers.items() for id_ in it.communicate()[0].split()}
    assert sorted(written) == list(range(2, 122))
    with Campaign.open(path) as campaign:
        assert (campaign.status()["wp"], campaign.status()["sp"]) == (120, 120)
        assert {it.id: it.lines[0].text.split()[-1] for it in campaign.log(2)} == written


def test_a_full_disk_refuses_the_entry_and_keeps_the_rest(path):
    with Campaign.open(path) as campaign:
        campaign.journal.store.query("PRAGMA max_page_count = 1")  # which SQLite takes as the present size
        with pytest.raises(BadInput, match="disk is full"):
            campaign.do(*[command("chaos.adjust", wp=1, why="Too much")] * 100)
        assert campaign.status()["wp"] == 0
        campaign.journal.store.query("PRAGMA max_page_count = 100000")
        assert campaign.do(command("chaos.adjust", wp=5, why="Room again")).entry == 2
    with Campaign.open(path) as campaign:
        assert (campaign.status()["wp"], campaign.check().notices) == (5, ())


def test_an_entry_in_a_transaction_that_fails_later_is_forgotten(path):
    with Campaign.open(path) as campaign, Campaign.open(path) as other:

        def write_and_fail():
            with campaign.journal.store.writing():
                campaign.do(command("chaos.adjust", wp=100, why="Never saved"))
                campaign.log()
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            write_and_fail()
        other.do(command("chaos.adjust", wp=1, why="Saved"))
        assert (campaign.status()["wp"], campaign.log()[-1].summary) == (1, "The GM adjusted +1 WP: Saved")


_WITH_NO_ROOM = """
import resource, signal, sys
from warchest.cli.main import main
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
for line in sys.argv[1:]:
    for room in 0, 5000, 38000:
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        print(main(line.split()))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs a limit on the size of files")
def test_a_campaign_that_is_made_on_a_full_disk_leaves_no_file(path, tmp_path):
    (folder := tmp_path / "full").mkdir()
    with Campaign.open(path) as campaign:
        campaign.export(tmp_path / "all.jsonl")
    lines = "new Lancers", "demo", "restore ../c.warchest new.warchest", "restore ../all.jsonl new.warchest"
    ran = subprocess.run(
        [sys.executable, "-B", "-c", _WITH_NO_ROOM, *lines],
        cwd=folder,
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
    )
    assert (ran.stdout.split(), [*folder.iterdir()]) == (["1"] * 12, []), ran.stderr
    assert ran.stderr.count("is the disk full?") + ran.stderr.count("cannot be written") == 12


CHANGES = {
    "an order": lambda campaign: campaign.do(command("chaos.adjust", wp=1, why="More")),
    "an undo": lambda campaign: campaign.undo(),
    "a retcon": lambda campaign: campaign.retcon(Retcon(start=1)),
    "a track's end": lambda campaign: campaign.do(command("chaos.track-finish", victory="none")),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_saved_entry_is_never_reported_as_a_failure(path, monkeypatch, change):
    """The disk fails the moment that the entry is on it."""
    commit = Watcher.commit

    def fail(*arguments, **keywords):
        raise OSError("The disk is gone")

    def commit_and_fail_from_then_on(watcher):
        commit(watcher)
        failing.setattr(Watcher, "begin", fail)

    with Campaign.open(path) as campaign, monkeypatch.context() as failing:
        campaign.do(
            command("chaos.pilot-add", name="Ada", gunnery=4, piloting=5),
            command("chaos.track-add", track={"name": "Raid", "cost": 0}),
            command("chaos.unit-add", design="Locust LCT-1V", pilot="Ada"),
            command("chaos.track-start", track="Raid"),
        )
        failing.setattr(Watcher, "commit", commit_and_fail_from_then_on)
        assert CHANGES[change](campaign).entry == 3
    with Campaign.open(path) as campaign:
        assert campaign.head() == 3


def test_an_order_stands_though_the_state_cannot_then_be_shown(path, monkeypatch):
    monkeypatch.setitem(vars(SYSTEM), "report", lambda *arguments: 1 / 0)
    with Campaign.open(path) as campaign:
        assert campaign.do(command("chaos.adjust", wp=5, why="Unseen")).entry == 2
        assert campaign.undo().entry == 3


def test_case_15_a_campaign_of_200_tracks_100_units_and_10000_entries_opens_and_recomputes(tmp_path):
    with Campaign.open(make_long_campaign(tmp_path / "long.warchest")) as campaign:
        [force] = campaign.state(SYSTEM).forces.values()
        assert (len(force.history), len(force.units), campaign.journal.head()) == (200, 100, 10_000)
        preview = campaign.preview_retcon(Retcon().set_figures({"experience.per_track": 2}))
        # One more XP for each track that a pilot took part in, beginning with their first.
        finished = [it.id for it in campaign.log() if it.summary.startswith("Finished")]
        fought = {
            id_: [
                entry
                for entry, result in zip(finished, force.history, strict=True)
                if id_ in result.sortie.pilots
            ]
            for id_ in force.pilots
        }
        assert {
            it.subject: (it.aspect, int(it.after) - int(it.before), it.entry) for it in preview.differences
        } == {id_: ("XP", len(entries), entries[0]) for id_, entries in fought.items() if entries}
        assert preview.conflicts == ()
