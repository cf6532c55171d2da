"""Passing time in all five systems, through the HTTP API to a commit on SQLite."""

import time
from statistics import median

from blightkeeper.service.campaigns import fair_die
from tests.benchmarks.measure import Row
from tests.benchmarks.parties import scratch_store, story
from tests.support.table import Host


def run():
    with scratch_store() as store:
        host = Host(store, dice=fair_die)
        small, large = table(host, 6), table(host, 60)
        cases = [(small, 365), (small, 36), (large, 36), (table(host, 6, "move party Marsh"), 365)]
        cases.append((table(host, 6, "place Marsh taint=no", "move party Marsh"), 365))
        year, month, crowd, marsh, manor = map(
            median, zip(*([timed(*case) for case in cases] for _ in range(9)), strict=True)
        )
    yield Row("day 365, 6 characters", year, "ms", at_most=200)
    yield Row("day 365, 6 characters on tainted and corrupted ground", marsh, "ms", at_most=200)
    yield Row("day 365, 6 characters on corrupted ground", manor, "ms", at_most=200)
    yield Row("ten times the days (365 against 36)", year / month, "x", at_most=11)
    yield Row("ten times the characters (60 against 6)", crowd / month, "x", at_most=11)


def table(host, size, *more):
    gm = host.table()
    for command in (*story(size)[1], *more):
        gm.roll(command)
    return gm


def timed(gm, days):
    start = time.perf_counter()
    response = gm.send(f"day {days} through=yes")
    taken = (time.perf_counter() - start) * 1000
    assert response.status_code == 200
    gm.roll("undo")
    return taken
