"""A real `warchest serve`, asked as a program would ask it."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx

import warchest
from tests.promises import json_keys


@contextmanager
def serving(folder):
    """Yields the GM's client for the only campaign in the folder, or for none."""
    environment = os.environ | {"PYTHONPATH": str(Path(warchest.__file__).parents[1])}
    environment.pop("WARCHEST_FILE", None)
    words = [sys.executable, "-m", "warchest", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(words, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = httpx.URL(next(line for line in process.stdout if line.startswith("http")).strip())
            address, headers = link.copy_with(query=None), _bearer(link.params["token"])
            with httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=60) as client:
                yield client
        finally:
            process.kill()


def _bearer(token):
    return {"Authorization": f"Bearer {token}"}


def answer(client, method, route, body=None):
    response = client.request(method, route, json=body and json.loads(body))
    assert response.status_code == 200, response.text
    return json_keys.promises(f"{method} {route} 200", response.json())


def error(response):
    return json_keys.promises(f"error {response.status_code} {response.json()['error']}", response.json())


def refusals(client, home):
    """Every kind of error that a campaign's server can be brought to give. It is of no use afterwards."""

    def order(kind, fields, headers=None, **body):
        return client.post(
            "/api/commands", json={"command": {"kind": kind, **fields}, **body}, headers=headers
        )

    client.post("/seats/add", data={"name": "Pat"})
    player = _bearer(re.search(r"token=([\w-]+)", client.get("/seats").text)[1])
    reserves = {"force": "Reserves"}
    yield client.get("/api/status", headers=_bearer("nobody"))
    yield client.post("/api/redo", json={}, headers=player)
    yield order("chaos.convert", reserves | {"wp": 1}, player)
    yield client.get("/api/nothing")
    yield client.get("/api/commands")
    yield client.get("/api/status", headers={"Host": "elsewhere.invalid"})
    yield client.post("/api/undo", json={"entry": 1})
    yield order("chaos.convert", reserves | {"wp": 100_000})
    yield order("chaos.convert", reserves | {"wp": "many"})
    yield order("fleet.check", {"ship": "Skua"}, dice=[99])
    yield order("fleet.check", {"ship": "Skuas of Tern"})
    yield client.get("/api/status?game=chaoss")
    (home / "seats.json").write_text("damaged", encoding="utf-8")
    yield client.get("/api/status")
