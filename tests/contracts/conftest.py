import pytest

from tests.contracts.companies import Companies


@pytest.fixture
def books(cli):
    return Companies(cli)
