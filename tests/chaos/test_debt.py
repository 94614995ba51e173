from fractions import Fraction

import pytest

from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.warchest_points.purse import means_after_selling

ARC = (
    "name = 'One' | cost = 300 | next = ['Two'] | objectives = [{name = 'Win', wp = 350}]",
    "name = 'Two' | cost = 300 | next = ['Three']",
    "name = 'Three' | cost = 200 | final = true | options = [{name = 'Fog', wp = 40}, {name = 'Ice', "
    "wp = 70}]",
)


def poor(books, *tons, wp=100):
    books.new(flags=f"--wp {wp} --sp-per-wp 1").tracks(*ARC)
    for name, weight in zip("ABC", tons, strict=False):
        books.mech(name, weight)


def test_a_warning_then_no_second_debt_and_the_books_ways_out(books):
    poor(books, 20, 80)
    assert "will have to borrow 200 WP" in books("track prepare One")
    books("track start One", "track finish --victory none --damage A=minor")
    assert books.money == (-200, 0)
    assert "Debt" in books.refused("repair A")
    refusal = books.refused("track start Two")
    assert all(words in refusal for words in ("No second debt", "Sell assets", "500 WP short", "refit"))
    books("sell B")  # for 800, of which 200 repay the debt
    assert books.money == (0, 600)
    books("track start Two")
    assert books.money == (0, 300)


def test_borrowing_twice_is_refused_even_when_out_of_debt(books):
    poor(books, 20)
    books("track start One", "track finish --victory total --objective Win")
    assert books.money == (150, 0)
    assert "No second debt" in books.refused("track start Two")


def test_no_borrowing_while_another_track_is_affordable(books):
    poor(books, 20)
    books.tracks("name = 'Cheap' | cost = 100")
    assert "Play Cheap" in books.refused("track start One")


def test_sp_in_hand_is_converted_before_borrowing(books):
    poor(books, 20, wp=300)
    books("convert 120", "track start One")
    assert (books.money, books.status["borrowed"]) == ((0, 0), False)


def test_a_negative_objective_is_not_borrowing(books):
    books.new(flags="--wp 0").mech("A")
    books.tracks("name = 'T' | cost = 0 | next = ['One'] | objectives = [{name = 'Oops', wp = -50}]", *ARC)
    books("track start T", "track finish --victory none --objective Oops", "track start One")
    assert books.money == (-350, 0)


@pytest.fixture
def ruined(books):
    poor(books, 20, 20, 20)
    books("track start One")
    books(
        "track finish --victory partial --damage A=heavy --damage B=crippled --damage C=destroyed "
        "--wounds 'A pilot=2'"
    )
    return books


def test_a_refit(ruined):
    assert "No sale would pay" in ruined.refused("track start Two")
    ruined("force refit Two")
    assert (ruined.money, ruined.open_tracks, ruined.pilot("A pilot")["wounds"]) == ((0, 0), ["Three"], 0)
    assert [unit["grade"] for unit in ruined.units.values()] == ["intact", "intact", "destroyed"]
    assert "One refit an arc" in ruined.refused("force refit Three")
    assert "Imposed option" in ruined.refused("track start Three")
    ruined("track start Three --impose Fog --option Ice", "track finish --victory total")
    assert ruined.money == (-200 + 70, 0)


def test_a_retired_force_may_return_in_a_later_arc(ruined):
    ruined("force retire")
    assert "retired" in ruined.refused("track start Two")
    ruined("force return --at Three")
    assert "Started Three" in ruined("track start Three")


@pytest.mark.parametrize(("fee", "way_out"), [(99, "Sell assets"), (100, "No sale would pay")])
def test_each_sale_rounds_as_it_repays(books, fee, way_out):
    """Three sales of 200 SP would be 400 WP together, but 133 + 133 + 133 one by one."""
    books.new(flags="--wp 0 --sp-per-wp 1.5").tracks(ARC[0], f"name = 'Two' | cost = {fee}")
    for name in "ABCD":
        books.mech(name, 20)
    books("track start One", "track finish --victory none")
    assert way_out in books.refused("track start Two")
    books("sell A", "sell B", "sell C")
    assert books.money == (0, 149)


@pytest.mark.parametrize(("order", "means"), [((100, 158, 275), 62), ((7,), -237)])
def test_each_sale_repays_debt_and_rounds_in_turn(order, means):
    """At 1.75, 100 SP repay 57 WP for 100; 158 repay 90 for 158; 275 repay 94 for 165, leaving 110."""
    force = Force("@1", "Lancers", wp=-241, sp_per_wp=Fraction(7, 4))
    assert means_after_selling(order, force, SYSTEM.load_pack("chaos")) == means
