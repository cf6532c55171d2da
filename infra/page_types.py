"""Prints the API's schemas as OpenAPI, from which `make docs` writes the page's frontend/api.d.ts."""

import json

from blightkeeper.api import app  # noqa: F401
from blightkeeper.api.openapi import document
from blightkeeper.service.rulebook import make_rulebook

if __name__ == "__main__":
    print(json.dumps(document(make_rulebook()) | {"paths": {}}))
