import pytest

from tests.conflict.wars import Play
from warchest import Campaign


@pytest.fixture
def war(tmp_path):
    """Mustered, in a file with no BattleTech force."""
    with Campaign.create(tmp_path / "war.warchest", seed="test") as campaign:
        yield Play(campaign).muster()


@pytest.fixture
def battle(war):
    """A's 40 against B's 50."""
    return war.start()


@pytest.fixture
def allies(war):
    """A's 30 and C's 10 against B's 50."""
    war.add("C", "Imperium", reserve=20, player="Charlie")
    return war.start(A=30, C=10, B=50)
