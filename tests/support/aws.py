"""AWS for tests: moto on a loopback port, the template's table, and faults to put in a client's way.

A fault stands where the network does, so botocore's own parsing and retries run. The client tries
each call twice: `times=1` is a fault that it rides out, and `times=2` one that the store sees.
"""

import copy
import json
import os
from contextlib import contextmanager
from functools import cache
from types import SimpleNamespace
from uuid import uuid4

import botocore.session
import urllib3
from botocore.awsrequest import AWSResponse
from botocore.config import Config
from botocore.exceptions import ReadTimeoutError
from werkzeug.serving import WSGIRequestHandler, make_server

from blightkeeper.stores.aws import LIMITS
from tests.support.servers import serving
from tests.support.template import template

REGION = "us-east-1"
ALWAYS = float("inf")


def environment(endpoint):
    """The variables that send a process's AWS calls to `endpoint`, with fake credentials."""
    return {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_DEFAULT_REGION": REGION,
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": "127.0.0.1,localhost",
    }


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, *_):
        pass


@contextmanager
def moto_server(wrap=lambda app: app):
    """Serve every AWS service on one thread, as moto is not thread-safe, and yield the URL."""
    from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app

    app = DomainDispatcherApplication(create_backend_app)
    server = make_server("127.0.0.1", 0, wrap(app), request_handler=_QuietHandler)
    with serving(server, 0.05):
        yield f"http://127.0.0.1:{server.port}"


_session = cache(botocore.session.get_session)


def client(service_name, endpoint):
    """A client with the product's retries, but patient: a busy test machine is not an outage."""
    return _session().create_client(
        service_name,
        endpoint_url=endpoint,
        region_name=REGION,
        aws_access_key_id="testing",
        aws_secret_access_key="testing",
        config=Config(**copy.deepcopy(LIMITS)).merge(Config(connect_timeout=60, read_timeout=60, proxies={})),
    )


def table_resource():
    return template()["Resources"]["Table"]


def create_table(dynamodb):
    """Make an empty table as the template defines it, and return its name."""
    name = f"blightkeeper-{uuid4().hex}"
    shape = ("BillingMode", "AttributeDefinitions", "KeySchema", "GlobalSecondaryIndexes")
    dynamodb.create_table(TableName=name, **{key: table_resource()["Properties"][key] for key in shape})
    return name


def forget_copies():
    """moto copies a table for each transaction, and holds on to every item of every copy."""
    from moto.core.model_instances import reset_model_data

    reset_model_data()


def record_calls(client):
    """Return a list that gains the operation's name at each round trip, retries included."""
    calls = []
    client.meta.events.register("request-created", lambda operation_name, **_: calls.append(operation_name))
    return calls


def intercept(client, operation, answer, times=1):
    """Let `answer(body, send)` reply to the next requests for an operation ("*" for any).

    `send(body)` asks moto. Both take a request's JSON and return a status and the reply's JSON.
    Faults put on one operation take their turns in the order given.
    """
    left = times

    def before_send(request, **_):
        nonlocal left
        if left <= 0 or hasattr(request, "intercepted"):
            return None
        left -= 1
        request.intercepted = True

        def send(body):
            headers = {
                name: request.headers[name] for name in ("Authorization", "Content-Type", "X-Amz-Target")
            }
            reply = urllib3.request("POST", request.url, body=json.dumps(body), headers=headers)
            return reply.status, reply.json()

        status, reply = answer(json.loads(request.body), send)
        raw = SimpleNamespace(stream=lambda: [json.dumps(reply).encode()])
        return AWSResponse(request.url, status, {}, raw)

    client.meta.events.register(f"before-send.*.{operation}", before_send)


def fail(client, operation, code, status=400, times=1, **details):
    error = {"__type": f"com.amazonaws.dynamodb.v20120810#{code}", "message": code, **details}
    intercept(client, operation, lambda *_: (status, error), times)


def throttle(client, operation="*", times=1):
    fail(client, operation, "ThrottlingException", times=times)


def cancel_transaction(client, *codes, times=1):
    """Cancel with one reason for each step. botocore does not retry this."""
    reasons = [{"Code": code} for code in codes]
    fail(
        client, "TransactWriteItems", "TransactionCanceledException", times=times, CancellationReasons=reasons
    )


def transaction_conflict(client, times=1):
    cancel_transaction(client, "TransactionConflict", times=times)


def lose_response(client, operation="TransactWriteItems", times=1, *, arrives=True):
    """Time out after the request is carried out or, with `arrives=False`, before it is."""

    def answer(body, send):
        if arrives:
            send(body)
        raise ReadTimeoutError(endpoint_url=client.meta.endpoint_url)

    intercept(client, operation, answer, times)


def leave_keys_unprocessed(client, times=1):
    """BatchGetItem puts off its last key."""

    def answer(body, send):
        [(table, request)] = body["RequestItems"].items()
        *read, left = request["Keys"]
        reply = send({"RequestItems": {table: request | {"Keys": read}}})[1] if read else {"Responses": {}}
        return 200, reply | {"UnprocessedKeys": {table: request | {"Keys": [left]}}}

    intercept(client, "BatchGetItem", answer, times)


def leave_items_unprocessed(client, times=1):
    """BatchWriteItem writes its first item alone."""

    def answer(body, send):
        [(table, (first, *left))] = body["RequestItems"].items()
        send({"RequestItems": {table: [first]}})
        return 200, {"UnprocessedItems": {table: left} if left else {}}

    intercept(client, "BatchWriteItem", answer, times)


def ragged_pages(client):
    """Every query gives one item a page, with an empty page between each two."""
    stalled = None

    def answer(body, send):
        nonlocal stalled
        start = body.get("ExclusiveStartKey")
        if start and start != stalled:
            stalled = start
            return 200, {"Items": [], "Count": 0, "LastEvaluatedKey": start}
        return send(body | {"Limit": 1})

    intercept(client, "Query", answer, ALWAYS)
