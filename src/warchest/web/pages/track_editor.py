"""Entering a track from a book, or rewriting one."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from starlette.datastructures import FormData
from starlette.responses import Response

from warchest.base.errors import Stale, WarchestError
from warchest.base.records import validated
from warchest.systems.chaos import SYSTEM
from warchest.systems.chaos.track_writing import AddTrack, EditTrack
from warchest.systems.chaos.tracks import WrittenTrack
from warchest.web.errors import by_field, status_of
from warchest.web.forms.controls import ControlBuilder
from warchest.web.forms.reading import read_fields
from warchest.web.pages.tracks import find_track, page
from warchest.web.visit import Visit
from warchest.workflows.tracks.casting import unknown_machines

# The fields of a first entry come first; the rest are folded away.
_ESSENTIALS = {
    "name": "Name",
    "cost": "Cost",
    "turns": "Turn limit",
    "deploy_percent": "Deployment, %",
    "opfor_percent": "Opposition, %",
    "opfor_skill": "Its skill",
}
_FOLDED = {
    "The story": ("introduction", "hooks", "aftermath", "notes"),
    "Set-up and special rules": ("scenario", "mapsheets", "battles", "days", "terrain", "special_rules"),
    "The opposition, and how forces are measured": (
        *("opfor_faction", "opfor_tech_rating", "opfor_composition", "measure", "count_supplemental"),
    ),
}
_SPARE_ROWS = {
    "objectives": 2,
    "options": 1,
    "branches": 0,
    "enemies": 0,
}  # besides the blank row that ends every list


def _written(visit: Visit) -> type[WrittenTrack]:
    return visit.campaign.rules(SYSTEM).written_track


@page.get("/write", who="gm")
def editor(visit: Visit, id: str = "", name: str = "") -> Response:
    track = find_track(visit, id) if id else None
    data = _written(visit).of(track).model_dump(mode="json") if track else {"name": name}
    began_as = {it.name: it.name for it in track.objectives} if track else {}
    return _form(visit, id, data, began_as, _fingerprint(track))


@page.post("/write")
def write(visit: Visit, id: str = "") -> Response:
    form, seen = _without_removed_rows(visit.form), _fingerprint(find_track(visit, id) if id else None)
    typed, began_as = read_fields(_written(visit), form), _objectives_as_they_began(form)
    if unwritten := [line for line in visit.text("unwritten").splitlines() if line.strip()]:
        typed["next"] = typed.get("next", []) + unwritten
    try:
        if seen != visit.text("seen"):
            raise Stale(
                "This track was rewritten after you opened it. Save again to replace that with yours."
            )
        track = validated(_written(visit), typed, "The track").as_track()
        edit = {"track": id, "to": track, "renamed": {was: now for now, was in began_as.items()}}
        order = validated(EditTrack, edit, "The track") if id else AddTrack(track=track)
        preview = visit.campaign.preview(order)
        warnings = [f"{line.text}." for line in preview.lines if line.warning]
        warnings += unknown_machines(track, visit.campaign.rules(SYSTEM))
        if warnings and (token := _fingerprint((preview.token, warnings))) != visit.text("warned"):
            return _form(visit, id, typed, began_as, seen, warned=(token, warnings))
        done = visit.campaign.do(order, once=visit.once)
    except WarchestError as error:
        return _form(visit, id, typed, began_as, seen, error)
    return visit.back(done, "/tracks/write" if visit.text("then") == "another" else "/tracks")


def _without_removed_rows(form: FormData) -> FormData:
    removed = tuple(f"{row}." for row in form.getlist("remove"))
    return FormData([(name, value) for name, value in form.multi_items() if not name.startswith(removed)])


def _objectives_as_they_began(form: FormData) -> dict[str, str]:
    """Each one's saved name, by what it is now called, so that a renamed one keeps its tie."""
    rows = (name.removesuffix(".was") for name in form if name.endswith(".was"))
    return {str(form.get(f"{row}.name", "")).strip(): str(form[f"{row}.was"]) for row in rows}


def _form(
    visit: Visit,
    id_: str,
    data: dict[str, Any],
    began_as: dict[str, str],
    seen: str,
    error: WarchestError | None = None,
    warned: tuple[str, list[str]] | None = None,
) -> Response:
    rows = {name: data.get(name) or [{}] * spare for name, spare in _SPARE_ROWS.items()}
    builder = ControlBuilder(problems=by_field(error) if error else {}, rules=visit.rules)
    controls = {control.name: control for control in builder.controls(_written(visit), data | rows)}
    placed = {*_ESSENTIALS, *_SPARE_ROWS, "next", *(name for names in _FOLDED.values() for name in names)}
    return visit.render(
        "tracks/editor.html",
        status_of(error) if error else 200,
        id=id_,
        rules=visit.campaign.rules(SYSTEM),
        seen=seen,
        error=error,
        warned=warned,
        began_as=began_as,
        controls=controls,
        essentials=[
            replace(controls[name], label=label) for name, label in _ESSENTIALS.items() if name in controls
        ],
        switches=[controls[name] for name in controls if name not in placed],
        folded={
            title: [controls[name] for name in names if name in controls] for title, names in _FOLDED.items()
        },
        others=[track.name for track in visit.state(SYSTEM).tracks.values()],
    )


def _fingerprint(shown: object) -> str:
    return sha256(repr(shown).encode()).hexdigest()[:16]
