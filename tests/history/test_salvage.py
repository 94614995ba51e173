"""A damaged file gives back all that is sound, and lists what follows."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.promises import RELEASES
from warchest import BadInput, Campaign, command
from warchest.journal.pictures import Pictures

FILE = Path("c.warchest")


def sql(*statements):
    with closing(sqlite3.connect(FILE)) as database, database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


def pay(wp):
    return command("chaos.adjust", wp=wp, why=f"Payment {wp}")


@pytest.fixture
def forty(cli):
    """Entry N, from 2 to 40, pays N WP in two steps."""
    with Campaign.create(FILE, command("chaos.force-found", name="Lancers", wp=1)) as campaign:
        with campaign.journal.store.writing():
            for entry in range(2, 41):
                campaign.do(pay(entry - 1), pay(1))
        Pictures(campaign.journal.store).put(b"A portrait" * 50, "image/png")


def as_format_1():
    dropped = "entry DROP reach", "entry DROP digest", "step DROP shared_with"
    sql(*(f"ALTER TABLE {it}" for it in dropped), "DROP TABLE picture", "PRAGMA user_version = 1")


def test_a_file_in_which_release_1_sold_a_unit_twice_is_restored_up_to_that_entry(cli, caplog):
    orders = command("chaos.force-found", name="Lancers"), command("chaos.unit-add", design="Locust LCT-1V")
    with Campaign.create(FILE, *orders) as campaign:
        sold = campaign.do(command("chaos.sell", unit="Locust LCT-1V")).lines[0].text
        then = campaign.status()
        campaign.do(pay(3))
        campaign.do(pay(4))
        campaign.undo()
    as_format_1()
    sql(
        "UPDATE step SET (effects, lines) = (SELECT effects, lines FROM step WHERE entry = 2) WHERE entry = 3"
    )
    damaged = FILE.read_bytes()
    assert "entry 3 cannot be read" in cli.refused("status")
    ran = cli.run("restore c.warchest new.copy")
    follows = [f"Entry 3: {sold}", "Entry 4: The GM adjusted +4 WP: Payment 4", "Entry 5: Undo of entry 4"]
    assert (ran.code, "Restored 2 entries" in ran.out, follows[1] in caplog.text) == (0, True, True)
    assert cli.json("restore c.warchest again.copy")["left_out"] == follows
    with Campaign.open("new.copy") as restored:
        assert (restored.status(), restored.check().notices, FILE.read_bytes()) == (then, (), damaged)


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE step SET effects = replace(effects, '29', '28') WHERE entry = 30",
        "UPDATE step SET lines = CAST(x'ff' AS TEXT) WHERE id = '30.2'",
        "UPDATE step SET home = 'x' WHERE entry = 30",
        "DELETE FROM step WHERE id = '30.2'",
        "DELETE FROM entry WHERE id = 30",
        "UPDATE entry SET digest = NULL WHERE id = 30",
    ],
)
def test_the_library_restores_up_to_a_bad_entry_and_warns_of_the_rest(forty, caplog, harm):
    sql(harm)
    with Campaign.restore(FILE, "new") as restored:
        [warning] = restored.warnings
        assert (restored.status()["wp"], len(Pictures(restored.journal.store).every())) == (29 * 30 // 2, 1)
    assert [line.split(":")[0].strip() for line in warning.splitlines()[1:]] == [
        f"Entry {n}" for n in range(30, 41)
    ]
    assert ("Payment 39" in warning, caplog.messages) == (True, [warning])


def test_a_wiped_index_loses_nothing(forty):
    [(page,)] = sql("SELECT rootpage FROM sqlite_master WHERE name = 'steps_by_entry'")
    with FILE.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with Campaign.restore(FILE, "new") as restored:
        assert (restored.status()["wp"], "all that could be found" in restored.warnings[0]) == (820, True)


def test_a_bad_picture_or_draft_costs_no_entry(forty, cli):
    sql("UPDATE picture SET data = x'00'", "INSERT INTO draft VALUES ('basket', 1, 'GM', '{')")
    restored = cli.json("restore c.warchest new")
    assert (restored["entries"], len(restored["left_out"])) == (40, 2)


def test_a_newer_format_is_not_picked_over(cli):
    shutil.copyfile(RELEASES / "1.0.0" / "campaigns" / "chaos.warchest", FILE)
    sql("PRAGMA user_version = 3")
    assert ("newer Warchest" in cli.refused("restore c.warchest new"), Path("new").exists()) == (True, False)


def restored_from(data):
    """How many entries come back, which must be whole and the first ones; or 0 if it is refused."""
    Path("damaged.warchest").write_bytes(data)
    try:
        restored = Campaign.restore("damaged.warchest", "new")
    except BadInput:
        assert not Path("new").exists()
        return 0
    with restored:
        entries = restored.journal.head()
        assert restored.status()["wp"] == entries * (entries + 1) // 2
        assert len(restored.journal.live_rows()) == 2 * entries
        assert entries == 40 or restored.salvaged.left_out
    Path("new").unlink()
    return entries


def test_an_entry_of_format_1_that_has_lost_its_first_step_does_not_come_back(forty):
    as_format_1()  # which moves the end of the first step's rules to the end of the file
    assert {restored_from(FILE.read_bytes()[: -4096 * pages]) for pages in (1, 2, 3)} == {0}


@pytest.mark.parametrize("is_format_1", [False, True])
def test_the_more_there_is_of_a_file_cut_short_the_more_comes_back(forty, is_format_1):
    if is_format_1:
        as_format_1()
        sql("VACUUM")
    data = FILE.read_bytes()
    got = [restored_from(data[:size]) for size in range(0, len(data) + 1, 2048)]
    assert (got, len(set(got)) > 2, got[-1]) == (sorted(got), True, 40)


def test_whatever_bit_is_flipped_no_wrong_figure_comes_back(forty):
    chance, data = Random(6), FILE.read_bytes()
    got = set()
    for place in chance.sample([at for at, byte in enumerate(data) if byte], 40):
        got.add(
            restored_from(data[:place] + bytes([data[place] ^ 1 << chance.randrange(8)]) + data[place + 1 :])
        )
    assert len(got) > 10


def test_a_file_that_is_beyond_saving_is_not_advised_to_be_restored(forty):
    FILE.write_bytes(FILE.read_bytes()[:5000])
    with pytest.raises(BadInput, match="too badly damaged"):
        Campaign.restore(FILE, "again.warchest")
    assert not Path("again.warchest").exists()
