"""One request as a page has it: the campaign as this person sees it, and the ways to answer."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from itertools import count
from typing import Any, TypeVar

from markupsafe import Markup
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from warchest.base.errors import BadInput, Stale
from warchest.base.memo import cached_property
from warchest.battletech.games import Game
from warchest.battletech.profiles import RosterProfile
from warchest.campaign import SYSTEMS, Campaign, Outcome
from warchest.gate import State
from warchest.journal import Line, System, Viewer
from warchest.systems.chaos import SYSTEM as CHAOS
from warchest.systems.chaos.editions import CONTRACTS, WARCHEST_POINTS, Edition
from warchest.systems.chaos.state import Force
from warchest.web.addresses import SEAT
from warchest.web.asking import Asking, with_query
from warchest.web.campaign_files import mark_of
from warchest.web.errors import NoCampaign, NoForce, NotFound, status_of
from warchest.web.templating import TEMPLATES

Scope = TypeVar("Scope")

EDITION_FOLDERS = {WARCHEST_POINTS: "points", CONTRACTS: "contracts"}


class Visit(Asking):
    def __init__(self, request: Request, form: FormData | None = None, *, stands_alone: bool = False) -> None:
        """A visit that `stands_alone` goes on with no campaign if the open one's file is damaged or gone."""
        if stands_alone and request.state.campaign:
            try:
                request.state.campaign.games()
            except BadInput:
                request.state.campaign = None
        super().__init__(request, form)
        self._states: dict[str, Any] = {}
        # Taken before anything is read, so that a page is never older than the revision it claims.
        self.revision = self.site.revision(request.state.campaign)
        self.head = self.campaign.head() if self.has_campaign else 0
        # In all that differs between two drawings of the same page, so that its digest can leave that out.
        self.drawing = f"{self.head}-{secrets.token_hex(6)}"
        self._keys = count(1)
        self._digest = ""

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
        """The campaign's `id` in the API."""
        return mark_of(self.campaign.path) if self.has_campaign else ""

    def require_campaign(self, mark: str | None) -> None:
        if mark and mark != self.campaign_mark:
            raise Stale("That was meant for a campaign that is no longer open here.")

    def state(self, system: System[State, Any]) -> State:
        """`campaign.state`, read once for the whole page."""
        self.site.redraws.give_way(self.request)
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

    def chosen(self, kind: str, known: Mapping[str, Scope], usual: Callable[[Scope], Any]) -> Scope | None:
        """The force, war, fleet or skirmish that this tab is on, and that its links will keep to.

        Where the address names none, it is the first of those `known` for which `usual` is greatest.
        """
        if not known:
            return None
        id_ = self.place.chosen.get(kind) or max(known, key=lambda it: usual(known[it]))
        if id_ not in known:
            raise NotFound(f"This page's {kind} is not in the campaign. It may have been undone.")
        self.place = self.place.choosing(kind, id_)
        return known[id_]

    @cached_property
    def force(self) -> Force:
        """The one in the address, or that this player owns or plays in, or else the first."""
        if force := self.chosen("force", self.state(CHAOS).forces, self._is_in):
            return force
        raise NoForce

    def profile(self, id_: str) -> RosterProfile:
        """The picture, call sign and the like of a pilot, a unit or a force."""
        return self.state(CHAOS).profile(id_)

    @cached_property
    def rules(self) -> Edition:
        return self.campaign.rules(CHAOS)

    @property
    def family(self) -> str:
        """The edition of the Chaos Campaign that is played here."""
        return self.rules.family

    @property
    def game(self) -> Game:
        """Classic BattleTech or Alpha Strike."""
        return self.rules.game

    @property
    def edition(self) -> str:
        """The folder of that edition's own templates."""
        return EDITION_FOLDERS[self.family]

    @property
    def has_command_bonuses(self) -> bool:
        return bool(self.campaign.rules(SYSTEMS["chaos"]).has_command_bonuses)

    def _is_in(self, force: Force) -> tuple[bool, bool]:
        is_player = not self.viewer.is_gm
        return is_player and self.viewer.runs(*force.owners), is_player and self.viewer.runs(*force.players)

    @property
    def owns_a_force(self) -> bool:
        return any(self.viewer.runs(*force.owners) for force in self.state(CHAOS).forces.values())

    @property
    def is_inside(self) -> bool:
        """Whether this person may know the business of the tab's force."""
        return self.state(CHAOS).admits(self.viewer, self.force)

    def choose_newest(self, game: str) -> None:
        """Move this tab to the force, war, fleet or skirmish that it has just founded."""
        system = SYSTEMS[game]
        *_, newest = system.names(self.campaign.state(system), system.scope, "")
        self.place = self.place.choosing(system.scope, newest)

    def forget_the_missing(self) -> None:
        """Keep out of the page's links whatever the address names that is no longer in the campaign."""
        for game in SYSTEMS.names if self.place.chosen else ():
            kind = SYSTEMS[game].scope
            if kind in self.place.chosen and self.place.chosen[kind] not in self.scopes(game):
                self.place = self.place.choosing(kind, "")

    @property
    def own_view(self) -> str:
        """While the GM looks at a player's view, the way back."""
        return self.place.choosing(SEAT, "").link("/seats") if SEAT in self.place.chosen else ""

    def back(self, told: Outcome | str = "", to: str = "") -> Response:
        """Return to the form's page, or go `to` another, and show what happened there."""
        outcome = Outcome((Line(text=told),)) if isinstance(told, str) else told
        notice = {"told": self.interim.notices.put(self.viewer, outcome)} if told else {}
        return RedirectResponse(self.place.link(with_query(to or self.here, **notice)), 303)

    @property
    def notice(self) -> Outcome | None:
        return self.interim.notices.get(self.viewer, self.request.query_params.get("told", ""))

    def render(self, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
        self.forget_the_missing()
        status = status_of(self.error) if self.error else status
        # A page that answers a form has no address of its own to follow, unless it is that form's, refused.
        page = self.part(template, is_live=self.request.method == "GET" or status >= 400, **context)
        headers = {"ETag": f'"{self._digest}"'} if self._digest else {}
        html = self.place.link_all(str(page))
        return HTMLResponse(html if self.is_host else self.site.without_folders(html), status, headers)

    def refresh_pages(self) -> None:
        """Have this campaign's open pages drawn again, after a change that is outside its file."""
        self.site.refresh_pages(self.request.state.campaign)

    def new_key(self) -> str:
        """For a field's id, or a form's one-time key."""
        self.site.redraws.give_way(self.request)
        return f"{self.drawing}-{next(self._keys)}"

    def digest(self, shown: str) -> str:
        """Stands for what the page shows, so that its event stream can tell when that has changed."""
        self._digest = sha256(f"{self.address} {shown}".replace(self.drawing, "").encode()).hexdigest()[:16]
        return self._digest

    @property
    def out_of_touch(self) -> list[str]:
        """For the GM, the players whose phones have lost touch."""
        return (
            self.site.presence.out_of_touch(self.campaign.path)
            if self.has_campaign and self.viewer.is_gm
            else []
        )

    def out_of_touch_in(self, forces: Sequence[Force]) -> list[str]:
        """Those of them who may be reporting for these forces."""
        state, players = self.state(CHAOS), (Viewer("player", seat) for seat in self.out_of_touch)
        return [it.seat for it in players if any(state.admits(it, force) for force in forces)]

    def part(self, template: str, /, **context: Any) -> Markup:
        """A template as a piece of a page, such as a slot's part."""
        self.site.redraws.give_way(self.request)
        return Markup(TEMPLATES.get_template(template).render(self._context | context))

    @cached_property
    def _context(self) -> dict[str, Any]:
        context = {"visit": self, "viewer": self.viewer}
        return context | {"ui": TEMPLATES.get_template("ui.html").make_module(context)}
