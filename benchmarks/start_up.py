"""`warchest status` on the demo, against a script which imports pydantic, sqlite3 and rich
and defines one model.

Both run as new processes, in turn, 15 times. The quickest run of each counts.
"""

import compileall
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import warchest
from benchmarks.measure import Result, best_of
from warchest.campaign.demo import make_demo

BASELINE = "import sqlite3, pydantic, rich\nclass Model(pydantic.BaseModel):\n    name: str"


def run() -> list[Result]:
    compileall.compile_dir(warchest.__path__[0], quiet=1)  # as installing does, and as the baseline's are
    with tempfile.TemporaryDirectory() as folder:
        make_demo(Path(folder, "demo.warchest")).close()
        scripts = ["-m", "warchest", "status", "--file", Path(folder, "demo.warchest")], ["-c", BASELINE]
        starts = [
            partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True)
            for words in scripts
        ]
        rounds = [[best_of(1, start) for start in starts] for _ in range(15)]
    status, baseline = map(min, zip(*rounds, strict=True))
    detail = f"{status * 1000:.0f} ms against {baseline * 1000:.0f} ms"
    return [Result("`warchest status`, against bare imports", status / baseline, at_most=2.5, detail=detail)]
