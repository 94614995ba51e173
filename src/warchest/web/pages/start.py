"""Opening a campaign, making one, taking one over, or trying the demo."""

from datetime import datetime
from pathlib import Path
from typing import Any

from starlette.responses import Response

from warchest.base.errors import BadInput, Impossible
from warchest.base.records import Name, Record, validated
from warchest.campaign import SYSTEMS, Campaign
from warchest.gate import AdoptRules
from warchest.gate.dates import SetDate
from warchest.journal import GM, Command
from warchest.systems.chaos import SYSTEM as CHAOS
from warchest.systems.chaos.bills import Adjust
from warchest.systems.chaos.editions import Edition
from warchest.systems.chaos.forces import FoundForce
from warchest.systems.chaos.track_writing import AddTrack
from warchest.web import campaign_files
from warchest.web.addresses import Place
from warchest.web.forms.controls import ControlBuilder
from warchest.web.forms.reading import read_fields
from warchest.web.pages.rules import chosen_pack
from warchest.web.pages.safekeeping import play_on_in_a_copy
from warchest.web.panels.shop import shop_list
from warchest.web.routing import Page, page_of
from warchest.web.templating import words
from warchest.web.visit import Visit
from warchest.workflows.rulebooks import played_as
from warchest.workflows.seat_file import Seat
from warchest.workflows.seats import link
from warchest.workflows.tracks.track_files import arc_under, built_in_arcs, read_tracks

page = Page("Start", "/start", order=250, icon="folder", who="host", stands_alone=True)

_FORCE_FIELDS = (
    "wp",
    "scale",
    "reputation",
    "veteran",
    "affiliation",
    "tech_rating",
    "size_modifier",
    "sp_per_wp",
)


class _Titled(Record):
    name: Name


@page.get()
def start(visit: Visit) -> Response:
    return visit.render(
        "start/shop.html" if visit.site.is_shop else "start/page.html",
        shop=shop_list(visit) if visit.site.is_shop else None,
        hosts_link=link(visit.site.origin.address(visit.request.url.port), visit.site.seats.gm_token),
        campaigns=[
            (path, datetime.fromtimestamp(path.stat().st_mtime))
            for path in campaign_files.campaigns(visit.site.folder)
        ],
        has_demo=campaign_files.demo_path().exists(),
        has_contracts_demo=campaign_files.demo_path(contracts=True).exists(),
        games=[(game, it) for game in SYSTEMS.names if game != CHAOS.name and (it := page_of(game))],
    )


@page.get("/new")
def new_form(visit: Visit) -> Response:
    system = SYSTEMS[visit.text("game", CHAOS.name)]
    return visit.render(
        "start/new.html",
        system=system,
        is_under_way=bool(visit.text("under_way")),
        is_a_league=bool(visit.text("league")),
        packs=[system.load_pack(name) for name in system.packs],
        current=system.default_pack,
        controls={
            it.name: it
            for it in ControlBuilder().controls(
                FoundForce, read_fields(FoundForce, visit.form), _FORCE_FIELDS
            )
        },
        arcs=built_in_arcs(),
    )


@page.post("/new", again=new_form)
def new(visit: Visit) -> Response:
    system = SYSTEMS[visit.text("game", CHAOS.name)]
    name = validated(_Titled, {"name": visit.text("name")}, "The form").name
    pack = chosen_pack(visit, system)
    pack = played_as(pack, "alpha-strike" if visit.text("play") == "alpha-strike" else None)
    commands: list[Command] = [AdoptRules.of(system, pack)]
    if date := visit.text("date").strip():
        commands.append(validated(SetDate, {"date": date}, "The form"))
    if isinstance(pack, Edition):
        commands += [] if visit.text("league") else _first_force(visit, name, pack)
        if (arc := visit.text("arc")) in built_in_arcs():
            commands += [AddTrack(track=track) for track in read_tracks(arc_under(pack, arc))]
    path = campaign_files.free_path(visit.site.folder, name)
    Campaign.create(path, *commands).close()
    its_page = None if system is CHAOS else page_of(system.name)
    to = "/seats" if visit.text("league") else its_page.path if its_page else "/"
    return _opened(visit, path, f"The campaign is saved as {path.resolve()}", to)


def _first_force(visit: Visit, name: str, rules: Edition) -> list[Command]:
    """Where a force is not founded with SP, those that it has in hand are an adjustment."""
    foreign, money = FoundForce.foreign_fields(rules.family), next(iter(rules.currencies))
    fields: dict[str, Any] = read_fields(
        FoundForce, visit.form, [*_FORCE_FIELDS, *{"sp"}.difference(foreign)]
    )
    for field in fields.keys() & set(foreign):
        raise Impossible(f"{words(field)} has no part in {rules.family}. Empty it to go on.", field=field)
    if visit.text("under_way") and money not in fields:
        raise Impossible(f"Say how many {rules.money} the force has today, or 0 if it has none.", field=money)
    if owner := visit.text("owner").strip():
        fields["owners"] = [owner]
    commands: list[Command] = [validated(FoundForce, fields | {"name": name}, "The form")]
    if "sp" in foreign and (sp := visit.number("sp")):
        commands.append(Adjust(sp=sp, why="In hand when the books were taken over"))
    return commands


@page.post("/open", again=start)
def open_file(visit: Visit) -> Response:
    if not (typed := visit.text("path").strip().strip('"')) or "\0" in typed:
        raise Impossible("Say where the file is.", field="path")
    try:
        return _opened(visit, visit.site.named(typed))
    except (BadInput, OSError) as error:
        raise Impossible(str(error), field="path") from None


@page.post("/hand-over", again=start)
def hand_over(visit: Visit) -> Response:
    campaign = visit.site.open(visit.site.named(visit.text("path")))
    visit.site.seats.add(campaign, Seat(name=GM.seat, role="gm"))
    return visit.back(f"The GM's link for {campaign.path.stem} is ready. Send it to them alone.", page.path)


@page.post("/upload", again=start)
def upload(visit: Visit) -> Response:
    try:
        return play_on_in_a_copy(visit, visit.documents("campaign")[0], "A copy is saved")
    except BadInput as error:
        error.field = "campaign"
        raise


@page.post("/demo")
def demo(visit: Visit) -> Response:
    visit.site.open_demo(afresh=bool(visit.text("afresh")), contracts=bool(visit.text("contracts")))
    return visit.back(to=Place(visit.site.latest).link("/"))


def _opened(visit: Visit, path: Path, told: str = "", to: str = "/") -> Response:
    visit.site.open(path)
    return visit.back(told, Place(visit.site.latest).link(to))
