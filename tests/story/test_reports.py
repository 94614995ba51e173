"""Players' reports of their tracks."""

from io import BytesIO

import pytest
from PIL import Image

from tests.records.company import begin, fight, order
from warchest import Forbidden, Impossible, Retcon
from warchest.base.files import Document
from warchest.base.markdown import as_html
from warchest.journal import SPECTATOR, Viewer


def photograph(colour="red"):
    Image.new("RGB", (40, 30), colour).save(file := BytesIO(), "PNG")
    return Document(f"{colour}.png", file.getvalue())


def seat(campaign, name):
    return campaign.seen_by(Viewer("player", f"{name}'s seat"))


def written(campaign):
    return [(it["number"], it["track"], it["text"]) for it in campaign.reports()]


def test_each_who_fought_writes_changes_and_removes_only_their_own(lancers):
    fight(lancers, "Ford")
    ada, bo = seat(lancers, "Ada"), seat(lancers, "Bo")
    ada.write_report("We won.", photographs=[(photograph(), "The ford"), (photograph("blue"), "")])
    bo.write_report("I won.")
    red, blue = (it["picture"] for it in lancers.reports()[0]["photographs"])
    assert lancers.seen_by(SPECTATOR).picture(blue)
    ada.write_report(signed="Ada", without=[blue])
    assert [(it["text"], it["signed"], it["photographs"]) for it in bo.reports()] == [
        ("We won.", "Ada", [{"picture": red, "caption": "The ford"}]),
        ("I won.", "", []),
    ]
    assert lancers.seen_by(SPECTATOR).picture(blue) is None
    for wrong in (
        lambda: bo.write_report("Ada ran.", author="Ada's seat"),
        lambda: bo.remove_report(author="Ada's seat"),
        lambda: bo.do(*lancers.commands(lancers.head()).values()),
        lambda: seat(lancers, "Nobody").write_report("I was there."),
        lambda: lancers.seen_by(SPECTATOR).write_report("I saw it."),
    ):
        with pytest.raises(Forbidden):
            wrong()
    ada.remove_report()
    lancers.remove_report(author="Bo's seat")
    assert lancers.reports() == []
    with pytest.raises(Impossible, match="The report is empty"):
        ada.write_report("  ")


def test_it_blocks_no_undo_and_comes_back_with_its_battle(lancers):
    fight(lancers, "Ford")
    seat(lancers, "Ada").write_report("We won.")
    lancers.undo()
    assert (lancers.status()["battle"]["track"], written(lancers)) == ("Ford", [])
    lancers.redo()
    assert written(lancers) == [(1, "Ford", "We won.")]
    lancers.undo()
    lancers.do(order("track-finish", victory="partial"))
    assert written(lancers) == [(1, "Ford", "We won.")]
    lancers.undo()
    lancers.undo()
    lancers.do(order("track-start", track="Ford", deploy=["Anvil"]), order("track-finish", victory="none"))
    seat(lancers, "Ada").write_report("We lost.")
    assert written(lancers) == [(1, "Ford", "We lost.")]


def test_a_retcon_that_removes_one_of_two_like_tracks_moves_no_report(lancers):
    lancers.do(order("track-add", track={"name": "Patrol", "cost": 0, "repeatable": True}))
    patrol = order("track-start", track="Patrol"), order("track-finish", victory="total")
    first = lancers.do(*patrol).entry
    lancers.do(*patrol)
    lancers.write_report("The first.", track=1)
    lancers.write_report("The second.", track="Patrol")
    lancers.retcon(Retcon().remove(first))
    assert written(lancers) == [(1, "Patrol", "The second.")]
    lancers.undo()
    assert written(lancers) == [(1, "Patrol", "The first."), (2, "Patrol", "The second.")]


def test_one_report_serves_for_all_the_battles_of_a_track(lancers):
    begin(lancers, "Siege", battles=2)
    lancers.do(order("track-battle", victory="total"))
    lancers.write_report("Day one.")
    lancers.do(order("track-finish", victory="total"))
    assert written(lancers) == [(1, "Siege", "Day one.")]


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("*We* **won**\nat last", "<p><em>We</em> <strong>won</strong><br />\nat last</p>"),
        ("# Dawn", "<h5>Dawn</h5>"),
        ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>"),
        ("[x](javascript:y)", "<p>[x](javascript:y)</p>"),
        ("[x](/journal)", "<p>[x](/journal)</p>"),
        (
            "![x](https://a.example/p)",
            '<p>!<a href="https://a.example/p" rel="nofollow noreferrer">x</a></p>',
        ),
    ],
)
def test_markdown_runs_nothing_and_fetches_nothing(markdown, html):
    assert as_html(markdown).strip() == html


def test_on_the_command_line(lancers, cli, tmp_path):
    fight(lancers, "Ford")
    (tmp_path / "ford.md").write_bytes("Café *won*.\r\nJust.".encode("utf-8-sig"))
    (tmp_path / "table.png").write_bytes(photograph().data)
    assert "is not a picture" in cli.refused("report write --text Lost --photo ford.md")
    cli("report write ford --text-file ford.md --photo table.png --caption Dusk --by Ada")
    [report] = cli.json("report list")["reports"]
    assert (report["author"], report["text"]) == ("Ada", "Café *won*.\nJust.")
    cli("chronicle book.html")
    book = (tmp_path / "book.html").read_text(encoding="utf-8")
    assert all(it in book for it in ("Café <em>won</em>", "data:image/webp;base64,", "<figcaption>Dusk"))
    assert "should end in .html" in cli.refused("chronicle lancers.warchest")
    cli("report write --remove-photo 1 --by Ada")
    assert lancers.reports()[0]["photographs"] == []
