def test_a_new_campaign_takes_a_date_and_shows_it(warchest):
    warchest("new lancers --rules hinterlands --date 3151-03-01")
    warchest("pilot add Ash")
    warchest("date set 3151-04-02")
    status = warchest("status")
    assert "The date is 2 April 3151." in status
    assert "Wounds" in status
    assert not {"XP", "Edge", "Cmd"} & set(status.split())
    assert [line.split()[1] for line in warchest("log").splitlines() if " GM " in line] == [
        "3151-03-01",
        "3151-03-01",
        "3151-04-02",
    ]
    assert "written as 3050-03-01" in warchest.refused("date set 3151-13-01", 2)
