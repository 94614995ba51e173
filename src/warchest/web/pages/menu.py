"""The menu, the pages that a phone's tab bar has no room for, and adding a game to the campaign."""

from markupsafe import Markup
from starlette.responses import Response

from warchest.web.routing import Page, all_pages, fills
from warchest.web.visit import Visit

more = Page("More", "/more", icon="more")
begin = Page("Add a game", "/begin", order=190, icon="plus", who="gm")

TABS_ON_A_PHONE = 5  # and More
_FIRST_ON_A_PHONE = ("/", "/roster", "/briefing", "/debrief", "/downtime")


def _listed(visit: Visit) -> list[Page]:
    return [page for page in all_pages() if page.is_listed(visit)]


def _spare(listed: list[Page]) -> list[Page]:
    """Those that a phone reaches by More."""
    by_use = sorted(listed, key=lambda page: (page.path not in _FIRST_ON_A_PHONE, page is begin))
    return [page for page in listed if page not in by_use[:TABS_ON_A_PHONE]]


@fills("menu")
def menu(visit: Visit) -> Markup:
    listed = _listed(visit)
    return visit.part("menu/bar.html", listed=listed, spare=_spare(listed), more=more)


@more.get()
def spare_pages(visit: Visit) -> Response:
    listed = _listed(visit)
    return visit.render("menu/more.html", pages=_spare(listed) or listed)


@begin.get()
def add_a_game(visit: Visit) -> Response:
    return visit.render("menu/begin.html")
