"""How a module in `pages/` declares its routes, its place in the menu, and its parts of other pages."""

import inspect
from bisect import insort
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, Request
from markupsafe import Markup
from starlette.responses import Response

from warchest.base.errors import Forbidden, WarchestError
from warchest.campaign import Outcome
from warchest.web.errors import NoCampaign, NotFound
from warchest.web.visit import Visit

Who = Literal["host", "gm", "owner", "player", "anyone", "invited", "public"]
Handler = TypeVar("Handler", bound=Callable[..., Any])
Part = Callable[..., Markup | None]

_NOT_ADMITTED = {
    "host": "That is for whoever runs this server.",
    "gm": "That is for the GM.",
    "owner": "That is for the GM, or for the owner of a force.",
    "player": "A spectator can only watch.",
}
FIELDS_IN_A_FORM = 50_000


async def _arrive(request: Request) -> AsyncIterator[Callable[..., Visit]]:
    """The visit itself is made in the handler's thread, since it may wait for the campaign's lock."""
    async with request.form(max_fields=FIELDS_IN_A_FORM) as form:
        yield partial(Visit, request, form)


@dataclass(frozen=True)
class PageRoute:
    method: str
    path: str
    who: Who
    handler: Callable[..., Any]
    again: Callable[..., Response] | None = None
    stands_alone: bool = False
    family: str = ""

    def admits(self, visit: Visit) -> bool:
        if visit.admission.is_outsider:
            return self.who == visit.admission.rank
        if self.who == "host":
            return visit.is_host
        if self.who == "owner" and visit.viewer.role == "player":
            return visit.owns_a_force
        return self.who in ("anyone", "invited", "public", visit.viewer.role) or visit.viewer.is_gm

    def endpoint(self) -> Callable[..., Any]:
        """The handler as FastAPI calls it: its first parameter is the visit, and FastAPI reads the rest."""
        signature = inspect.signature(self.handler, eval_str=True)
        first, *rest = signature.parameters.values()

        def endpoint(**arguments: Any) -> Any:
            visit: Visit = arguments.pop(first.name)(stands_alone=self.stands_alone)
            answer = partial(self._answer, visit, arguments)
            if not visit.once:
                return answer()
            return visit.interim.submissions.answer(visit.viewer, visit.turn, visit.once, answer)

        arriving = first.replace(annotation=Annotated[Any, Depends(_arrive)])
        vars(endpoint)["__signature__"] = inspect.Signature([arriving, *rest])
        return endpoint

    def _answer(self, visit: Visit, arguments: dict[str, Any]) -> Any:
        if not self.admits(visit):
            raise Forbidden(_NOT_ADMITTED.get(self.who, "That is for those who have a seat."))
        if self.family and self.family != visit.family:
            raise NotFound(f"That page is part of {self.family}, and this campaign plays {visit.family}.")
        try:
            return _done_before(visit) or self.handler(visit, **arguments)
        except WarchestError as error:
            if done := _done_before(visit):  # the other half of a double tap has just got in first
                return done
            if self.again is None or isinstance(error, Forbidden | NoCampaign):
                raise
            visit.error = error
            wanted = inspect.signature(self.again).parameters
            return self.again(visit, **{name: it for name, it in arguments.items() if name in wanted})


def _done_before(visit: Visit) -> Response | None:
    is_inside = visit.has_campaign and not visit.admission.is_outsider
    if visit.once and is_inside and (id_ := visit.campaign.made_once(visit.once)):
        for entry in visit.campaign.log(id_, id_):
            return visit.back(Outcome(entry.lines, entry.rolls, id_))
        return visit.back()
    return None


@dataclass
class Page:
    """A group of routes. `order` is its place in the menu, if it has one.

    A `game`'s page is listed once that game has begun. Its `version` takes the game's state and the ids that
    an order names, and gives whatever must not have changed for that order still to mean the same.
    """

    title: str
    path: str
    order: int | None = None
    icon: str = "flag"
    game: str = ""
    family: str = ""  # the edition of the Chaos Campaign that has it, if not both do
    who: Who = "anyone"
    stands_alone: bool = False  # is of use even when the open campaign cannot be read
    version: Callable[[Any, Mapping[str, str]], object] | None = None
    is_of_use: Callable[[Visit], bool] = lambda visit: True  # or it stays out of the menu
    routes: list[PageRoute] = field(default_factory=list)

    def __post_init__(self) -> None:
        insort(_pages, self, key=lambda page: page.order or 0)

    def get(self, path: str = "", *, who: Who | None = None) -> Callable[[Handler], Handler]:
        return self._route("GET", path, who or self.who, None)

    def post(
        self,
        path: str = "",
        *,
        who: Literal["host", "gm", "owner", "player", "invited"] = "gm",
        again: Callable[..., Response] | None = None,
    ) -> Callable[[Handler], Handler]:
        """If the handler is refused, `again` shows the page with what was typed and what is wrong."""
        return self._route("POST", path, "host" if self.who == "host" else who, again)

    def _route(
        self, method: str, path: str, who: Who, again: Callable[..., Response] | None
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            address = self.path.rstrip("/") + path or "/"
            self.routes.append(
                PageRoute(method, address, who, handler, again, self.stands_alone, self.family)
            )
            return handler

        return register

    def is_listed(self, visit: Visit) -> bool:
        is_barred = (self.who == "gm" and not visit.viewer.is_gm) or (
            self.who == "host" and not visit.is_host
        )
        if self.order is None or not visit.has_campaign or is_barred:
            return False
        is_begun = not self.game or bool(visit.scopes(self.game))
        return is_begun and (not self.family or self.family == visit.family) and self.is_of_use(visit)

    def holds(self, address: str) -> bool:
        path = address.partition("?")[0]
        return path == self.path or path.startswith(f"{self.path}/")


_pages: list[Page] = []


def all_pages() -> list[Page]:
    """Those of the modules in `pages/`, which the app imports, in the menu's order."""
    return _pages


def page_of(game: str) -> Page | None:
    return next((page for page in all_pages() if page.game == game and page.order), None)


_parts: dict[str, list[tuple[int, str, Part]]] = defaultdict(list)


def fills(slot: str, order: int = 50, family: str = "") -> Callable[[Handler], Handler]:
    """Add a part to another module's page. It takes the visit, and any of the slot's values by name.

    With a `family`, it is drawn only under that edition of the Chaos Campaign.
    """

    def register(part: Handler) -> Handler:
        _parts[slot].append((order, family, part))
        _parts[slot].sort(key=lambda entry: entry[0])
        return part

    return register


def filled(visit: Visit, slot: str, **values: Any) -> Markup:
    parts = (
        part(visit, **{k: v for k, v in values.items() if k in _takes(part)})
        for _, family, part in _parts[slot]
        if not family or family == visit.family
    )
    return Markup("\n").join(part for part in parts if part)


@cache
def _takes(part: Part) -> frozenset[str]:
    return frozenset(inspect.signature(part).parameters)
