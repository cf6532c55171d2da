import json
import subprocess
import sys
from base64 import b64encode
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from blightkeeper.chat.slack.client import SlackClient
from blightkeeper.chat.slack.signature import is_signed, signature
from tests.support import aws
from tests.support.server import clean_environment, serving
from tests.support.slack import (
    Club,
    Workspace,
    command_body,
    fake_slack,
    http_sender,
    signed_headers,
    slack_app,
    wsgi_sender,
)

EXAMPLE = (
    b"token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V"
    b"&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text="
    b"&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN"
    b"&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c"
)


@pytest.mark.parametrize(
    ("body", "seconds_off", "signed"),
    [
        (EXAMPLE, 0, True),
        (EXAMPLE, 300, True),
        (EXAMPLE, 301, False),
        (EXAMPLE, -301, False),
        (b"x", 0, False),
    ],
)
def test_slacks_own_example_is_signed_for_five_minutes_either_way(body, seconds_off, signed):
    given = "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503"
    secret = "8f742231b10e8888abcd99yyyzzz85a5"
    assert is_signed(secret, "1531420618", given, body, 1531420618 + seconds_off) is signed


@pytest.mark.parametrize("path", ["/slack/commands", "/slack/interactions"])
@pytest.mark.parametrize(
    "changed",
    [
        {"X-Slack-Signature": ""},
        {"X-Slack-Signature": "v0=é"},
        {"X-Slack-Request-Timestamp": ""},
        {"X-Slack-Request-Timestamp": "²"},
        {"X-Slack-Request-Timestamp": "9" * 5000},
    ],
)
def test_a_request_that_is_not_signed_is_refused_and_changes_nothing(club, path, changed):
    before, body = club.stored(), command_body("day", "", "1")
    status, text = club.workspace.sender(path, body, signed_headers(body, club.host.clock()) | changed)
    assert status == 401 and "SLACK_SIGNING_SECRET" in json.loads(text)["detail"]
    assert club.stored() == before


def test_with_no_secret_even_an_empty_one_signs_nothing(club):
    send = wsgi_sender(slack_app(club.host, secret=""))
    body = command_body("day", "", "1")
    headers = signed_headers(body, club.host.clock(), secret="x")
    headers["X-Slack-Signature"] = signature("", headers["X-Slack-Request-Timestamp"], body.encode())
    assert send("/slack/commands", body, headers)[0] == 401


def test_an_ssl_check_gets_an_empty_200_unsigned(club):
    assert club.workspace.sender("/slack/commands", "token=x&ssl_check=1", {}) == (200, "")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/slack/commands", "text=day"),
        ("/slack/interactions", ""),
        *(("/slack/interactions", urlencode({"payload": each})) for each in ("{", "[]", "{}", '{"user":1}')),
    ],
)
def test_a_signed_request_of_the_wrong_shape_gets_a_400(club, path, body):
    assert club.workspace.sender(path, body, signed_headers(body, club.host.clock()))[0] == 400


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://hooks.slack.com/commands/T1/1/x", True),
        ("http://hooks.slack.com/commands/T1/1/x", False),
        ("https://hooks.slack.com.example.com/x", False),
        ("https://hooks.slack.com@example.com/x", False),
        ("https://slack.com/x", False),
        ("", False),
    ],
)
def test_only_slacks_host_may_be_replied_to(url, allowed):
    assert SlackClient().may_reply_to(url) is allowed


def test_a_reply_address_elsewhere_is_not_posted_to(club):
    club.gm.type("add Ghoul npc=yes")
    with fake_slack() as elsewhere:
        seen = club.gm.type("damage Thorn,Ghoul 3", response_url=elsewhere.response_url("C1", "UGM"))
    assert not elsewhere.calls
    assert "That counted" in seen.privately and "Thorn" in seen.privately


def test_a_public_play_costs_three_round_trips_then_two_and_no_call_to_slack(dynamo_store, slack):
    Club(dynamo_store, slack).begun().ann.type("set con=10")
    just_started = Club(dynamo_store, slack)
    calls = aws.record_calls(dynamo_store.client)
    for round_trips in (3, 2):
        calls.clear()
        assert just_started.ann.type("contamination gain dc=15").public
        assert len(calls) == round_trips and not slack.calls


@pytest.mark.parametrize("replaced", [False, True])
def test_a_campaign_that_left_the_channel_is_not_played_from_memory(club, sqlite_store, slack, replaced):
    left, another_process = sqlite_store.campaign_in("T1:C1"), Club(sqlite_store, slack)
    another_process.gm.type("detach")
    if replaced:
        another_process.gm.type("start Anew systems=all")
    before = sqlite_store.load(left)
    seen = club.ann.type("add Briar")
    assert "Briar" in seen.public["text"] if replaced else "no campaign" in seen.privately
    assert sqlite_store.load(left) == before


def test_a_detach_whose_answer_is_lost_is_still_answered_as_done(dynamo_store, slack):
    club = Club(dynamo_store, slack).begun()
    aws.lose_response(dynamo_store.client, times=2)
    assert club.gm.type("detach").public
    assert dynamo_store.campaign_in("T1:C1") is None


def test_a_store_that_is_down_is_told_privately(dynamo_store, slack):
    Club(dynamo_store, slack).begun()
    aws.throttle(dynamo_store.client, times=2)
    assert "DynamoDB" in Club(dynamo_store, slack).ann.type("damage 3").privately


LAMBDA = """
import json, sys
from blightkeeper.lambdas.slack import handler
answers = [handler(event, None) for event in json.load(sys.stdin)]
print(json.dumps({"answers": answers, "modules": list(sys.modules)}))
"""


def gateway_event(text, trigger):
    body = command_body(text, "", trigger)
    return {
        "version": "2.0",
        "rawPath": "/slack/commands",
        "headers": {name.lower(): value for name, value in signed_headers(body).items()},
        "requestContext": {"http": {"method": "POST"}},
        "body": b64encode(body.encode()).decode(),
        "isBase64Encoded": True,
    }


def test_the_lambda_plays_a_command_and_imports_no_heavy_library_that_it_does_not_need(dynamo_store, slack):
    Club(dynamo_store, slack).begun()
    done = subprocess.run(
        [sys.executable, "-c", LAMBDA],
        input=json.dumps([gateway_event("damage Thorn 3", "t")]),
        env=clean_environment(BLIGHT_TABLE=dynamo_store.table_name, **slack.environment()),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    (answer,), modules = json.loads(done.stdout).values()
    assert json.loads(answer["body"])["response_type"] == "in_channel"
    assert not {"slack_sdk", "openpyxl", "apispec", "granian"}.intersection(modules)


def test_serve_answers_commands_and_presses(tmp_path, slack):
    with serving(tmp_path / "a.db", **slack.environment()) as server:
        gm = Workspace(slack, http_sender(server.url)).user("UGM")
        gm.type("start Rot systems=taint")
        assert "Taken back" in gm.press(gm.type("add Thorn").public, "Undo").public["text"]
        assert server.url in gm.type("link").privately


def test_serve_reads_a_request_that_comes_in_chunks(tmp_path, slack):
    body = command_body("start Rot systems=taint", "", "t")
    with (
        serving(tmp_path / "a.db", **slack.environment()) as server,
        closing(HTTPConnection(server.url.removeprefix("http://"))) as connection,
    ):
        chunks = (bytes([letter]) for letter in body.encode())
        connection.request("POST", "/slack/commands", chunks, signed_headers(body))
        assert "Rot is played in this channel" in json.load(connection.getresponse())["text"]
