"""Numbers as spreadsheets write them around the world: 1,234.5 and 1.234,5 and 1 234,5."""

import re
from collections.abc import Iterable

from warchest.base.exact import Number, exact

_CURRENCY = "$€£¥ "
_PATTERNS = {
    mark: re.compile(
        rf"(?P<whole>[+-]?(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{thousands} '’][0-9]{{3}})+))"
        rf"(?:[{mark}](?P<part>[0-9]+))?"
    )
    for mark, thousands in [(".", ","), (",", ".")]
}


def readings(text: str) -> dict[str, Number]:
    """What `text` is worth, by each decimal mark under which it is a number at all."""
    bare = text.strip(_CURRENCY).replace("−", "-")
    found = {}
    for mark, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(bare):
            whole = re.sub("[^-0-9]", "", match["whole"])
            try:
                found[mark] = exact(f"{whole}.{match['part']}" if match["part"] else whole)
            except ValueError:
                return {}
    return found


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that these numbers show to be in use, if some show it and all agree."""
    marks = {mark for text in texts if len(found := readings(text)) == 1 for mark in found}
    return marks.pop() if len(marks) == 1 else None
