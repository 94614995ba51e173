import pytest

from tests.contracts.conftest import found  # noqa: F401
from tests.records.company import mustered


@pytest.fixture
def lancers(tmp_path):
    with mustered(tmp_path / "lancers.warchest") as campaign:
        yield campaign
