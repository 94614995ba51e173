"""The journal's sentences as pages show them: in today's words, with marks of source a tap away."""

import re
from functools import cache

from warchest.campaign import SYSTEMS
from warchest.packs.model import MEANINGS

# What the file keeps, or programs read, in other words. Each is anchored, to spare people's own text.
_REWORDINGS = [
    (re.compile(old), new)
    for old, new in {
        r" \(and 1 more\)$": ", along with one other order",
        r" \(and (\d+) more\)$": r", along with \1 other orders",
        r"^The solver bids for ": "The computer bids for ",
        r"^the solver bids for ": "the computer bids for ",
        r" is set up, with initiative by figure$": " is set up, with initiative by trooper",
        r"^(the extra die of )?a hidden figure's ": r"\1a hidden trooper's ",
        r"^Lead: Only another active figure ": "Lead: Only another active trooper ",
        r"(?<=\w \()(minor|heavy)(?=\)($|:|, along|, which| from| can)|, \d+ (suit|trooper))": r"\1 damage",
        r"^([^:]+: )(minor|heavy)(?=$|, \d+ (suit|trooper))": r"\1\2 damage",
        r"(= [\d,]+)\.\d+(; deployed [\d,]+ BV)": r"\1\2",
        r"^(opposition: .* BV( with skills)? = [\d,]+)\.\d+$": r"\1",
    }.items()
]
_GAME = "(?:Chaos Campaign|Tactical Conflict|Crew advancement|Skirmish)"
_RULES_CHOSEN = re.compile(rf"^{_GAME} is played by the (.+) rules(?=$|, along with)")
_RULES_CHANGED = re.compile(rf"^{_GAME} rules changed to (.+): ([\d,]+) figure(s?) changed")
# The words in which a retcon quotes the journal's sentences.
_QUOTING = re.compile(
    r"(^Entry \d+ (?:corrected|removed): "
    r"|^(?:Inserted after|(?:Kept|Dropped|Waiting for dice) at) entry \d+: "
    r'|^No longer: | \((?:left out|new)\)$| rests on entry \d+, "|", which is left out\.)'
)
_CONTRAST = re.compile(r"(.*) \(was: (.*)\)")
_MARKS = {name: meaning for name, meaning in MEANINGS.items() if name != "source"}
_A_MARK = re.compile(rf" \[({'|'.join(_MARKS)})\]")


def reworded(text: str) -> str:
    return "".join(map(_reworded, _QUOTING.split(text)))


def _reworded(text: str) -> str:
    if both := _CONTRAST.fullmatch(text):
        now, was = both.groups()
        subject = "".join(now.rpartition(": ")[:2])  # which the old one is told without
        return f"{_reworded(now)} (was: {_reworded(subject + was).removeprefix(subject)})"
    for old, new in _REWORDINGS:
        text = old.sub(new, text)
    text = _RULES_CHOSEN.sub(lambda it: f"Chose the rules: {_title(it[1])}", text)
    return _RULES_CHANGED.sub(
        lambda it: f"The rules are now {_title(it[1])}, with {it[2]} change{it[3]}", text
    )


@cache
def _title(pack: str) -> str:
    return next((game.load_pack(pack).label for game in SYSTEMS.all() if pack in game.packs), pack)


def unmarked(text: str) -> str:
    """A sentence without its `[ruling]` and the like. Show `marks_in` it as its working."""
    return _A_MARK.sub("", text)


def marks_in(text: str) -> list[str]:
    """Each mark that a sentence bears, with what it means."""
    return [f"[{name}] {_MARKS[name]}" for name in dict.fromkeys(_A_MARK.findall(text))]
