"""What the admin key can do: list the campaigns, let a GM back in, export one and delete one."""

import pytest

from blightkeeper.service.access.credentials import ChatUser
from blightkeeper.service.model.admin import Channel
from blightkeeper.stores import dynamodb, dynamodb_items
from blightkeeper.stores.interface import Conflict
from tests.support.table import ADMIN_KEY, Host, Seat


def listed(host, **query):
    response = host.call("GET", "/campaigns", ADMIN_KEY, query_string=query)
    assert response.status_code == 200, response.text
    return response.json


def delete(gm, name="The Long Rot", token=ADMIN_KEY):
    return gm.host.call("DELETE", f"/campaigns/{gm.id}", token, query_string={"name": name})


def test_the_list_comes_in_pages_and_describes_each_campaign(store):
    host = Host(store)
    seats = [host.table("filth", "sanity", name=f"Game {number}") for number in range(5)]
    host.clock.now += 500
    seats[0].do("add Thorn", "add Ghoul npc=yes")
    pages = [listed(host, limit=2)]
    while pages[-1]["next"]:
        pages.append(listed(host, limit=2, cursor=pages[-1]["next"]))
    rows = [row for page in pages for row in page["campaigns"]]
    assert [len(page["campaigns"]) for page in pages] == [2, 2, 1]
    assert [row["id"] for row in rows] == sorted(seat.id for seat in seats)
    assert max(rows, key=lambda row: row["played"]) == {
        "id": seats[0].id,
        "name": "Game 0",
        "systems": [host.service.rulebook.systems["filth"].title, "Sanity"],
        "characters": ["Thorn"],
        "day": 1,
        "entries": 2,
        "played": host.clock.now,
        "platform": None,
    }


def test_listing_reads_no_more_for_a_long_log(dynamo_store):
    gm, read = Host(dynamo_store).table(), []
    gm.do("add Thorn", *["check Thorn rolls=5"] * 8)
    dynamo_store.client.meta.events.register(
        "after-call.dynamodb",
        lambda parsed, model, **_: read.append((model.name, len(parsed.get("Items", ())))),
    )
    listed(gm.host)
    assert read == [("Query", 1), ("BatchGetItem", 0), ("Query", 1)]


def test_a_campaign_from_before_the_list_is_put_on_it(dynamo_store):
    gm = Host(dynamo_store).table()
    dynamo_store.client.delete_item(TableName=dynamo_store.table_name, Key=dynamodb_items.listing(gm.id))
    assert listed(gm.host)["campaigns"] == []
    dynamo_store.relist()
    assert [row["id"] for row in listed(gm.host)["campaigns"]] == [gm.id]


def test_a_gms_link_neither_lists_nor_deletes(table):
    gm = table()
    assert gm.host.call("GET", "/campaigns", gm.token).status_code == 401
    assert delete(gm, token=gm.token).status_code == 401
    assert gm.state()["name"] == "The Long Rot"


def test_the_admin_key_exports_what_a_gm_would(table):
    gm = table()
    gm.do("add Thorn")
    assert Seat(gm.host, gm.id, ADMIN_KEY).call("GET", "/export").data == gm.call("GET", "/export").data


def test_deleting_takes_the_name_and_leaves_nothing_but_the_other_campaigns(store):
    host = Host(store)
    gm, other = host.table(), host.table(name="Another")
    in_chat = ChatUser(Channel("slack", "T1:C1"), "U1")
    host.service.write(gm.id, in_chat, lambda tx: tx.admin.take_channel(in_chat.channel, "U1"))
    for seat in gm, other:
        seat.do("add Thorn", *["check Thorn rolls=5"] * 14)

    store.put_index(gm.id, {"part": b"x"})
    refusal = delete(gm, "Another")
    assert (refusal.status_code, len(gm.log())) == (400, 15)
    assert delete(gm, "the long rot").status_code == 204

    assert gm.call("GET").status_code == delete(gm).status_code == 404
    assert (store.campaign_in("T1:C1"), store.load_draft(gm.id), list(store.entries(gm.id, 99))) == (
        None,
        None,
        [],
    )
    assert [row["id"] for row in listed(host)["campaigns"]] == [other.id]
    assert store.load_index(gm.id, ["part"]) == {}
    assert len(other.log()) == 15


def test_the_key_that_made_a_deleted_campaign_makes_a_fresh_one(store):
    host = Host(store)

    def make():
        made = host.call("POST", "/campaigns", ADMIN_KEY, "same", json={"name": "X", "systems": ["filth"]})
        return Seat(host, made.json["id"], made.json["gm_token"])

    gm = make()
    gm.do("add Thorn")
    delete(gm, "X")
    assert make().state()["characters"] == []


def test_a_campaign_that_was_just_played_in_is_not_deleted(store):
    gm = Host(store).table()
    version = store.load(gm.id).version
    gm.do("add Thorn")
    with pytest.raises(Conflict):
        store.delete(gm.id, version, None, 0)
    assert len(gm.log()) == 1


def test_the_sweep_drops_what_a_deletion_leaves_of_a_long_log(dynamo_store):
    gm = Host(dynamo_store).table()
    size = dynamodb.TIDY_BATCHES * dynamodb.BATCH_ITEMS + 5
    dynamo_store.put_entries(gm.id, [(number, b"x") for number in range(1, size + 1)])
    assert delete(gm).status_code == 204
    assert len(list(dynamo_store.entries(gm.id, size))) == 5
    dynamo_store.tidy(int(gm.host.clock.now))
    assert dynamo_store.client.scan(TableName=dynamo_store.table_name)["Items"] == []
