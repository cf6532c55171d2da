"""`blightkeeper tick`: one sweep, for cron. `serve` runs the same one over and over."""

import argparse
import logging
import threading
import time
from datetime import UTC, datetime

from blightkeeper.cli.arguments import Subcommands, require_database, settings_from, subcommand
from blightkeeper.engine.names import plural
from blightkeeper.service.campaigns import CampaignService
from blightkeeper.service.schedule.sweep import sweep
from blightkeeper.stores.interface import Unavailable
from blightkeeper.wiring import make_service

EVERY_SECONDS = 30.0

log = logging.getLogger(__name__)


def add_to(subcommands: Subcommands) -> None:
    parser = subcommand(subcommands, "tick", tick)
    parser.add_argument(
        "--now",
        type=_moment,
        metavar="ISO-TIME",
        help="sweep as if it were then; UTC, unless it has an offset",
    )


def _moment(text: str) -> float:
    try:
        moment = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        moment = datetime.min
    if not 1970 < moment.year < 3000:
        raise argparse.ArgumentTypeError(f"“{text}” is not a time such as 2027-03-28T06:00:00Z")
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def tick(arguments: argparse.Namespace) -> int:
    """Play the scheduled runs that are due, and post their digests."""
    settings = settings_from(arguments)
    require_database(settings)
    service = make_service(settings)
    if arguments.now:
        service.clock = lambda: arguments.now
    tally = sweep(service)
    service.store.tidy(int(min(time.time(), service.clock())))
    counts = [
        f"{plural(tally['due'], 'campaign')} due",
        f"{plural(tally['played'], 'run')} played",
        f"{plural(tally['posted'], 'digest')} posted",
        *(f"{tally[key]:,} {key}" for key in ("unposted", "failed") if tally[key]),
    ]
    print(f"{', '.join(counts)}.")
    return 1 if tally["failed"] else 0


def keep_sweeping(service: CampaignService, stop: threading.Event, every: float = EVERY_SECONDS) -> None:
    """Sweep now, and again until told to stop. Nothing that goes wrong in one sweep ends the next."""
    while not stop.is_set():
        try:
            sweep(service)
            service.store.tidy(int(service.clock()))
        except Exception as fault:
            log.error("The sweep failed: %s", fault, exc_info=not isinstance(fault, Unavailable))
        stop.wait(every)
