"""Every minute: find the campaigns that are due, and queue them for the job function."""

import os
from functools import cache
from itertools import islice
from typing import Any

from blightkeeper.lambdas.runtime import starting

with starting():
    from blightkeeper.service.campaigns import CampaignService
    from blightkeeper.stores import aws
    from blightkeeper.wiring import Settings, make_service

BATCH = 10
"""The most that SQS takes at once."""


@cache
def _clients(settings: Settings) -> tuple[CampaignService, Any]:
    return make_service(settings), aws.client("sqs")


def handler(event: object, context: object) -> dict[str, int]:
    service, sqs = _clients(Settings.from_environment())
    tally = queue_due(service, sqs, os.environ["BLIGHT_QUEUE_URL"])
    service.store.tidy(int(service.clock()))
    return tally


def queue_due(service: CampaignService, sqs: Any, queue_url: str) -> dict[str, int]:
    """A message is a campaign's id and no more: the job works out for itself what is owed."""
    due = service.store.due(int(service.clock()))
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
