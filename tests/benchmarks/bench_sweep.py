"""A sweep costs what its due campaigns cost, and what one run asks of AWS."""

import json
import sqlite3
import time
from base64 import b64decode
from collections import Counter
from contextlib import closing
from math import ceil

from blightkeeper.lambdas.job import play_batch
from blightkeeper.lambdas.sweep import queue_due
from blightkeeper.service.access.credentials import Trusted
from blightkeeper.stores.dynamodb import DynamoStore
from blightkeeper.stores.sqlite import SqliteStore
from tests.benchmarks.measure import Row, side_by_side
from tests.benchmarks.parties import scratch_db, story
from tests.support import aws
from tests.support.schedules import DAY, World

PARTY = 5
KINDS = 20
DUE = 10_000


def afflicted(world, channel=None):
    """Five characters under all five systems, on tainted and corrupted land."""
    return world.campaign(*story(PARTY - 1)[1], "move party Marsh", channel=channel)


def crowded(path, due, idle):
    """Copies of a few campaigns. The idle ones have a schedule too, so they are in the index."""
    world = World(SqliteStore(path), can_post=False)
    kinds = [
        world.service.open(afflicted(world).id, Trusted("admin")).campaign for _ in range(min(due, KINDS))
    ]
    documents, at = [campaign.pack() for campaign in kinds], kinds[0].admin.due
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM campaigns")
        rows = (
            (f"{n * 7919 % 1_000_003:012}", at if n < due else 2**40, documents[n % len(kinds)])
            for n in range(due + idle)
        )
        db.executemany("INSERT INTO campaigns VALUES (?, 1, ?, ?)", rows)
    return world


def among_idle_ones():
    with scratch_db() as small, scratch_db() as large:
        worlds = crowded(small, 50, 1_000), crowded(large, 50, 100_000)

        def next_morning(world):
            assert world.later(DAY).sweep()["played"] == 50

        # Nobody has fallen by the fourth morning, so every sweep plays all fifty.
        few, many = side_by_side(*(lambda world=world: next_morning(world) for world in worlds), rounds=3)
        yield Row("Sweep of 50 due campaigns among 1,000 idle", few, "ms")
        yield Row("Sweep of 50 due campaigns among 100,000 idle", many, "ms")
        yield Row("  the second over the first", many / few, "x", at_most=1.5)
        few, many = side_by_side(*(world.sweep for world in worlds), batch=200)
        yield Row("Sweep with nothing due, among 1,000", few * 1000, "µs")
        yield Row("Sweep with nothing due, among 100,000", many * 1000, "µs")


def all_at_once():
    with scratch_db() as path:
        world = crowded(path, DUE, 0).later(DAY)
        start, cpu = time.perf_counter(), time.process_time()
        assert world.sweep()["played"] == DUE
        yield Row(
            f"{DUE:,} due campaigns of {PARTY} played on SQLite", time.perf_counter() - start, "s", at_most=60
        )
        yield Row("  of which CPU", time.process_time() - cpu, "s")


def _bytes(item):
    """As DynamoDB counts an item, near enough: its names and its values."""
    values = (
        b64decode(value["B"]) if "B" in value else next(iter(value.values())) for value in item.values()
    )
    return sum(map(len, item)) + sum(map(len, values))


def on_aws(campaigns=10):
    with aws.moto_server() as url:
        dynamodb, sqs = aws.client("dynamodb", url), aws.client("sqs", url)
        world = World(DynamoStore(aws.create_table(dynamodb), dynamodb))
        for n in range(campaigns):
            afflicted(world, f"C{n}")
            aws.forget_copies()
        queue = sqs.create_queue(QueueName="runs")["QueueUrl"]
        reads, sends, sizes = aws.record_calls(dynamodb), aws.record_calls(sqs), []

        def weigh(request, **_):
            sizes.extend(_bytes(step["Put"]["Item"]) for step in json.loads(request.body)["TransactItems"])

        dynamodb.meta.events.register("before-send.*.TransactWriteItems", weigh)
        queue_due(world.later(DAY).service, sqs, queue)
        yield Row(f"AWS, sweep of {campaigns} due: index queries", len(reads), "calls")
        yield Row(f"AWS, sweep of {campaigns} due: SQS batches", len(sends), "calls")
        reads.clear()
        messages = sqs.receive_message(QueueUrl=queue, MaxNumberOfMessages=10)["Messages"]
        play_batch(
            world.service, {"Records": [{"messageId": m["MessageId"], "body": m["Body"]} for m in messages]}
        )
        assert len(world.channel.posts) == campaigns
        for operation, count in Counter(reads).items():
            yield Row(f"AWS, a run and its digest: {operation}", count / campaigns, "calls")
        yield Row("AWS, a run and its digest: items written", len(sizes) / campaigns, "items")
        yield Row("AWS, a run and its digest: largest item", max(sizes) / 1024, "KB")
        units = sum(2 * ceil(size / 1024) for size in sizes)
        yield Row("AWS, a run and its digest: write units, less the index's", units / campaigns, "units")


def run():
    yield from among_idle_ones()
    yield from all_at_once()
    yield from on_aws()
