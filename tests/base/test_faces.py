"""The faces ask the gate. import-linter holds their imports, and this holds what they take of a campaign."""

import re
from pathlib import Path

import pytest

import warchest

SOURCE = Path(warchest.__file__).parent
# Each has the GM's sight or rights, whoever is looking.
PAST_THE_GATE = re.compile(
    r"\.(journal|unfiltered|entry_builder|supplier|on_behalf_of)\b|(campaign|gate)\.(drafts\b|_[a-z])"
)
IMPORT = re.compile(r"\s*(from|import) warchest")


def reaches_past_the_gate(line):
    return bool(PAST_THE_GATE.search(line)) and not IMPORT.match(line)


@pytest.mark.parametrize("face", ["cli", "web"])
def test_a_face_never_reaches_past_the_gate(face):
    files = [*(SOURCE / face).rglob("*.py"), *(SOURCE / face).rglob("*.html")]
    assert files
    assert [
        f"{path.relative_to(SOURCE)}: {line.strip()}"
        for path in files
        for line in path.read_text(encoding="utf-8").splitlines()
        if reaches_past_the_gate(line)
    ] == []


@pytest.mark.parametrize(
    ("line", "is_past"),
    [
        ("undone = visit.campaign.journal.timeline().undone", True),
        ("{{ visit.campaign.drafts.get(kind) }}", True),
        ("campaign._draft_table.revision()", True),
        ("from warchest.journal import Line", False),
        ("campaign.do(*orders, drafts=self.drafts)", False),
    ],
)
def test_what_counts_as_reaching_past(line, is_past):
    assert reaches_past_the_gate(line) is is_past
