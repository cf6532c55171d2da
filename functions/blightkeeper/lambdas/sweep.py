"""Every minute: find the campaigns that are due, and queue them for the job function."""

import os
from functools import cache
from itertools import islice
from typing import Any

from blightkeeper.lambdas.runtime import starting

with starting():
    from blightkeeper.service.keeper import Keeper
    from blightkeeper.stores import aws
    from blightkeeper.wiring import Settings, make_keeper

BATCH = 10
"""The most that SQS takes at once."""


@cache
def _clients(settings: Settings) -> tuple[Keeper, Any]:
    return make_keeper(settings), aws.client("sqs")


def handler(event: object, context: object) -> dict[str, int]:
    keeper, sqs = _clients(Settings.from_environment())
    tally = queue_due(keeper, sqs, os.environ["BLIGHT_QUEUE_URL"])
    keeper.store.tidy(int(keeper.clock()))
    return tally


def queue_due(keeper: Keeper, sqs: Any, queue_url: str) -> dict[str, int]:
    """A message is a campaign's id and no more: the job works out for itself what is owed."""
    due = keeper.store.due(int(keeper.clock()))
    queued, failed = 0, []
    while batch := list(islice(due, BATCH)):
        entries = [{"Id": str(n), "MessageBody": id} for n, id in enumerate(batch)]
        answer = sqs.send_message_batch(QueueUrl=queue_url, Entries=entries)
        queued += len(answer.get("Successful", ()))
        failed += answer.get("Failed", ())
    if failed:
        # They stay due, so the next sweep queues them. Failing makes it show in the function's errors.
        raise RuntimeError(f"SQS took {queued} campaigns and refused {len(failed)}: {failed[0]['Code']}")
    return {"queued": queued}
