"""Slack gets an answer, whatever DynamoDB does."""

import pytest

from tests.support import aws
from tests.support.slack import Club


@pytest.fixture
def club(dynamo_store, slack):
    return Club(dynamo_store, slack).begun()


@pytest.mark.parametrize(
    "fault",
    [
        lambda client: aws.throttle(client, times=10**6),
        lambda client: aws.transaction_conflict(client, 10**6),
    ],
    ids=["throttled", "in conflict"],
)
def test_a_store_that_stays_busy_is_given_up_on_when_the_time_is_spent(club, dynamo_store, slack, fault):
    hurried = Club(dynamo_store, slack, seconds=0)
    fault(dynamo_store.client)
    calls = aws.record_calls(dynamo_store.client)
    said = hurried.ann.type("damage 3").privately
    assert "again" in said and "went wrong" not in said
    assert len(calls) <= 3
