"""A dispatch: what someone who fought a track wrote of it. The pages call it their report."""

from typing import Annotated, NamedTuple

from pydantic import Field

from warchest.base.records import Count, Label, Name, Prose, Record
from warchest.journal import PictureKey

MOST_PHOTOGRAPHS = 12


class Photograph(Record):
    picture: PictureKey
    caption: Label = ""


class Dispatch(Record):
    """Each person has one for a track as it was fought. No rule reads it."""

    battle: Name = Field(description="The id of the step that started the track.")
    track: Name = Field(description="The track's id.")
    tracks_before: Count = Field(description="How many the force had fought before it.")
    author: Name = Field(description="A seat.")
    signed: Label = ""
    text: Prose = Field("", description="In Markdown.")
    photographs: Annotated[tuple[Photograph, ...], Field(max_length=MOST_PHOTOGRAPHS)] = ()

    @property
    def byline(self) -> str:
        return self.signed or self.author

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.photographs)


class FiledDispatch(NamedTuple):
    dispatch: Dispatch
    force: str
    step: str  # at which it was first written
