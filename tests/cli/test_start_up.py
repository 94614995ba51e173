"""`benchmarks/start_up.py` times it. This holds what keeps it quick."""

import os
import subprocess
import sys
from pathlib import Path

import warchest
from warchest.campaign.demo import make_demo

LOADED = """
import sys
from warchest.cli.main import main
from warchest.journal import Command
main(["status", "--file", sys.argv[1]])
print([it.__name__ for it in Command.__subclasses__()], file=sys.stderr)
"""


def test_status_loads_no_games_command(tmp_path):
    make_demo(path := tmp_path / "demo.warchest").close()
    environment = os.environ | {"PYTHONPATH": str(Path(warchest.__file__).parents[1])}
    ran = subprocess.run(
        [sys.executable, "-c", LOADED, path], env=environment, capture_output=True, check=True
    )
    assert ran.stderr.decode().strip() == "['AdoptRules']"
