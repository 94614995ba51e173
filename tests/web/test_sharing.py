"""One server among several people, tabs and campaigns."""

from concurrent.futures import ThreadPoolExecutor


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
