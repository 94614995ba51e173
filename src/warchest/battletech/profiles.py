"""What players say and show of a pilot, a unit or a force. No rule reads it."""

from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from warchest.base.records import Label, Prose, Record

LONGEST_CALL_SIGN = 60
CallSign = Annotated[Label, StringConstraints(max_length=LONGEST_CALL_SIGN)]
Rank = Annotated[Label, StringConstraints(max_length=60)]


def _trimmed(text: str) -> str:
    """Spaces at a line's end show nowhere, and would not come back from a spreadsheet."""
    return "\n".join(line.rstrip(" ") for line in text.split("\n"))


Biography = Annotated[Prose, StringConstraints(max_length=4_000), AfterValidator(_trimmed)]


class RosterProfile(Record):
    """Only a pilot has more than a picture."""

    callsign: str = ""
    rank: str = ""
    biography: str = ""
    picture: str = ""  # its key


Profiles = Callable[[str], RosterProfile]  # by id
NO_PROFILE = RosterProfile.model_construct()
WRITTEN_FIELDS = ("callsign", "rank", "biography")
PROFILE_FIELDS = (*WRITTEN_FIELDS, "picture")
