"""Errors in the command line's own terms, and values as people type them."""

import re
import shutil
from pathlib import Path

import pytest

from warchest.cli.main import app_for
from warchest.cli.verb_table import all_verbs

RAW = re.compile(
    r"valid (integer|string)|\['|\w\[\d+\]|\.str\b|unable to|Literal|Tokens|Input should|[a-z]_[a-z]"
)


def arguments_of(words):
    app = app_for(words.split())
    for word in words.split():
        app = app[word]
    return [it for it in app.assemble_argument_collection() if it.parse and not it.children]


def test_no_verb_answers_wrong_input_in_pythons_words(cli):
    """Each verb is run with every value wrong that the parser lets through."""
    cli("demo kept.file")
    for words in sorted(all_verbs() - {"serve", "demo", "new"}):
        shutil.copy("kept.file", "demo.warchest")
        typed = [
            it for it in arguments_of(words) if not it.is_flag() and (it.required or not it.get_choices())
        ]
        wrong = [
            token
            for it in typed
            if it.required or it.name not in ("--file", "--as-of", "--dice", "--price")
            for token in [it.name] * (it.index is None)
            + [(it.get_choices() or ["-7"])[0]] * it.token_count()[0]
        ]
        told = cli.run([*words.split(), *wrong]).err
        assert not RAW.search(told.replace(str(Path.cwd()), "")), (words, wrong, told)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("convert ten", 'WP: should be a whole number, not "ten"'),
        ("convert 5 6", "This is more than the command takes: 6"),
        ("opfor reroll some", 'WHAT: should be a whole number, all, designs or pilots, not "some"'),
        ("opfor roll --slot '1 light tank'", "--slot (number 1) type: should be mech, vehicle, fighter, "),
        ("forecast --runs 0", "--runs: should be 1 or more, not 0"),
        ("opfor roll", "Prepare a track first, or give a budget (--budget)."),
        ("unit add Zzz", "You can import more designs (`warchest catalog import`)."),
    ],
)
def test_an_error_names_the_flag_or_the_verb(cli, line, told):
    cli("new one")
    assert told in cli.run(line).err


def test_numbers_and_choices_are_taken_as_people_type_them(cli):
    cli("new one --wp 1,500")
    for wp in "–100", "−1,000", "-1,000", "2,000":
        cli(["adjust", "--wp", wp, "--why", "Luck"])
    cli("unit add Zed --tons 50 --cost 4,000,000 --bv 1,200 --tech-base 'Inner Sphere'")
    Path("t.toml").write_text(
        '[[track]]\nname = "Raid"\ncost = "1,500"\nopfor_skill = "VETERAN"\nopfor_percent = "75%"\n'
    )
    cli("track add t.toml")
    status, track = cli.json("status"), cli.json("track show Raid")
    assert (status["wp"], status["units"][0]["bv"]) == (1400, 1200)
    assert (track["cost"], track["opfor_skill"], track["opfor_percent"]) == (1500, "veteran", 75)


def test_a_change_of_rules_is_told_without_pythons_lists(cli):
    cli("new one --rules taharqa")
    told = cli(["rules", "set", 'salvage.grades=["minor", "HEAVY"]', "conversion.cbills_per_sp=1,500"])
    assert "→ minor, heavy" in told
    assert "→ 1500" in told
