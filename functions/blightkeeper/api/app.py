"""The Flask application of the HTTP API."""

from functools import partial
from typing import Any

from flask import Flask, Response

from blightkeeper.api import campaigns, files, links  # noqa: F401
from blightkeeper.api.compression import compress
from blightkeeper.api.endpoints import ENDPOINTS, Endpoint, as_response
from blightkeeper.api.openapi import document
from blightkeeper.api.problems import answer_failures
from blightkeeper.engine import limits
from blightkeeper.engine.character import Json
from blightkeeper.service.campaigns import CampaignService

PREFIX = "/api/v1"


def create_app(service: CampaignService) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.FILE_BYTES
    app.url_map.merge_slashes = False
    answer_failures(app)
    app.after_request(compress)
    for endpoint in endpoints_of(service):
        view = partial(_serve, service, endpoint)
        app.add_url_rule(
            PREFIX + endpoint.path, f"{endpoint.method} {endpoint.path}", view, methods=[endpoint.method]
        )
    return app


def endpoints_of(service: CampaignService) -> list[Endpoint]:
    actions = (campaigns.action_endpoint(service, action) for action in service.rulebook.actions.values())
    return [
        *ENDPOINTS,
        *actions,
        Endpoint("GET", "/openapi.json", _openapi, "This document.", "OpenAPI", public=True),
    ]


def _openapi(service: CampaignService) -> Json:
    return document(endpoints_of(service))


def _serve(service: CampaignService, endpoint: Endpoint, /, **parts: Any) -> Response:
    answer = endpoint.handler(service, **parts)
    response = answer if isinstance(answer, Response) else as_response(answer, endpoint.status)
    # Answers hold secrets and tokens: no cache may keep them. The page keeps ETags by itself.
    response.headers.extend((("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")))
    return response
