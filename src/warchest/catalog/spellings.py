"""The ways in which people and programs write one design's name."""

import re
import unicodedata

from warchest.base.names import folded

STANDARD = "(Standard)"

_DOUBLE_NAME = re.compile(r"(.+?) \((.+)\)")
_WORD = re.compile(r"[^\W_]+")
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")


def full_name(chassis: str, model: str) -> str:
    return f"{chassis} {model}" if model else chassis


def clan_names(chassis: str, unit_type: str) -> tuple[str, ...]:
    """Both names of `Mad Cat (Timber Wolf)`. On other units a bracket is not a second name."""
    match = _DOUBLE_NAME.fullmatch(chassis) if unit_type == "mech" and "(" in chassis else None
    return match.groups() if match and not chassis.endswith(STANDARD) else ()


def chassis_spellings(chassis: str, unit_type: str) -> list[str]:
    if names := clan_names(chassis, unit_type):
        return [chassis, *names, f"{names[1]} ({names[0]})"]
    return [chassis]


def spellings(chassis: str, model: str, unit_type: str) -> set[str]:
    """Every name, folded, that surely means this design unless it also means another."""
    found = set()
    for name in chassis_spellings(chassis, unit_type):
        if model in ("", STANDARD):
            found |= {name, f"{name} {STANDARD}", f"{STANDARD} {name}"}
        else:
            found |= {f"{name} {model}", f"{model} {name}"}
    return set(map(folded, found))


def with_and_without_standard(name: str) -> list[str]:
    """A folded name, then the same with `(Standard)` dropped or added."""
    suffix = f" {folded(STANDARD)}"
    return [name, name.removesuffix(suffix) if name.endswith(suffix) else name + suffix]


def loose_words(text: str) -> list[str]:
    """Without case, accents or punctuation: good enough to suggest or search by, never to choose by."""
    return _WORD.findall(_ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text).casefold()))
