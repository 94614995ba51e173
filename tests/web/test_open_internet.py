"""What `--origin` holds every request to."""

import pytest

from tests.web.shop import ORIGIN, shop  # noqa: F401
from tests.web.test_access import ADJUST
from warchest.base import limits
from warchest.web.guard import FORM_BYTES
from warchest.web.origins import PublicOrigin

# ruff: noqa: F811


def test_a_link_leaves_its_token_in_a_secure_cookie_and_in_no_address(shop):
    browser = shop.client()
    answer = browser.get("/journal", params={"token": shop.north["gm"], "last": 3}, follow_redirects=False)
    assert (answer.status_code, answer.headers["location"]) == (303, "/c/north/journal?last=3")
    assert answer.headers["referrer-policy"] == "no-referrer"
    cookie = answer.headers["set-cookie"]
    assert cookie.startswith("__Host-")
    assert {"Secure", "HttpOnly", "Path=/", "SameSite=lax"} <= set(cookie.split("; "))
    assert "max-age" in browser.get("/").headers["strict-transport-security"]


@pytest.mark.parametrize(
    ("peer", "headers", "status"),
    [
        ("127.0.0.1", {"Origin": ORIGIN}, 200),
        ("::1", {"Host": "League.example:443"}, 200),
        ("127.0.0.1", {"X-Forwarded-Proto": "http"}, 403),
        ("198.51.100.4", {"X-Forwarded-For": "127.0.0.1"}, 403),
        ("127.0.0.1", {"Host": "localhost"}, 421),
        ("127.0.0.1", {"Host": "other.example", "X-Forwarded-Host": "league.example"}, 421),
        ("127.0.0.1", {"Origin": "http://league.example"}, 403),
        ("127.0.0.1", {"Origin": "https://league.example:8443"}, 403),
        ("127.0.0.1", {"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_only_https_from_the_proxy_for_the_origin_is_answered(shop, peer, headers, status):
    headers = headers | {"Authorization": f"Bearer {shop.north['gm']}"}
    assert shop.client(peer=peer).post("/api/commands", json=ADJUST, headers=headers).status_code == status


def test_a_proxy_elsewhere_is_trusted_in_place_of_loopback(shop):
    shop.site.origin = PublicOrigin.read(ORIGIN, ["10.0.0.0/24"])
    asked = [shop.client(peer=it).get("/static/site.css").status_code for it in ("10.0.0.2", "127.0.0.1")]
    assert (asked, shop.site.origin.lan) == ([200, 403], True)


@pytest.mark.parametrize(
    ("flags", "told", "code"),
    [
        ("--origin http://league.example", "https://", 1),
        ("--origin https://league.example/warchest", "nothing after it", 1),
        ("--origin league.example", "https://", 1),
        ("--origin https://league.example --proxy gateway", "given by its address", 1),
        ("--origin https://league.example --lan", "not both", 2),
        ("--proxy 10.0.0.2", "goes with --origin", 2),
    ],
)
def test_a_wrong_origin_is_refused_before_anything_listens(cli, flags, told, code):
    assert told in " ".join(cli.refused(f"serve . --port 0 {flags}", code=code).split())


def test_wrong_links_are_limited_by_the_address_that_the_proxy_saw_and_shut_no_seat_out(shop):
    def guess(number, sender="203.0.113.7"):
        client = shop.client(sender=f"192.0.2.{number}, {sender}")  # the first is the guesser's own claim
        return client.get("/api/status", params={"token": f"guess{number}"})

    answers = [guess(number) for number in range(limits.WRONG_LINKS_IN_A_MINUTE + 1)]
    assert [it.status_code for it in answers[-2:]] == [401, 429]
    assert ("wrong links" in answers[-1].json()["message"], answers[-1].headers["retry-after"]) == (
        True,
        "60",
    )
    assert guess(1, "203.0.113.8").status_code == 401
    assert shop.client(shop.north["player"]).get("/api/status").status_code == 200


def test_one_link_asking_too_fast_slows_no_other(shop, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_IN_A_MINUTE", 4)
    hasty, other = shop.client(shop.north["player"]), shop.client(shop.north["gm"])
    assert [hasty.get("/api/revision").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert "limit of 4 requests in a minute" in hasty.get("/").words
    assert other.get("/api/revision").status_code == 200


def test_an_upload_over_the_limit_is_refused_whether_or_not_it_says_its_size(shop, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 2**20)
    gm, body = shop.client(shop.north["gm"]), b" " * (2**20 + FORM_BYTES + 1)
    assert "limit of 1 MB" in gm.post("/catalogue/import", files={"files": ("a.csv", body)}).words
    assert gm.post("/api/commands", content=iter([body])).status_code == 413
    assert shop.host.post("/c/north/api/commands", content=body).status_code == 422


def test_a_campaign_at_its_disk_limit_can_be_read_and_taken_home_but_not_added_to(shop, monkeypatch):
    gm = shop.client(shop.north["gm"])
    monkeypatch.setattr(limits, "CAMPAIGN_BYTES", 2**20)
    assert gm.post("/api/commands", json=ADJUST).status_code == 200
    (own := shop.site.data_folder_of("north")).mkdir(parents=True)
    (own / "miniatures.txt").write_bytes(b"\n" * 2**20)
    refusal = gm.post("/api/commands", json=ADJUST)
    assert (refusal.status_code, "limit of 1 MB" in refusal.json()["message"]) == (507, True)
    assert gm.get("/journal/backup").status_code == 200
    assert shop.client(shop.south["gm"]).post("/api/commands", json=ADJUST).status_code == 200


def test_the_planner_refuses_a_force_over_the_limit(shop, monkeypatch):
    gm = shop.client(shop.north["gm"])
    monkeypatch.setattr(limits, "UNITS_IN_A_PLAN", 1)
    assert "With the plan" in gm.get("/odds/planner").words
    gm.post("/api/commands", json={"command": {"kind": "chaos.unit-add", "design": "Locust LCT-1V"}})
    for answer in gm.get("/odds/planner"), gm.post("/odds/planner/basket"):
        assert "limit of 1 units in a plan" in answer.words
