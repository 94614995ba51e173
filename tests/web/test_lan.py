"""A phone joins a real `serve --lan`. Laptop and phone each have a network namespace, joined by one cable."""

import ctypes
import html
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
import segno

import warchest
from tests.web.conftest import Html

LAPTOP, PHONE = "192.168.77.1", "192.168.77.2"


def ip(line):
    subprocess.run(["ip", *line.split()], check=True, capture_output=True, text=True)


class Computer:
    """Whatever it is called with runs on a thread that sees only its network."""

    def __init__(self, namespace, stack):
        self.namespace = namespace
        self._thread = stack.enter_context(ThreadPoolExecutor(1, initializer=self._enter))

    def _enter(self):
        with Path("/run/netns", self.namespace).open() as namespace:
            assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0

    def __call__(self, function, *arguments, **keywords):
        return self._thread.submit(function, *arguments, **keywords).result()


@pytest.fixture
def network():
    """The laptop and the phone, whose hotspot is the laptop's only way out."""
    if not shutil.which("ip"):
        pytest.skip("iproute2 is not installed")
    laptop, phone = (f"warchest-{name}-{os.getpid()}" for name in ("laptop", "phone"))
    with ExitStack() as stack:
        try:
            for name in laptop, phone:
                ip(f"netns add {name}")
                stack.callback(ip, f"netns delete {name}")
            ip(f"-n {laptop} link add wifi type veth peer name wifi netns {phone}")
        except subprocess.CalledProcessError as error:
            pytest.skip(f"this user cannot make a network of namespaces: {error.stderr.strip()}")
        for name, address in (laptop, LAPTOP), (phone, PHONE):
            ip(f"-n {name} address add {address}/24 dev wifi")
            ip(f"-n {name} link set wifi up")
            ip(f"-n {name} link set lo up")
        ip(f"-n {laptop} route add default via {PHONE}")
        yield Computer(laptop, stack), Computer(phone, stack)


@contextmanager
def serving(laptop, path, *flags):
    """Gives the GM's link, as printed."""
    line = ["ip", "netns", "exec", laptop.namespace, sys.executable, "-m", "warchest", "serve", path]
    environment = os.environ | {"PYTHONPATH": str(Path(warchest.__file__).parents[1])}
    with subprocess.Popen([*line, "--no-browser", *flags], env=environment, text=True, stdout=-1) as server:
        try:
            assert path.name in server.stdout.readline()
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def browser_at(link):
    origin = f"http://{urlsplit(link).netloc}"
    return httpx.Client(
        base_url=origin, headers={"Origin": origin}, follow_redirects=True, trust_env=False, timeout=60
    )


def test_a_phone_joins_by_its_qr_code_and_reports(company, network):
    laptop, phone = network
    company.do(warchest.command("chaos.track-start", track="Depot Raid"))
    with serving(laptop, company.path, "--lan") as own_link, browser_at(own_link) as gm:
        laptop(gm.get, own_link)
        seats = laptop(gm.post, "/seats/add", data={"name": "Alpha"}).text
        link = html.unescape(re.search(r'value="([^"]+)" aria-label="Link for Alpha"', seats)[1])
        assert link.startswith(f"http://{LAPTOP}:8025/")
        assert segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr") in seats

        with browser_at(link) as alpha:
            assert phone(alpha.get, "/roster").status_code == 401
            assert "Depot Raid" in phone(alpha.get, link).text
            assert phone(alpha.get, "/seats").status_code == 403

            action, fields = Html(phone(alpha.get, "/debrief").text).form("That is my report")
            grade = next(name for name in fields if name.endswith(".grade"))
            answer = phone(alpha.post, action, data=fields | {grade: "crippled"})
            assert "Your report is with the GM" in answer.text

        _, seen_by_the_gm = Html(laptop(gm.get, "/debrief").text).form("Close the books")
        assert seen_by_the_gm[grade] == ["crippled"]


def test_without_lan_the_phone_cannot_connect(campaign, network):
    laptop, phone = network
    with serving(laptop, campaign.path) as own_link, browser_at(own_link) as anyone:
        assert laptop(anyone.get, own_link).status_code == 200
        with pytest.raises(httpx.ConnectError, match="refused"):
            phone(anyone.get, f"http://{LAPTOP}:8025/")
