"""One server among several people, tabs and campaigns."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def test_a_double_tap_makes_one_campaign(room, client):
    action, fields = client().get("/start/new").html.form("Make the campaign")
    with ThreadPoolExecutor(3) as pool:
        taps = pool.map(
            lambda gm: gm.post(action, data=fields | {"name": "Once"}), [client() for _ in range(3)]
        )
    assert ["saved as" in answer.words for answer in taps] == [True] * 3
    assert [path.name for path in room.folder.glob("*.warchest")] == ["Once.warchest"]


def test_a_form_that_is_changed_back_acts_again(lancers, room, gm):
    def send(verb):
        gm.post(f"/seats/{verb}", data={"_once": "key", "name": "Bravo"})
        return [seat.name for seat in room.seats.of(lancers)]

    assert [send("add"), send("revoke"), send("add")] == [["Bravo"], [], ["Bravo"]]


def test_a_form_never_acts_on_a_campaign_opened_since(lancers, room, gm):
    preview = gm.press("/do/chaos.adjust", "Preview", {"wp": "5", "why": "Bonus"})
    start = gm.get("/start")
    other = room.open(Path(shutil.copy(lancers.path, room.folder / "other.warchest")))
    answer = gm.press(preview, "Confirm")
    assert (answer.status_code, other.status()["wp"], lancers.status()["wp"]) == (409, 1000, 1000)
    assert "no longer open" in answer.words
    gm.press(start, "Open it", {"path": "test.warchest"})
    gm.press(preview, "Confirm")
    assert (other.status()["wp"], lancers.status()["wp"]) == (1000, 1005)
