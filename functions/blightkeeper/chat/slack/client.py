"""Calling Slack: its Web API, which takes the bot token, and the reply addresses that need none."""

import json
import logging
import math
import ssl
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from functools import cache, partial
from http.client import HTTPException
from typing import Any
from urllib import request
from urllib.parse import urlsplit

from blightkeeper.engine.character import Json
from blightkeeper.service.notifier import NotPosted

API_URL = "https://slack.com/api"
REPLY_ORIGIN = ("https", "hooks.slack.com")
CALL_SECONDS = 5.0
RETRY_SECONDS = 30.0
LAST_CALL_SECONDS = 0.4
"""What a call gets when the time is up, so that it is at least sent."""
AT_ONCE = 32

NO_TOKEN = "This server has no SLACK_BOT_TOKEN."
_INVITE = "Blightkeeper is not in the channel. Type `/invite @Blightkeeper` there."
_BAD_TOKEN = "Slack does not accept SLACK_BOT_TOKEN. Copy it again from the app's Install App page."
_ADVICE = {
    "not_in_channel": _INVITE,
    "channel_not_found": _INVITE,
    "direct_message": "Slack lets no app post in people's direct messages. Play in a channel for that.",
    "is_archived": "The channel is archived.",
    "missing_scope": "The Slack app lacks a scope. Update it from its manifest, and install it again.",
} | dict.fromkeys(("invalid_auth", "not_authed", "token_revoked", "account_inactive"), _BAD_TOKEN)
_TOO_FAST = ("ratelimited", "rate_limited")
_PASSING = ("internal_error", "fatal_error", "service_unavailable", "request_timeout", *_TOO_FAST)
_JSON = {"Content-Type": "application/json; charset=utf-8"}

Job = Callable[[], object]
_deadline = ContextVar("deadline", default=math.inf)


class Declined(NotPosted):
    """Slack heard the call and said no, so it surely had no effect."""

    def __init__(self, error: str) -> None:
        cause = _ADVICE.get(error, f"Slack refused it ({error}).")
        super().__init__(cause, retry_after=RETRY_SECONDS if error in _PASSING else None)
        self.error = error


class Unanswered(NotPosted):
    """Slack did not answer in time, so the call may have had its effect."""

    def __init__(self) -> None:
        super().__init__("Slack is slow to answer.", retry_after=RETRY_SECONDS)


class Client:
    def __init__(self, token: str = "", api_url: str = "", seconds: float = CALL_SECONDS) -> None:
        self.seconds = seconds
        """How long a call may take."""
        self.token = token
        self._api_url = (api_url or API_URL).rstrip("/")
        self._reply_origins = {REPLY_ORIGIN, *([urlsplit(api_url)[:2]] if api_url else [])}
        self._not_before: dict[tuple[str, object], float] = {}

    def call(self, method: str, **arguments: Any) -> Json:
        """A Web API method's answer, with the token's `scopes`; or NotPosted."""
        if not self.token:
            raise NotPosted(NO_TOKEN, retry_after=None)
        limited = (method, arguments.get("channel"))
        if (wait := self._not_before.get(limited, 0) - time.monotonic()) > 0:
            raise _too_fast(wait)
        status, headers, body = post(
            f"{self._api_url}/{method}",
            json.dumps(arguments).encode(),
            _JSON | {"Authorization": f"Bearer {self.token}"},
            self.seconds,
        )
        if status == 429:
            asked = headers.get("Retry-After", "")
            wait = int(asked) if asked.isdecimal() else RETRY_SECONDS
            self._not_before[limited] = time.monotonic() + wait
            raise _too_fast(wait)
        try:
            answer: Json = json.loads(body)
        except ValueError:
            raise _out_of_order(status) from None
        if not answer.get("ok"):
            error = answer.get("error", "internal_error")
            # Nobody can invite the bot there, so the usual advice would mislead.
            is_direct = _ADVICE.get(error) == _INVITE and arguments.get("channel", "").startswith("D")
            raise Declined("direct_message" if is_direct else error)
        return answer | {"scopes": headers.get("X-OAuth-Scopes", "").replace(",", " ").split()}

    def post(self, channel: str, message: Json, user: str | None = None) -> Json:
        """To a channel, or to a person's direct messages; with `user`, to that one person in a channel."""
        if user:
            return self.call("chat.postEphemeral", channel=channel, user=user, **message)
        return self.call("chat.postMessage", channel=channel, unfurl_links=False, **message)

    def may_reply_to(self, url: str) -> bool:
        return any(url.startswith(f"{scheme}://{host}/") for scheme, host in self._reply_origins)

    def reply(self, url: str, message: Json) -> None:
        """Post to a request's `response_url`."""
        if not self.may_reply_to(url):
            raise NotPosted("The request's reply address is not Slack's.", retry_after=None)
        status, _, body = post(url, json.dumps(message).encode(), _JSON, self.seconds)
        if status >= 500:
            raise _out_of_order(status)
        if status != 200:
            raise Declined(body[:40].decode(errors="replace") or f"HTTP {status}")


def _too_fast(wait: float) -> NotPosted:
    return NotPosted("Slack asks for a pause between messages.", retry_after=wait)


def _out_of_order(status: int) -> NotPosted:
    return NotPosted(f"Slack is out of order (HTTP {status}).", retry_after=RETRY_SECONDS)


@cache
def _tls_context() -> Any:
    """Made once, as it takes longer than most plays."""
    return ssl.create_default_context()


def post(
    url: str, body: bytes, headers: dict[str, str], seconds: float = CALL_SECONDS
) -> tuple[int, Any, bytes]:
    """The answer's status, headers and body."""
    # With only these handlers, every status is an answer and no redirect is followed.
    opener = request.OpenerDirector()
    opener.add_handler(request.ProxyHandler())
    secure = url.startswith("https:")
    opener.add_handler(request.HTTPSHandler(context=_tls_context()) if secure else request.HTTPHandler())
    opener.add_handler(request.UnknownHandler())
    timeout = min(seconds, max(_deadline.get() - time.monotonic(), LAST_CALL_SECONDS))
    try:
        with opener.open(request.Request(url, body, headers), timeout=timeout) as response:
            return response.status, response.headers, response.read()
    except TimeoutError as fault:
        # A timeout before the request has gone out comes wrapped in a URLError.
        raise Unanswered from fault
    except (OSError, HTTPException, ValueError) as fault:
        raise NotPosted("Slack could not be reached.", retry_after=RETRY_SECONDS) from fault


def within(seconds: float, jobs: Sequence[Job]) -> list[NotPosted | None]:
    """Run calls to Slack side by side, and say how each went.

    The calls themselves time out, so that no thread is left running: Lambda would freeze it.
    """
    if not jobs:
        return []
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(partial(_outcome, time.monotonic() + seconds), jobs))


def _outcome(deadline: float, job: Job) -> NotPosted | None:
    _deadline.set(deadline)
    try:
        job()
    except NotPosted as fault:
        logging.getLogger(__name__).warning("A message did not reach Slack: %s", fault)
        return fault
    except Exception:
        logging.getLogger(__name__).exception("A message to Slack failed")
        return NotPosted("Something went wrong on our side.", retry_after=RETRY_SECONDS)
    return None
