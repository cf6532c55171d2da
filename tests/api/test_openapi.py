"""schemathesis finds no 5xx, and no departure from the OpenAPI document."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.generation import GenerationMode
from schemathesis.specs.openapi import checks

from blightkeeper.api.openapi import endpoints_of
from blightkeeper.service.rulebook import make_rulebook
from tests.support import games
from tests.support.table import ADMIN_KEY

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
ROUTES = [
    (each.method, each.path.replace("<", "{").replace(">", "}")) for each in endpoints_of(make_rulebook())
]


def test_the_document_is_valid(host):
    schemathesis.openapi.from_wsgi("/api/v1/openapi.json", host.app).validate()


@pytest.mark.parametrize(("method", "path"), ROUTES, ids=[" ".join(route) for route in ROUTES])
def test_a_route_keeps_to_the_document(table, method, path):
    gm = table()
    gm.do(*games.OPENING, "contamination gain Thorn rolls=1,12", "ask party check")
    operation = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", gm.host.app)[path][method]
    cases = operation.as_strategy()
    if method == "POST" and "/actions/" in path:
        cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)
    known = {
        "system": "table",
        "action": "check",
        "campaign": gm.id,
        "entry": gm.log()[0]["id"],
        "link": gm.link(display=True).link_id,
    }

    @settings(
        derandomize=True,
        max_examples=8,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.booleans())
    def run(case, as_drawn):
        # Random ids and names would stop at the door, so mostly real ones are put in.
        case.path_parameters = {name: known[name] for name in case.path_parameters or ()}
        if not as_drawn and isinstance(case.body, dict) and "who" in case.body:
            case.body["who"] = ["Thorn"]
        if not as_drawn and method == "GET":
            case.query = {"character": "Thorn"}
        token = gm.token if "{campaign}" in path else ADMIN_KEY
        # Its WSGI client asks for gzip, but does not unpack it.
        headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}
        case.call_and_validate(headers=headers, checks=CHECKS)

    run()
