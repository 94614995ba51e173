"""The templates, and the filters that they share. Everything is escaped unless it is `Markup`."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from warchest.base.dates import date_told
from warchest.base.exact import Number, counted, round_half_up, shown, signed
from warchest.battletech.condition import until
from warchest.battletech.designs import GRADE_NAMES, Grade
from warchest.battletech.measures import size_told
from warchest.packs.model import MEANINGS, Mark
from warchest.release import RELEASE
from warchest.web import charts
from warchest.web.card_figures import card_words, value_of
from warchest.web.wording import marks_in, reworded, unmarked

STATIC = Path(__file__).with_name("static")


def words(name: object) -> str:
    """A field's or a choice's name as people read it: `sp_per_wp` is "SP per WP"."""
    text = " ".join(
        _SPELLINGS.get(word, word) for word in str(name).replace("_", " ").replace("-", " ").split()
    )
    return str(name) if isinstance(name, int) else text[:1].upper() + text[1:]


_SPELLINGS = {
    word: word.upper() for word in ("wp", "sp", "xp", "bv", "pv", "bsp", "gm", "ap", "bd", "tn", "ii", "vtol")
} | {
    "cbills": "C-bills",
    "opfor": "OpFor",
    "megamek": "MegaMek",
    "mech": "'Mech",
    "protomech": "ProtoMech",
    "sphere": "Sphere",
    "armor": "armour",
    "mechs": "'Mechs",
    "figure": "trooper",
}


def grade_options(grades: Iterable[Grade]) -> list[tuple[str, str]]:
    return [(grade, words(GRADE_NAMES[grade])) for grade in grades]


def percent(chance: float | Number, decimals: int = 0) -> str:
    """Never rounds a mere likelihood to a certainty."""
    text, step = f"{float(chance) * 100:.{decimals}f}", 10**-decimals
    if 0 < chance < 1 and float(text) in (0, 100):
        return f"<{step:g}%" if float(text) == 0 else f">{100 - step:g}%"
    return f"{text}%"


def mark(name: Mark) -> Markup:
    """Nothing for the source's own rule."""
    badge = Markup('<abbr class="mark {0}" title="{1}">{0}</abbr>').format(name, MEANINGS[name])
    return Markup() if name == "source" else badge


_MARKS = {f"[{name}]": mark(name) for name in MEANINGS if name != "source"}
_A_MARK = re.compile("|".join(map(re.escape, _MARKS)))


def marked(text: str) -> Markup:
    """A sentence, with each `[ruling]` and its like drawn as a mark."""
    return Markup(_A_MARK.sub(lambda found: _MARKS[found[0]], escape(text)))


def stylesheet() -> str:
    """Every CSS file in `static/` as one, with the design system's files first."""
    paths = sorted(STATIC.glob("*.css"), key=lambda path: (not path.name.startswith("core-"), path.name))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def static_version() -> str:
    files = sorted(path for path in STATIC.iterdir() if path.is_file())
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]


TEMPLATES = Environment(
    loader=PackageLoader("warchest.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
)
TEMPLATES.filters |= {
    "shown": shown,
    "signed": signed,
    "counted": counted,
    "date_told": date_told,
    "local_time": lambda at: datetime.fromisoformat(at).astimezone(),
    "size_told": size_told,
    "whole": round_half_up,
    "grade_options": grade_options,
    "words": words,
    "percent": percent,
    "mark": mark,
    "marked": marked,
    "unmarked": unmarked,
    "marks_in": marks_in,
    "reworded": reworded,
}
TEMPLATES.filters["card_words"] = card_words
TEMPLATES.globals |= {
    "value_of": value_of,
    "until": until,
    "charts": charts,
    "MEANINGS": MEANINGS,
    "GRADE_NAMES": GRADE_NAMES,
    "RELEASE": RELEASE,
    "static": lambda name: f"/static/{name}?v={static_version()}",
}
