"""The web app: every page in `pages/`, behind the guard."""

import importlib
import mimetypes
import pkgutil
from collections.abc import Callable
from functools import cache

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.staticfiles import StaticFiles

from warchest.base.errors import BadInput, Problem, WarchestError
from warchest.release import RELEASE
from warchest.web import event_stream, pages
from warchest.web.api import routes as api
from warchest.web.errors import (
    NoCampaign,
    NoForce,
    NotFound,
    as_json,
    is_for_a_program,
    status_of,
    turned_away,
)
from warchest.web.forms import order_forms
from warchest.web.guard import Guard
from warchest.web.routing import all_pages, filled
from warchest.web.site import Site
from warchest.web.templating import STATIC, TEMPLATES, stylesheet
from warchest.web.versions import version_of
from warchest.web.visit import Visit

_UNREADABLE = "The campaign's file cannot be read just now. This page will come back by itself when it can."

for module in pkgutil.iter_modules(pages.__path__):
    importlib.import_module(f"{pages.__name__}.{module.name}")

TEMPLATES.globals |= {
    "all_pages": all_pages,
    "filled": filled,
    "order_forms": order_forms,
    "version_of": version_of,
}


def make_app(site: Site, is_stopping: Callable[[], bool] = lambda: False) -> FastAPI:
    # Windows' registry often calls scripts plain text, which no browser will run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("image/svg+xml", ".svg")
    # FastAPI's own documentation pages load scripts from the internet.
    app = FastAPI(title="Warchest", version=RELEASE, docs_url=None, redoc_url=None, redirect_slashes=False)
    app.state.site = site
    app.include_router(api.router)
    app.router.routes += _routes()
    app.add_api_route(
        event_stream.PATH, event_stream.EventStreams(site, is_stopping).open, include_in_schema=False
    )
    app.add_api_route("/static/site.css", _site_css, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in WarchestError, HTTPException, RequestValidationError:
        app.add_exception_handler(kind, _explain)
    app.add_exception_handler(ClientDisconnect, _hang_up)
    app.add_exception_handler(Exception, _apologise)
    app.add_middleware(Guard, site=site)
    return app


@cache
def _routes() -> list[APIRoute]:
    routes = (route for page in all_pages() for route in page.routes)
    return [
        APIRoute(it.path, it.endpoint(), methods=[it.method], response_model=None, include_in_schema=False)
        for it in routes
    ]


def _site_css() -> Response:
    return Response(stylesheet(), media_type="text/css", headers={"Cache-Control": "max-age=86400"})


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        if error.status_code != 404 or not hasattr(request.state, "viewer"):
            return turned_away(request, error)
        error = NotFound("There is no such page.")
    if isinstance(error, RequestValidationError):
        error = BadInput("The address", (Problem(str(it["loc"][-1]), it["msg"]) for it in error.errors()))
    assert isinstance(error, WarchestError)
    if is_for_a_program(request):
        is_host = request.state.admission.rank == "host"
        return as_json(error, str if is_host else request.app.state.site.without_folders)
    if request.state.admission.is_outsider:  # who is never shown the menu, or what is wrong with the file
        cause = _UNREADABLE if isinstance(error, BadInput) else str(error)
        return turned_away(request, HTTPException(status_of(error), cause))
    if isinstance(error, NoCampaign):
        token = request.query_params.get("token")
        return RedirectResponse(f"/start?token={token}" if token else "/start", 303)
    try:
        if isinstance(error, NoForce) and request.method == "GET":
            return Visit(request).render("no_force.html")
        return Visit(request).render("trouble.html", status_of(error), error=error)
    except WarchestError as cause:  # the campaign itself cannot be read, so neither can its menu be drawn
        return _unreadable(request, cause)


def _unreadable(request: Request, error: WarchestError) -> Response:
    if not (request.state.admission.rank == "host" and request.state.campaign):
        return turned_away(request, HTTPException(503, _UNREADABLE))
    path, request.state.campaign = request.state.campaign.path, None
    return Visit(request).render("safekeeping/unreadable.html", status_of(error), error=error, path=path)


def _hang_up(request: Request, error: Exception) -> Response:
    """A phone left the network in mid-request. Nothing was done, and nobody is there to be told."""
    return Response(status_code=400)


def _apologise(request: Request, error: Exception) -> Response:
    message = "Warchest has hit a fault of its own. The details are in the window where it was started."
    return turned_away(request, HTTPException(500, message))
