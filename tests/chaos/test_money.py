from pathlib import Path

import pytest


def test_the_tukayyid_ledger_line_by_line(books):
    Path("group.toml").write_text('extends = "tukayyid"\n[repair]\nheavy = "2 * tons"\n')
    books.new("group.toml", "--sp-per-wp 5")
    for name, tons in {"A": 30, "B": 50, "C": 55, "D": 25, "E": 50, "F": 80, "G": 75, "H": 90}.items():
        books.mech(name, tons, flags="--tech-base clan --omni")
    books("unit add Point --type battle-armor --troopers 5 --tons 5 --cost 3500000 --bv 447 --tech-base clan")
    books.tracks(
        "name = 'One' | cost = 400 | next = ['Two'] | objectives = [{name = 'Hold', wp = 150}, "
        "{name = 'Kill', wp = 500}]"
        " | options = [{name = 'Rain', wp = 150}]",
        "name = 'Two' | cost = 300 | objectives = [{name = 'Cross', wp = 300}]",
    )

    def costs(*lines_and_wp):
        for line, wp in lines_and_wp:
            assert books.cost_of(line) == wp, line
        return books.money

    assert books.money == (2000, 0)
    books("track start One --option Rain")
    books(
        "track finish --victory none --objective Hold --damage A=minor --damage B=minor --damage C=minor"
        " --damage D=heavy --damage E=heavy --wounds 'A pilot=2' --wounds 'B pilot=1' --wounds 'C pilot=2'"
    )
    assert books.money == (1750, 0)
    assert costs(
        *[("repair A", 6), ("repair B", 10), ("repair C", 11), ("repair D", 10), ("repair E", 20)],
        *[("heal 'A pilot'", 12), ("heal 'B pilot'", 6), ("heal 'C pilot'", 12), ("reconfigure F", 4)],
    ) == (1659, 0)
    books("track start Two")
    books(
        "track finish --victory total --objective Cross --damage G=heavy --damage F=minor --damage H=minor"
        " --wounds 'G pilot=2' --ammo-spent F --ammo-spent H --suits-damaged Point=3 --troopers-lost Point=1"
    )
    assert books.money == (1659, 0)
    assert costs(
        *[("repair G", 30), ("repair F", 16), ("repair H", 18)],
        *[(f"rearm {unit} --overrule 'Special rounds' --price 15", 3) for unit in "FH"],
        ("heal 'G pilot'", 12),
        *[("repair Point --suits 1", 1)] * 3,
        ("repair Point", 10),
    ) == (1564, 0)


@pytest.mark.parametrize(("flags", "rate"), [("", 10), ("--affiliation clan", 5)])
def test_tukayyid_credits_a_sale_rounded_down(books, flags, rate):
    books.new("tukayyid", flags)
    books("unit add Tank --type vehicle --tons 25 --cost 1 --bv 1", "sell Tank")  # 375 / 2 is 188 SP
    assert books.money == (2000 + 188 // rate, 0)
    assert "No SP is held" in books.refused("convert 5")


@pytest.mark.parametrize(("rating", "sp"), [("A", 42), ("B", 31), ("C", 26), ("D", 21), ("F", 10)])
def test_seven_wp_at_a_modifier_of_three(books, rating, sp):
    books.new(flags=f"--size-modifier 3 --tech-rating {rating}")("convert 7")
    assert books.money == (993, sp)


def test_the_modifier_is_counted_from_the_starting_force_and_then_fixed(books):
    books.new(flags="")
    for design in ["Locust LCT-1V"] * 8 + ["Vedette Medium Tank"] * 2:
        books(f"unit add '{design}'")
    books(
        "unit add 'IS Standard Battle Armor [Laser](Sqd4)'", "unit add 'Foot Platoon (Rifle)'", "convert 10"
    )
    assert books.money == (990, 40)
    books("sell 'Foot Platoon (Rifle)'")
    assert books.status["sp_per_wp"] == 4
    assert "Starting roster" in books.refused("unit add 'Locust LCT-1V'")


def test_wp_is_had_back_at_the_rate_rounded_up(books):
    books.new(flags="--size-modifier 1 --tech-rating C")("convert 8", "convert 3 --back")
    assert books.money == (995, 10 - 4)
    assert "only 4 WP" in books.refused("convert 5 --back")


def test_a_bill_converts_the_fewest_wp_that_cover_it(books):
    books.new(flags="--size-modifier 3 --tech-rating C").mech("Hunter", 55, flags="--grade minor")
    assert "Converted 15 WP to 56 SP" in books("repair Hunter --dry-run")  # 14 WP make only 52
    assert books.money == (1000, 0)
    books("repair Hunter")
    assert books.money == (985, 1)


def test_an_sp_is_ten_thousand_cbills(books):
    books.new().mech("Hunter", flags="--grade heavy")
    books("cbills convert 30", "cbills spend 250000 --why 'New actuator' --repair Hunter")
    assert (books.money, books.status["cbills"], books.units["Hunter"]["grade"]) == (
        (970, 0),
        50_000,
        "intact",
    )


def test_the_gm_overrules_with_a_reason_and_a_price(books, cli):
    books.new(flags="--wp 10 --sp-per-wp 1").mech("Hunter", flags="--grade heavy")
    assert "Funds" in books.refused("repair Hunter")
    assert "Say why" in books.refused("repair Hunter --price 4")
    assert "No unit is called" in books.refused("repair Nobody --overrule 'I insist'")
    assert "A favour" in books("repair Hunter --overrule 'A favour' --price 4")
    books("adjust --wp -2 --sp 7 --why 'A bar bill'")
    assert books.money == (4, 7)


def test_each_force_has_its_own_warchest_and_undo(books, cli):
    books.new()(
        "force add Raiders --wp 300 --sp-per-wp 2", "convert 10 --force raiders", "convert 5 --force lancers"
    )
    assert "Say which force" in books.refused("convert 1")
    books("undo --force Raiders")
    assert [cli.json(f"status --force {name}")["sp"] for name in ("Raiders", "lancers")] == [0, 5]
