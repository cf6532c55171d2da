"""What the DynamoDB store costs, and how it bears DynamoDB's faults."""

import json
import socket
import subprocess
import sys
from itertools import islice

import pytest

from blightkeeper.stores.dynamodb import DynamoStore
from blightkeeper.stores.dynamodb_items import receipt_key
from blightkeeper.stores.interface import ChannelTaken, Conflict, Loaded, Receipt, Unavailable, Write
from tests.support import aws

FIRST = Write("keep", 1, b"one", 0, ((1, b"entry"),), Receipt("key", b"done", 99), 5, "C1")
STORED = Loaded(1, b"one", b"done")
LOG = [(number, b"entry") for number in range(1, 31)]
CALLS = {
    "load": lambda store: store.load("keep"),
    "commit": lambda store: store.commit(FIRST),
    "entries": lambda store: list(store.entries("keep", 1)),
    "put_entries": lambda store: store.put_entries("keep", LOG),
    "campaign_in": lambda store: store.campaign_in("C1"),
    "due": lambda store: list(store.due(5)),
}


@pytest.fixture
def store(dynamo_store):
    return dynamo_store


def unavailable(call, store):
    with pytest.raises(Unavailable) as caught:
        CALLS[call](store)
    return caught.value


def test_a_load_and_a_commit_are_one_round_trip_each(store):
    calls = aws.record_calls(store.client)
    store.commit(FIRST)
    store.load("keep", "key")
    assert calls == ["TransactWriteItems", "BatchGetItem"]


def test_the_log_is_fetched_only_as_far_as_it_is_read(store):
    store.put_entries("keep", LOG)
    calls = aws.record_calls(store.client)
    assert len(list(islice(store.entries("keep", 30, batch=5), 6))) == 6
    assert calls == ["Query", "Query"]


@pytest.mark.parametrize("call", ["load", "entries", "campaign_in"])
def test_reads_are_consistent(store, call):
    requests = []
    aws.intercept(store.client, "*", lambda body, send: requests.append(body) or send(body))
    CALLS[call](store)
    assert '"ConsistentRead": true' in json.dumps(requests)


def test_the_template_expires_receipts_and_nothing_else(store):
    store.commit(FIRST)
    attribute = aws.table_resource()["Properties"]["TimeToLiveSpecification"]["AttributeName"]
    stored = store.client.scan(TableName=store.table_name)["Items"]
    expiring = {item["sk"]["S"]: item[attribute] for item in stored if attribute in item}
    assert expiring == {"receipt#key": {"N": "99"}}


def test_a_receipt_from_a_later_write_than_the_document_is_not_shown(store):
    store.commit(FIRST)
    later = {"version": {"N": "2"}, "body": {"B": b"later"}, "expires": {"N": "99"}}
    store.client.put_item(TableName=store.table_name, Item=receipt_key("keep", "next") | later)
    assert store.load("keep", "next") == Loaded(1, b"one", None)


def test_one_throttle_is_ridden_out(store):
    aws.throttle(store.client)
    store.commit(FIRST)
    assert store.load("keep", "key") == STORED


def test_a_restored_log_waits_out_batches_that_are_wholly_throttled(store):
    aws.throttle(store.client, times=6)
    store.put_entries("keep", LOG)
    assert list(store.entries("keep", 30)) == LOG[::-1]


@pytest.mark.parametrize("call", [call for call in CALLS if call != "put_entries"])
@pytest.mark.parametrize(("code", "status"), [("ThrottlingException", 400), ("InternalServerError", 500)])
def test_lasting_trouble_is_reported_after_two_attempts(store, call, code, status):
    aws.fail(store.client, "*", code, status, times=aws.ALWAYS)
    calls = aws.record_calls(store.client)
    assert unavailable(call, store).transient
    assert len(calls) == 2


@pytest.mark.parametrize("call", CALLS)
def test_a_missing_table_is_named(store, call):
    error = unavailable(call, DynamoStore("missing", store.client))
    assert "table does not exist" in str(error)
    assert not error.transient


def test_a_refusal_does_not_repeat_the_accounts_details(store):
    aws.fail(store.client, "*", "AccessDeniedException", message="arn:aws:sts::123456789012:assumed-role/x")
    error = unavailable("load", store)
    assert "IAM role" in str(error)
    assert "arn:" not in str(error)
    assert not error.transient


@pytest.mark.parametrize(
    ("reasons", "expected", "transient"),
    [
        (["TransactionConflict", "None", "None", "None"], Conflict, None),
        (["None", "None", "None", "TransactionConflict"], Conflict, None),
        (["ThrottlingError", "ConditionalCheckFailed", "None", "None"], Conflict, None),
        (["None", "None", "None", "ConditionalCheckFailed"], ChannelTaken, None),
        (["ThrottlingError", "None", "None", "None"], Unavailable, True),
        (["None", "None", "ProvisionedThroughputExceeded", "None"], Unavailable, True),
        (["ValidationError", "None", "None", "None"], Unavailable, False),
        ([], Unavailable, True),
    ],
)
def test_a_cancelled_transaction_says_why(store, reasons, expected, transient):
    aws.cancel_transaction(store.client, *reasons)
    with pytest.raises(expected) as caught:
        store.commit(FIRST)
    assert getattr(caught.value, "transient", None) is transient


@pytest.mark.parametrize(("times", "expected"), [(1, Conflict), (2, Unavailable)])
def test_a_commit_whose_response_is_lost_leaves_its_receipt(store, times, expected):
    aws.lose_response(store.client, times=times)
    with pytest.raises(expected):
        store.commit(FIRST)
    assert store.load("keep", "key") == STORED


def test_a_commit_that_never_arrives_is_no_success(store):
    aws.lose_response(store.client, times=2, arrives=False)
    assert unavailable("commit", store).transient
    assert store.load("keep") is None


@pytest.mark.parametrize("times", [1, 3])
def test_unprocessed_keys_are_asked_for_again(store, times):
    store.commit(FIRST)
    aws.leave_keys_unprocessed(store.client, times)
    calls = aws.record_calls(store.client)
    assert store.load("keep", "key") == STORED
    assert len(calls) == times + 1


def test_a_campaign_that_stays_unprocessed_is_not_taken_for_missing(store):
    store.commit(FIRST)
    aws.leave_keys_unprocessed(store.client, aws.ALWAYS)
    assert unavailable("load", store).transient


def test_a_restore_resends_unprocessed_entries(store):
    aws.leave_items_unprocessed(store.client, times=3)
    store.put_entries("keep", LOG)
    assert list(store.entries("keep", 30)) == LOG[::-1]


def test_short_and_empty_pages_lose_nothing(store):
    names = [f"c{number}" for number in range(9)]
    for name in names:
        store.commit(Write(name, 1, b"", 0, due=5))
    store.put_entries("keep", LOG[:4])
    aws.ragged_pages(store.client)
    assert list(store.entries("keep", 4)) == LOG[3::-1]
    assert sorted(store.due(5)) == names


def test_a_server_that_never_answers_is_given_up_on_inside_slacks_three_seconds(aws_endpoint, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{silent.getsockname()[1]}")
        store = DynamoStore("table")
        calls = aws.record_calls(store.client)
        assert unavailable("load", store).transient
    config = store.client.meta.config
    assert len(calls) * (config.connect_timeout + config.read_timeout) < 2.5


def test_a_missing_region_is_named(aws_endpoint, monkeypatch):
    monkeypatch.delenv("AWS_DEFAULT_REGION")
    with pytest.raises(Unavailable, match="region"):
        DynamoStore("table")


def test_another_process_finds_the_table_by_the_environment(store):
    store.commit(FIRST)
    script = (
        "import sys; from blightkeeper.stores.dynamodb import DynamoStore;"
        "print(DynamoStore(sys.argv[1]).campaign_in('C1'))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, store.table_name], text=True) == "keep\n"
