import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "contract-rules.md"


def test_the_manuals_contract_plays_as_it_is_written(cli):
    for line in re.findall(r"^\$ warchest (.+)$", MANUAL.read_text(encoding="utf-8"), re.MULTILINE):
        cli(line)
    # Transport 225; four months at +50; pay 500; salvage 30% of 437; the force's 40% of 110, 20 and 30;
    # the wreck 437; training 50 and 400.
    assert cli.json("status")["sp"] == 3000 - 225 + 200 + 500 + 131 - 64 - 437 - 450
