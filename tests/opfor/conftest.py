import pytest

from warchest import Campaign, command, use_rules
from warchest.base.files import Document
from warchest.catalog import import_catalog
from warchest.opfor.builder import OpForBuilder
from warchest.opfor.tables import import_tables
from warchest.systems.chaos import SYSTEM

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


@pytest.fixture(scope="session")
def _full_home(samples, tmp_path_factory):
    home = tmp_path_factory.mktemp("full")
    names = "Units.csv", "mekbay_meks_2026-01.csv", "name_changes_0.49.12.txt"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARCHEST_HOME", str(home))
        import_catalog([Document.read(samples / "units" / name) for name in names])
        import_tables([samples / "rat"])
    return home


@pytest.fixture
def real(_full_home, home, monkeypatch):
    """The real catalogue and tables, which are shared: a test that uses them saves nothing."""
    monkeypatch.setenv("WARCHEST_HOME", str(_full_home))


@pytest.fixture
def builder():
    return lambda rules="chaos": OpForBuilder(SYSTEM.load_pack(rules))


@pytest.fixture
def tables(tmp_path):
    """Writes tables, each its title and rows, into a folder, and gives the folder."""

    def write(**texts):
        for name, text in texts.items():
            path = tmp_path / "rat" / f"{name.replace('__', '/')}.txt"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return str(tmp_path / "rat")

    return write
