"""The sheet on which a player gives a pilot, a unit or a force its picture, and a pilot the rest."""

from typing import Any, NamedTuple

from fastapi import Response

from warchest.base.errors import BadInput, Forbidden, Impossible, Stale
from warchest.base.records import validated
from warchest.battletech.profiles import WRITTEN_FIELDS
from warchest.battletech.units import Pilot, Unit
from warchest.journal import Right
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.forces import EditForce
from warchest.systems.chaos.pilots import EditPilot
from warchest.systems.chaos.profiles import ProfileEdit
from warchest.systems.chaos.state import Force
from warchest.systems.chaos.units import EditUnit
from warchest.web.errors import NotFound
from warchest.web.routing import Page
from warchest.web.templating import TEMPLATES
from warchest.web.visit import Visit

page = Page("Profile", "/profile", who="player")


class Subject(NamedTuple):
    it: Pilot | Unit | Force
    force: Force
    model: type[ProfileEdit]

    @property
    def written_fields(self) -> list[str]:
        return [name for name in WRITTEN_FIELDS if name in self.model.model_fields]

    def edit(self, **changes: Any) -> ProfileEdit:
        own = {"force": self.force.id, self.model.subject_field: self.it.id}
        return validated(self.model, own | changes, "The form")


def _find(visit: Visit, id_: str) -> Subject | None:
    for force in visit.state(SYSTEM).forces.values():
        if id_ in force.pilots:
            return Subject(force.pilots[id_], force, EditPilot)
        if id_ in force.units:
            return Subject(force.units[id_], force, EditUnit)
        if id_ == force.id:
            return Subject(force, force, EditForce)
    return None


def may_edit_profile(visit: Visit, id_: str) -> bool:
    subject = _find(visit, id_)
    return bool(subject and subject.edit(picture="").right(visit.state(SYSTEM), visit.viewer) is Right.DO)


TEMPLATES.globals["may_edit_profile"] = may_edit_profile


def _subject(visit: Visit, id_: str) -> Subject:
    if not (subject := _find(visit, id_)):
        raise NotFound("That is no longer on the roster.")
    if not may_edit_profile(visit, id_):
        raise Forbidden("That is for the GM, or for the player who runs it.")
    return subject


def _as_shown(visit: Visit, field: str) -> str:
    return visit.text(f"was.{field}").replace("\r\n", "\n")


@page.get()
def profile_sheet(visit: Visit, id: str = "") -> Response:
    subject, profile = _subject(visit, id), visit.profile(id)
    # A refused form keeps what it first showed, but for a field whose new value it has just been told.
    told = visit.error.field if isinstance(visit.error, Stale) else ""
    was = {
        field: _as_shown(visit, field) if visit.error and field != told else getattr(profile, field)
        for field in subject.written_fields
    }
    return visit.render("profile.html", subject=subject, profile=profile, was=was)


@page.post(who="player", again=profile_sheet)
def save_profile(visit: Visit, id: str = "") -> Response:
    """Only what this person changed is sent on, so that two people can work on one pilot."""
    subject = _subject(visit, id)
    typed = subject.edit(**{field: visit.text(field) for field in subject.written_fields}).profile_changes
    changes = {field: it for field, it in typed.items() if it != _as_shown(visit, field)}
    picture = _picture(visit)
    if not changes and picture is None:
        return visit.back("Nothing was changed.")
    with visit.campaign.writing():
        profile = visit.campaign.state(SYSTEM).profile(id)
        for field, mine in changes.items():
            if (now := getattr(profile, field)) not in (mine, _as_shown(visit, field)):
                what = f"changed this to “{now}”" if now else "emptied this"
                raise Stale(f"Someone has just {what}. Save again to put yours in its place.", field=field)
        return visit.back(visit.campaign.do(subject.edit(**changes, picture=picture), once=visit.once))


def _picture(visit: Visit) -> str | None:
    """The new one's key, or empty to remove it, or None to leave it."""
    if not (files := visit.documents("picture", required=False)):
        return "" if visit.text("remove") else None
    try:
        return visit.campaign.add_picture(files[0])
    except BadInput as error:
        raise Impossible(f"{error.source} {error.problems[0]}.", *error.ways_out, field="picture") from None
