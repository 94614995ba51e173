import pytest

from warchest import BadInput, track_commands
from warchest.base.files import Document


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("name = “Raid”", "line 2.*curly quotation mark, “"),
        ('name = "Raid”', "line 2.*curly quotation mark, ”"),
        ('name =\u00a0"Kell’s “Raid”"', r"line 2.*no-break space \(U\+00A0\)"),
        ("name = –5", "en dash, –"),
    ],
)
def test_a_word_processors_character_is_named(campaign, line, words):
    with pytest.raises(BadInput, match=words):
        track_commands(campaign, Document("raid.toml", f"[[track]]\r\n{line}\r\ncost = 100\r\n".encode()))


def test_curly_quotes_inside_a_name_are_text_and_the_code_page_is_named(campaign):
    saved = '[[track]]\nname = "Kell’s “Raid”"\ncost = 100\n'.encode("cp1252")
    [added], [warning] = track_commands(campaign, Document("raid.toml", saved))
    assert (added.track.name, "Windows-1252" in warning) == ("Kell’s “Raid”", True)
