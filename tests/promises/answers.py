"""What `--json` prints and `/api` answers, found by playing the lines in `script/` on a saved campaign.

A line is a verb as it is typed, or a request. A new verb or route needs a line there.
"""

import io
import json
import os
import shlex
import shutil
import urllib.request
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock, patch

from tests.promises import RELEASES, json_keys, server
from warchest.cli.main import main
from warchest.cli.verb_table import all_verbs

SCRIPT = Path(__file__).with_name("script")
SAVED = RELEASES / "1.0.0" / "campaigns" / "chaos.warchest"  # its seed fixes the dice that are not typed


def promises(keep=lambda table, files: None):
    """`keep` is shown the two folders in which the script has left its campaigns."""
    with TemporaryDirectory() as scratch:
        files, table, home = (Path(scratch, name) for name in ("files", "table", "home"))
        shutil.copytree(SCRIPT / "files", files)
        shutil.copy(SAVED, files / "saved.warchest")
        table.mkdir()
        environment = {"WARCHEST_HOME": str(home), "WARCHEST_FILE": str(table / SAVED.name)}
        with patch.dict(os.environ, environment), chdir(files), _offline():
            with server.serving(table) as client:
                found = set(server.error(client.get("/api/status")))
            shutil.copy(SAVED, table)
            with server.serving(table) as client:
                found.update(_played(client))
                keep(table, files)
                found.update(_with_a_damaged_backup())
                found.update(line for it in server.refusals(client, home) for line in server.error(it))
    return found


def _offline():
    """`catalog download` is handed the made-up list of units."""
    download = io.BytesIO((SCRIPT / "files" / "units.json").read_bytes())
    download.length = None
    return patch.object(urllib.request.OpenerDirector, "open", Mock(return_value=download))


def _played(client):
    known = all_verbs()
    for part in sorted(SCRIPT.glob("*.txt")):
        for line in part.read_text(encoding="utf-8").splitlines():
            if line.startswith(("GET ", "POST ")):
                yield from server.answer(client, *line.split(maxsplit=2))
            elif not line.startswith("#"):
                yield from _printed(line, known)


def _with_a_damaged_backup():
    """A sound campaign has no notices, and its backups no troubles."""
    Path(_run("backups")["backups"][0]["file"]).write_text("damaged", encoding="utf-8")
    for verb in "check", "backups":
        yield from _printed(verb, [verb])


def _run(line):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
        code = main([*shlex.split(line), "--json"])
    assert code == 0, f"warchest {line}: {errors.getvalue()}"
    return json.loads(out.getvalue())


def _printed(line, known):
    data = _run(line)
    verb = max((words for words in known if f"{line} ".startswith(f"{words} ")), key=len)
    # Each of these has keys of its own, which another's must not stand in for.
    variant = f" ({data['kind']})" if verb == "inspect" else " --dry-run" * ("--dry-run" in line)
    return json_keys.promises(f"warchest {verb} --json{variant}", data)
