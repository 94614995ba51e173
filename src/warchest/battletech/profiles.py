"""What players say and show of a pilot, a unit or a force. No rule reads it."""

from collections.abc import Callable
from typing import Annotated

from pydantic import StringConstraints

from warchest.base.records import Label, Prose, Record

LONGEST_CALL_SIGN = 60
CallSign = Annotated[Label, StringConstraints(max_length=LONGEST_CALL_SIGN)]
Rank = Annotated[Label, StringConstraints(max_length=60)]
Biography = Annotated[Prose, StringConstraints(max_length=4_000)]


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
