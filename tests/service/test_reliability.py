"""Races, crashes and a store that misbehaves: each command counts exactly once."""

import itertools
import random
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from blightkeeper.service.access.credentials import Token
from blightkeeper.stores.sqlite import SqliteStore
from tests.support import aws
from tests.support.server import Server
from tests.support.table import ADMIN_KEY, Host


def opened(store):
    gm = Host(store).table()
    gm.do("add Thorn max_hp=100000")
    return gm


def test_sixteen_writers_are_all_served_and_each_counts_once(store):
    gm = opened(store)

    def write(writer):
        service = Host(store, app=lambda service: None).service  # As a process of its own would have.
        for turn in range(2):
            # Pairs of writers send the same keys, as a client's retries do.
            service.command(gm.id, Token(gm.token), "damage Thorn 1", f"{writer // 2}/{turn}", timeout=300)
        service.command(gm.id, Token(gm.token), "damage Thorn 100", timeout=300)

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(write, range(16)))
    assert gm.sheet("Thorn")["hp"] == 100_000 - 16 - 1600
    assert len(gm.log(limit=100)) == 33


def test_a_command_costs_two_round_trips(dynamo_store):
    gm = opened(dynamo_store)
    calls = aws.record_calls(dynamo_store.client)
    gm.send("contamination gain Thorn", key="k")
    assert calls == ["BatchGetItem", "TransactWriteItems"]


@pytest.mark.parametrize("times", [1, 2])
def test_a_commit_whose_answer_is_lost_rolls_no_die_twice(dynamo_store, times):
    gm = opened(dynamo_store)
    aws.lose_response(dynamo_store.client, "TransactWriteItems", times=times)
    answer = gm.roll("damage Thorn 1d6")
    assert gm.host.dice.rolled == 1
    assert gm.sheet("Thorn")["hp"] == 100_000 - answer["rolls"][0]["face"]


def test_a_commit_whose_answer_is_lost_is_not_taken_for_a_repeat(dynamo_store):
    gm = opened(dynamo_store)
    aws.lose_response(dynamo_store.client, "TransactWriteItems", times=2)
    assert not gm.host.service.command(gm.id, Token(gm.token), "damage Thorn 1", "k").repeated
    assert gm.host.service.command(gm.id, Token(gm.token), "damage Thorn 1", "k").repeated


@pytest.mark.parametrize(
    "fault",
    [
        lambda client: aws.throttle(client, "BatchGetItem", times=3),
        lambda client: aws.throttle(client, "TransactWriteItems", times=3),
        lambda client: aws.transaction_conflict(client, times=3),
        lambda client: aws.leave_keys_unprocessed(client, times=2),
    ],
    ids=["throttled read", "throttled write", "conflict", "unprocessed keys"],
)
def test_a_passing_fault_is_ridden_out(dynamo_store, fault):
    gm = opened(dynamo_store)
    fault(dynamo_store.client)
    gm.do("damage Thorn 7")
    assert (gm.sheet("Thorn")["hp"], len(gm.log())) == (99_993, 2)


def test_the_log_is_whole_however_dynamodb_pages_it(dynamo_store):
    gm = opened(dynamo_store)
    gm.do(*["roll 1"] * 9)
    aws.ragged_pages(dynamo_store.client)
    assert len(gm.log()) == 10
    gm.do("undo")
    assert gm.state()["characters"] == []


def test_a_locked_database_is_said_plainly_and_nothing_is_half_done(sqlite_path):
    gm = opened(SqliteStore(sqlite_path, timeout=0.05))
    other = sqlite3.connect(sqlite_path)
    other.execute("BEGIN IMMEDIATE")
    response = gm.send("damage Thorn 1")
    other.close()
    assert (response.status_code, "locked" in response.json["detail"]) == (503, True)
    assert gm.sheet("Thorn")["hp"] == 100_000


@pytest.mark.parametrize("kept_in", ["sqlite", "dynamodb"])
def test_a_server_killed_in_mid_write_loses_nothing_acknowledged(tmp_path, request, kept_in):
    environment = (
        {"BLIGHT_TABLE": request.getfixturevalue("dynamo_store").table_name} if kept_in == "dynamodb" else {}
    )
    server = Server(tmp_path / "killed.db", **environment)
    made = server.call("POST", "/campaigns", ADMIN_KEY, {"name": "A", "systems": []})[1]
    path, token = f"/campaigns/{made['id']}", made["gm_token"]
    server.call("POST", f"{path}/commands", token, {"text": "add Twin count=2 max_hp=100000"})
    keys, sent, acknowledged, draw = itertools.count(), [], [], random.Random(0)

    def send(key):
        return server.call("POST", f"{path}/commands", token, {"text": "damage party 1"}, key)

    def write_until_killed(enough, goal):
        while True:
            sent.append(key := f"k{next(keys)}")
            try:
                status, answer = send(key)
            except Exception:
                return enough.set()
            if status == 200:
                acknowledged.append(answer["entry"])
            if len(acknowledged) >= goal:
                enough.set()

    try:
        for _ in range(4 if kept_in == "sqlite" else 2):
            enough, goal = threading.Event(), len(acknowledged) + draw.randint(3, 9)
            with ThreadPoolExecutor(3) as pool:
                for _ in range(3):
                    pool.submit(write_until_killed, enough, goal)
                enough.wait(120)
                server.process.kill()
            server.stop()
            server = Server(tmp_path / "killed.db", **environment)
            log = logged(server, path, token)
            assert set(acknowledged) <= set(log)
            assert hp(server, path, token) == [100_000 - len(log) + 1] * 2
        # Whoever got no answer asks again, and is counted once.
        assert {send(key)[0] for key in sent} == {200}
        assert hp(server, path, token) == [100_000 - len(sent)] * 2
        assert len(acknowledged) >= 6
    finally:
        server.stop()


def hp(server, path, token):
    return [who["hp"] for who in server.call("GET", path, token)[1]["characters"]]


def logged(server, path, token, cursor=""):
    page = server.call("GET", f"{path}/log?limit=100{cursor}", token)[1]
    older = logged(server, path, token, f"&cursor={page['next']}") if page["next"] else []
    return [entry["id"] for entry in page["entries"]] + older
