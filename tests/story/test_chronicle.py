"""The whole campaign as a book."""

import html
import re
import shutil
from pathlib import Path

import pytest

from tests.contracts.playing import SIMPLE
from tests.records.company import DRAGON, SABLE, back_again, begin, fight, honours, order
from warchest import Campaign, Retcon, command
from warchest.journal import SPECTATOR
from warchest.workflows.demos import rivals

SAVED = Path(__file__).parents[1] / "promises" / "releases" / "1.0.0" / "campaigns"


def read(campaign):
    body = campaign.chronicle().partition("<body>")[2]
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", re.sub(r"</(p|h\d|li)>", " ", body))).split())


def test_a_kill_moved_by_retcon_moves_the_record_the_honour_and_the_chronicle(lancers):
    entry = fight(
        lancers, "Ford", DRAGON, enemies={"Dragon DRG-1N": "destroyed"}, downed={"Dragon DRG-1N": "Anvil"}
    )
    assert "Ada, in Anvil, brought down a Dragon DRG-1N" in read(lancers)
    assert "First Blood, to Ada." in read(lancers)
    moved = order(
        "track-finish",
        victory="total",
        enemies={"Dragon DRG-1N": "destroyed"},
        downed={"Dragon DRG-1N": "Talon"},
    )
    lancers.retcon(Retcon().correct(entry, moved))
    assert [lancers.pilot_record(it)["kills"] for it in ("Ada", "Cy")] == [0, 1]
    assert ["First Blood" in honours(lancers, it) for it in ("Ada", "Cy")] == [False, True]
    book = read(lancers)
    assert "Cy, in Talon, brought down a Dragon DRG-1N" in book
    assert "First Blood, to Cy." in book
    assert "in Anvil, brought down" not in book
    assert "First Blood, to Ada" not in book


def test_it_tells_the_dates_the_fallen_and_the_enemy_who_came_back(lancers):
    lancers.do(command("calendar.set-date", date="3050-03-01"))
    fight(lancers, "Ford", SABLE, enemies={"Victor VTR-9B": "escaped"})
    killed = {"damage": {"Gnat": "destroyed"}, "wounds": {"Bo": 6}, "downed": {"Gnat": "Victor VTR-9B"}}
    fight(
        lancers,
        "Mill",
        back_again(lancers, SABLE),
        enemies={"Victor VTR-9B": "escaped"},
        victory="none",
        **killed,
    )
    book = read(lancers)
    assert "15 March 3050 to 29 March 3050" in book  # a track takes 14 days
    assert "The enemy met them with one, led by Captain Sable in a Victor VTR-9B." in book
    assert "It ended with no victory." in book
    fallen, enemies = book.rpartition("The fallen")[2].split("Old enemies")
    assert "Bo was killed at Mill" in fallen
    assert "Captain Sable was first met at Ford" in enemies


def test_a_pilot_who_is_not_home_is_told_of_in_good_grammar(lancers):
    fight(lancers, "Ford", DRAGON, victory="partial", wounds={"Bo": 1})
    lancers.do(order("pilot-edit", pilot="Bo", status="missing"))
    assert "They fought at Ford, and were wounded once." in read(lancers)


def test_it_is_the_same_whoever_asks_and_what_people_typed_stays_text(lancers):
    typed = '<img src="x">*y*'
    secrets = {"notes": "Zq", "branches": [{"result": "defeat", "aftermath": "Zq"}]}
    told = {"name": typed, "cost": 0, "introduction": typed, "aftermath": typed, "opfor_faction": typed}
    lancers.do(order("track-add", track=told | secrets), order("track-start", track=typed))
    lancers.do(order("track-finish", victory="total", kills={"Ada": 1}))
    lancers.do(order("pilot-edit", pilot="Ada", name=typed, callsign=typed, biography=typed))
    lancers.write_report(typed, signed=typed)
    begin(lancers, "Mill", SABLE | {"pilot": "Zq"})
    book = lancers.chronicle()
    assert book == lancers.seen_by(SPECTATOR).chronicle()
    assert "Zq" not in book
    assert not re.search(r'<img|<script|<link|href="[^#]|url\(', book)
    assert book.count("<em>y</em>") == 1  # in the report


def test_a_contract_is_told_round_its_tracks(found):
    company = found()
    company("pilot-add", name="Ada", gunnery=4, piloting=5)
    company("unit-add", design="Griffin GRF-1N", pilot="Ada")
    terms = {"months": 1, "tracks": 1, "travel_months": 0, "employer": "the Guild"} | SIMPLE
    company.campaign.do(order("contract-offer", name="Night Work", **terms))
    company("contract-sign", contract="Night Work")
    company("month")
    company("track-start", track="Strike", role="attacker")
    company("track-finish", points=100, enemy_points=0)
    company("contract-end")
    signed, fought, ended = (
        read(company.campaign).index(it) for it in ("the Guild", "took the field", "So ended")
    )
    assert signed < fought < ended
    assert "So ended Night Work, a contract that the company won." in read(company.campaign)


@pytest.mark.parametrize("game", ["chaos", "conflict", "fleet"])
def test_a_campaign_saved_by_the_first_release_has_one(game, tmp_path):
    with Campaign.open(shutil.copy(SAVED / f"{game}.warchest", tmp_path)) as campaign:
        assert "Chapter one" in read(campaign)


def test_it_says_whose_machines_were_on_the_other_side(tmp_path):
    with Campaign.create(tmp_path / "rivals.warchest", seed="rivals") as campaign:
        rivals.play(campaign)
        assert "As for Tallow's Wardens: Doorman came home badly damaged." in read(campaign)


def test_an_empty_campaign_has_a_title_page(tmp_path):
    with Campaign.create(tmp_path / "Winter war.warchest") as campaign:
        assert read(campaign).startswith("The chronicle of Winter war No battle has been fought yet.")


def test_a_skirmish_is_told_without_whoever_is_still_hidden(tmp_path):
    with Campaign.open(shutil.copy(SAVED / "skirmish.warchest", tmp_path)) as campaign:
        campaign.do(command("skirmish.initiative"))
        book = read(campaign)
    assert "took the field for Garrison." in book
    assert "Sentry" in book
    assert "Tower marksman" not in book
