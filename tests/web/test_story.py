"""Branches in the track editor and on the map, the closing page, reports and the chronicle."""

from warchest import command
from warchest.systems.chaos import SYSTEM


def test_a_branch_and_an_enemy_are_written_in_the_editor_and_drawn_for_the_gm_alone(company, ids, gm, player):
    editor = f"/tracks/write?id={ids['Depot Raid']}"
    branch = {"branches.0.met": "Burn the depot", "branches.0.next": "Home", "branches.0.aftermath": "Smoke."}
    gm.press(
        editor, "Save the track", branch | {"enemies.0.name": "Sable", "enemies.0.design": "Atlas AS7-D"}
    )
    gm.press(editor, "Save the track", {"objectives.0.name": "Fire the depot"})
    track = company.state(SYSTEM).track(ids["Depot Raid"])
    assert [(it.met, it.next, it.aftermath) for it in track.branches] == [
        (("Fire the depot",), ("Home",), "Smoke.")
    ]
    assert [(it.name, it.design) for it in track.enemies] == [("Sable", "Atlas AS7-D")]
    assert 'With "Fire the depot" met' in gm.get("/tracks").words
    assert "dotted road" not in player.get("/tracks").words
    company.do(command("chaos.track-start", track="Depot Raid"))
    company.do(command("chaos.track-finish", victory="partial", objectives={"Fire the depot": 1}))
    assert "dotted road" in player.get("/tracks").words
    assert "Smoke." in player.get(f"/tracks/track?id={ids['Depot Raid']}").words
