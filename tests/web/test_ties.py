"""An objective that is decided in another game, on the track's page and in the debrief."""

from warchest import command
from warchest.systems.chaos import SYSTEM


def test_the_gm_ties_an_objective_and_the_debrief_follows_the_skirmish(demo, gm):
    [track] = [id_ for id_, it in demo.state(SYSTEM).tracks.items() if it.name == "The Boneyard"]
    page = gm.get("/tracks/track", params={"id": track})
    assert "The Brine Coast War, battle 3: Coast Militia" in page.words
    tie = {"objective": "Recover the charts", "to": "The Pump House: Raiders"}
    assert "Untie" in gm.press(page, "Tie it", tie).words
    demo.do(command("chaos.track-start", track="The Boneyard", deploy=["Tailwind"]))
    assert "The Pump House: Raiders. That is undecided" in gm.get("/debrief").words
    demo.do(command("skirmish.call", winner="Raiders"))
    assert "won, so it is proposed as met" in gm.get("/debrief").words
