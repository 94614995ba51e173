"""The menu holds what the campaign uses, and fits a phone."""

import re

import pytest

from warchest import command


def menu_of(page):
    return re.findall(r"<span>(.*?)</span>", re.search(r'(?s)<nav class="menu".*?</nav>', page.text)[0])


@pytest.mark.parametrize(
    ("title", "fields"),
    [
        ("War", {"name": "Siege", "first": "Imperium", "second": "Orks"}),
        ("Fleet", {"name": "Picket"}),
        ("Skirmish", {"name": "Pump House"}),
    ],
)
def test_a_game_joins_the_menu_once_it_is_begun(lancers, gm, title, fields):
    games = {"War", "Fleet", "Skirmish"}
    assert "Add a game" in menu_of(gm.get("/"))
    assert not games & set(menu_of(gm.get("/")))
    previewed = gm.press(gm.press("/begin", f"Begin a {title.lower()}"), "Preview", fields)
    begun = gm.press(previewed, "Confirm")
    assert begun.url.path.endswith(f"/{title.lower()}")
    assert games & set(menu_of(begun)) == {title}


def test_a_campaign_of_one_fleet_has_no_battletech_pages(campaign, player):
    campaign.do(command("fleet.add", name="Picket"))
    assert menu_of(player.get("/")) == [
        "Command post",
        "Fleet",
        "Odds",
        "Chronicle",
        "Journal",
        "Rules",
        "More",
    ]


def test_the_tab_bar_fits_a_phone_and_more_holds_the_rest(demo, tab):
    phone = tab(phone=True)
    tabs = phone.locator(".menu a:visible")
    shown = [it.strip() for it in tabs.all_inner_texts()]
    assert shown == ["Command post", "Roster", "Briefing", "Debrief", "Downtime", "More"]
    for box in (it.bounding_box() for it in tabs.all()):
        assert 0 <= box["x"] <= box["x"] + box["width"] <= 360.5
        assert min(box["width"], box["height"]) >= 44
    assert phone.evaluate(
        "[...document.querySelectorAll('.menu, .menu a')].every(it => it.scrollWidth <= it.clientWidth)"
    )

    tabs.last.click()
    rest = phone.get_by_role("navigation", name="More pages").get_by_role("link")
    rest.first.wait_for()
    everything = [it.strip() for it in phone.locator(".menu a").all_text_contents()]
    assert sorted(shown + rest.all_text_contents()) == sorted(everything)
    rest.filter(has_text="Journal").click()
    phone.wait_for_url("**/journal")
    assert phone.locator(".menu .lit").inner_text().strip() == "More"
