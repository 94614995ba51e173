import pytest

from tests.alpha_strike.cards import Cards


@pytest.fixture
def books(cli):
    return Cards(cli)
