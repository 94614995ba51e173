import html
import re

import pytest
from playwright.sync_api import expect

from warchest import command


def ships(campaign, fleet=None):
    return {ship["name"]: ship for ship in campaign.status(fleet, game="fleet")["ships"]}


@pytest.fixture
def phones(campaign, client):
    """The players of Picket, with Lark and Tern, and of Raiders, with Whale."""
    campaign.do(
        command("fleet.add", name="Picket", player="Admiral"),
        command("fleet.add", name="Raiders", player="Corsair"),
        *(command("fleet.ship-add", fleet="Picket", name=name, df=2) for name in ("Lark", "Tern")),
        command("fleet.ship-add", fleet="Raiders", name="Whale", df=4),
    )
    return client("Admiral"), client("Corsair")


def start_against_the_rival(phone):
    page = phone.get("/fleet")
    rival = re.findall(r'<option value="(@[^"]+)"', page.text)[0]
    return phone.press(
        phone.press(page, "Start a battle", {"name": "the Narrows", "against": rival}), "Confirm"
    )


def test_a_battle_from_an_empty_page_with_one_phone(campaign, tab):

    gm = tab()
    gm.goto("/fleet")
    sheet = gm.get_by_role("dialog")

    def order(button, **fields):
        gm.get_by_role("button", name=button, exact=True).click()
        for name, value in fields.items():
            sheet.locator(f"[name={name}]").fill(value)
        if fields:
            sheet.get_by_role("button", name="Preview").click()
        sheet.get_by_role("button", name="Confirm").click()
        expect(sheet).to_be_hidden()

    order("Add a fleet", name="Picket", player="Admiral")
    order("Add a ship", name="Lark", df="2")
    gm.get_by_label("What it is called").fill("the Narrows")
    order("Start a battle")
    order("Add an enemy", name="Whale", df="8")

    phone = tab("Admiral", phone=True)
    phone.goto("/fleet")
    phone.get_by_role("button", name="Lark against Whale: hit").click()
    expect(gm.get_by_text("End roll due").first).to_be_visible()
    phone.get_by_role("button", name="Lark against Whale: light").click()
    phone.get_by_label("Roll d6 for Lark's heroic roll").fill("2")
    phone.get_by_role("button", name="Use my dice").click()
    phone.get_by_role("button", name="Confirm").click()
    expect(gm.get_by_text("regular crew · d8").first).to_be_visible()

    gm.get_by_role("button", name="End the battle").click()
    sheet.locator("[data-confirm]").click()
    expect(gm.get_by_role("button", name="Start a battle")).to_be_visible()
    assert [roll.dice for roll in campaign.log()[-1].rolls][:1] == ["d8"]


def test_a_player_taps_only_for_their_own_ship(demo, player):
    demo.do(command("fleet.ship-edit", ship="Tin Cup", player="Alpha"))
    deed = {"deed": "hit Writ of Seizure", "_step": "now"}
    assert player.post("/fleet/deed", data=deed | {"ship": "Fair Measure"}).status_code == 403
    player.post("/fleet/deed", data=deed | {"ship": "Tin Cup"})
    assert [name for name, ship in ships(demo).items() if ship["end_roll"]] == ["Tin Cup"]


def test_a_player_with_no_ship_is_offered_nothing_to_tap(demo, player, client):
    assert "Add an enemy" not in player.get("/fleet").words
    assert "Add an enemy" in client("Command lance").get("/fleet").words


def test_a_card_gives_the_table_in_the_enemys_df(demo, gm):
    # For DF 8 the rows change at 8 ÷ 2.83, 8 ÷ 1.41, 8 × 1.41 and 8 × 2.83.
    card = gm.get("/fleet/cards").words.partition("Grandmother's Patience")[2]
    assert all(sizes in card for sizes in ("1–2", "3–5", "6–11", "12–22", "23+"))


def test_two_players_fight_a_battle_from_start_to_end_rolls_with_no_gm(campaign, phones, spectator):
    admiral, corsair = phones
    start_against_the_rival(admiral)
    corsair.press("/fleet", "Heavyroll")  # DF 4 against DF 2
    assert ships(campaign, "Raiders")["Whale"]["end_roll"]
    admiral.press("/fleet", "Shakenroll")
    ending = admiral.press("/fleet", "End the battle")
    admiral.press(admiral.press(ending, "Use my dice", {"_die": "2"}), "Confirm")
    for phone in admiral, spectator:
        assert "Lark's crew is now regular" in phone.get("/fleet").words
    assert "Join the battle" not in admiral.get("/fleet").words
    assert "In action: the Narrows" in corsair.get("/fleet").words


def test_a_fleet_engaged_from_the_command_line_joins_with_one_tap(campaign, phones):
    campaign.do(command("fleet.start", fleet="Picket", name="the Narrows", against="Raiders"))
    page = phones[1].get("/fleet")
    assert "Picket has engaged Raiders in the Narrows" in page.words
    assert "Whale against Tern: hit" in phones[1].press(page, "Join the battle against Picket").text


def test_a_wrong_deed_and_a_wrong_size_are_put_right_from_a_phone(campaign, phones):
    admiral, _ = phones
    start_against_the_rival(admiral)
    admiral.press("/fleet", "Shakenroll")
    asked = admiral.press("/fleet", "Hit–")
    assert (
        "Lark loses its roll at the end" in asked.words,
        ships(campaign, "Picket")["Lark"]["end_roll"],
    ) == (True, True)
    admiral.press(asked, "Confirm")
    assert not ships(campaign, "Picket")["Lark"]["end_roll"]
    admiral.press(admiral.press(admiral.press("/fleet", "Correct Whale"), "Preview", {"df": "8"}), "Confirm")
    assert ships(campaign, "Picket")["Lark"]["end_roll"]
    admiral.press(admiral.press("/fleet", "Take back the deed against Whale"), "Confirm")
    assert not ships(campaign, "Picket")["Lark"]["end_roll"]


def test_a_tap_leaves_the_phone_on_the_ship_that_it_chose(campaign, phones):
    admiral, _ = phones
    page = start_against_the_rival(admiral)
    tern = admiral.get(html.unescape(re.search(r'href="([^"]+)">Tern</a>', page.text)[1]))
    after = admiral.press(tern, "Shakenroll")
    assert ("Tern against Whale: hit" in after.text, "Lark against Whale: hit" in after.text) == (True, False)
    assert [name for name, ship in ships(campaign, "Picket").items() if ship["end_roll"]] == ["Tern"]
