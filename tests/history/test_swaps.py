"""A file that is copied over, rolled back or forked under a running program: both lines of play survive."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.promises import RELEASES
from warchest import BadInput, Campaign, Impossible, Retcon, Stale, WarchestError, command
from warchest.journal import watcher
from warchest.journal.pictures import Pictures

FILE, OTHER = Path("c.warchest"), Path("laptop.copy")


def copied_over(source, path=FILE):
    shutil.copyfile(source, path)


def renamed_over(source, path=FILE):
    Path(shutil.copy2(source, "arriving")).replace(path)


@pytest.fixture(params=[copied_over, renamed_over])
def swap(request):
    return request.param


def pay(wp):
    return command("chaos.adjust", wp=wp, why=f"Payment {wp}")


def wp_in(path):
    with Campaign.open(path) as campaign:
        campaign.check()
        return campaign.status()["wp"]


def played_elsewhere(*orders):
    with Campaign.open(OTHER) as other:
        for order in orders:
            other.do(order)


def rescues():
    return sorted(Path(f"{FILE}-backups").glob("*-rescued.*"))


@pytest.fixture
def running(tmp_path, monkeypatch):
    """A force with no WP and a Locust, in one entry, and a copy of that on a laptop."""
    monkeypatch.chdir(tmp_path)
    orders = (
        command("chaos.force-found", name="Lancers", wp=0),
        command("chaos.unit-add", design="Locust LCT-1V"),
    )
    with Campaign.create(FILE, *orders) as campaign:
        shutil.copyfile(FILE, OTHER)
        yield campaign


def test_a_copy_that_only_went_further_is_followed_and_nothing_is_sold_twice(running, swap):
    running.status()
    played_elsewhere(command("chaos.sell", unit="Locust LCT-1V"))
    swap(OTHER)
    with pytest.raises(Impossible, match="Locust"):
        running.do(command("chaos.sell", unit="Locust LCT-1V"))
    assert (running.check().entries, running.warnings, rescues()) == (2, (), [])


@pytest.mark.parametrize(
    ("elsewhere", "named"),
    [
        ((), "an older copy, which lacks entries 2 to 3"),
        ((10,), "played on elsewhere after entry 1 and lacks your entries 2 to 3"),
        ((10, 20), "played on elsewhere after entry 1"),
        ((10, 20, 40), "played on elsewhere after entry 1"),
    ],
)
def test_a_rollback_or_a_fork_is_named_and_both_lines_survive(running, swap, caplog, elsewhere, named):
    running.do(pay(1))
    running.do(pay(2))
    revision = running.revision
    played_elsewhere(*map(pay, elsewhere))
    swap(OTHER)
    assert (running.status()["wp"], running.revision != revision) == (sum(elsewhere), True)
    [warning], [rescue] = running.warnings, rescues()
    assert (named in warning, rescue.name in warning, caplog.messages) == (True, True, [warning])
    with pytest.raises(Stale, match=named):
        running.do(pay(100))
    assert FILE.read_bytes() == OTHER.read_bytes()
    running.do(pay(100))
    assert (wp_in(FILE), wp_in(rescue)) == (sum(elsewhere) + 100, 3)


def test_a_unit_that_the_forks_copy_has_sold_is_not_sold_again(running, swap):
    running.do(pay(1))
    played_elsewhere(pay(2), command("chaos.sell", unit="Locust LCT-1V"))
    swap(OTHER)
    for refusal in Stale, Impossible:
        with pytest.raises(refusal):
            running.do(command("chaos.sell", unit="Locust LCT-1V"))
    assert running.check().entries == 3


def test_a_swap_is_noticed_by_what_the_file_holds_where_its_times_do_not_move(running, monkeypatch):
    stamp = running.journal.store._database.stamp()
    monkeypatch.setattr(running.journal.store._database, "stamp", lambda: stamp)
    running.do(pay(1))
    running.status()
    played_elsewhere(pay(2))
    copied_over(OTHER)
    assert (running.status()["wp"], len(running.warnings)) == (2, 1)


def test_a_swap_is_noticed_after_the_file_has_lain_still(running, swap, monkeypatch):
    monkeypatch.setattr(watcher, "_tick_of", lambda stamp: 0)
    running.do(pay(1))
    played_elsewhere(pay(2))
    running.status()
    time.sleep(0.02)
    swap(OTHER)
    assert (running.status()["wp"], len(running.warnings)) == (2, 1)


def test_a_swap_while_an_order_is_being_decided_stops_it(running, swap):
    running.do(pay(1))
    played_elsewhere(pay(2))

    def decide_slowly():
        with running.journal.store.writing():
            running.do(pay(4))
            time.sleep(0.02)
            swap(OTHER)

    with pytest.raises(Stale, match="nothing was saved"):
        decide_slowly()
    assert (FILE.read_bytes(), running.status()["wp"], wp_in(*rescues())) == (OTHER.read_bytes(), 2, 1)


def test_a_swap_just_before_closing_is_rescued(running, swap, caplog):
    running.do(pay(1))
    swap(OTHER)
    running.close()
    assert (wp_in(*rescues()), "an older copy" in caplog.text) == (1, True)


def test_a_retcon_that_was_previewed_on_the_other_line_is_refused(running, swap):
    running.do(pay(1))
    preview = running.preview_retcon(Retcon(start=1))
    played_elsewhere(pay(2))
    swap(OTHER)
    running.journal.acknowledge_swaps(1)
    with pytest.raises(Stale, match="The journal has moved"):
        running.retcon(preview)


def test_drafts_and_pictures_are_rescued_too(running, swap):
    key = Pictures(running.journal.store).put(b"A portrait", "image/png")
    with running.journal.store.writing():
        running.journal.store.query("INSERT INTO draft VALUES ('bid', 1, 'Ada', '7')")
    swap(OTHER)
    assert "lacks the latest work in progress" in running.warnings[0]
    with Campaign.open(*rescues()) as rescued:
        store = rescued.journal.store
        assert (store.query("SELECT body FROM draft"), Pictures(store).get(key).data) == (
            [("7",)],
            b"A portrait",
        )


def test_another_campaign_of_the_earlier_format_brings_its_own_seed(running, swap):
    swap(RELEASES / "1.0.0" / "campaigns" / "chaos.warchest")
    assert "by another campaign" in running.warnings[0]
    assert (running.seed, wp_in(*rescues())) == ("chaos", 0)


@pytest.mark.parametrize("harm", [FILE.unlink, lambda: os.truncate(FILE, 0), lambda: os.truncate(FILE, 9000)])
def test_a_file_that_is_gone_or_half_arrived_is_rescued_once_and_followed_when_it_is_whole(running, harm):
    running.do(pay(1))
    shutil.copyfile(FILE, OTHER)
    played_elsewhere(pay(2))
    harm()
    for use in running.status, lambda: running.do(pay(4)):
        with pytest.raises(BadInput, match=r"What it held is kept in .*rescued"):
            use()
    copied_over(OTHER)
    running.do(pay(4))
    assert (wp_in(FILE), wp_in(*rescues())) == (7, 1)


def test_play_waits_until_the_rescue_can_be_written(running, swap):
    running.do(pay(1))
    (in_the_way := Path(f"{FILE}-backups")).write_text("Not a folder")
    swap(OTHER)
    with pytest.raises(BadInput, match="cannot be rescued yet"):
        running.status()
    in_the_way.unlink()
    assert (running.status()["wp"], wp_in(*rescues())) == (0, 1)


def test_a_program_that_only_reads_is_told_and_writes_nothing(running, swap):
    running.do(pay(1))
    running.close()
    with Campaign.open(FILE) as reader:
        assert reader.status()["wp"] == 1
        swap(OTHER)
        assert (reader.status()["wp"], "lacks entry 2" in reader.warnings[0], rescues()) == (0, True, [])


def test_a_rescue_never_rotates_out_and_check_names_it(running, cli):
    running.do(pay(1))
    copied_over(OTHER)
    running.journal.acknowledge_swaps(1)
    for _ in range(7):
        running.retcon(Retcon(start=running.do(pay(2)).entry))
    [rescue], [notice] = rescues(), cli.json("check")["notices"]
    assert (len(running.backups()), rescue.name in notice["text"]) == (6, True)


def payments_in(path):
    with Campaign.open(path) as campaign:
        campaign.check()
        return {(entry.id, entry.summary) for entry in campaign.log()}


@pytest.mark.parametrize("seed", range(5))
def test_over_random_swaps_the_file_opens_and_every_confirmed_entry_survives(running, seed):
    chance, copies, confirmed = Random(seed), [OTHER], set()
    for turn in range(1, 61):
        move = chance.choice(
            ["play", "play", "play", "look", "copy", "play elsewhere", "swap", "half a swap"]
        )
        if move == "play":
            with suppress(Stale):
                outcome = running.do(pay(turn))
                confirmed.add((outcome.entry, outcome.lines[0].text))
        elif move == "look":
            assert running.status()["wp"] == wp_in(FILE)
        elif move == "copy":
            copies.append(shutil.copyfile(FILE, f"{turn}.copy"))
        elif move == "play elsewhere":
            with Campaign.open(chance.choice([FILE, *copies])) as other:
                other.do(pay(1000 + turn))
        else:
            if move == "half a swap":
                os.truncate(FILE, chance.randrange(FILE.stat().st_size))
                with pytest.raises(WarchestError):
                    running.do(pay(turn))
            chance.choice([copied_over, renamed_over])(chance.choice(copies))
    running.close()
    in_the_file = payments_in(FILE)
    assert confirmed - in_the_file
    assert confirmed <= in_the_file.union(*map(payments_in, rescues()))
