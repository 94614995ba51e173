"""Bad files are named and left alone; backups and exports bring a campaign back."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

FILE = Path("lancers.warchest")
BACKUPS = Path("lancers.warchest-backups")


def sql(statement):
    with closing(sqlite3.connect(FILE)) as database, database:
        return database.execute(statement).fetchall()


def folder():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def other_database():
    FILE.unlink()
    sql("CREATE TABLE recipes (name)")


def wipe_an_index():
    [(page,)] = sql("SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_draft_1'")
    with FILE.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


EVERY_VERB = ("status", "log", "convert 1", "undo", "check", "retcon --from 1 --apply", "export out.jsonl")
WRITES = ("convert 1", "undo", "retcon --from 1 --apply")
HARMS = {
    "empty": (lambda: FILE.write_bytes(b""), "is not a Warchest campaign", EVERY_VERB),
    "text": (lambda: FILE.write_text("Unit,Pilot\n" * 50), "is not a Warchest campaign", EVERY_VERB),
    "another database": (other_database, "is not a Warchest campaign", EVERY_VERB),
    "cut short": (lambda: FILE.write_bytes(FILE.read_bytes()[:-5000]), "is damaged", EVERY_VERB),
    "a few bytes short": (lambda: FILE.write_bytes(FILE.read_bytes()[:-9]), "is damaged", EVERY_VERB),
    "a wiped page": (wipe_an_index, "is damaged", (*WRITES, "check", "export out.jsonl")),
    "garbled effects": (lambda: sql("UPDATE step SET effects = '[{' WHERE entry = 5"), "entry 5", EVERY_VERB),
    "garbled lines": (
        lambda: sql("UPDATE step SET lines = '7' WHERE entry = 5"),
        "entry 5",
        ("log", "check"),
    ),
    "a lost entry": (lambda: sql("DELETE FROM entry WHERE id = 2"), "entry 2", ("log", "check")),
    "lost steps": (lambda: sql("DELETE FROM step WHERE entry = 6"), "entry 6", ("check",)),
    "the last entry lost": (lambda: sql("DELETE FROM entry WHERE id = 6"), "entry 6", EVERY_VERB),
    "a stray step": (lambda: sql("UPDATE step SET home = 'x' WHERE entry = 5"), "entry 5", EVERY_VERB),
    "bytes for text": (
        lambda: sql("UPDATE entry SET scopes = x'ff' WHERE id = 2"),
        "entry 2",
        ("log", "undo"),
    ),
    "an undo of itself": (
        lambda: sql("UPDATE entry SET kind = 'undo', target = 6 WHERE id = 6"),
        "entry 6",
        EVERY_VERB,
    ),
    "a garbled draft": (
        lambda: sql("INSERT INTO draft VALUES ('basket', 1, 'GM', '{')"),
        "drafts",
        ("export out.jsonl",),
    ),
    "a newer format": (lambda: sql("PRAGMA user_version = 3"), "comes from a newer Warchest", EVERY_VERB),
    "a newer effect": (
        lambda: sql("""UPDATE step SET effects = '[{"kind": "chaos.warp"}]' WHERE entry = 5"""),
        "newer Warchest",
        EVERY_VERB,
    ),
    "read-only": (lambda: FILE.chmod(0o444), "is read-only", WRITES),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_bad_file_is_named_and_left_untouched(raid, harm):
    spoil, cause, lines = HARMS[harm]
    spoil()
    before = folder()
    for line in lines:
        said = raid.refused(line)
        assert f"{FILE}: " in said
        assert cause in said, line
    assert folder() == before


def test_a_read_only_campaign_can_be_read(raid, cli):
    FILE.chmod(0o444)
    assert (raid.money, cli.json("check")["notices"], cli.json("retcon --from 1")["differences"]) == (
        (1200, 0),
        [],
        [],
    )


def test_backups_are_taken_at_a_tracks_end_and_before_a_retcon_and_five_are_kept(raid, cli):
    (BACKUPS / "mine.warchest").write_text("The GM's own file")
    raid("repair Atlas", "retcon --set repair.heavy=10 --apply")
    listed = cli.json("backups")["backups"]
    assert [(it["entry"], it["occasion"]) for it in listed] == [(7, "before retcon"), (6, "track end")]
    cli(["restore", listed[0]["file"], "back.copy"])
    assert cli.json("status --file back.copy")["wp"] == 1100
    raid(*["track start Raid", "track finish --victory none"] * 4)
    assert [it["entry"] for it in cli.json("backups")["backups"]] == [16, 14, 12, 10, 7]
    assert len(list(BACKUPS.iterdir())) == 6


@pytest.mark.parametrize("kept", [0, 50, 4096, -4096, -1])
def test_a_backup_cut_short_is_named(raid, cli, caplog, kept):
    [backup] = BACKUPS.iterdir()
    backup.write_bytes(backup.read_bytes()[:kept])
    checked = cli.json("check")
    assert (checked["backups"], backup.name in checked["notices"][0]["text"]) == (0, True)
    assert (backup.name in raid.refused(["inspect", backup]), raid.money) == (True, (1200, 0))
    ran = cli.run(["restore", backup, "new.copy"])
    is_mostly_there = kept < 0
    assert (ran.code == 0, Path("new.copy").exists()) == (is_mostly_there, is_mostly_there)
    assert backup.name in ran.err + caplog.text
    assert [*Path().glob(".new*")] == []


def test_a_failed_backup_is_a_warning_and_the_entry_stands(raid, cli):
    BACKUPS.rename("elsewhere")
    BACKUPS.write_text("In the way")
    assert "the automatic backup failed" in raid("track start Raid", "track finish --victory none")
    ran = cli.run("retcon --change 6 objectives.Depot= --apply")
    assert (ran.code, "the automatic backup failed" in ran.err, raid.money) == (0, True, (800, 0))


def test_an_export_is_readable_json_lines(raid):
    raid("export all.jsonl")
    lines = [json.loads(line) for line in Path("all.jsonl").read_text(encoding="utf-8").splitlines()]
    assert (lines[0]["format"], lines[-1]) == (2, {"line": "end", "lines": len(lines)})
    assert (lines[-3]["id"], lines[-2]["command"]["victory"]) == (6, "total")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_an_editor_saved_again_restores(raid, cli, encoding):
    raid("unit edit Atlas --name 'Ægir 重'", "export all.jsonl")
    text = Path("all.jsonl").read_text(encoding="utf-8")
    Path("all.jsonl").write_bytes((text + "\n").replace("\n", "\r\n").encode(encoding))
    raid("restore all.jsonl new.copy")
    assert cli.json("status --file new.copy") == raid.status


def lines_without(data, index):
    lines = data.splitlines(keepends=True)
    del lines[index]
    return b"".join(lines)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-3], "is cut short"),
        (lambda data: data[: data.rindex("→".encode()) + 1], "is cut short"),
        (lambda data: data[:20], "cut short"),
        (lambda data: b"", "is not a Warchest export"),
        (lambda data: lines_without(data, -1), "is cut short"),
        (lambda data: lines_without(data, 4), "is damaged"),
        (lambda data: data.replace(b'"line":"entry","id":2,', b"?"), "line 5: is not a JSON object"),
        (lambda data: data.replace(b'"id":2,', b'"id":"two",'), "line 5: id"),
        (lambda data: data.replace(b'"id":2,', b'"id":1,'), "is damaged"),
        (lambda data: data.replace(b'"line":"step"', b'"line":"Step"'), "line 3: should be an entry"),
        (lambda data: data.replace(b'"at":"2', b'"at":"x'), "entry 1 cannot be read"),
        (lambda data: data.replace(b"chaos.posted", b"chaos.warp"), "entry 1 cannot be read"),
        (lambda data: data.replace(b'"format":2', b'"format":3,"more":1'), "comes from a newer Warchest"),
    ],
)
def test_a_bad_export_is_named_and_makes_no_campaign(raid, spoil, cause):
    raid("train 'Atlas pilot' gunnery", "export all.jsonl")
    Path("all.jsonl").write_bytes(spoil(Path("all.jsonl").read_bytes()))
    before = folder()
    said = raid.refused("restore all.jsonl new.warchest")
    assert (said.startswith("all.jsonl"), cause in said, folder()) == (True, True, before), said


def test_neither_export_nor_restore_writes_over_a_campaign(raid):
    raid("export all.jsonl", "export all.jsonl")
    before = folder()
    assert "already exists" in raid.refused(f"export {FILE}")
    assert "already exists" in raid.refused(f"restore all.jsonl {FILE}")
    assert folder() == before
