"""What each kind of request asks of AWS, counted on moto, and what a month of them would cost.

The counts are measured. The prices are us-east-1's list prices with no free tier, and the durations
and the month's play are assumptions.
"""

import base64
import json
import os
import runpy
from collections import Counter
from datetime import UTC, datetime, timedelta
from math import ceil
from unittest.mock import patch

from tests.benchmarks.measure import Row
from tests.benchmarks.parties import story
from tests.support import stack, template
from tests.support.slack import Workspace, fake_slack

DOLLARS_A_MILLION = {
    "web requests": 1.00 + 1.00,  # CloudFront and the HTTP API.
    "socket messages": 1.00,
    "socket minutes": 0.25,
    "invocations": 0.20,
    "GB-seconds": 13.3334,
    "read units": 0.125,
    "write units": 0.625,
    "queue requests": 0.40,
    "timer ticks": 1.00,
}
WARM_UP = {"invocations": 1, "GB-seconds": 0.02, "read units": 1}
ALARMS_DOLLARS = 0.20
MINUTES = 30 * 24 * 60
IDLE_QUEUE_REQUESTS = 5 * 3 * MINUTES
"""Lambda keeps five polls open, of 20 seconds each."""

# A group's month: four evenings of four hours with 150 commands each, and a scheduled rest every day.
COMMANDS, RUNS, PAGES = 4 * 150, 30, 6
OPEN_MINUTES = 4 * 4 * 60
POLLS, HEARTBEATS = OPEN_MINUTES * 60 // 2, OPEN_MINUTES * 60 // 50
CONNECTIONS = 4 * 10
"""Each page connects ten times an evening, as a phone is put down and picked up."""


def size(item):
    def bytes_in(kind, value):
        return len(base64.b64decode(value) if kind == "B" and isinstance(value, str) else value)

    return sum(len(name) + bytes_in(*next(iter(value.items()))) for name, value in item.items())


def units(deployed, operation, body):
    """DynamoDB's own arithmetic: 4 KB a read, halved on an index; 1 KB a write, doubled in a transaction."""
    client = deployed.dynamodb
    if operation == "TransactWriteItems":
        return {
            "write units": sum(2 * ceil(size(step["Put"]["Item"]) / 1024) for step in body["TransactItems"])
        }
    if operation == "PutItem":
        return {"write units": ceil(size(body["Item"]) / 1024)}
    if operation == "Query":
        read = max(1, ceil(sum(map(size, client.query(**body)["Items"])) / 4096))
        return {"read units": read / 2 if "IndexName" in body else read}
    keys = body["RequestItems"][deployed.table]["Keys"] if operation == "BatchGetItem" else [body["Key"]]
    items = (client.get_item(TableName=deployed.table, Key=key).get("Item", {}) for key in keys)
    return {"read units": sum(max(1, ceil(size(item) / 4096)) for item in items)}


def count(deployed, name, seconds, work, requests=1):
    deployed.calls.clear()
    work()
    gigabytes = template.function(name)["MemorySize"] / 1024
    used = Counter({"invocations": requests, "GB-seconds": seconds * gigabytes})
    used["web requests"] = requests if name in ("Api", "Slack") else 0
    used["socket messages"] = 2 * requests if name == "Live" else 0
    for operation, body in deployed.calls[name]:
        if operation == stack.POST:
            used["socket messages"] += 1
        elif operation == stack.INVOKE:
            used.update(WARM_UP)
        else:
            used.update({"calls to DynamoDB": 1} | units(deployed, operation, body))
    return used


def measure(deployed, slack):
    def function(name):
        environment = deployed.environment(name) | {"SLACK_API_URL": slack.api_url}
        with patch.dict(os.environ, environment, clear=True):
            handler = runpy.run_module(f"blightkeeper.lambdas.{name.lower()}")["handler"]

        def invoke(event):
            with patch.dict(os.environ, environment, clear=True):
                return handler(event, None)

        return invoke

    api, bot, sweep, job, live = map(function, ("Api", "Slack", "Sweep", "Job", "Live"))
    gm = Workspace(slack, stack.gateway_sender(bot)).user("UGM")
    gm.type("start Drakkenheim systems=all")
    names, scene = story(6, seed=1)
    deployed.type_as_gm(*scene)
    page = stack.holder_of_link(api, gm.type("link"))
    unchanged = {"If-None-Match": page.send("GET", "")["headers"]["etag"]}
    used = {
        "poll": count(deployed, "Api", 0.015, lambda: page.send("GET", "", **unchanged)),
        "command": count(deployed, "Slack", 0.1, lambda: gm.type(f"contamination gain {names[0]} 1").public),
        "redraw": count(deployed, "Api", 0.06, lambda: [page.call("GET", path) for path in ("", "/log")], 2),
        "sweep": count(deployed, "Sweep", 0.1, lambda: sweep({})) + Counter({"timer ticks": 1}),
    }
    deployed.type_as_gm(f"schedule rest at={datetime.now(UTC) - timedelta(hours=1):%H:%M} tz=UTC", days_ago=1)
    assert sweep({}) == {"queued": 1}
    run = count(deployed, "Job", 0.5, lambda: job(deployed.queued()))

    def greet(number):
        assert json.loads(live(stack.socket_event(f"page{number}", page))["body"])["version"]

    for number in range(1, PAGES):
        greet(number)
    used["connection"] = count(deployed, "Live", 0.06, lambda: greet(0)) + Counter({"web requests": 1})
    used["heartbeat"] = count(deployed, "Live", 0.02, lambda: greet(0))
    used["watched command"] = count(deployed, "Slack", 0.16, lambda: gm.type(f"damage {names[0]} 1").public)
    assert used["watched command"]["socket messages"] == PAGES
    # At worst its message travels alone. Each of its writes also moves it in the index.
    return used | {"run": run + Counter({"queue requests": 3, "write units": 4})}


def dollars(used):
    return sum(used[what] * price for what, price in DOLLARS_A_MILLION.items()) / 1e6


def run():
    with stack.running() as deployed, fake_slack() as slack:
        used = measure(deployed, slack)
    for kind, counts in used.items():
        for what in ("calls to DynamoDB", "read units", "write units"):
            yield Row(f"a {kind}: {what}", counts[what], "")
    each = {kind: dollars(counts) for kind, counts in used.items()}
    idle = (
        MINUTES * each["sweep"] + dollars(Counter({"queue requests": IDLE_QUEUE_REQUESTS})) + ALARMS_DOLLARS
    )
    # A connection counts twice, as forgetting it is another write. Then the page asks what it has missed.
    a_page = (
        CONNECTIONS * (2 * each["connection"] + each["poll"])
        + HEARTBEATS * each["heartbeat"]
        + dollars(Counter({"socket minutes": OPEN_MINUTES}))
        + COMMANDS * each["redraw"]
    )

    def month(groups, pages, command, page):
        return idle + groups * (COMMANDS * each[command] + RUNS * each["run"] + pages * page)

    yield Row("a month with nobody playing", idle, "$")
    for groups in (1, 10_000):
        for pages in (0, 1, PAGES):
            # One page is charged for telling six.
            bill = month(groups, pages, "watched command" if pages else "command", a_page)
            yield Row(f"a month, groups: {groups:,}, open pages each: {pages}", bill, "$")
    polling = month(
        groups, pages, "command", POLLS * each["poll"] + COMMANDS * (each["redraw"] - each["poll"])
    )
    yield Row("the last, if no socket could open", polling, "$")
    yield Row("polling against sockets", polling / bill, "x", at_least=5)
