"""Numbers and lists as a sentence has them."""

from collections.abc import Sequence

from warchest.base.exact import shown

_NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)


def in_words(number: int, noun: str = "", plural: str = "") -> str:
    """ "three kills", but "40 kills"."""
    figure = _NUMBERS[number] if 0 <= number < len(_NUMBERS) else shown(number)
    return f"{figure} {noun if number == 1 else plural or noun + 's'}" if noun else figure


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number) or in_words(number, "time")


def listed(items: Sequence[str], last: str = "and") -> str:
    """ "a, b and c"."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def a(noun: str) -> str:
    return f"{'an' if noun[:1].upper() in 'AEIOU' else 'a'} {noun}"
