"""Slack's two endpoints. They are plain WSGI: a cold start has no time to import a framework."""

import json
from collections.abc import Callable, Iterable, Iterator
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

from blightkeeper.chat.slack.client import Job, within
from blightkeeper.chat.slack.commands import answer_command
from blightkeeper.chat.slack.interactions import answer_interaction
from blightkeeper.chat.slack.signature import is_signed
from blightkeeper.chat.slack.visit import Slack
from blightkeeper.engine.character import Json

COMMANDS = "/slack/commands"
INTERACTIONS = "/slack/interactions"
MAX_BYTES = 1_000_000
GATEWAY_SECONDS = 30
_GATEWAY = "apig_wsgi.request_context"


class _Rejected(Exception):
    def __init__(self, status: int, detail: str) -> None:
        self.status, self.detail = status, detail


def _body(environ: dict[str, Any]) -> bytes:
    # A tunnel or a proxy may pass a request on in chunks, with no length.
    length = environ.get("CONTENT_LENGTH") or str(MAX_BYTES)
    if not length.isdecimal() or int(length) > MAX_BYTES:
        raise _Rejected(413, "That is larger than anything Slack sends.")
    body: bytes = environ["wsgi.input"].read(int(length))
    return body


class Endpoints:
    def __init__(self, slack: Slack, signing_secret: str) -> None:
        self.slack = slack
        self._secret = signing_secret

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        afterwards: list[Job] | None = None if _GATEWAY in environ else []
        try:
            status, kind, answer = HTTPStatus.OK, "application/json", self._answer(environ, afterwards)
        except _Rejected as why:
            status, kind = HTTPStatus(why.status), "application/problem+json"
            answer = {"title": status.phrase, "status": why.status, "detail": why.detail}
        body = json.dumps(answer, separators=(",", ":")).encode() if answer else b""
        headers = [("Content-Type", kind if body else "text/plain"), ("Content-Length", str(len(body)))]
        start_response(f"{status.value} {status.phrase}", headers)
        return self._then(body, afterwards) if afterwards else [body]

    def _then(self, body: bytes, jobs: list[Job]) -> Iterator[bytes]:
        try:
            yield body
        finally:
            within(self.slack.client.seconds, jobs)

    def _answer(self, environ: dict[str, Any], afterwards: list[Job] | None) -> Json | None:
        path = environ["PATH_INFO"]
        if path not in (COMMANDS, INTERACTIONS) or environ["REQUEST_METHOD"] != "POST":
            raise _Rejected(404, f"Slack's endpoints are POST {COMMANDS} and POST {INTERACTIONS}.")
        body = _body(environ)
        if b"ssl_check=1" in body.split(b"&"):
            return None
        self._check_signature(environ, body)
        form = dict(parse_qsl(body.decode(errors="replace")))
        slack = self.slack._replace(seconds=self.slack.seconds - self._waited(environ), afterwards=afterwards)
        if path == COMMANDS:
            if not form.keys() >= {"team_id", "channel_id", "user_id"}:
                raise _Rejected(400, "A slash command has a team_id, a channel_id and a user_id.")
            return answer_command(slack, form)
        try:
            return answer_interaction(slack, json.loads(form["payload"]))
        except (LookupError, TypeError, ValueError, AttributeError):
            raise _Rejected(
                400, "An interaction is JSON in the field `payload`, as Slack sends it."
            ) from None

    def _waited(self, environ: dict[str, Any]) -> float:
        """The seconds since API Gateway took the request, which a cold start has used."""
        taken = environ.get(_GATEWAY, {}).get("timeEpoch", 0) / 1000
        waited: float = self.slack.service.clock() - taken
        return waited if 0 < waited < GATEWAY_SECONDS else 0

    def _check_signature(self, environ: dict[str, Any], body: bytes) -> None:
        if not self._secret:
            raise _Rejected(
                401, "This server has no SLACK_SIGNING_SECRET, so it refuses everything from Slack."
            )
        timestamp = environ.get("HTTP_X_SLACK_REQUEST_TIMESTAMP", "")
        signature = environ.get("HTTP_X_SLACK_SIGNATURE", "")
        if not is_signed(self._secret, timestamp, signature, body, self.slack.service.clock()):
            raise _Rejected(401, "The signature is wrong or stale. Check SLACK_SIGNING_SECRET and the clock.")
