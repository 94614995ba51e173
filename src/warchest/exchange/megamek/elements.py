"""XML as MegaMek reads it: element names in any case, attribute names exact, free text ignored."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from warchest.base.errors import BadInput, Problem
from warchest.base.limits import ELEMENTS_IN_XML
from warchest.base.records import CONTROL_CHARACTERS

_LONGEST_TEXT = 200
_BARE_MARKUP = re.compile(r'="[^"]*(&(?!#?\w+;)|<)[^"]*"')


class Unreadable(ValueError):
    """Something in a unit's element that no unit can have."""


def parse(name: str, text: str) -> Element:
    if not text.strip():
        raise BadInput(name, "is empty")
    if text.count("<") > ELEMENTS_IN_XML:
        raise BadInput(name, f"is over the limit of {ELEMENTS_IN_XML:,} XML tags")
    body = text.lstrip()
    try:
        return fromstring(body, forbid_dtd=True)
    except DefusedXmlException:
        raise BadInput(name, "has a DTD or entities, which are not allowed in XML here") from None
    except ParseError as error:
        skipped = text[: len(text) - len(body)].count("\n")
        place = f"line {error.position[0] + skipped}"
        raise BadInput(name, [Problem(place, _cause(error, body))]) from None


def _cause(error: ParseError, text: str) -> str:
    lines, number = re.split(r"\r\n?|\n", text.rstrip()), error.position[0]
    if number <= len(lines) and (bare := _BARE_MARKUP.search(lines[number - 1][:10_000])):
        proper = "&amp;" if bare[1] == "&" else "&lt;"
        return (
            f'is not well-formed XML: a name holds "{bare[1]}", which MegaMek does not escape. '
            f'Replace it with "{proper}" in a text editor.'
        )
    if not text.startswith("<"):
        return "is not XML, so it is not a .mul file"
    if number >= len(lines) and not re.search(r"</(unit|record|entity)>", lines[-1], re.IGNORECASE):
        return "the file is cut short. Save it again from MegaMek."
    return f"is not well-formed XML ({ErrorString(error.code)})"


def tag(element: Element) -> str:
    return element.tag.lower()


def children(element: Element, name: str) -> Iterator[Element]:
    return (child for child in element if tag(child) == name)


def child(element: Element, name: str) -> Element:
    """The first of this name, or a blank one."""
    return next(children(element, name), Element(name))


def tidied(text: str) -> str:
    return " ".join(CONTROL_CHARACTERS.sub(" ", text).split())[:_LONGEST_TEXT].rstrip()


def text_of(element: Element, attribute: str) -> str:
    return tidied(element.get(attribute, ""))


def is_true(element: Element, attribute: str) -> bool:
    return element.get(attribute, "").lower() == "true"


def number_of(element: Element, attribute: str) -> int | None:
    written = text_of(element, attribute)
    if written in ("", "N/A"):
        return None
    if not re.fullmatch(r"-?[0-9]{1,9}", written):
        raise Unreadable(f'{tag(element)} has {attribute}="{written}", which is not a whole number')
    return int(written)
