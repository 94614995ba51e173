from pathlib import Path

import pytest

FALCONER = "--cost 18891249 --tons 75 --rules taharqa"


def test_the_falconer_of_taharqas_worked_example(cli):
    price = cli.json(f"price {FALCONER}")
    assert price["buy"] == 1889
    assert [price["repair"][grade] for grade in ("minor", "heavy", "crippled", "destroyed")] == [
        30,
        118,
        472,
        1889,
    ]
    assert price["sell"] == {
        "intact": 1889,
        "minor": 1511,
        "heavy": 1228,
        "crippled": 945,
        "destroyed": 378,
        "obliterated": 0,
    }


def test_the_catalogues_falconer_costs_the_same(cli):
    assert (
        cli.json("price 'Falconer FLC-8R' --rules taharqa")["sell"] == cli.json(f"price {FALCONER}")["sell"]
    )


@pytest.mark.parametrize(
    ("flags", "repairs"),
    [  # 16,000,000 / 160,000 is 100
        ("", (25, 100, 400, 1600)),
        ("--tech-base clan", (125, 400, 1000, 1600)),
        ("--tech-base mixed", (125, 400, 1000, 1600)),
        ("--tech-base clan --type vehicle", (25, 100, 400, 1600)),
        ("--tech-level experimental", (25, 100, 400, 1600)),
        ("--quirk 'Difficult to Maintain'", (31, 125, 500, 2000)),
        ("--quirk 'Difficult to Maintain' --quirk 'non-standard parts'", (31, 125, 500, 2000)),
        ("--quirk 'Easy to Maintain'", (19, 75, 300, 1200)),
        ("--quirk 'Easy to Maintain' --quirk 'Non-Standard Parts'", (23, 94, 375, 1500)),
        ("--tech-base clan --quirk 'Non-Standard Parts'", (156, 500, 1250, 2000)),
    ],
)
def test_taharqas_repairs(cli, flags, repairs):
    price = cli.json(f"price --cost 16000000 --tons 60 --rules taharqa {flags}")
    assert tuple(price["repair"][grade] for grade in ("minor", "heavy", "crippled", "destroyed")) == repairs
    assert price["buy"] == 1600


@pytest.mark.parametrize(
    ("flags", "buy", "minor", "heavy"),
    [
        ("--tech-level introductory", 550, 55, 165),
        ("", 1100, 55, 165),
        ("--tech-level advanced", 1100, 110, 330),
        ("--tech-base clan", 2200, 110, 330),
        ("--tech-base mixed --tech-level experimental", 2200, 110, 330),
        ("--type vehicle --tech-level introductory", 385, 28, 83),
        ("--type vehicle", 825, 28, 83),
        ("--type vtol --tech-base clan", 1650, 55, 165),
        ("--type fighter", 1100, 55, 165),
        ("--type protomech", 1100, 55, 165),
    ],
)
def test_the_books_prices_at_55_tons(cli, flags, buy, minor, heavy):
    price = cli.json(f"price --cost 1 --tons 55 --rules chaos {flags}")
    repair = price["repair"]
    assert (price["buy"], repair["minor"], repair["heavy"], repair["crippled"]) == (buy, minor, heavy, heavy)
    assert repair["destroyed"] == buy
    assert price["sell"]["destroyed"] == price["sell"]["intact"] == (buy + 1) // 2
    assert price["sell"]["obliterated"] == 0


def test_tukayyid_doubles_nothing_and_charges_twenty_a_ton(cli):
    price = cli.json("price --cost 1 --tons 55 --tech-base clan --tech-level introductory --rules tukayyid")
    assert (price["buy"], price["repair"]["heavy"]) == (1100, 165)


@pytest.mark.parametrize(("formula", "bv", "sp"), [("bv / 10", 1309, 131), ("bv * 0.95", 1310, 1245)])
def test_a_groups_own_price_is_one_line(cli, formula, bv, sp):
    Path("ours.toml").write_text(f'extends = "chaos"\n[repair]\nheavy = "{formula}"\n')
    assert cli.json(f"price --cost 1 --tons 50 --bv {bv} --rules ours.toml")["repair"]["heavy"] == sp


def test_repairing_before_selling_is_compared(cli):
    # 8,000,000 C-bills: worth 800; crippled it sells for 400, and repairs for 200, or 800 with the Clan fee.
    assert "gains 200" in cli("price --cost 8000000 --tons 50 --rules taharqa")
    assert "−400" in cli("price --cost 8000000 --tons 50 --tech-base clan --rules taharqa").replace(
        "loses ", "−"
    )


def test_each_damaged_experimental_part_adds_100(books):
    books.new("taharqa").mech("Ghost", cost=16_000_000, flags="--grade heavy --quirk 'Easy to Maintain'")
    assert books.cost_of("repair Ghost --experimental-parts 2") == 225


@pytest.mark.parametrize(("rules", "bill"), [("chaos", 50 + 5), ("taharqa", 80 + 3)])
def test_troopers_are_replaced_and_suits_repaired(books, rules, bill):
    # Taharqa: a quarter of 320 for the trooper, and half of a minor repair of 5 for the suits.
    books.new(rules)
    books(
        "unit add Squad --type battle-armor --troopers 4 --tons 4 --cost 3200000 --bv 200 "
        "--troopers-lost 1 --suits-damaged 2"
    )
    assert books.cost_of("repair Squad") == bill
    assert books.units["Squad"]["grade"] == "intact"


@pytest.mark.parametrize(("level", "sp"), [("introductory", 5), ("standard", 10), ("advanced", 50)])
def test_rearming(books, level, sp):
    books.new().mech("Archer", flags=f"--tech-level {level}")
    assert books.cost_of("rearm Archer") == sp


def test_healing_and_reconfiguring(books):
    books.new().mech("Omni", 70, flags="--omni", pilot="--gunnery 4 --piloting 5 --wounds 3")
    books.mech("Plain")
    assert books.cost_of("heal 'Omni pilot' 1") == 30
    assert books.cost_of("heal 'Omni pilot'") == 60
    assert books.cost_of("reconfigure Omni") == 18
    assert "not an Omni" in books.refused("reconfigure Plain")


def test_an_obliterated_unit_is_beyond_repair(books):
    books.new().mech("Crater", flags="--grade obliterated")
    assert "Beyond repair" in books.refused("repair Crater")
    assert books.cost_of("sell Crater") == 0
