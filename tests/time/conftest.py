import pytest

from tests.contracts.playing import Company
from warchest import command


@pytest.fixture
def dated(tmp_path):
    """Makes a force with one 'Mech, in a campaign that begins on 1 March 3050."""
    made = []

    def make(pack="chaos", date="3050-03-01", **more):
        made.append(force := Company.founded(tmp_path / f"{len(made)}.warchest", pack, **more))
        if date:
            force.campaign.do(command("calendar.set-date", date=date))
        track = {"name": "Raid", "cost": 0, "repeatable": True, "start": True}
        force.campaign.do(command("chaos.track-add", track=track))
        return force.mech()

    yield make
    for force in made:
        force.campaign.close()
