"""`blightkeeper doctor`: what is set up wrong, and how to mend it. It prints no secret."""

import argparse
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from blightkeeper.chat.slack.client import Client, Declined, post
from blightkeeper.chat.slack.signature import signature
from blightkeeper.chat.slack.web import COMMANDS
from blightkeeper.cli.arguments import Subcommands, settings_from, subcommand
from blightkeeper.engine.names import listing, plural
from blightkeeper.service.notifier import NotPosted
from blightkeeper.stores.interface import Unavailable
from blightkeeper.wiring import Settings, open_store

SCOPES = ("commands", "chat:write", "chat:write.public")
OK, NOTE, WRONG = "ok", "note", "WRONG"
_LOCAL = ("localhost", "127.0.0.1", "::1")
_SECRET_IS_AT = "Copy Signing Secret from the Slack app's Basic Information page."


class Finding(NamedTuple):
    verdict: str
    text: str


def add_to(subcommands: Subcommands) -> None:
    subcommand(subcommands, "doctor", doctor)


def doctor(arguments: argparse.Namespace) -> int:
    """Say what is set up wrong, and how to mend it."""
    wrong = 0
    for verdict, text in examine(settings_from(arguments)):
        print(f"{verdict:<6}{text}", flush=True)
        wrong += verdict == WRONG
    print(f"{plural(wrong, 'thing')} to mend." if wrong else "Nothing to mend.")
    return 1 if wrong else 0


def examine(settings: Settings) -> Iterator[Finding]:
    yield _store(settings)
    yield (address := _address(settings))
    if not (settings.slack_signing_secret or settings.slack_bot_token or settings.slack_app_token):
        yield Finding(NOTE, "Slack is not set up: no SLACK_ variable is set. docs/slack.md has the steps.")
        return
    if settings.slack_app_token:
        yield _socket_mode(settings)
    if settings.slack_signing_secret or not settings.slack_app_token:
        yield _endpoints(settings, address_is_sound=address.verdict == OK)
    yield _bot_token(settings)


def _store(settings: Settings) -> Finding:
    path = Path(settings.db).expanduser().absolute()
    if not settings.table and not path.exists():
        return Finding(NOTE, f"There is no database at {path} yet. `serve` makes it; --db names another.")
    try:
        next(open_store(settings).due(0), None)
    except Unavailable as fault:
        return Finding(WRONG, str(fault))
    return Finding(
        OK, f"The {f'table {settings.table}' if settings.table else f'database {path}'} can be read."
    )


def _address(settings: Settings) -> Finding:
    url = settings.public_url
    if not url:
        return Finding(NOTE, "BLIGHT_PUBLIC_URL is not set, so links point at the address that `serve` has.")
    if not re.fullmatch(r"https?://(\[[\da-f:]+\]|[\w.-]+)(:\d+)?(/[^\s?#]*)?", url):
        return Finding(
            WRONG, "BLIGHT_PUBLIC_URL is not an address. Write it like https://blight.example.com."
        )
    return Finding(OK, f"Links point at {url}.")


def _endpoints(settings: Settings, *, address_is_sound: bool) -> Finding:
    """Sign a `help` as Slack would, and see whether the server takes it."""
    secret = settings.slack_signing_secret
    if not secret:
        return Finding(
            WRONG,
            f"SLACK_SIGNING_SECRET is not set, so everything from Slack is refused. {_SECRET_IS_AT} "
            "Or set SLACK_APP_TOKEN, for Socket Mode.",
        )
    if secret.startswith(("xox", "xapp-")):
        return Finding(WRONG, f"SLACK_SIGNING_SECRET holds a token. {_SECRET_IS_AT}")
    if not address_is_sound:
        return Finding(NOTE, "SLACK_SIGNING_SECRET is set. With BLIGHT_PUBLIC_URL, it could be tried out.")
    url = settings.public_url.rstrip("/") + COMMANDS
    body = urlencode(
        dict.fromkeys(("team_id", "channel_id", "user_id"), "doctor") | {"text": "help"}
    ).encode()
    now = str(int(time.time()))
    headers = {"X-Slack-Request-Timestamp": now, "X-Slack-Signature": signature(secret, now, body)}
    try:
        status, _, _ = post(url, body, headers)
    except NotPosted:
        return Finding(WRONG, f"Nothing answers at {url}. Start the server, or mend BLIGHT_PUBLIC_URL.")
    if status == 401:
        cause = "it was started with another SLACK_SIGNING_SECRET or none, or a clock is five minutes out"
        return Finding(WRONG, f"The server refuses a signed command: {cause}.")
    if status != 200:
        return Finding(WRONG, f"{url} answers with HTTP {status}. Is BLIGHT_PUBLIC_URL the server's address?")
    if not settings.slack_app_token and (not url.startswith("https:") or urlsplit(url).hostname in _LOCAL):
        reach = "Slack calls only a public https address. Without one, set SLACK_APP_TOKEN for Socket Mode."
        return Finding(NOTE, f"{url} takes a signed command. {reach}")
    return Finding(OK, f"{url} takes a signed command.")


def _bot_token(settings: Settings) -> Finding:
    where = "Copy Bot User OAuth Token (xoxb-...) from the Slack app's Install App page."
    if not settings.slack_bot_token:
        missing = "forms, a board that updates itself, digests, or secrets sent to their readers"
        return Finding(NOTE, f"SLACK_BOT_TOKEN is not set, so there are no {missing}. {where}")
    if not settings.slack_bot_token.startswith("xoxb-"):
        return Finding(WRONG, f"SLACK_BOT_TOKEN is not a bot's token. {where}")
    try:
        bot = Client(settings.slack_bot_token, settings.slack_api_url).call("auth.test")
    except NotPosted as fault:
        return Finding(WRONG, f"SLACK_BOT_TOKEN does not work. {fault}")
    if lacking := [scope for scope in SCOPES if bot["scopes"] and scope not in bot["scopes"]]:
        mend = "Update it from infra/slack-manifest.yaml, and install it again."
        return Finding(WRONG, f"The Slack app lacks {listing(lacking)}. {mend}")
    return Finding(OK, f"SLACK_BOT_TOKEN works in {bot.get('team', 'its workspace')}.")


def _socket_mode(settings: Settings) -> Finding:
    where = "Make an App-Level Token (xapp-...) with connections:write on the app's Basic Information page."
    if not settings.slack_app_token.startswith("xapp-"):
        return Finding(WRONG, f"SLACK_APP_TOKEN is not an app's token. {where}")
    try:
        Client(settings.slack_app_token, settings.slack_api_url).call("apps.connections.open")
    except Declined as fault:
        return Finding(WRONG, f"Slack does not accept SLACK_APP_TOKEN ({fault.error}). {where}")
    except NotPosted as fault:
        return Finding(WRONG, f"SLACK_APP_TOKEN could not be tried. {fault}")
    return Finding(OK, "SLACK_APP_TOKEN opens Socket Mode.")
