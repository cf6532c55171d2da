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
SEEDED = settings(
    derandomize=True,
    max_examples=8,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
HOUSE = ("tracker add sanity like=sanity", "table omens Crows Bells", "effect Thorn Poisoned for=2h")
ANY_ACTION = "/campaigns/{campaign}/actions/{system}/{action}"


def test_the_document_is_valid(host):
    schemathesis.openapi.from_wsgi("/api/v1/openapi.json", host.app).validate()


@pytest.mark.parametrize(("method", "path"), ROUTES, ids=[" ".join(route) for route in ROUTES])
def test_a_route_keeps_to_the_document(table, method, path):
    gm = table()
    gm.do(*games.OPENING, *HOUSE, "contamination gain Thorn rolls=1,12", "ask party check")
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

    @SEEDED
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


@pytest.mark.parametrize("action", ["gain", "lose", "test"])
def test_a_trackers_own_action_keeps_to_the_document_whatever_its_options_hold(table, action):
    gm = table()
    gm.do(*games.OPENING, *HOUSE)
    operation = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", gm.host.app)[ANY_ACTION]["POST"]
    names = [field["name"] for field in gm.get(f"/forms/sanity/{action}")["fields"]]
    scalars = st.none() | st.booleans() | st.integers() | st.text() | st.sampled_from(["1d6", "half", 3])
    statuses = set()

    @settings(SEEDED, max_examples=60)
    @given(st.dictionaries(st.sampled_from(names), scalars | st.lists(scalars, max_size=2), max_size=2))
    def run(options):
        case = operation.Case(
            path_parameters={"campaign": gm.id, "system": "sanity", "action": action},
            body={"who": ["Thorn"]} | options,
            media_type="application/json",
        )
        headers = {"Authorization": f"Bearer {gm.token}", "Accept-Encoding": "identity"}
        statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

    run()
    assert {200, 400} <= statuses
