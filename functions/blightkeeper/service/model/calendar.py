"""S2: on which local dates a schedule is due, and at what moment on each."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, takewhile
from typing import NamedTuple
from zoneinfo import ZoneInfo

from blightkeeper.engine.character import Json
from blightkeeper.service.schedule.options import WEEK


class Run(NamedTuple):
    date: date
    """What is run once. A skipped 23:30 moves into the next day, and is still this date's run."""
    moment: datetime


def runs_from(schedule: Json, first: date) -> Iterator[Run]:
    zone, at = ZoneInfo(schedule["tz"]), time.fromisoformat(schedule["at"])
    for day in (first + timedelta(days) for days in count()):
        if WEEK[day.weekday()] in schedule["on"]:
            # By way of UTC, a time in a gap moves on by the gap, and a doubled one is its first.
            yield Run(day, datetime.combine(day, at, zone).astimezone(UTC).astimezone(zone))


def first_after(schedule: Json, now: float) -> Run:
    # No zone's date is more than a day behind UTC's, and a gap may push a run into the next.
    start = datetime.fromtimestamp(now, UTC).date() - timedelta(2)
    return next(run for run in runs_from(schedule, start) if run.moment.timestamp() > now)


def owed(schedule: Json, now: float) -> list[date]:
    """The dates whose time has come and that have not been run, oldest first."""
    if not schedule["date"]:
        return []
    runs = runs_from(schedule, date.fromisoformat(schedule["date"]))
    return [run.date for run in takewhile(lambda run: run.moment.timestamp() <= now, runs)]


def in_words(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"
