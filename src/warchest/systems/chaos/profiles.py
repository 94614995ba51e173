"""Call signs, ranks, biographies and pictures, which their own players change at any time."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from pydantic import Field

from warchest.battletech.profiles import PROFILE_FIELDS, RosterProfile
from warchest.journal import Decision, Line, PictureKey, Right, Viewer
from warchest.systems.chaos.effects import ProfileChanged
from warchest.systems.chaos.orders import OwnersCommand, Ref, stated
from warchest.systems.chaos.state import Chaos, Force


class ProfileEdit(OwnersCommand):
    """An edit that may change its subject's profile too. `decide_for` is given only the rest of it."""

    subject_field: ClassVar[str]
    picture_word: ClassVar[str]

    picture: Annotated[PictureKey | None, Field(description="A picture's key, or empty for none.")] = None

    def runners(self, force: Force) -> tuple[str, ...]:
        """The players whose subject it is."""
        raise NotImplementedError

    @property
    def subject(self) -> str:
        return str(getattr(self, self.subject_field))

    @property
    def profile_changes(self) -> dict[str, str]:
        return {name: it for name, it in stated(self).items() if name in PROFILE_FIELDS}

    @property
    def without_profile(self) -> Self:
        return self.but(**dict.fromkeys(self.profile_changes))

    @property
    def pictures(self) -> tuple[str, ...]:
        return (self.picture,) if self.picture else ()

    @property
    def is_aside(self) -> bool:
        return bool(self.profile_changes) and not stated(self, self.subject_field, *PROFILE_FIELDS)

    def right(self, state: Chaos, player: Viewer) -> Right:
        if not self.profile_changes:
            return super().right(state, player)
        force = state.force(self.force)
        if not player.runs(*force.owners, *self.runners(force)):
            return Right.NONE
        return Right.DO if self.is_aside else self.without_profile.right(state, player)

    def decide(self, ref: Ref) -> Decision:
        if not self.is_aside:
            yield from OwnersCommand.decide(self.without_profile, ref)
        if changes := self.profile_changes:
            name, was = _name_of(ref.state, self.subject), ref.state.profile(self.subject)
            yield from (Line(text=text) for text in self._told(name, was, changes))
            yield ProfileChanged(subject=self.subject, **changes)

    def _told(self, name: str, was: RosterProfile, changes: dict[str, str]) -> Iterator[str]:
        words = {"callsign": "call sign", "picture": self.picture_word}
        for field in (it for it in PROFILE_FIELDS if it in changes):
            word, value = words.get(field, field), changes[field]
            if not value:
                yield f"{name} now has no {word}"
            elif field in ("callsign", "rank"):
                yield f"{name}'s {word} is now “{value}”"
            else:
                yield f"{name} has {'the same' if value == getattr(was, field) else 'a new'} {word}"


def _name_of(state: Chaos, id_: str) -> str:
    """An undo or a retcon looks past an aside, so its subject may have moved or gone. It still stands."""
    for force in state.forces.values():
        for things in force.pilots, force.units, force.prisoners, state.forces:
            if id_ in things:
                return things[id_].name
    return "One who is on no roster"
