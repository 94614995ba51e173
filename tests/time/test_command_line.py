def test_a_new_campaign_takes_a_date_and_shows_it(cli):
    cli("new lancers --rules hinterlands --date 3151-03-01")
    cli("pilot add Ash")
    cli("date set 3151-04-02")
    status = cli("status")
    assert "The date is 2 April 3151." in status
    assert "Wounds" in status
    assert not {"XP", "Edge", "Cmd"} & set(status.split())
    assert [line.split()[1] for line in cli("log").splitlines() if " GM " in line] == [
        "3151-03-01",
        "3151-03-01",
        "3151-04-02",
    ]
    assert "written as 3050-03-01" in cli.refused("date set 3151-13-01", 2)
