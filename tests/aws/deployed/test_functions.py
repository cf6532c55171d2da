"""All the functions play one story: from the bundle alone, under Lambda's runtime client, on moto."""

import base64
import json
import subprocess
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from types import SimpleNamespace

import pytest

from blightkeeper.chat.notifier import attach_notifier
from blightkeeper.chat.slack.client import SlackClient
from blightkeeper.service.model.admin import INDEX_LAG
from blightkeeper.service.schedule.sweep import sweep
from blightkeeper.stores.interface import Draft
from infra.bundle import PYTHON
from tests.support import aws, discord, stack, template, tls
from tests.support.discord_club import Guild
from tests.support.lambda_runtime import runnable_bundle, started
from tests.support.slack import BOT_TOKEN, SIGNING_SECRET, Workspace, controls, fake_slack
from tests.support.template import FUNCTIONS

# Lambda itself writes the log and reads the queue, with the function's role.
RUNTIMES_RIGHTS = {("logs:CreateLogStream", "${Logs.Arn}"), ("logs:PutLogEvents", "${Logs.Arn}")}
POLLERS_RIGHTS = {
    (f"sqs:{action}", "${Queue.Arn}") for action in ("ReceiveMessage", "DeleteMessage", "GetQueueAttributes")
}
SOCKET = "L0SM9cOFvHcCIhw="
HEAVY = {"apispec", "bs4", "cachetools", "openpyxl", "segno", "blightkeeper.importers"}


@pytest.fixture(scope="module")
def story():
    with ExitStack() as running:
        deployed, slack = running.enter_context(stack.running()), running.enter_context(fake_slack())
        in_discord = running.enter_context(discord.fake_discord())
        mocks = {"SLACK_API_URL": slack.api_url, "DISCORD_API_URL": in_discord.api_url}
        functions = {
            name: running.enter_context(started(name, deployed.environment(name) | mocks))
            for name in FUNCTIONS
        }
        story = SimpleNamespace(deployed=deployed, slack=slack, functions=functions)
        play_in_slack(story)
        play_in_discord(story, in_discord)
        play_the_schedule(story)
        play_over_http(story)
        story.megabytes = {name: function.peak_megabytes() for name, function in functions.items()}
        story.imported = story.page.call("POST", "/imports", "name,level\nZoë,3\n".encode("cp1252"))
        index_long_logs(story, in_discord)
        yield story


def play_in_slack(story):
    story.gm = gm = Workspace(story.slack, stack.gateway_sender(story.functions["Slack"])).user("UGM")
    gm.type("start Drakkenheim systems=all")
    gm.type("add Thorn")
    story.gained = gm.type("contamination gain Thorn 1").public
    story.pressed = gm.press(story.gained, next(label for label in controls(story.gained) if "Undo" in label))
    story.odds = gm.type("odds day 3")
    gm.type("log")
    story.page = stack.holder_of_link(story.functions["Api"], gm.type("detach"))
    story.campaign, story.token = story.page.base.rpartition("/")[2], story.page.token
    gm.type(f"attach https://{stack.DOMAIN}/#{story.campaign}/{story.token}")
    story.unwatched = [
        call for calls in story.deployed.calls.values() for call in calls if call[0] == stack.POST
    ]
    story.greeted = story.functions["Live"](stack.socket_event(SOCKET, story.page))
    story.first_version = story.page.send("GET", "")["headers"]["etag"].strip('"')
    story.functions["Live"](stack.socket_event(stack.GONE, story.page))
    gm.type("roll 1d6")
    gm.type("board")


def play_in_discord(story, stand_in):
    gm = Guild(stand_in, stack.gateway_sender(story.functions["Discord"])).user(discord.OWNER)
    gm.type("start Barovia systems=all")
    gm.upload(b"name,max_hp\nIreena,20\n")
    story.discord_board = gm.type("board").public
    page = stack.holder_of_link(story.functions["Api"], gm.type("link"))
    story.functions["Live"](stack.socket_event("discordian=", page))
    gm.press(gm.type("damage Ireena 3").public, "Undo")
    page.type("damage Ireena 5")
    gm.type("detach")


def play_the_schedule(story):
    """Slack was down for yesterday's run, so the job must find that digest in the log."""
    an_hour_ago = datetime.now(UTC) - timedelta(hours=1)
    story.deployed.type_as_gm(f"schedule rest at={an_hour_ago:%H:%M} tz=UTC", days_ago=2)
    story.slack.fail("chat.postMessage", 503)
    yesterday = story.deployed.service(days_ago=1)
    attach_notifier(yesterday, SlackClient(BOT_TOKEN, story.slack.api_url))
    sweep(yesterday)
    yesterday.store.put_draft("given-up", Draft(b"x", 1))
    yesterday.store.put_entries("given-up", [(1, b"x")])
    story.functions["Sweep"]({})
    story.batch = story.deployed.queued()
    story.jobs = [story.functions["Job"](story.batch) for _ in range(2)]


def play_over_http(story):
    admin, gm = stack.Api(story.functions["Api"]), story.page
    gm.type("contamination gain Thorn 2")
    story.zoned = gm.type("schedule rest at=6:00 tz=Europe/Berlin")
    story.player = gm.call("POST", "/links", {"character": "Thorn"})
    story.described = admin.call("GET", "/openapi.json")
    export = gm.send("GET", "/export")
    file = base64.b64decode(export["body"]) if export["isBase64Encoded"] else export["body"].encode()
    story.restored = admin.call("POST", "/restores", file)
    story.listed = admin.call("GET", "/campaigns")
    story.deleted = admin.send("DELETE", f"/campaigns/{story.restored['id']}?name=Drakkenheim")
    story.left = admin.call("GET", "/campaigns")
    gm.type("detach")


def index_long_logs(story, stand_in):
    """A chat's read stores the log's index if it lags, and otherwise the job does."""
    discordian = Guild(stand_in, stack.gateway_sender(story.functions["Discord"])).user(discord.OWNER)

    def lengthen(channel):
        story.deployed.type_as_gm(*["roll 1d6"] * INDEX_LAG, channel=channel)
        aws.forget_copies()

    for gm, channel in ((story.gm, "T1:C1"), (discordian, f"{discord.GUILD}:{discord.CHANNEL}")):
        gm.type("start Longwinter systems=taint")
        gm.type("add Dai")
        lengthen(channel)
        gm.type("log Dai")
    lengthen("T1:C1")
    story.functions["Sweep"]({})
    story.functions["Job"](story.deployed.queued())


def test_slack_is_answered(story):
    assert "Thorn" in story.gained["text"]
    assert story.pressed or story.gained["edits"]
    assert "Thorn" in json.dumps(list(story.odds))


def test_discord_is_answered_and_its_board_follows_the_page(story):
    assert "15/20" in story.discord_board["text"] and story.discord_board["edits"] == 3


def test_each_days_digest_is_posted_once_though_the_message_comes_twice(story):
    assert [record["body"] for record in story.batch["Records"]] == [story.campaign]
    assert story.jobs == [{"batchItemFailures": []}] * 2
    assert sum("scheduled rest" in json.dumps(message) for message in story.slack.channel()) == 2


def test_an_open_page_hears_of_plays_from_slack_the_schedule_and_the_api(story):
    assert story.unwatched == []
    assert json.loads(story.greeted["body"]) == {"version": story.first_version}
    sent = story.deployed.sent_to(SOCKET)
    assert {name for name, _ in sent} >= {"Slack", "Job", "Api"}
    assert story.page.send("GET", "")["headers"]["etag"].strip('"') in {version for _, version in sent}


def test_a_socket_that_has_closed_is_forgotten(story):
    assert len(story.deployed.sent_to(stack.GONE)) == 1


def test_the_admin_key_lists_the_campaigns_and_deletes_one(story):
    assert sorted(each["name"] for each in story.listed["campaigns"]) == ["Barovia", *["Drakkenheim"] * 2]
    assert (story.deleted["statusCode"], len(story.left["campaigns"])) == (204, 2)


def test_the_api_finds_each_library_that_it_imports_late(story):
    assert "Europe/Berlin" in story.zoned["text"]
    assert story.player["qr"]
    assert story.imported["characters"] == ["Zoë"]
    assert story.described["paths"]
    assert story.restored["url"].startswith(f"https://{stack.DOMAIN}/#")


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_is_granted_every_call_that_it_makes_and_no_other(story, name):
    lambdas_own = RUNTIMES_RIGHTS | (POLLERS_RIGHTS if name == "Job" else set())
    assert story.deployed.rights_used(name) | lambdas_own == template.grants(name)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_runs_in_70_mb(story, name):
    assert story.megabytes[name] <= 70


def test_a_csv_import_runs_in_70_mb_too(story):
    assert story.functions["Api"].peak_megabytes() <= 70


@pytest.mark.parametrize("name", ["Slack", "Discord"])
def test_the_sweep_warms_a_chat_and_its_first_command_finds_the_connection_made(story, name):
    sent = {body["function"]: body for call, body in story.deployed.calls["Sweep"] if call == stack.INVOKE}
    assert sent[f"{name}Function"]["type"] == "Event"
    with ExitStack() as running:
        deployed, stand_in = map(running.enter_context, (stack.running(), discord.fake_discord()))
        front = running.enter_context(tls.in_front_of(deployed.endpoint))
        environment = deployed.environment(name) | front.variables(runnable_bundle())
        environment |= {"DISCORD_API_URL": stand_in.api_url, "BLIGHT_PUBLIC_URL": ""}  # CloudFront waits.
        function = running.enter_context(started(name, environment))
        function(sent[f"{name}Function"]["event"])
        assert (front.connections, len(deployed.calls[name])) == (1, 1)
        event_of = stack.slash_event if name == "Slack" else partial(stack.interaction_event, stand_in)
        answers = [function(event_of(text)) for text in ("start Barovia systems=all", "add Ireena", "link")]
        assert front.connections == 1
    said = str(answers) + str(stand_in.messages)
    assert "Ireena" in said and "once CloudFront is allowed" in said


def test_each_line_of_the_log_is_json_and_holds_no_secret(story):
    log = "".join(function.output() for function in story.functions.values())
    lines = [json.loads(line) for line in log.splitlines()]
    assert {"/slack/commands", "/api/v1/restores"} <= {line.get("path") for line in lines}
    secrets = (stack.ADMIN_KEY, SIGNING_SECRET, BOT_TOKEN, story.token, story.player["token"], "/reply/")
    secrets += (discord.BOT_TOKEN, "reply-")
    assert not [secret for secret in secrets if secret in log]


@pytest.mark.parametrize(
    ("name", "event_of", "channel", "unwanted"),
    [
        ("Slack", lambda _, text: stack.slash_event(text), "T1:C1", {"nacl", "blightkeeper.chat.discord"}),
        (
            "Discord",
            stack.interaction_event,
            f"{discord.GUILD}:{discord.CHANNEL}",
            {"blightkeeper.chat.slack"},
        ),
    ],
)
def test_a_first_slash_command_imports_nothing_heavy(name, event_of, channel, unwanted):
    code = f"""
import json, sys
from blightkeeper.lambdas.{name.lower()} import handler
print(json.dumps([handler(json.load(sys.stdin), None), list(sys.modules)]))
"""
    with stack.running() as deployed, discord.fake_discord() as stand_in:
        environment = deployed.environment(name) | {"DISCORD_API_URL": stand_in.api_url}

        def first(text):
            event = json.dumps(event_of(stand_in, text))
            command = [PYTHON, "-B", "-c", code]
            return json.loads(
                subprocess.check_output(
                    command, input=event, cwd=runnable_bundle(), env=environment, text=True
                )
            )

        first("start Drakkenheim systems=all")
        deployed.type_as_gm("add Thorn", channel=channel)
        answer, modules = first("check Thorn +2 dc=12")
    assert "DC 12" in answer["body"] + str(stand_in.messages)
    assert not (HEAVY | unwanted).intersection(modules)
