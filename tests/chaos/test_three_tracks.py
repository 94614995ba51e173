"""The catalogue prices the Falconer at 18,891,250 C-bills, and the Wasp at 1,646,640."""


def test_a_company_of_real_designs_plays_three_tracks(books, cli, samples):
    assert cli.json(["catalog", "import", samples / "units" / "mekbay_meks_2026-01.csv"])["imported"] == 3867
    books.new("taharqa", "--wp 150")
    for number, design in enumerate(["Marauder MAD-3R", "Falconer FLC-8R", "Griffin GRF-1N"] * 4):
        books(
            f"pilot add P{number} --gunnery 4 --piloting 6",
            f"unit add '{design}' --name U{number} --pilot P{number}",
        )
    books("track add salt-road")

    # Three lances make 3 SP a WP.
    assert "borrows 50 WP" in books("track start 'Landfall at Dry Harbour' --deploy U0 --deploy U1")
    books(
        "track finish --victory partial --objective 'Take the quay' --damage U1=heavy --kills P0=2 "
        "--salvage 'Falconer FLC-8R=crippled'"
    )
    assert books.money == (200, 0)
    assert "18,891,250 cost ÷ 160,000" in books("repair U1")
    assert books.money == (160, 2)  # 118 SP from 40 WP
    assert "No second debt" in books.refused("track start 'The Silent Mast' --deploy U0")
    books("repair 'Falconer FLC-8R'", "sell 'Falconer FLC-8R'")
    assert books.money == (3, 1 + 1889)  # 472 SP from 157 WP

    books("track start 'The Silent Mast' --deploy U0 --deploy U2")
    assert books.money == (0, 1890 - 3 * 197)
    books(
        "track finish --victory total --objective 'Huts searched=3' "
        "--objective 'Bring out the keeper' --wounds P2=2"
    )
    books("heal P2", "market search 'Wasp WSP-1A' --dice 11", "market accept --name Scout")
    books("recruit Kit --bonus 2 --dice 8,3,6", "pilot assign Kit Scout", "train P0 piloting")
    assert books.money == (350, 1299 - 60 - 75 - 165 - 350 - 15)

    books("track start Mirage --deploy Scout --deploy U0 --option 'High noon'")
    books("track finish --victory partial --objective 'Hold the Glass'")
    assert books.money == (450, 634)
    assert [books.pilot(name)["xp"] for name in ("P0", "P1", "Kit")] == [2, 1, 1]
