"""Four against four to the end, on the GM's laptop and a player's phone, with real dice."""

from playwright.sync_api import expect

from warchest import command

FIGURES = [
    ("Sarge", "Blue", {"archetype": "Sergeant"}),
    ("Tam", "Blue", {"archetype": "Trooper"}),
    ("Crow", "Blue", {"archetype": "Breacher", "weapons": ["Grenade", "Submachine gun"]}),
    ("Doc", "Blue", {"archetype": "Medic"}),
    ("Gunner", "Red", {"archetype": "Gunner"}),
    ("Picket", "Red", {"archetype": "Trooper"}),
    ("Sentry", "Red", {"archetype": "Trooper"}),
    ("Lurker", "Red", {"archetype": "Scout", "hidden": True, "armour": "None"}),
]


class Seat:
    def __init__(self, page):
        self.page, self.sheet = page, page.locator("#dialog")
        page.goto("/skirmish")

    def sees(self, text, where="#main"):
        expect(self.page.locator(where)).to_contain_text(text)

    def is_up(self, name):
        self.sees(f"{name} is up", "#activation")

    def tap(self, label):
        self.page.locator("#main").get_by_role("button", name=label, exact=True).click()

    def does(self, label, told):
        self.tap(label)
        self.told(told)

    def told(self, text):
        self.sees(text, "#notices")
        self.page.get_by_role("button", name="Dismiss").click()

    def fills(self, **fields):
        for label, value in fields.items():
            field = self.sheet.get_by_label(label)
            field.select_option(label=value) if field.evaluate("it => it.matches('select')") else field.fill(
                value
            )
        self.sheet.get_by_role("button", name="Preview").click()

    def rolls(self, *dice, told):
        for at, die in enumerate(dice):
            expect(self.sheet.locator("[name=_dice]")).to_have_count(at)
            self.sheet.locator("[name=_die]").fill(str(die))
            self.sheet.get_by_role("button", name="Use my dice").click()
        self.sheet.get_by_role("button", name="Confirm").click()
        self.told(told)

    def ends(self, name):
        self.does("End activation", f"{name}'s activation ends")

    def blast(self, *dice, told, **metres):
        for name, distance in metres.items():
            self.page.locator("#blast").get_by_label(name).fill(str(distance))
        self.tap("Explode")
        self.rolls(*dice, told=told) if dice else self.told(told)


def test_four_against_four(campaign, tab):
    campaign.do(command("skirmish.new", name="Yard"))
    for name, side, more in FIGURES:
        campaign.do(
            command("skirmish.figure-add", name=name, side=side, player="Alpha" * (side == "Blue"), **more)
        )
    gm, phone = Seat(tab()), Seat(tab("Alpha", phone=True))
    gm.tap("Roll initiative")
    gm.rolls(12, 11, 8, 10, 9, 7, 6, 5, told="Turn 1")

    phone.sees("Sarge is up")
    phone.tap("Lead")
    phone.fills(Friend="Crow")
    phone.rolls(told="+2 to next turn's initiative")
    phone.ends("Sarge")

    phone.does("Drop TK assault rifle", "Tam drops")
    phone.does("Ready Mini grenade", "Tam readies")
    phone.tap("Throw")
    phone.fills(Spot="the crates")
    phone.rolls(9, told="goes off after 4 more activations")
    phone.ends("Tam")
    phone.does("Hold", "Doc holds")

    gm.is_up("Gunner")
    phone.tap("Interrupt with Doc")
    phone.rolls(9, 5, told="Doc acts first, then Gunner")
    phone.tap("Look for hidden enemies")
    phone.fills()
    phone.rolls(3, told="Doc looks")
    phone.ends("Doc")

    gm.is_up("Gunner")
    gm.tap("Roll Stealth")
    gm.rolls(8, told="Lurker stays hidden")
    gm.tap("Suppress")
    gm.fills(Zone="the gate", Crow="Heavy")
    gm.rolls(2, told="Gunner suppresses the gate with 30 rounds")
    gm.ends("Gunner")

    phone.is_up("Crow")
    phone.page.locator("#latest").scroll_into_view_if_needed()
    expect(phone.page.locator("#live")).to_be_in_viewport()
    phone.sees("goes off after 2 more activations", "#live")
    phone.sees("Fire on the gate until Gunner acts again; inside: Crow", "#live")
    phone.does("Cook off", "Crow cooks off")
    phone.sees("Any simple or complex action but throwing it sets it off")
    phone.tap("Throw")
    phone.fills()
    phone.sees("+ 2 suppressed", "#dialog")
    phone.rolls(8, told="it explodes as it lands")
    gm.blast(Gunner=0, told="Gunner is out of action")
    phone.is_up("Crow")
    expect(phone.page.locator("#live")).not_to_contain_text("the gate")
    phone.ends("Crow")

    gm.is_up("Picket")
    gm.does("End activation", "its fuse has burnt down")
    gm.blast(Picket=0, Sentry=0, told="Sentry is out of action")
    gm.sees("Lurker is up")
    phone.sees("Play waits for someone unseen")
    assert "Lurker" not in phone.page.content()
    gm.page.get_by_role("radio", name="Doc").check()
    gm.tap("Fire with my dice")
    gm.rolls(2, told="A miss")
    gm.ends("Lurker")

    gm.tap("Roll initiative")
    gm.rolls(5, 4, 10, 3, 11, told="Crow: 12 (10 + 2 Lead)")
    phone.is_up("Crow")
    phone.sees("Someone unseen fires at Doc", "#latest")
    phone.tap("Look for hidden enemies")
    phone.fills()
    phone.rolls(7, told="Crow looks")
    gm.tap("Roll Stealth")
    gm.rolls(4, told="Lurker is spotted by Crow")
    phone.is_up("Crow")
    phone.ends("Crow")
    gm.is_up("Lurker")
    gm.ends("Lurker")

    phone.is_up("Sarge")
    for chip in "Lurker", "Medium", "Light":
        phone.page.get_by_role("radio", name=chip).check()
    phone.sees("target 7 − 4 skill + 2 medium range + 1 light cover = 6", "#odds")
    phone.sees("72.2%", "#odds")
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360
    phone.tap("Fire with my dice")
    phone.rolls(10, 2, 11, told="Yard is over: victory for Blue")

    gm.sees("Yard is over: victory for Blue")
    assert campaign.status(game="skirmish")["winner"] == "Blue"
