"""Checking the campaign, its backups and its export; restoring one; and telling the GM of a swapped file."""

import os
from datetime import datetime
from functools import partial
from pathlib import Path

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import WarchestError
from warchest.base.files import Document
from warchest.campaign import Campaign, Outcome
from warchest.gate.backups import KEPT, Backup, backed_up_in, backups_of, folder_of
from warchest.journal import Line
from warchest.web import campaign_files
from warchest.web.addresses import Place
from warchest.web.downloads import download
from warchest.web.errors import NotFound
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit

page = Page("Safekeeping", "/safekeeping", who="gm", stands_alone=True)


def _local(at: str) -> datetime:
    return datetime.fromisoformat(at).astimezone()


@page.get()
def safekeeping(visit: Visit, check: bool = False) -> Response:
    campaign, checked, damage = visit.campaign, None, None
    try:
        checked = campaign.check() if check else None
    except WarchestError as error:
        damage = error
    return visit.render(
        "safekeeping/page.html",
        checked=checked,
        damage=damage,
        backups=backups_of(campaign.path),
        folder=folder_of(campaign.path),
        kept=KEPT,
        local=_local,
        named=partial(_named, visit),
    )


@page.get("/export")
def export(visit: Visit) -> Response:
    name = f"{visit.campaign.path.stem}.jsonl"
    return download(name, visit.campaign.exported(name), "application/jsonl")


@page.get("/backup")
def backup(visit: Visit) -> Response:
    campaign, chosen = _chosen(visit)
    return download(f"{campaign.stem} at entry {chosen.entry}.warchest", Document.read(chosen.path).data)


@page.post("/restore", who="host")
def restore(visit: Visit) -> Response:
    campaign, chosen = _chosen(visit)
    name = f"{campaign.stem} at entry {chosen.entry}"
    return play_on_in_a_copy(visit, Document.read(chosen.path), "The backup is restored", name)


@page.post("/recover", who="host")
def recover(visit: Visit) -> Response:
    if (path := _typed_campaign(visit)) is None:
        raise NotFound("That campaign is no longer there.")
    return play_on_in_a_copy(visit, Document.read(path), "It is recovered", f"{path.stem} recovered")


def play_on_in_a_copy(visit: Visit, document: Document, done: str, name: str = "") -> Response:
    """Open a new campaign made from a campaign, a backup or an export, and list anything that is left out."""
    path = campaign_files.free_path(visit.site.folder, name or Path(document.name).stem)
    with Campaign.restore(document, path) as copy:
        salvaged = copy.salvaged
    visit.site.open(path)
    told, place = f"{done} as {path.resolve()}, and play goes on in that", Place(visit.site.latest)
    if salvaged is None:
        return visit.back(told, place.link("/"))
    lines = Line(text=salvaged.summary, working=salvaged.left_out), Line(text=told)
    key = visit.interim.notices.put(visit.viewer, Outcome(lines))
    return visit.back(to=place.link(f"/safekeeping/recovered?key={key}"))


@page.get("/recovered", who="host")
def recovered(visit: Visit, key: str = "") -> Response:
    if (outcome := visit.interim.notices.get(visit.viewer, key)) is None:
        raise NotFound("That list is no longer kept. To see it, recover the damaged file again.")
    return visit.render("safekeeping/recovered.html", damage=outcome.lines[0], copy=outcome.lines[-1])


@page.post("/understood")
def understood(visit: Visit) -> Response:
    visit.campaign.acknowledge_swaps(visit.number("swap") or 0)
    return visit.back()


def _typed_campaign(visit: Visit) -> Path | None:
    typed = visit.text("path").strip().strip('"')
    path = visit.site.named(typed)
    return path if path.suffix == campaign_files.SUFFIX and os.path.isfile(path) else None  # noqa: PTH113


def _known(visit: Visit) -> dict[Path, list[Backup]]:
    folder, open_now = visit.site.folder, [visit.campaign.path] if visit.has_campaign else []
    others = [*campaign_files.campaigns(folder), *backed_up_in(folder.resolve())] if visit.is_host else []
    return {path: backups_of(path) for path in (*open_now, *others)}


def _named(visit: Visit, backup: Backup) -> str:
    """Only the host has more than one campaign's to choose from."""
    return str(backup.path) if visit.is_host else backup.path.name


def _chosen(visit: Visit) -> tuple[Path, Backup]:
    """Only a listed backup, never any path that is sent."""
    for campaign, backups in _known(visit).items():
        for known in backups:
            if _named(visit, known) == visit.text("path"):
                return campaign, known
    raise NotFound("That backup is no longer there.")


@fills("page.top", order=10)
def _swaps(visit: Visit) -> Markup | None:
    swaps = visit.campaign.swaps() if visit.has_campaign else {}
    return visit.part("safekeeping/swaps.html", swaps=swaps) if swaps else None


@fills("start.open", order=10)
def _offer_to_recover(visit: Visit) -> Markup | None:
    path = _typed_campaign(visit) if visit.error and visit.error.field == "path" else None
    return visit.part("safekeeping/recover.html", path=path) if path else None


@fills("start.open")
def _backups_to_restore(visit: Visit) -> Markup | None:
    known = {path: backups for path, backups in _known(visit).items() if backups}
    return visit.part("safekeeping/start.html", known=known, local=_local) if known else None
