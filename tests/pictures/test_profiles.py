"""Players give their pilots, units and force a face, and it gets in nobody's way."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.pictures.photographs import opened, photograph
from warchest import (
    Campaign,
    Forbidden,
    Impossible,
    Retcon,
    command,
    pilot_history,
    roster_commands,
    use_rules,
)
from warchest.base.files import Document
from warchest.journal import SPECTATOR, Viewer
from warchest.workflows.debrief.debriefs import Debrief
from warchest.workflows.debrief.reports import GmSheet
from warchest.workflows.pictures import inline

RAIDER = {"chassis": "Raider", "tons": 50, "cost": 4_000_000, "bv": 1200}


def order(kind, force="Lancers", **fields):
    return command(f"chaos.{kind}", force=force, **fields)


@pytest.fixture
def gm(tmp_path):
    """Olga owns the Lancers, in which Alpha runs Voss and Bravo runs Reyes. Rita owns the Rivals."""
    orders = [use_rules("chaos")]
    for name, owner in ("Lancers", "Olga"), ("Rivals", "Rita"):
        orders.append(command("chaos.force-found", name=name, owners=[owner], wp=1000))
    for pilot, unit, player in ("Voss", "Anvil", "Alpha"), ("Reyes", "Hammer", "Bravo"):
        orders.append(order("pilot-add", name=pilot, gunnery=4, piloting=5))
        orders.append(order("unit-add", design=RAIDER, name=unit, pilot=pilot, player=player))
    orders.append(command("chaos.track-add", track={"name": "Raid", "cost": 10}))
    with Campaign.create(tmp_path / "lancers.warchest", *orders) as campaign:
        yield campaign


def seat(campaign, name):
    return campaign.seen_by(Viewer("player", name))


def voss(campaign, force="Lancers"):
    return next(it for it in campaign.status(force)["pilots"] if it["name"] == "Voss")


def saved_keys(path):
    with closing(sqlite3.connect(path)) as db:
        return [key for (key,) in db.execute("SELECT sha256 FROM picture")]


def test_only_their_own_players_and_owners_change_them(gm):
    key = gm.add_picture(photograph())
    edits = {
        order("pilot-edit", pilot="Voss", callsign="Ghost"): {"Alpha", "Olga"},
        order("unit-edit", unit="Hammer", picture=key): {"Bravo", "Olga"},
        order("force-edit", picture=key): {"Alpha", "Bravo", "Olga"},
        order("pilot-edit", pilot="Voss", callsign="Ace", name="Vos"): {"Alpha", "Olga"},
        order("pilot-edit", pilot="Voss", callsign="Ace", gunnery=0): {"Olga"},  # while she musters
    }
    for edit, allowed in edits.items():
        for name in allowed:
            assert seat(gm, name).preview(edit).lines
        for name in {"Alpha", "Bravo", "Olga", "Rita"} - allowed:
            with pytest.raises(Forbidden):
                seat(gm, name).preview(edit)
    with pytest.raises(Forbidden):
        gm.seen_by(SPECTATOR).add_picture(photograph())


def test_each_part_is_changed_and_removed_by_itself(gm):
    key = gm.add_picture(photograph())
    gm.do(order("pilot-edit", pilot="Voss", callsign="Ghost", rank="Captain", biography="A\nB", picture=key))
    done = gm.do(order("pilot-edit", pilot="Voss", rank="", gunnery=3))
    assert [line.text for line in done.lines] == ["Changed Voss", "Voss now has no rank"]
    now = {"callsign": "Ghost", "rank": "", "biography": "A\nB", "picture": key, "gunnery": 3}
    assert voss(gm).items() >= now.items()
    assert len(pilot_history(gm, "Voss", "Lancers")) == 3  # joined, took a unit, and the gunnery


def test_a_picture_is_saved_only_with_an_entry_that_names_it(gm):
    key = gm.add_picture(photograph())
    portrait = order("pilot-edit", pilot="Voss", picture=key)
    gm.preview(portrait)
    with pytest.raises(Impossible):
        gm.do(portrait, order("pilot-edit", pilot="Voss", name="Reyes"))
    assert (saved_keys(gm.path), gm.picture(key)) == ([], None)
    gm.do(portrait, order("unit-edit", unit="Anvil", picture=key))
    assert saved_keys(gm.path) == [key]


def test_no_order_names_a_picture_that_the_file_lacks_or_a_path(gm, tmp_path):
    (path := tmp_path / "voss.png").write_bytes(photograph().data)
    for key in "0" * 64, str(path):
        edit = order("pilot-edit", pilot="Voss", picture=key)
        for attempt in gm.preview, gm.do, lambda it: gm.retcon(Retcon().insert(it, after=1)):
            with pytest.raises(Impossible, match="That picture is not in this campaign"):
                attempt(edit)
    gm.retcon(Retcon().insert(order("pilot-edit", pilot="Voss", picture=gm.add_picture(path)), after=1))
    assert saved_keys(gm.path) == [voss(gm)["picture"]]


def test_a_full_campaign_refuses_another_picture(gm, monkeypatch):
    gm.do(order("force-edit", picture=(first := gm.add_picture(photograph()))))
    monkeypatch.setattr("warchest.journal.pictures.PICTURE_BYTES_IN_A_CAMPAIGN", len(gm.picture(first)))
    with pytest.raises(Impossible, match="this campaign's pictures over the limit"):
        gm.do(order("force-edit", picture=gm.add_picture(photograph(200))))
    assert (saved_keys(gm.path), gm.status("Lancers")["picture"], gm.head()) == ([first], first, 2)


def test_a_player_is_given_only_the_pictures_that_are_on_show(gm):
    old, new = (gm.add_picture(photograph(shade)) for shade in (0, 200))
    for key in old, new:
        gm.do(order("force-edit", picture=key))
    rita = seat(gm, "Rita")
    assert [bool(who.picture(key)) for who in (gm, rita) for key in (old, new)] == [True, True, False, True]
    assert inline.picture_or_silhouette(rita, old, "force", "Ours").startswith("<svg")
    shown = inline.picture_or_silhouette(rita, new, "force", '"Ours"')
    assert shown.startswith('<img src="data:image/webp;base64,UklGR')
    assert shown.endswith('alt="&quot;Ours&quot;">')
    assert opened(inline.scaled(rita, new, 4)).size == (4, 3)


def test_they_follow_a_pilot_and_a_unit_to_another_roster_and_through_an_export(gm, tmp_path):
    key = gm.add_picture(photograph())
    gm.do(order("pilot-edit", pilot="Voss", callsign="Ghost"), order("unit-edit", unit="Anvil", picture=key))
    gm.do(
        order("pilot-transfer", pilot="Voss", to="Rivals"), order("unit-transfer", unit="Anvil", to="Rivals")
    )
    gm.export(tmp_path / "all.jsonl")
    with Campaign.restore(tmp_path / "all.jsonl", tmp_path / "again.warchest") as again:
        assert (voss(again, "Rivals")["callsign"], again.status("Rivals")["units"][0]["picture"]) == (
            "Ghost",
            key,
        )
        assert opened(again.picture(key)).size == (8, 6)


@pytest.mark.parametrize("force", [None, "Lancers"])
def test_undo_and_redo_look_past_other_peoples_call_signs(gm, force):
    bravo = seat(gm, "Bravo")
    bravo.do(order("unit-edit", unit="Hammer", name="Mallet"))
    seat(gm, "Alpha").do(order("pilot-edit", pilot="Voss", callsign="Ghost"))
    bravo.undo(force)
    assert (gm.status("Lancers")["units"][1]["name"], voss(gm)["callsign"]) == ("Hammer", "Ghost")
    seat(gm, "Alpha").do(order("pilot-edit", pilot="Voss", rank="Captain"))
    gm.redo(force)
    assert (gm.status("Lancers")["units"][1]["name"], voss(gm)["rank"]) == ("Mallet", "Captain")


def test_ones_own_call_sign_is_undone_in_its_turn_or_looked_past_by_naming_an_entry(gm):
    paid = gm.do(order("adjust", wp=5, why="A gift")).entry
    gm.do(order("pilot-edit", pilot="Voss", callsign="Ghost"))
    gm.undo()
    assert (voss(gm)["callsign"], gm.status("Lancers")["wp"]) == ("", 1005)
    gm.redo()
    gm.undo(entry=paid)
    assert (voss(gm)["callsign"], gm.status("Lancers")["wp"]) == ("Ghost", 1000)


def test_a_call_sign_whose_pilot_is_undone_troubles_no_check_or_retcon(gm):
    gm.do(order("pilot-add", name="Okoro", gunnery=4, piloting=5, player="Alpha"))
    seat(gm, "Alpha").do(order("pilot-edit", pilot="Okoro", callsign="Ghost"))
    gm.undo()
    assert (len(gm.status("Lancers")["pilots"]), gm.check().notices) == (2, ())
    assert gm.preview_retcon(Retcon(start=1)).conflicts == ()


def test_a_portrait_in_mid_battle_leaves_the_debrief_as_it_was_shown(gm):
    gm.do(order("track-start", track="Raid"))
    Debrief.open(gm, "Lancers").with_sheet(GmSheet(victory="total")).save()
    shown = Debrief.open(gm, "Lancers")
    token, alpha = shown.preview().token, seat(gm, "Alpha")
    alpha.do(order("pilot-edit", pilot="Voss", callsign="Ghost", picture=alpha.add_picture(photograph())))
    shown.confirm(shown=token)
    assert (gm.status("Lancers")["battle"], voss(gm)["callsign"]) == (None, "Ghost")
    with Campaign.open(gm.backups()[0]) as backup:
        assert opened(backup.picture(voss(gm)["picture"])).size == (8, 6)


def test_the_command_line_takes_a_file(cli):
    Path("voss.png").write_bytes(photograph().data)
    Path("notes.jpg").write_text("Not a picture")
    cli("new Lancers.warchest --rules draconis --play alpha-strike")
    cli("pilot add Voss --gunnery 4 --piloting 4 --rank Captain")
    cli("unit add 'Locust LCT-1V' --name Flea")
    cli("pilot edit Voss --picture voss.png --dry-run")
    assert "notes.jpg: is not a picture" in cli.refused("pilot edit Voss --callsign X --picture notes.jpg")
    assert saved_keys("Lancers.warchest") == []
    for verb in "pilot edit Voss --callsign Ghost", "unit edit Flea", "force edit":
        cli(f"{verb} --picture voss.png")
    cli("unit edit Flea --no-picture")
    assert "“Ghost”" in cli("status")
    status, [key] = cli.json("status"), saved_keys("Lancers.warchest")
    assert (status["picture"], status["units"][0]["picture"]) == (key, None)
    assert status["pilots"][0].items() >= {"callsign": "Ghost", "rank": "Captain", "picture": key}.items()


@pytest.mark.parametrize(
    ("sheet", "pilot"),
    [
        (
            'Mech,Pilot,Callsign,Rank,Bio\nAtlas AS7-D,Kit,Ghost,Major,"One\r\nTwo"',
            ("Kit", "Ghost", "Major", "One\nTwo"),
        ),
        ("Mech,Callsign\nAtlas AS7-D,Ghost", ("Ghost", "", "", "")),
        (f"Mech,Pilot,Rank\nAtlas AS7-D,Kit,{'Very ' * 20}high", ("Kit", "", "", "")),
    ],
)
def test_a_groups_own_sheet_brings_them_in(gm, sheet, pilot):
    commands, warnings = roster_commands(gm, Document("ours.csv", sheet.encode()), "Rivals")
    gm.do(*commands)
    [saved] = gm.status("Rivals")["pilots"]
    assert tuple(saved[key] for key in ("name", "callsign", "rank", "biography")) == pilot
    assert any("Rank" in it for it in warnings) == ("Very" in sheet)


def test_megameks_nickname_is_the_call_sign(gm):
    crew = '<pilot name="Kit" nick="Ghost" gunnery="4" piloting="5"/>'
    mul = f'<unit version="0.50.0"><entity chassis="Atlas" model="AS7-D" type="Biped">{crew}</entity></unit>'
    gm.do(*roster_commands(gm, Document("ours.mul", mul.encode()), "Rivals")[0])
    assert [(it["name"], it["callsign"]) for it in gm.status("Rivals")["pilots"]] == [("Kit", "Ghost")]
