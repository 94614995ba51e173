"""One request, and all that a page may know of it."""

import re
from functools import cached_property
from hashlib import sha256
from typing import Any
from urllib.parse import parse_qsl, urlencode

from markupsafe import Markup
from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from warchest.base.errors import Impossible, Stale, WarchestError
from warchest.base.files import Document
from warchest.base.typed import as_numeral
from warchest.campaign import SYSTEMS, Campaign, Outcome
from warchest.gate import State
from warchest.journal import Line, System, Viewer
from warchest.systems.chaos import SYSTEM as CHAOS
from warchest.systems.chaos.state import Force
from warchest.web.campaign_files import mark_of
from warchest.web.errors import NoCampaign, NoForce, by_field, problems_at, status_of
from warchest.web.guard import cookie_name
from warchest.web.room import Room
from warchest.web.templating import TEMPLATES

_PASSING = ("token", "told")  # in an address for one request only


class Visit:
    def __init__(self, request: Request, form: FormData | None = None) -> None:
        self.request = request
        self.form = form or FormData()
        self.room: Room = request.app.state.room
        self.viewer: Viewer = request.state.viewer
        self.error: WarchestError | None = None
        self._states: dict[str, Any] = {}
        self._in_posted_form = True
        self._placed: set[str] = set()
        # Taken before anything is read, so that a page is never older than the revision it claims.
        self.revision = self.room.revision
        self.head = self.campaign.head() if self.has_campaign else 0

    @property
    def has_campaign(self) -> bool:
        return self.request.state.campaign is not None

    @property
    def campaign(self) -> Campaign:
        """With this viewer's sight and rights."""
        campaign: Campaign | None = self.request.state.campaign
        if campaign is None:
            raise NoCampaign
        return campaign

    @cached_property
    def campaign_mark(self) -> str:
        """Every form carries it, since ids mean something else in another campaign."""
        return mark_of(self.campaign.path) if self.has_campaign else ""

    def require_campaign(self, mark: str | None) -> None:
        if mark and mark != self.campaign_mark:
            raise Stale("That was meant for a campaign that is no longer open here.")

    def state(self, system: System[State, Any]) -> State:
        """`campaign.state`, read once for the whole page."""
        if system.name not in self._states:
            self._states[system.name] = self.campaign.state(system)
        state: State = self._states[system.name]
        return state

    def scopes(self, game: str) -> dict[str, str]:
        """The names of a game's forces, wars, fleets or skirmishes, by id."""
        if game not in self.begun:
            return {}
        system = SYSTEMS[game]
        return dict(system.names(self.state(system), system.scope, ""))

    @cached_property
    def begun(self) -> list[str]:
        """The games that have been given rules."""
        adopted = self.campaign.games() if self.has_campaign else {}
        return [game for game in SYSTEMS.names if game in adopted]

    @cached_property
    def force(self) -> Force:
        """The one in the address, or chosen in the masthead, or that this player runs, or else the first."""
        forces = self.state(CHAOS).forces
        if not forces:
            raise NoForce
        cookie = self.request.cookies.get(cookie_name(self.request, "force"))
        for id_ in self.request.query_params.get("force"), cookie:
            if id_ in forces:
                return forces[id_]
        own = (it for it in forces.values() if any(self.viewer.runs(u.player) for u in it.units.values()))
        return next(own, next(iter(forces.values())))

    def text(self, name: str, default: str = "") -> str:
        """A posted field, or else a part of the query."""
        value = self.form.get(name, self.request.query_params.get(name, default))
        return value if isinstance(value, str) else default

    def texts(self, name: str) -> list[str]:
        values = self.form.getlist(name) or self.request.query_params.getlist(name)
        return [value for value in values if isinstance(value, str)]

    def number(self, name: str, default: int | None = None) -> int | None:
        if not (text := self.text(name).strip()):
            return default
        if not re.fullmatch(r"[-+]?[0-9]{1,15}", text := as_numeral(text)):
            raise Impossible(f'"{self.text(name)}" is not a whole number.', field=name)
        return int(text)

    def documents(self, name: str, *, required: bool = True) -> list[Document]:
        """The files uploaded in this field, now or before a preview."""
        documents = self.uploads.get(name)
        if not documents and (key := self.text(f"_upload.{name}")):
            documents = self.room.uploads.get(self.viewer, key)
            required = True
        if not documents and required:
            raise Impossible("Choose a file.", field=name)
        return documents or []

    @cached_property
    def uploads(self) -> dict[str, list[Document]]:
        uploads: dict[str, list[Document]] = {}
        for name, value in self.form.multi_items():
            if isinstance(value, UploadFile) and value.filename:
                base_name = re.split(r"[/\\]", value.filename)[-1]
                uploads.setdefault(name, []).append(Document(base_name, value.file.read()))
        return uploads

    @cached_property
    def once(self) -> str | None:
        """The form's one-time key. It covers what was sent, so a form changed and sent again still acts."""
        if not self.form.get("_once"):
            return None
        sent = [
            (name, it) if isinstance(it, str) else (name, it.filename, it.size)
            for name, it in self.form.multi_items()
        ]
        address = self.request.url.path, self.request.url.query
        return sha256(repr((self.viewer, address, sent)).encode()).hexdigest()[:32]

    @cached_property
    def here(self) -> str:
        """The page that is being shown, or that this form came from."""
        if (back := self.text("_back")) and re.fullmatch(r"/(?![/\\])[^\x00-\x1f\\]*", back):
            return back
        if self.request.method != "GET":
            return "/"
        return _with_query(f"{self.request.url.path}?{self.request.url.query}")

    def back(self, told: Outcome | str = "", to: str = "") -> Response:
        """Return to the form's page, or go `to` another, and show what happened there."""
        outcome = Outcome((Line(text=told),)) if isinstance(told, str) else told
        notice = {"told": self.room.notices.put(self.viewer, outcome)} if told else {}
        return RedirectResponse(_with_query(to or self.here, **notice), 303)

    @property
    def notice(self) -> Outcome | None:
        return self.room.notices.get(self.viewer, self.request.query_params.get("told", ""))

    def render(self, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
        return HTMLResponse(self.part(template, **context), status_of(self.error) if self.error else status)

    def part(self, template: str, /, **context: Any) -> Markup:
        """A template as a piece of a page, such as a slot's part."""
        return Markup(TEMPLATES.get_template(template).render(self._context | context))

    @cached_property
    def _context(self) -> dict[str, Any]:
        context = {"visit": self, "viewer": self.viewer}
        return context | {"ui": TEMPLATES.get_template("ui.html").make_module(context)}

    def enter_form(self, action: str | None) -> None:
        """Of a page's forms, only the one that was refused shows what was typed."""
        self._in_posted_form = action is None or action.partition("?")[0] == self.request.url.path

    @property
    def is_refused(self) -> bool:
        return self.error is not None and self._in_posted_form

    def problem(self, name: str) -> str:
        """What is wrong with this field, which the page then need not say elsewhere."""
        if not (self.error and self._in_posted_form):
            return ""
        own = problems_at(self.error, name)
        self._placed.update(own)
        return " ".join(own.values())

    @property
    def is_explained(self) -> bool:
        return self.error is None or by_field(self.error).keys() <= self._placed

    def mark_explained(self) -> None:
        self._placed.update(by_field(self.error) if self.error else ())


def _with_query(address: str, **more: str) -> str:
    address, mark, fragment = address.partition("#")
    path, _, query = address.partition("?")
    kept = [pair for pair in parse_qsl(query, keep_blank_values=True) if pair[0] not in _PASSING]
    query = urlencode([*kept, *more.items()])
    return f"{path}{'?' if query else ''}{query}{mark}{fragment}"
