"""What a chronicle is made of. All of it is plain text, but for a report's Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from warchest.systems.chaos.dispatches import Dispatch


class Paragraph(NamedTuple):
    """`prose` is the GM's own, and a `quote` is `by` someone."""

    text: str
    kind: Literal["text", "prose", "quote", "heading"] = "text"
    by: str = ""


class Shape(NamedTuple):
    """A machine's silhouette in a battle's line."""

    drawing: str
    is_wrecked: bool


class Citation(NamedTuple):
    name: str
    who: str
    text: str


@dataclass
class Chapter:
    title: str
    date: str = ""
    result: str = ""
    epigraph: str = ""
    lines: tuple[Sequence[Shape], Sequence[Shape]] = ((), ())  # the two sides
    paragraphs: list[Paragraph] = field(default_factory=list)
    honours: list[Citation] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    reports: list[Dispatch] = field(default_factory=list)


class Portrait(NamedTuple):
    """Someone's or something's place in a roll. `picture` is a key; failing that there may be a `drawing`."""

    name: str
    story: Sequence[str]
    under: str = ""
    picture: str = ""
    drawing: str = ""
    biography: str = ""
    honours: Sequence[str] = ()


class Roll(NamedTuple):
    title: str
    portraits: Sequence[Portrait] = ()
    citations: Sequence[Citation] = ()
    is_solemn: bool = False


@dataclass
class Part:
    """One game's story: the tracks, a war, a fleet or the skirmishes. `told` is for the title page."""

    title: str
    told: str
    chapters: list[Chapter]
    closing: list[str] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)


@dataclass
class Book:
    title: str
    parts: list[Part]
    rolls: list[Roll]
    insignia: list[str]  # pictures' keys

    @property
    def chapters(self) -> list[Chapter]:
        return [chapter for part in self.parts for chapter in part.chapters]

    @property
    def dates(self) -> list[str]:
        """The first and the last."""
        dates = sorted({chapter.date for chapter in self.chapters if chapter.date})
        return dates[:1] + dates[1:][-1:]
