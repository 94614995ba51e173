"""`openapi.json`: the API's routes, with every command's model."""

import inspect
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import models_json_schema

from warchest.base.shapes import shapes_of
from warchest.campaign.library import command_models
from warchest.journal import Unasked
from warchest.release import RELEASE
from warchest.web.api import models as api
from warchest.web.routing import Route

_REFERENCE = "#/components/schemas/{model}"
Schema = dict[str, Any]


class Exchange(NamedTuple):
    """The bodies that a route takes, any one of them, and the one that it gives."""

    takes: tuple[type[BaseModel], ...] = ()
    gives: type[BaseModel] | None = None


def describe(routes: Iterable[Route], exchanges: Mapping[str, Exchange]) -> Schema:
    commands = command_models()
    bodies = {model: None for it in exchanges.values() for model in (*it.takes, it.gives) if model}
    models: list[type[BaseModel]] = [*commands.values(), *bodies, api.Error]
    found, whole = models_json_schema([(model, "validation") for model in models], ref_template=_REFERENCE)
    references, schemas = {model: reference for (model, _), reference in found.items()}, whole["$defs"]
    for kind, model in commands.items():
        schema = schemas[references[model]["$ref"].rpartition("/")[2]]
        asked = {
            name: it for name, it in schema["properties"].items() if not shapes_of(model)[name].tag(Unasked)
        }
        schema["properties"] = {"kind": {"const": kind, "type": "string"}} | asked
        schema["required"] = ["kind", *schema.get("required", ())]
    by_kind = {kind: references[model]["$ref"] for kind, model in commands.items()}
    schemas["Command"] = {
        "oneOf": [{"$ref": reference} for reference in by_kind.values()],
        "discriminator": {"propertyName": "kind", "mapping": by_kind},
    }
    for body in api.OneOrder, api.Single:
        schemas[body.__name__]["properties"]["command"] = {"$ref": _REFERENCE.format(model="Command")}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Warchest", "version": RELEASE},
        "security": [{"seat": []}],
        "paths": {
            route.path: {
                route.method.lower(): _operation(route, exchanges.get(route.path, Exchange()), references)
            }
            for route in routes
        },
        "components": {"schemas": schemas, "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}}},
    }


def _operation(route: Route, exchange: Exchange, references: Mapping[Any, Schema]) -> Schema:
    _visit, *query = inspect.signature(route.handler).parameters.values()
    gives = references.get(exchange.gives, {"type": "object"})
    takes = {"oneOf": [references[model] for model in exchange.takes]}
    return {
        "operationId": route.handler.__name__,
        "summary": inspect.getdoc(route.handler),
        "parameters": [
            {"name": it.name, "in": "query", "schema": TypeAdapter(it.annotation).json_schema()}
            for it in query
        ],
        "responses": {
            "200": {"description": "Done", **_json(gives)},
            "default": {"description": "An error", **_json(references[api.Error])},
        },
    } | ({"requestBody": _json(takes)} if exchange.takes else {})


def _json(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}
