"""Imports, exports, restores and the log's downloads, through the API on SQLite, in CPU time."""

import random
import time
from functools import partial
from itertools import cycle, islice

from tests.benchmarks.measure import Row, side_by_side
from tests.benchmarks.parties import scratch_store, story
from tests.support.files import download, lengthen, pieces, restored, stored_entries
from tests.support.table import Host

GZIP = {"Accept-Encoding": "gzip"}


def timed(work, rounds):
    return side_by_side(work, rounds=rounds, clock=time.process_time)[0]


def imports(host, size):
    rows = (f"{name},{random.randint(1, 9)},{random.randint(9, 80)},14" for name in story(size)[0])
    data = "\n".join(["name,level,max_hp,con", *rows])
    tables = [host.table() for _ in range(6)]

    def work():
        assert tables.pop().call("POST", "/imports", data=data).status_code == 200

    yield Row(f"import a CSV of {size} characters", timed(work, 5), "ms")


def downloads(host, length):
    """The log is a party's story, repeated."""
    gm = host.table()
    for command in [*story(6)[1], "move party Marsh", "day"]:
        gm.roll(command)
    played = stored_entries(gm)
    lengthen(gm, islice(cycle(played), length - len(played)))
    rounds = 5 if length <= 1_000 else 1
    for path in ("/log.csv", "/chronicle.md"):
        yield Row(
            f"{path[1:]}, {length:,} entries", timed(partial(download, gm, path, headers=GZIP), rounds), "ms"
        )
    yield Row("export it in parts", timed(lambda: list(pieces(gm)), rounds), "ms")
    export = b"".join(pieces(gm))
    what = f"restore it whole, from {len(export) // 1000:,} KB"
    yield Row(what, timed(partial(restored, host, export), rounds), "ms")


def run():
    with scratch_store() as store:
        host = Host(store)
        for size in (6, 60, 200):
            yield from imports(host, size)
        for length in (1_000, 10_000, 100_000):
            yield from downloads(host, length)
