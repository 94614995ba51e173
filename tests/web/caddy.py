"""The shipped Caddyfile in front of a real `warchest serve`, on loopback with Caddy's own certificate."""

import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

import warchest

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
ON_THIS_COMPUTER_ALONE = """{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Proxied:
    def __init__(self, folder, stack):
        self.folder, self._stack = folder / "campaigns", stack
        self.folder.mkdir()
        self._port, self._own = free_port(), folder
        self.origin = f"https://localhost:{free_port()}"
        self.start_warchest()
        shipped = CADDYFILE.read_text().replace("{\n", ON_THIS_COMPUTER_ALONE, 1)
        shipped = shipped.replace("league.example {", f"{self.origin} {{").replace("8025", str(self._port))
        (config := folder / "Caddyfile").write_text(shipped.replace("duration 10s", "duration 1s"))
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        self._run("caddy", ["caddy", "run", "--config", config, "--adapter", "caddyfile"], homes)
        self._wait_for("caddy", "certificate obtained")

    def _run(self, name, line, environment):
        log = self._stack.enter_context((self._own / f"{name}.log").open("w"))
        process = subprocess.Popen(line, stdout=log, stderr=log, env=os.environ | environment)
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process

    def log(self, name):
        return (self._own / f"{name}.log").read_text()

    def _wait_for(self, name, words):
        deadline = time.monotonic() + 60
        while words not in self.log(name):
            assert time.monotonic() < deadline, self.log(name)
            time.sleep(0.05)

    def start_warchest(self):
        line = [sys.executable, "-m", "warchest", "serve", self.folder, "--origin", self.origin]
        source = {"PYTHONPATH": str(Path(warchest.__file__).parents[1])}
        self._warchest = self._run("warchest", [*line, "--port", str(self._port)], source)
        self._wait_for("warchest", "Ctrl-C")
        self.hosts_link = re.search(r"^https://\S+$", self.log("warchest"), re.M)[0]

    def stop_warchest(self):
        self._warchest.send_signal(signal.SIGTERM)
        self._warchest.wait(60)

    def client(self):
        """One that trusts Caddy's own authority, and no other."""
        trusting = ssl.create_default_context(cafile=self._own / "caddy/pki/authorities/local/root.crt")
        client = self._stack.enter_context(httpx.Client(verify=trusting, trust_env=False, timeout=60))
        for _ in range(100):  # the certificate is in use a moment after it is logged
            with suppress(httpx.ConnectError):
                client.get(f"{self.origin}/static/site.css")
                break
            time.sleep(0.1)
        return client


@pytest.fixture
def proxied(tmp_path):
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Caddy is not installed")
    with ExitStack() as stack:
        yield Proxied(tmp_path, stack)
