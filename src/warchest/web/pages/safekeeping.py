"""Checking the campaign, its backups and its export, and restoring one of them."""

from datetime import datetime
from pathlib import Path

from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import WarchestError
from warchest.base.files import Document
from warchest.gate.backups import KEPT, Backup, backups_of, folder_of
from warchest.gate.safekeeping import export_of
from warchest.web import campaign_files
from warchest.web.addresses import Place
from warchest.web.downloads import download
from warchest.web.errors import NotFound
from warchest.web.routing import Page, fills
from warchest.web.visit import Visit

page = Page("Safekeeping", "/safekeeping", who="gm")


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
    )


@page.get("/export")
def export(visit: Visit) -> Response:
    name = f"{visit.campaign.path.stem}.jsonl"
    return download(name, export_of(visit.campaign.journal, name), "application/jsonl")


@page.get("/backup")
def backup(visit: Visit) -> Response:
    campaign, chosen = _chosen(visit)
    return download(f"{campaign.stem} at entry {chosen.entry}.warchest", Document.read(chosen.path).data)


@page.post("/restore")
def restore(visit: Visit) -> Response:
    campaign, chosen = _chosen(visit)
    name = f"{campaign.stem} at entry {chosen.entry}"
    path = campaign_files.save_copy(visit.site.folder, Document.read(chosen.path), name)
    visit.site.open(path)
    told = f"The backup is restored as {path.resolve()}, and play goes on in that"
    return visit.back(told, Place(visit.site.latest).link("/"))


def _known(visit: Visit) -> dict[Path, list[Backup]]:
    open_now = [visit.campaign.path] if visit.has_campaign else []
    return {path: backups_of(path) for path in (*open_now, *campaign_files.campaigns(visit.site.folder))}


def _chosen(visit: Visit) -> tuple[Path, Backup]:
    """Only a listed backup, never any path that is sent."""
    for campaign, backups in _known(visit).items():
        for known in backups:
            if str(known.path) == visit.text("path"):
                return campaign, known
    raise NotFound("That backup is no longer there.")


@fills("start.open")
def _backups_to_restore(visit: Visit) -> Markup | None:
    known = {path: backups for path, backups in _known(visit).items() if backups}
    return visit.part("safekeeping/start.html", known=known, local=_local) if known else None
