import pytest

from warchest import Campaign, command, use_rules


@pytest.fixture
def campaign(tmp_path):
    """A force that is still mustering."""
    founding = use_rules("taharqa"), command("chaos.force-found", name="Irregulars")
    with Campaign.create(tmp_path / "test.warchest", *founding) as campaign:
        yield campaign
