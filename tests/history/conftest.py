import shutil

import pytest

from tests.chaos.conftest import books  # noqa: F401


@pytest.fixture
def entry(cli):
    """The number of the latest entry whose summary holds these words."""
    return lambda words: [it["id"] for it in cli.json("log")["entries"] if words in it["summary"]][-1]


@pytest.fixture
def played(books, tmp_path, tmp_path_factory):  # noqa: F811
    """Plays a story for the first test that wants it, and copies its folder for the others."""

    def played(story):
        kept = tmp_path_factory.getbasetemp() / story.__name__
        if kept.exists():
            shutil.copytree(kept, tmp_path, dirs_exist_ok=True)
        else:
            story(books)
            shutil.copytree(tmp_path, kept)
        return books

    return played


@pytest.fixture
def raid(played):
    return played(one_raid)


def one_raid(books):  # noqa: F811
    """1,000 WP at 1 SP each. A raid costs 100 and pays 300, and leaves the Atlas, at 16 million, heavy."""
    books.new("taharqa")
    books.mech("Atlas", 100, cost=16_000_000, pilot="--gunnery 4 --piloting 5 --xp 5")
    books.tracks(
        'name = "Raid" | cost = 100 | repeatable = true | objectives = [{ name = "Depot", wp = 300 }]'
    )
    books("track start Raid", "track finish --victory total --objective Depot --damage Atlas=heavy")
