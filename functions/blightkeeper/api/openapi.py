"""The OpenAPI document, made from the routes' declarations."""

import re
from collections.abc import Iterable

from blightkeeper.api.endpoints import MAX_KEY_LENGTH, Endpoint
from blightkeeper.api.shapes import SHAPES, TEXT, WHOLE, record, ref
from blightkeeper.engine.character import Json

_PART = re.compile(r"<(\w+)>")
_PROBLEM = {"application/problem+json": {"schema": ref("Problem")}}
_PART_STORED = {
    "description": "This part is stored, and there is no campaign yet. Send the next.",
    "content": {"application/json": {"schema": record(stored=WHOLE, entries=WHOLE)}},
}
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "For a day, the same request with the same key is answered again and not played again.",
    "schema": TEXT | {"maxLength": MAX_KEY_LENGTH},
}


def document(endpoints: Iterable[Endpoint]) -> Json:
    paths: dict[str, Json] = {}
    for endpoint in endpoints:
        paths.setdefault(_PART.sub(r"{\1}", endpoint.path), {})[endpoint.method.lower()] = _operation(
            endpoint
        )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Blightkeeper", "version": "1"},
        "servers": [{"url": "/api/v1"}],
        "security": [{"token": []}],
        "paths": paths,
        "components": {"schemas": SHAPES, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }


def _operation(endpoint: Endpoint) -> Json:
    parameters: list[Json] = [
        {"name": name, "in": "path", "required": True, "schema": TEXT}
        for name in _PART.findall(endpoint.path)
    ]
    operation: Json = {
        "operationId": "_".join([endpoint.method.lower(), *re.findall(r"[a-z]+", endpoint.path)]),
        "summary": endpoint.summary,
        "parameters": parameters,
        "responses": _responses(endpoint),
    }
    if endpoint.public:
        operation["security"] = []
    if endpoint.method == "POST":
        parameters.append(_KEY)
        operation["requestBody"] = {"content": _body(endpoint)}
    if endpoint.method != "POST" or endpoint.upload:
        parameters += [
            {
                "name": name,
                "in": "query",
                "required": option.required,
                "description": option.help,
                "schema": TEXT,
            }
            for name, option in endpoint.options.items()
        ]
    return operation


def _body(endpoint: Endpoint) -> Json:
    if endpoint.upload:
        return {"application/octet-stream": {"schema": TEXT | {"format": "binary"}}}
    options = endpoint.options
    schema = {
        "type": "object",
        "properties": {
            name: option.json_schema() | {"description": option.help} for name, option in options.items()
        },
        "required": [name for name, option in options.items() if option.required],
        "additionalProperties": False,
    }
    return {"application/json": {"schema": schema}}


def _responses(endpoint: Endpoint) -> Json:
    done: Json = {"description": "Done."}
    if endpoint.answer in SHAPES:
        done["content"] = {"application/json": {"schema": ref(endpoint.answer)}}
    elif endpoint.answer:
        done["content"] = {media_type: {} for media_type in endpoint.answer.split()}
    unchanged = {"304": {"description": "Nothing has changed."}} if endpoint.answer == "Campaign" else {}
    return {
        str(endpoint.status): done,
        **({"202": _PART_STORED} if endpoint.answer == "Restored" else {}),
        **unchanged,
        "4XX": {"description": "Refused, and nothing changed.", "content": _PROBLEM},
        "503": {"description": "The store is busy or out of order.", "content": _PROBLEM},
    }
