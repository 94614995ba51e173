"""`warchest serve`. The logic of --lan is tried on loopback here, and across a network in `test_lan.py`."""

import errno
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

import httpx
import ifaddr
import pytest
import segno

import warchest
from warchest.web import server


def test_it_prints_the_link_serves_it_and_stops_cleanly_while_a_page_listens(demo_file, tmp_path):
    (tmp_path / "only.warchest").write_bytes(demo_file.read_bytes())
    # A shell that runs the tests in the background has them ignore Ctrl-C, and a child would too.
    program = (
        "import runpy, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "runpy.run_module('warchest', run_name='__main__')"
    )
    line = [sys.executable, "-c", program, "serve", "--port", "0", "--no-browser"]
    environment = os.environ | {"PYTHONPATH": str(Path(warchest.__file__).parents[1])}
    with subprocess.Popen(line, cwd=tmp_path, env=environment, text=True, stdout=-1, stderr=-1) as serving:
        try:
            assert "only.warchest" in serving.stdout.readline()
            link = serving.stdout.readline().strip()
            assert link.startswith("http://127.0.0.1:")
            assert "Command post" in httpx.get(link, trust_env=False, timeout=60).text
            events = link.replace("/?", "/events?tab=one&")
            with httpx.stream("GET", events, trust_env=False, timeout=60) as stream:
                lines = stream.iter_lines()
                assert next(lines) == "event: current"
                if os.name == "posix":  # Windows cannot send Ctrl-C to one process
                    serving.send_signal(signal.SIGINT)
                    # The stream was neither waited out, which would renew it, nor cut off, which is logged.
                    assert "event: renew" not in list(lines)
                    assert (serving.wait(60), serving.stderr.read()) == (0, "")
        finally:
            serving.kill()


def test_a_busy_port_and_a_missing_file_are_named(cli):
    with server.listen(0) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is in use" in cli.refused(f"serve --port {port} --no-browser")
    assert "gone.warchest: does not exist" in cli.refused("serve gone.warchest --port 0 --no-browser")
    assert "not both" in cli.refused("serve a.warchest --demo", code=2)


def test_without_a_port_it_takes_the_next_that_is_free(monkeypatch):
    with server.listen(0) as busy:
        monkeypatch.setattr(server, "USUAL_PORTS", [busy.getsockname()[1], 0])
        with server.listen(None) as free:
            assert free.getsockname() != busy.getsockname()


@pytest.mark.parametrize(("lan", "host"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_only_lan_listens_beyond_this_computer(monkeypatch, lan, host):
    monkeypatch.setattr(socket, "create_server", lambda address, backlog=None: MagicMock(address=address))
    assert server.listen(8025, lan=lan).address == (host, 8025)


@pytest.mark.parametrize("code", [errno.EADDRINUSE, errno.EACCES])
def test_lan_passes_over_a_port_that_is_taken_or_reserved_on_loopback(monkeypatch, code):
    def create_server(address, backlog=None):
        if address == ("127.0.0.1", 8025):
            raise OSError(code, "No")
        return MagicMock(address=address)

    monkeypatch.setattr(socket, "create_server", create_server)
    assert server.listen(None, lan=True).address == ("0.0.0.0", 8026)


@pytest.mark.parametrize(
    ("has_route", "addresses"), [(True, ["192.168.1.7", "10.42.0.1"]), (False, ["10.42.0.1", "192.168.1.7"])]
)
def test_this_computers_addresses_leave_out_loopback(monkeypatch, has_route, addresses):
    network = MagicMock()
    probe = network.socket.return_value.__enter__.return_value
    network.socket.return_value.__exit__.return_value = False
    probe.connect.side_effect = None if has_route else OSError
    probe.getsockname.return_value = ("192.168.1.7", 1)
    ips = "127.0.0.1", ("fe80::1", 0, 2), "10.42.0.1", "192.168.1.7"
    adapters = [ifaddr.Adapter("a", "a", [ifaddr.IP(ip, 24, "a")]) for ip in ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(server, "socket", network)
    assert server.lan_addresses() == addresses


@pytest.mark.parametrize(
    ("host", "alone", "on_lan"),
    [
        ("localhost:8025", 200, 200),
        ("[::1]:8025", 200, 200),
        ("192.168.1.7:8025", 421, 200),
        ("laptop.local", 421, 200),
        ("192.168.1.7.elsewhere.example", 421, 421),
        ("localhost:99999", 421, 421),
        ("[127.0.0.1", 421, 421),
    ],
)
def test_the_networks_names_are_answered_only_under_lan(
    campaign, site, client, token, monkeypatch, host, alone, on_lan
):
    monkeypatch.setattr(socket, "gethostname", lambda: "Laptop")
    for site.origin.lan, status in (False, alone), (True, on_lan):
        assert client(None).get("/", params={"token": token()}, headers={"Host": host}).status_code == status


def test_qr_codes_hold_each_seats_link_at_the_networks_address(campaign, site, gm, token):
    link = f"http://192.168.1.7:80/?token={token('Alpha')}"
    assert "QR code for Alpha" not in gm.get("/seats").text
    site.origin.lan, site.origin.addresses = True, ("192.168.1.7",)
    page = gm.get("/seats").text
    assert link in page
    assert segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr") in page
