"""The template's stack on moto: its table and queues, each function's variables, and the gateway's events."""

import base64
import io
import json
import re
import time
from collections import defaultdict
from contextlib import contextmanager
from uuid import uuid4

from blightkeeper.service.access.credentials import Trusted
from blightkeeper.service.campaigns import CampaignService
from blightkeeper.service.rulebook import make_rulebook
from blightkeeper.stores.dynamodb import DynamoStore
from tests.support import aws, discord, discord_club, template
from tests.support.slack import BOT_TOKEN, SIGNING_SECRET, command_body, signed_headers

ADMIN_KEY = "an-admin-key-for-the-tests"
DOMAIN = "d111111abcdef8.cloudfront.net"
POST = "PostToConnection"
INVOKE = "Invoke"
GONE = "Z29uZQ=="
"""A connection that has closed."""


class Stack:
    def __init__(self, endpoint, calls):
        self.endpoint = endpoint
        self.calls = calls
        """By function: the name and the body of each request that it has sent to AWS."""
        self.dynamodb, self.sqs = aws.client("dynamodb", endpoint), aws.client("sqs", endpoint)
        self.table = aws.create_table(self.dynamodb)
        self.names = {
            "Table": self.table,
            "Distribution.DomainName": DOMAIN,
            "SlackFunction": "SlackFunction",
            "DiscordFunction": "DiscordFunction",
            "AdminKey": ADMIN_KEY,
            "SlackSigningSecret": SIGNING_SECRET,
            "SlackBotToken": BOT_TOKEN,
            "DiscordPublicKey": discord.PUBLIC_KEY,
            "DiscordBotToken": discord.BOT_TOKEN,
            "DiscordGuilds": discord.GUILD,
        }
        self._make_queue("DeadLetters")
        self.queue = self._make_queue("Queue")

    def _make_queue(self, name):
        attributes = dict(template.properties(name))
        if redrive := attributes.get("RedrivePolicy"):
            target = template.resolve(redrive["deadLetterTargetArn"], self.names)
            attributes["RedrivePolicy"] = redrive | {"deadLetterTargetArn": target}
        url = self.sqs.create_queue(
            QueueName=f"{self.table}-{name}",
            Attributes={key: json.dumps(each) for key, each in attributes.items()},
        )["QueueUrl"]
        arn = self.sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["QueueArn"])["Attributes"][
            "QueueArn"
        ]
        self.names |= {name: url, f"{name}.Arn": arn}
        return url

    def environment(self, name):
        """What Lambda would set. A function signs with its own name, so that its calls can be told apart."""
        variables = template.function(name)["Environment"]
        return (
            aws.environment(self.endpoint)
            | {"AWS_ACCESS_KEY_ID": name}
            | {key: self._resolve(value) for key, value in variables.items()}
        )

    def _resolve(self, value):
        local = template.text(value).replace(f"https://{template.SOCKETS_HOST}", self.endpoint)
        return template.resolve(local, self.names)

    def sent_to(self, connection):
        """Each version that has been posted to a socket, with the function that posted it."""
        return [
            (name, body["version"])
            for name, calls in self.calls.items()
            for operation, body in calls
            if operation == POST and body["connection"] == connection
        ]

    def rights_used(self, name):
        """What IAM would have checked, spelt as `template.grants` spells it."""
        return {right for operation, body in self.calls[name] for right in self._rights(operation, body)}

    def _rights(self, operation, body):
        if operation == POST:
            return [template.POST_TO_SOCKETS]
        if operation == INVOKE:
            return [("lambda:InvokeFunction", f"${{{body['function']}.Arn}}")]
        if operation == "SendMessageBatch":
            return [("sqs:SendMessage", {self.queue: "${Queue.Arn}"}[body["QueueUrl"]])]
        if operation == "TransactWriteItems":
            steps = [step for each in body["TransactItems"] for step in each.items()]
            return [right for verb, step in steps for right in self._rights(f"{verb}Item", step)]
        index = f"/index/{body['IndexName']}" if "IndexName" in body else ""
        tables = body.get("RequestItems") or [body["TableName"]]
        return [(f"dynamodb:{operation}", {self.table: "${Table.Arn}"}[table] + index) for table in tables]

    def service(self, days_ago=0, **given):
        """For setting a scene. The functions keep real time, but this need not."""
        store = DynamoStore(self.table, self.dynamodb)
        return CampaignService(
            store, make_rulebook(), clock=lambda: time.time() - days_ago * 24 * 60 * 60, **given
        )

    def type_as_gm(self, *commands, days_ago=0, channel="T1:C1"):
        """In the channel of `slash_event`, unless another is given."""
        service = self.service(days_ago)
        campaign = service.store.campaign_in(channel)
        for command in commands:
            service.command(campaign, Trusted("test"), command)

    def queued(self):
        """The event that Lambda would make of the queue's next batch."""
        size = template.function("Job")["Events"]["Due"]["Properties"]["BatchSize"]
        messages = self.sqs.receive_message(QueueUrl=self.queue, MaxNumberOfMessages=size).get("Messages", ())
        shared = {"eventSource": "aws:sqs", "eventSourceARN": self.names["Queue.Arn"]}
        return {
            "Records": [shared | {"messageId": each["MessageId"], "body": each["Body"]} for each in messages]
        }


@contextmanager
def running():
    calls = defaultdict(list)

    def recording(app):
        def record(environ, start_response):
            body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
            signer = re.search(r"Credential=(\w+)", environ["HTTP_AUTHORIZATION"])[1]
            # moto takes a post to any connection, and never says that one has gone.
            if to := re.fullmatch(r"/live/@connections/(.+)", environ["PATH_INFO"]):
                calls[signer].append((POST, {"connection": to[1]} | json.loads(body)))
                gone = "410 Gone", [("x-amzn-ErrorType", "GoneException")]
                start_response(*(gone if to[1] == GONE else ("200 OK", [])))
                return [b"{}"]
            if to := re.fullmatch(r"/2015-03-31/functions/(\w+)/invocations", environ["PATH_INFO"]):
                how = environ["HTTP_X_AMZ_INVOCATION_TYPE"]
                calls[signer].append((INVOKE, {"function": to[1], "type": how, "event": json.loads(body)}))
                start_response("202 Accepted", [])
                return []
            calls[signer].append((environ["HTTP_X_AMZ_TARGET"].split(".")[-1], json.loads(body)))
            return app(environ | {"wsgi.input": io.BytesIO(body)}, start_response)

        return record

    with aws.moto_server(recording) as endpoint:
        yield Stack(endpoint, calls)


def gateway_event(method, target, body=b"", headers=None):
    """An HTTP API's event, in format 2.0. The gateway encodes any body that it does not know for text."""
    path, _, query = target.partition("?")
    headers = {"host": "abc123.execute-api.us-east-1.amazonaws.com", "x-forwarded-proto": "https"} | {
        name.lower(): value for name, value in (headers or {}).items()
    }
    encoded = headers.get("content-type") != "application/json"
    http = {"method": method, "path": path, "protocol": "HTTP/1.1", "sourceIp": "192.0.2.1"}
    event = {"version": "2.0", "rawPath": path, "rawQueryString": query, "headers": headers}
    event |= {
        "requestContext": {"http": http, "stage": "$default"},
        "isBase64Encoded": encoded and bool(body),
    }
    return event | ({"body": (base64.b64encode(body) if encoded else body).decode()} if body else {})


def socket_event(connection, seat):
    """A WebSocket API's event for the greeting of an `Api` that holds a link."""
    context = {"routeKey": "$default", "eventType": "MESSAGE", "stage": "live", "connectionId": connection}
    body = json.dumps({"campaign": seat.base.rpartition("/")[2], "token": seat.token})
    return {"requestContext": context, "body": body, "isBase64Encoded": False}


def slash_event(text):
    """`/blight TEXT` from the GM, signed just now, with no address for replies."""
    body = command_body(text, "", uuid4().hex)
    return gateway_event("POST", "/slack/commands", body.encode(), signed_headers(body))


def interaction_event(stand_in, text):
    """`/blight TEXT` from the GM in Discord, signed just now."""
    about = {"type": 2, "data": discord_club.command_data(command=text)}
    body = json.dumps(stand_in.begin(about | discord_club.place()).payload)
    return gateway_event("POST", "/discord/interactions", body.encode(), discord_club.signed_headers(body))


def gateway_sender(invoke):
    """For a `Workspace` whose Slack app is a function."""

    def send(path, body, headers):
        answer = invoke(gateway_event("POST", path, body.encode(), headers))
        return answer["statusCode"], answer["body"]

    return send


class Api:
    """Calls the api function through `invoke(event)`, as one holder of a token."""

    def __init__(self, invoke, token=ADMIN_KEY, base="/api/v1"):
        self.invoke, self.token, self.base = invoke, token, base

    def send(self, method, path, body=b"", **headers):
        headers["authorization"] = f"Bearer {self.token}"
        if isinstance(body, dict):
            body, headers["content-type"] = json.dumps(body).encode(), "application/json"
        return self.invoke(gateway_event(method, self.base + path, body, headers))

    def call(self, method, path, body=b""):
        answer = self.send(method, path, body)
        assert answer["statusCode"] < 300, answer
        return json.loads(answer["body"])

    def type(self, text):
        return self.call("POST", "/commands", {"text": text})

    def found(self, *systems):
        """A new campaign, as its GM."""
        made = self.call("POST", "/campaigns", {"name": "Drakkenheim", "systems": systems})
        return Api(self.invoke, made["gm_token"], f"{self.base}/campaigns/{made['id']}")


def holder_of_link(invoke, messages):
    """Whoever opens the link that Slack has shown."""
    campaign, token = re.search(rf"{DOMAIN}/#(\w+)/([\w-]+)", json.dumps(messages)).groups()
    return Api(invoke, token, f"/api/v1/campaigns/{campaign}")
