"""Run Warchest from a clone, on a machine that has only Python.

    python run.py             the demo, in the browser
    python run.py test        the tests; any further arguments go to pytest
    python run.py WORDS...    `warchest WORDS...`

The first run makes `.venv` beside this file and installs what is needed there.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

CLONE = Path(__file__).resolve().parent
VENV = CLONE / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(extra=""):
    """Installs again only when the lists of packages have changed."""
    lists = b"".join((CLONE / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{hashlib.sha256(lists + bytes(CLONE) + extra.encode()).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Setting up in .venv. This needs the internet, once.", file=sys.stderr, flush=True)
    venv.create(VENV, with_pip=True, symlinks=not WINDOWS)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    target = f".[{extra}]" if extra else "."
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", target], cwd=CLONE, stdout=sys.stderr):
        sys.exit("The packages could not be installed. Check the connection, and run this again.")
    stamp.touch()


def main(words):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Warchest needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if words[:1] == ["test"]:
        install("test")
        # One more than there are cores, since the browser tests spend much of their time waiting.
        workers = [f"--numprocesses={(os.cpu_count() or 1) + 1}", "--dist=worksteal"]
        return subprocess.call([PYTHON, "-m", "pytest", *workers, *words[1:]], cwd=CLONE)
    install()
    warchest = [str(PYTHON), "-m", "warchest", *(words or ["serve", "--demo"])]
    # In this process's place, so that whatever stops it stops the server. Windows has no true exec.
    return subprocess.call(warchest) if WINDOWS else os.execv(PYTHON, warchest)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
