import pytest

from warchest import Campaign, command, use_rules

LANCE = ("Atlas AS7-D", "Warhammer WHM-6R", "Marauder MAD-3R", "Griffin GRF-1N")  # BV 5,831; 49 points


@pytest.fixture
def raid(tmp_path):
    """Makes a campaign with a lance deployed for Raid, which Pursuit follows."""
    made = []

    def make(rules="chaos", **track):
        orders = [use_rules(rules), command("chaos.force-found", name="Lancers")]
        for number, design in enumerate(LANCE, 1):
            orders.append(command("chaos.pilot-add", name=f"Lancer {number}", gunnery=4, piloting=5))
            orders.append(command("chaos.unit-add", design=design, pilot=f"Lancer {number}"))
        orders += [
            command("chaos.track-add", track={"name": "Raid", "cost": 100, "next": ["Pursuit"], **track}),
            command("chaos.track-add", track={"name": "Pursuit", "cost": 100}),
            command("chaos.track-prepare", track="Raid"),
        ]
        made.append(Campaign.create(tmp_path / f"raid{len(made) or ''}.warchest", *orders, seed="test"))
        return made[-1]

    yield make
    for campaign in made:
        campaign.close()
