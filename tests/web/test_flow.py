"""The one way from a form to an entry."""

import json

import pytest

from warchest import command, command_models, use_rules


@pytest.fixture
def lancers(campaign):
    campaign.do(
        use_rules("taharqa"),
        command("chaos.force-found", name="Lancers", wp=1000, sp_per_wp=10),
        command("chaos.pilot-add", name="Voss", gunnery=4, piloting=5, player="Alpha"),
        command(
            "chaos.unit-add", design="Atlas AS7-D", name="Anvil", pilot="Voss", grade="heavy", player="Alpha"
        ),
    )
    return campaign


def spec(**parts):
    return {"_spec": json.dumps(parts), "_once": "key", "_back": "/do"}


def test_every_command_has_a_form_that_survives_being_sent_blank(demo, gm):
    for kind in command_models().keys() - {"rules.adopt"}:
        form = gm.get(f"/do/{kind}")
        assert form.status_code == 200, kind
        action, fields = form.html.forms[-1]["action"], form.html.forms[-1]["fields"]
        assert gm.post(action, data=fields).status_code in (200, 422), kind


def test_a_preview_saves_nothing_and_confirming_does_what_it_showed(lancers, gm):
    preview = gm.press("/do/chaos.adjust", "Preview", {"wp": "−1,250", "why": "A fine"})
    assert "nothing is saved yet" in preview.words
    assert lancers.status()["wp"] == 1000
    done = gm.press(preview, "Confirm")
    assert "A fine" in done.words
    assert lancers.status()["wp"] == -250


def test_a_player_asks_and_the_gm_approves(lancers, gm, player):
    preview = player.post("/do/chaos.repair", data=spec(given={"unit": "Anvil"}))
    assert "Your request is with the GM" in player.press(preview, "Ask the GM").words
    assert lancers.status()["units"][0]["grade"] == "heavy"
