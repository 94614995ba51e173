from playwright.sync_api import expect

from warchest import command


def ships(campaign):
    return {ship["name"]: ship for ship in campaign.status(game="fleet")["ships"]}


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
    order("Start a battle", name="the Narrows")
    order("Add an enemy", name="Whale", df="8")

    phone = tab("Admiral", phone=True)
    phone.goto("/fleet")
    phone.get_by_role("button", name="Lark against Whale: hit").click()
    expect(gm.get_by_text("End roll due")).to_be_visible()
    phone.get_by_role("button", name="Lark against Whale: light").click()
    phone.get_by_label("Roll d6 for Lark's heroic roll").fill("2")
    phone.get_by_role("button", name="Use my dice").click()
    phone.get_by_role("button", name="Confirm").click()
    expect(gm.get_by_text("regular crew · d8")).to_be_visible()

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
