"""`blightkeeper doctor`: what is set up wrong, and how to mend it. It prints no secret."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from blightkeeper.chat.platform import NOTE, OK, WRONG, Finding
from blightkeeper.cli.arguments import Subcommands, settings_from, subcommand
from blightkeeper.engine.names import plural
from blightkeeper.stores.interface import Unavailable
from blightkeeper.wiring import Settings, open_store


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
    for chat in settings.chats:
        yield from chat.examine(settings.public_url if address.verdict == OK else "")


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
