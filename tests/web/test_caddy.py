"""Hosting as the manual sets it up, behind real Caddy."""

from tests.web.caddy import proxied  # noqa: F401
from tests.web.shop import found
from warchest.base.limits import UPLOAD_BYTES

# ruff: noqa: F811


def test_no_token_reaches_a_log_even_when_the_server_is_down(proxied):
    tokens, client = found(proxied.folder / "north.warchest", "North"), proxied.client()
    link = f"{proxied.origin}/?token={tokens['gm']}"
    assert "North Lancers" in client.get(link, follow_redirects=True).text
    forged = {"X-Forwarded-Proto": "http", "X-Forwarded-Host": "other.example"}
    assert client.get(f"{proxied.origin}/api/status", headers=forged).status_code == 200
    too_big = {"files": ("huge.csv", b" " * (UPLOAD_BYTES + 2**21))}
    assert "limit of 32 MB" in client.post(f"{proxied.origin}/catalogue/import", files=too_big).text

    proxied.stop_warchest()
    assert client.get(link, headers={"Referer": link}).status_code == 502
    proxied._wait_for("caddy", '"status":502')
    logs = proxied.log("caddy") + proxied.log("warchest")
    assert [line for line in logs.splitlines() if "token=" in line or tokens["gm"] in line] == [
        proxied.hosts_link
    ]
