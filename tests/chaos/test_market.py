import pytest


@pytest.fixture
def buyer(books):
    return books.new("taharqa", "--wp 5000 --sp-per-wp 1")


@pytest.mark.parametrize(
    ("flags", "needed"),
    [
        ("--tons 50", 8),
        ("--tons 35 --availability C", 5),
        ("--tons 60 --availability E", 11),
        ("--tons 80 --availability A", 6),
        ("--tons 39 --type vehicle --availability F", 9),
        ("--tons 50 --availability B --location 2", 6),
    ],
)
def test_the_acquisition_roll_costs_75_hit_or_miss(buyer, flags, needed):
    search = f"market search Prize --cost 3000000 --bv 900 {flags} --dice"
    assert (buyer.cost_of(f"{search} {needed - 1}"), buyer.status["offer"]) == (75, None)
    assert (buyer.cost_of(f"{search} {needed}"), buyer.status["offer"]) == (75, "Prize")
    assert buyer.cost_of("market accept") == 300


def test_a_general_search_is_easier_and_hides_what_it_missed(buyer):
    missed = buyer("market search --class assault --dice 2")
    buyer("undo")
    assert "−2 general search" in buyer("market search --class assault --dice 12")
    assert buyer.status["offer"] not in missed
    buyer("market accept")
    assert buyer.status["units"][0]["tons"] >= 80


def test_an_offer_is_needed_and_lapses_at_the_next_track(buyer):
    buyer.mech("A")
    buyer.tracks("name = 'T' | cost = 0")
    assert "Buying takes a roll" in buyer.refused("buy 'Wasp WSP-1A'")
    buyer("market search 'Wasp WSP-1A' --dice 12", "track start T", "track finish --victory none")
    assert "Nothing is on offer" in buyer.refused("market accept")


def test_by_the_book_buying_takes_no_roll(books):
    assert books.new().cost_of("buy 'Wasp WSP-1A'") == 200
    assert books.cost_of("sell 'Wasp WSP-1A'") == -100


def test_an_offer_typed_by_hand_is_bought_by_its_name(books):
    books.new("taharqa")
    books("market search 'Zed Z-1' --tons 20 --cost 1200000 --bv 300 --dice 12")
    assert books.cost_of("buy 'zed z-1'") == 120


def test_salvage_that_no_catalogue_holds_is_typed_with_its_figures(books):
    books.new("taharqa").mech("A")
    books.tracks("name = 'Raid' | cost = 0")
    books("track start Raid")
    finish = "track finish --victory total --salvage"
    assert "bv: is missing" in books.refused(f"{finish} Zed=crippled,tons=50,cost=1")
    books(f"{finish} 'Zed, Z-1=Crippled, tons=50,cost=16000000,bv=900,tech-base=clan,quirk=Easy to Maintain'")
    assert books.cost_of("repair 'Zed, Z-1'") == (400 + 600) * 0.75
