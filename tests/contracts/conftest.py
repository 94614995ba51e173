import pytest

from tests.contracts.companies import Companies
from tests.contracts.playing import Company


@pytest.fixture
def books(cli):
    return Companies(cli)


@pytest.fixture
def found(tmp_path):
    """Founds the Lancers, whom Ada owns, in a campaign of their own."""
    made = []

    def founded(pack="hinterlands", **settings):
        made.append(Company.founded(tmp_path / f"{len(made)}.warchest", pack, **settings))
        return made[-1]

    yield founded
    for company in made:
        company.campaign.close()
