"""Old entries are reworded as they are shown, and marks of source stay a tap away."""

import re
import shutil

import pytest

from tests.promises import RELEASES
from warchest import command
from warchest.campaign import SYSTEMS
from warchest.web.forms.order_forms import title_of
from warchest.web.wording import reworded


def without_a_tap(page):
    """What can be read while every working is folded."""
    return re.sub(r"(?s)</summary>.*?</details>", "", page.text)


def test_an_old_entry_is_shown_in_todays_words_and_kept_in_its_own(site, gm):
    saved = site.open(
        shutil.copy(RELEASES / "1.0.0" / "campaigns" / "skirmish.warchest", site.folder / "old.warchest")
    )
    assert "with initiative by figure" in str([entry.as_data() for entry in saved.log()])
    shown = gm.get("/journal").words
    assert ("with initiative by trooper" in shown, "by figure" in shown) == (True, False)


def test_a_refusals_mark_is_a_tap_away(campaign, gm):
    campaign.do(
        command("conflict.war-declare", name="Siege", first="Imperium", second="Orks"),
        command("conflict.commander-add", name="A", side="Imperium", intelligence=45, reserve=9),
        command("conflict.commander-add", name="B", side="Orks", intelligence=45, reserve=9),
        command("conflict.battle-start", commits={"A": 5, "B": 5}),
        command("conflict.bids", bids={"A": 1, "B": 1}),
    )
    refused = gm.press("/do/conflict.withdraw", "Preview", {"side": "Orks"})
    assert "Withdrawal comes between rounds." in without_a_tap(refused)
    assert ("ruling" in without_a_tap(refused), "The source is silent" in refused.words) == (False, True)


@pytest.mark.parametrize("game", SYSTEMS.names)
def test_no_form_is_headed_by_its_command_lines_words(game):
    for model in SYSTEMS[game].commands.values():
        assert model.heading
        assert not re.search(rf"(?i)^{game} |\bfigure|solver|\bseat", f"{title_of(model)}. {model.__doc__}")


def test_a_retcon_quotes_old_entries_in_todays_words(lancers, gm):
    entry = lancers.do(command("chaos.repair", unit="Anvil")).entry
    preview = gm.post("/retcon/remove", data={"step": entry})
    assert (preview.words.count("Repaired Anvil (heavy damage)") > 1, "(heavy)" in preview.words) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    ("kept", "shown"),
    [
        ("Entry 4 removed: The solver bids for Orks", "Entry 4 removed: The computer bids for Orks"),
        ("Anvil: minor (was: heavy)", "Anvil: minor damage (was: heavy damage)"),
        ("Repaired Anvil (minor) (left out)", "Repaired Anvil (minor damage) (left out)"),
    ],
)
def test_a_quoted_sentence_is_reworded_as_it_would_be_alone(kept, shown):
    assert reworded(kept) == shown


def test_a_corrected_sum_is_called_what_the_book_calls_it(lancers, gm):
    entry = lancers.do(command("chaos.adjust", wp=40, why="A gift")).entry
    preview = gm.press(f"/journal/correct/{entry}.1", "See what it changes", {"wp": "90"})
    assert "corrected: WP: 90 (was: 40)" in preview.words
