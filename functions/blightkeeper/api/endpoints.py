"""Declaring an HTTP route once, for Flask and for OpenAPI; and reading what a request carries."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from flask import Response, request
from marshmallow import Schema

from blightkeeper.engine import options
from blightkeeper.engine.character import Json
from blightkeeper.engine.options import Option
from blightkeeper.engine.refusals import Refusal
from blightkeeper.service.access.credentials import Token
from blightkeeper.service.campaigns import Key
from blightkeeper.service.errors import Unauthorized
from blightkeeper.service.model.packing import to_json

JSON_BYTES = 2**20
MAX_KEY_LENGTH = 255

Handler = Callable[..., Json | Response]


class Endpoint(NamedTuple):
    method: str
    path: str
    """Under /api/v1, with Flask's `<name>` parts."""
    handler: Handler
    """Called with the keeper, the path's parts, and the options of the body or the query."""
    summary: str
    answer: str
    """A schema's name in `shapes.py`, media types, or "" for no content."""
    status: int = 200
    options: Mapping[str, Option] = {}
    upload: bool = False
    """The body is a file, which the handler reads."""
    public: bool = False


ENDPOINTS: list[Endpoint] = []


def endpoint(
    method: str,
    path: str,
    answer: str,
    takes: Mapping[str, Option] | None = None,
    *,
    status: int = 200,
    upload: bool = False,
    public: bool = False,
) -> Callable[[Handler], Handler]:
    """Declare a route. Its handler's docstring is its summary."""

    def declare(handler: Handler) -> Handler:
        schema = Schema.from_dict(dict(takes))() if takes else None

        def read_and_handle(*args: Any, **parts: Any) -> Json | Response:
            if not public:
                bearer()
            if schema:
                from_body = method == "POST" and not upload
                given = json_body() if from_body else {key: request.args.get(key) for key in schema.fields}
                parts |= options.load(schema, given)
            return handler(*args, **parts)

        summary = " ".join((handler.__doc__ or "").split())
        ENDPOINTS.append(
            Endpoint(method, path, read_and_handle, summary, answer, status, takes or {}, upload, public)
        )
        return handler

    return declare


def bearer() -> str:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Unauthorized("No token was sent. Send the one from your link as `Authorization: Bearer TOKEN`.")
    return secret.strip()


def token() -> Token:
    return Token(bearer())


def key_value() -> str | None:
    value = request.headers.get("Idempotency-Key")
    if value and len(value) > MAX_KEY_LENGTH:
        raise Refusal(f"That Idempotency-Key is too long: the limit is {MAX_KEY_LENGTH} characters.")
    return value


def key_for(*what: object) -> Key:
    """The request's idempotency key, bound to its path and to `what` it asks."""
    return Key(key_value(), (request.method, request.path, what))


def json_body() -> Json:
    request.max_content_length = JSON_BYTES
    try:
        body = json.loads(request.get_data() or b"{}")
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise Refusal('The body must be a JSON object, such as {"text": "help"}.')
    return body


def as_response(body: Json, status: int = 200) -> Response:
    return Response(to_json(body), status, mimetype="application/json")
