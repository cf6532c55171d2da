"""Every minute: queue the campaigns that are due for the job function, and keep the chats warm."""

import json
import logging
import os
from functools import cache
from itertools import islice
from typing import Any

from blightkeeper.lambdas.runtime import WARM_UP, starting

with starting():
    from botocore.exceptions import BotoCoreError, ClientError

    from blightkeeper.service.campaigns import CampaignService
    from blightkeeper.stores import aws
    from blightkeeper.wiring import Settings, make_service

BATCH = 10
"""The most that SQS takes at once."""


@cache
def _clients(settings: Settings) -> tuple[CampaignService, Any, Any]:
    return make_service(settings), aws.client("sqs"), aws.client("lambda")


def handler(event: object, context: object) -> dict[str, int]:
    service, sqs, lambdas = _clients(Settings.from_environment())
    keep_warm(lambdas, os.environ.get("BLIGHT_KEEP_WARM", "").split())
    tally = queue_due(service, sqs, os.environ["BLIGHT_QUEUE_URL"])
    service.store.tidy(int(service.clock()))
    return tally


def keep_warm(lambdas: Any, functions: list[str]) -> None:
    """A table's commands are so far apart that most would meet a cold start. Nothing waits for an answer."""
    for name in functions:
        try:
            lambdas.invoke(FunctionName=name, InvocationType="Event", Payload=json.dumps(WARM_UP))
        except (BotoCoreError, ClientError) as fault:
            logging.getLogger(__name__).warning("%s could not be kept warm: %s", name, fault)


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
