"""Reading a MekBay share link or a Tabletop Simulator code. Nothing is fetched: the text holds the force."""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qs

from warchest.base.archives import is_archive
from warchest.base.errors import BadInput, Problem
from warchest.base.files import Document
from warchest.base.limits import LINK_CHARACTERS, UNITS_IN_A_FORCE
from warchest.base.sheets import read_sheet
from warchest.exchange.megamek.elements import tidied
from warchest.exchange.roster_columns import COLUMNS

# A link that stands alone on its line may hold the spaces that a browser's address bar shows.
_LINK = re.compile(
    r"""^[ \t]*(?:https?://)?(?:\w{1,20}\.)?mekbay\.com/?\w{0,20}\?(.*\S)"""
    r"""|mekbay\.com/?\w{0,20}\?([^\s<>"]*[^\s<>".,!)])""",
    re.IGNORECASE | re.MULTILINE,
)
_CODE = re.compile(r"\{\s*(\{\s*\d[^\n{}]{0,40}\}[\d\s,{}]*)")
_PAIR = re.compile(r"\{([^{}]*)\}")
_SKILL = re.compile("[0-8]")
_MOST_SEATS = 3


class Listed(NamedTuple):
    key: str  # a Master Unit List id, or MekBay's own name for the design
    skills: tuple[int, ...]  # a pair for each seat, or one Skill; none where they are the usual
    group: str = ""


class LinkedForce(NamedTuple):
    units: tuple[Listed, ...]
    by_id: bool
    alpha_strike: bool


def pasted(text: str) -> Document | None:
    """A link or a code that was typed where a file's name could be."""
    if _LINK.match(text):
        return Document("The MekBay link", text.encode(errors="replace"))
    return Document("The code", text.encode(errors="replace")) if _CODE.match(text.strip()) else None


def holds_link(document: Document) -> bool:
    """A spreadsheet with a link in one of its cells is still a spreadsheet."""
    letters = b"" if is_archive(document) else document.data.replace(b"\0", b"")
    if b"mekbay.com" not in letters.lower() and not re.search(rb"\{\s*\{\s*\d", letters):
        return False
    text = document.text()
    if _LINK.match(text.strip()) or _CODE.match(text.strip()):
        return True
    with suppress(BadInput):
        if read_sheet(document, COLUMNS).columns.keys() & {"design", "chassis"}:
            return False
    return bool(_LINK.search(text) or _CODE.search(text))


def read_link(document: Document) -> LinkedForce:
    text = document.text()
    if len(text) > LINK_CHARACTERS:
        raise BadInput(document.name, f"is over the limit of {LINK_CHARACTERS:,} characters for a link")
    queries = {alone or within for alone, within in _LINK.findall(text.replace("&amp;", "&"))}
    codes = set() if queries else set(_CODE.findall(text))
    if len(queries | codes) != 1:
        cause = "holds several links or codes. Import one at a time." if queries | codes else "holds no link"
        raise BadInput(document.name, cause)
    if codes:
        return _force(document.name, _entries_of_code(document.name, codes.pop()), True, True)
    asked = {key: values[0] for key, values in parse_qs(queries.pop().partition("#")[0]).items()}
    if not (listed := asked.get("units") or asked.get("mul_ids")):
        raise BadInput(
            document.name,
            "names a force that is saved on MekBay's server, and Warchest fetches nothing. "
            "Open it in MekBay, and export it as a .mul or a spreadsheet."
            if "instance" in asked
            else "lists no units. Share the force in MekBay, and copy the whole link.",
        )
    return _force(document.name, _entries(listed), "units" not in asked, asked.get("gs", "").lower() == "as")


def _entries(listed: str) -> list[tuple[str, list[str]]]:
    groups = (group.rpartition("~") for group in listed.split("|"))
    return [
        (tidied(heading.partition(";")[0]), entry.split(":"))
        for heading, _, entries in groups
        for entry in entries.split(",")
        if entry.strip()
    ]


def _entries_of_code(source: str, code: str) -> list[tuple[str, list[str]]]:
    if not re.match(r"[\s,]*\}", _PAIR.sub("", code)):
        raise BadInput(source, "is cut short or mistyped. It should look like {{74,3},{1901,5}}.")
    return [("", pair.split(",")) for pair in _PAIR.findall(code)]


def _force(source: str, entries: list[tuple[str, list[str]]], by_id: bool, alpha_strike: bool) -> LinkedForce:
    if len(entries) > UNITS_IN_A_FORCE:
        raise BadInput(source, f"is over the limit of {UNITS_IN_A_FORCE:,} units in a force")
    counts = (0, 1) if alpha_strike else range(0, 2 * _MOST_SEATS + 1, 2)
    wanted = "one Skill" if alpha_strike else "a gunnery and a piloting skill"
    units, problems = [], []
    for number, (group, parts) in enumerate(entries, 1):
        key, *skills = map(tidied, parts)
        place = f"unit {number} ({key[:60]})"
        if not re.fullmatch("[0-9]{1,9}" if by_id else ".+", key):
            problems.append(
                Problem(place, "should begin with its Master Unit List id" if by_id else "has no name")
            )
        elif len(skills) not in counts or not all(map(_SKILL.fullmatch, skills)):
            problems.append(
                Problem(place, f'should have {wanted} from 0 to 8, not "{"/".join(skills)[:40]}"')
            )
        else:
            units.append(Listed(key, tuple(map(int, skills)), group))
    if problems or not units:
        raise BadInput(source, problems or "lists no units")
    return LinkedForce(tuple(units), by_id, alpha_strike)
