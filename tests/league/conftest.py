import pytest

from tests.league.clubs import Club


@pytest.fixture
def club(tmp_path):
    club = Club.at(tmp_path / "club.warchest")
    yield club
    club.campaign.close()


@pytest.fixture
def four(club):
    """Rated 1,400, 1,300, 1,200 and 1,100, which is a third of their SP."""
    return club.found(Ash=4200, Birch=3900, Cedar=3600, Dock=3300)


@pytest.fixture
def five(four):
    return four.found(Elm=3000)
