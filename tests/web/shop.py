"""A shop's server with two campaigns, asked in this process as a proxy on loopback would ask it."""

from contextlib import ExitStack, closing

import pytest
from anyio.from_thread import start_blocking_portal

from tests.web.conftest import Client
from warchest import Campaign, command, use_rules
from warchest.web.app import make_app
from warchest.web.origins import PublicOrigin
from warchest.web.site import Site

ORIGIN = "https://league.example"


def found(path, mark):
    """A campaign in which every name has this mark. Gives its tokens: a GM's, an owner's and so on."""
    with Campaign.create(path, use_rules("chaos")) as campaign:
        campaign.do(
            command("chaos.force-found", name=f"{mark} Lancers", wp=1000, sp_per_wp=10, owners=["Alpha"]),
            command("chaos.pilot-add", name=f"{mark} Voss", gunnery=4, piloting=5),
            command("chaos.unit-add", design="Atlas AS7-D", name=f"{mark} Anvil", pilot=f"{mark} Voss"),
            command("chaos.track-add", track={"name": f"{mark} Raid", "cost": 10, "notes": f"{mark} notes"}),
        )
        seats = campaign.seats()
        roles = {"gm": "GM", "player": "Alpha", "spectator": "Gallery"}
        tokens = {role: seats.add(name, role)["token"] for role, name in roles.items()}
        return tokens | {"invited": seats.invite()["token"]}


class Shop:
    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack
        self._portal = stack.enter_context(start_blocking_portal())
        folder.mkdir()
        self.north = found(folder / "north.warchest", "Zqnorth")
        self.south = found(folder / "south.warchest", "Zqsouth")
        self.start()

    def start(self):
        self.site = self._stack.enter_context(closing(Site(self.folder, PublicOrigin.read(ORIGIN))))
        self.app = make_app(self.site)

    def client(self, token=None, *, peer="127.0.0.1", sender="203.0.113.7"):
        """A browser that has opened this link."""
        headers = {"X-Forwarded-Proto": "https", "X-Forwarded-For": sender}
        client = Client(self.app, base_url=ORIGIN, headers=headers, client=(peer, 50000))
        client.portal = self._portal
        self._stack.callback(client.close)
        if token:
            client.get("/", params={"token": token}, follow_redirects=False)
        return client

    @property
    def host(self):
        return self.client(self.site.seats.gm_token)


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.setattr("warchest.catalog.fetching.MEKBAY_ADDRESS", "")  # no test may reach the real one
    with ExitStack() as stack:
        yield Shop(tmp_path / "shop", stack)
