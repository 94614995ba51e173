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
    if len(items) < 2:
        return "".join(items)
    comma = "," if any(" and " in item for item in items) else ""  # so that a list inside it stands apart
    return f"{', '.join(items[:-1])}{comma} {last} {items[-1]}"


def a(noun: str) -> str:
    return f"{'an' if noun[:1].upper() in 'AEIOU' else 'a'} {noun}"


def possessive(force: str) -> str:
    """Most forces' names are plurals: "Lancers'"."""
    return f"{force}'" if force.endswith("s") else f"{force}'s"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def within_a_sentence(name: str) -> str:
    """ "the Brine Picket"."""
    return f"the {name[4:]}" if name.startswith("The ") else name
