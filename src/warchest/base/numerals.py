"""Numbers as spreadsheets write them around the world: 1,234.5 and 1.234,5 and 1 234,5."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from warchest.base.exact import Number, exact

_CURRENCY = "$€£¥ "
_PATTERNS = {
    mark: re.compile(
        rf"(?P<whole>[+-]?(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{thousands} '’][0-9]{{3}})+))"
        rf"(?:[{mark}](?P<part>[0-9]+))?(?:[eE](?P<power>[+-]?[0-9]{{1,2}}))?"
    )
    for mark, thousands in [(".", ","), (",", ".")]
}


@lru_cache(maxsize=4096)
def readings(text: str) -> Mapping[str, Number]:
    """What `text` is worth, by each decimal mark under which it is a number at all."""
    bare = unicodedata.normalize("NFKC", text).strip(_CURRENCY).replace("−", "-")
    found = {}
    for mark, pattern in _PATTERNS.items():
        if not (match := pattern.fullmatch(bare)):
            continue
        whole, part, power = re.sub("[^-0-9]", "", match["whole"]), match["part"] or "", match["power"]
        if power and (int(power) > len(part) or whole != match["whole"]):
            continue  # in 1.88913E+07 the last digits are lost
        with suppress(ValueError):
            found[mark] = exact(f"{whole}.{part}e{power or 0}")
    return found


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that these numbers show to be in use, if some show it and all agree."""
    marks = {mark for text in texts if len(found := readings(text)) == 1 for mark in found}
    return marks.pop() if len(marks) == 1 else None
