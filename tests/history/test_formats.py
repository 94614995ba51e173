"""Format 1 is read as it stands and migrated by the first write; format 2 has digests and pictures."""

import base64
import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.promises import RELEASES
from warchest import BadInput, Campaign, Retcon, WarchestError, command
from warchest.journal.pictures import Pictures

SAVED = RELEASES / "1.0.0" / "campaigns" / "chaos.warchest"
BONUS = command("chaos.adjust", wp=1, why='Ægir\'s "bonus"')
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 40


@pytest.fixture
def old(tmp_path, monkeypatch):
    """A campaign that release 1.0.0 saved, alone in its folder."""
    monkeypatch.chdir(tmp_path)
    Path("table").mkdir()
    return Path(shutil.copyfile(SAVED, "table/old.warchest"))


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, parameters).fetchall()


def traces(folder):
    """A file that came and went would move the folder's own time."""
    every = [folder, *folder.rglob("*")]
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in every}


def digests_by_the_manual(path):
    digests = [""]
    for *entry, _digest in sql(path, "SELECT * FROM entry ORDER BY id"):
        steps = sql(path, "SELECT * FROM step WHERE entry = ? ORDER BY rowid", entry[0])
        text = json.dumps([digests[-1], entry, *steps], ensure_ascii=False, separators=(",", ":"))
        digests.append(hashlib.sha256(text.encode()).hexdigest())
    return digests[1:]


@pytest.mark.parametrize("is_locked", [False, True])
def test_reading_format_1_writes_no_byte_and_no_file(old, cli, is_locked):
    if is_locked:
        old.chmod(0o444)
        old.parent.chmod(0o555)
    before = traces(old.parent)
    reads = "status", "log", "check", "backups", "export out.jsonl", "retcon --from 1", "status --as-of 9"
    for line in *reads, "adjust --wp 1 --why x --dry-run", "undo --dry-run":
        cli(f"{line} --file {old}")
    with Campaign.open(old) as campaign:
        campaign.journal.store.keep_mirror()
        assert len(campaign.journal.store.digest(3)) == 64
        assert Pictures(campaign.journal.store).get("0" * 64) is None
    assert traces(old.parent) == before
    old.parent.chmod(0o755)


def test_a_refused_order_does_not_migrate(old):
    with Campaign.open(old) as campaign:
        with pytest.raises(WarchestError, match="Say how many"):
            campaign.do(BONUS, command("chaos.adjust", why="Nothing"))
        with campaign.journal.store.writing():
            campaign.status()
    assert ([*old.parent.iterdir()], old.read_bytes()) == ([old], SAVED.read_bytes())


WRITES = {
    "an order": lambda campaign: campaign.do(BONUS),
    "an undo": lambda campaign: campaign.undo(),
    "a retcon": lambda campaign: campaign.retcon(Retcon(start=1).settle("keep-or-drop")),
    "a draft": lambda campaign: campaign.journal.store.query(
        "REPLACE INTO draft VALUES ('k', 99, 'GM', '1')"
    ),
    "a picture": lambda campaign: Pictures(campaign.journal.store).put(PNG, "image/png"),
}


@pytest.mark.parametrize("write", WRITES)
def test_the_first_write_migrates_after_a_backup_of_the_file_as_it_was(old, write):
    with Campaign.open(old) as campaign, Campaign.open(old) as reader:
        head = campaign.journal.head()
        digests = [reader.journal.store.digest(entry) for entry in range(1, head + 1)]
        with campaign.journal.store.writing():
            WRITES[write](campaign)
        [backup] = [path for path in campaign.backups() if "before-upgrade" in path.name]
        assert (reader.status(), reader.journal.store.swaps()) == (campaign.status(), ())
        campaign.check()
    assert (sql(old, "PRAGMA user_version"), backup.read_bytes()) == ([(2,)], SAVED.read_bytes())
    assert [digest for (digest,) in sql(old, "SELECT digest FROM entry")] == digests_by_the_manual(old)
    assert digests_by_the_manual(old)[:head] == digests


def test_the_backup_from_before_the_migration_never_rotates_out(old):
    with Campaign.open(old) as campaign:
        campaign.do(BONUS)
        for _ in range(7):
            campaign.retcon(Retcon(start=campaign.do(BONUS).entry))
        kept = [path.read_bytes() for path in campaign.backups()]
    assert (len(kept), kept.count(SAVED.read_bytes())) == (6, 1)


def test_without_its_backup_format_1_is_not_changed(old):
    Path("table/old.warchest-backups").write_text("In the way")
    with Campaign.open(old) as campaign, pytest.raises(BadInput, match="until it has been backed up"):
        campaign.do(BONUS)
    assert old.read_bytes() == SAVED.read_bytes()


def test_format_1s_export_and_file_lead_to_the_same_format_2(old):
    with Campaign.restore(SAVED.with_suffix(".jsonl"), "restored") as restored, Campaign.open(old) as opened:
        restored.export("restored.jsonl")
        opened.export("opened.jsonl")
    assert Path("restored.jsonl").read_bytes() == Path("opened.jsonl").read_bytes()
    assert [digest for (digest,) in sql("restored", "SELECT digest FROM entry")] == digests_by_the_manual(
        "restored"
    )


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE step SET effects = replace(effects, '100', '101') WHERE entry = 5",
        "UPDATE step SET lines = replace(lines, 'Raid', 'Ride') WHERE entry = 5",
        "UPDATE step SET scope = '@1.3' WHERE entry = 5",
        "UPDATE step SET shared_with = '@9.9' WHERE entry = 5",
        "UPDATE entry SET seat = 'Someone' WHERE id = 5",
        "UPDATE entry SET once = 'a key' WHERE id = 5",
        "UPDATE entry SET digest = NULL WHERE id = 5",
    ],
)
def test_check_finds_an_entry_that_was_changed_and_still_reads(raid, change):
    sql("lancers.warchest", change)
    for line in "check", "export out.jsonl":
        assert "entry 5 has been changed since it was written" in raid.refused(line)


def test_restore_finds_a_changed_figure_in_an_export(raid):
    raid("export all.jsonl")
    Path("all.jsonl").write_bytes(Path("all.jsonl").read_bytes().replace(b'"wp":-100', b'"wp":-101'))
    assert "all.jsonl: entry 5 has been changed" in raid.refused("restore all.jsonl new.warchest")


def test_a_picture_is_kept_once_under_its_sha256_and_travels_in_the_export(old):
    with Campaign.open(old) as campaign:
        pictures = Pictures(campaign.journal.store)
        key = pictures.put(PNG, "image/png")
        assert key == pictures.put(PNG, "image/png") == hashlib.sha256(PNG).hexdigest()
        campaign.export("all.jsonl")
    *_, line, _end = map(json.loads, Path("all.jsonl").read_bytes().splitlines())
    assert line == {
        "line": "picture",
        "sha256": key,
        "media_type": "image/png",
        "data": base64.b64encode(PNG).decode(),
    }
    with Campaign.restore("all.jsonl", "restored") as restored:
        pictures = Pictures(restored.journal.store)
        assert (pictures.every(), pictures.get("0" * 64)) == ([(key, "image/png", PNG)], None)
        assert pictures.get(key).data == PNG


def test_a_changed_picture_is_found(old):
    with Campaign.open(old) as campaign:
        key = Pictures(campaign.journal.store).put(PNG, "image/png")
        sql(old, "UPDATE picture SET data = ?", PNG[:-1])
        for read in campaign.check, lambda: Pictures(campaign.journal.store).get(key):
            with pytest.raises(BadInput, match="one of its pictures has been changed"):
                read()
