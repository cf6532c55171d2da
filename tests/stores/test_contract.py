"""What every store does."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from blightkeeper.stores.interface import (
    ITEM_BYTES,
    ChannelTaken,
    Conflict,
    Draft,
    Loaded,
    Receipt,
    TooLarge,
    Write,
)
from blightkeeper.stores.sizes import NAME_BYTES, WRITE_ENTRIES

NOW = 1_000
RECEIPT = Receipt("key", b"done", expires=2_000)
TOO_BIG = bytes(ITEM_BYTES + 1)
TOO_LONG = "é" * NAME_BYTES


def write(version=1, campaign="keep", **changes):
    return Write(campaign, version, b"v%d" % version, NOW)._replace(**changes)


def log(count):
    return tuple((number, b"entry %d" % number) for number in range(1, count + 1))


def test_the_versions_of_several_campaigns_are_read_at_once(store):
    for each in write(), write(2), write(campaign="moor"), write(campaign="unasked"):
        store.commit(each)
    assert store.versions(["keep", "moor", "nobody"]) == {"keep": 2, "moor": 1}
    assert store.versions([]) == {}


@pytest.mark.parametrize("name", ["nobody", "", TOO_LONG * 3], ids=["plain", "empty", "too long"])
def test_an_unknown_name_finds_nothing(store, name):
    store.commit(write(entries=log(1), receipt=RECEIPT, claim_channel="C1"))
    assert store.load(name) is None
    assert store.load("keep", name, NOW) == Loaded(1, b"v1", None)
    assert list(store.entries(name, 5)) == []
    assert store.campaign_in(name) is None


def test_every_campaign_is_listed_once_and_a_log_alone_is_none(store):
    store.commit(write(campaign="one", entries=log(3), receipt=RECEIPT, claim_channel="C1"))
    store.commit(write(campaign="two"))
    store.put_entries("half restored", log(2))
    assert sorted(store.campaigns()) == ["one", "two"]


def test_a_load_gives_the_latest_version(store):
    store.commit(write(1))
    store.commit(write(2))
    assert store.load("keep") == Loaded(2, b"v2", None)


@pytest.mark.parametrize("body", [b"", bytes(range(256))], ids=["empty", "every byte"])
def test_names_and_bytes_come_back_as_they_went_in(store, body):
    name = "campaign#D'Artagnan; 🎲 %_"
    store.commit(Write(name, 1, body, NOW, ((1, body),), Receipt(name, body, NOW + 1), NOW, name))
    assert store.load(name, name, NOW) == Loaded(1, body, body)
    assert list(store.entries(name, 1)) == [(1, body)]
    assert store.campaign_in(name) == name
    assert list(store.due(NOW)) == [name]


@pytest.mark.parametrize("version", [1, 2, 4])
def test_a_write_out_of_turn_changes_nothing(store, version):
    store.commit(write(1))
    store.commit(write(2))
    with pytest.raises(Conflict):
        store.commit(
            write(version, document=b"x", entries=log(1), receipt=RECEIPT, due=1, claim_channel="C1")
        )
    assert store.load("keep", "key", NOW) == Loaded(2, b"v2", None)
    assert list(store.entries("keep", 1)) == []
    assert store.campaign_in("C1") is None
    assert list(store.due(NOW)) == []


def test_a_campaign_starts_at_version_one(store):
    with pytest.raises(Conflict):
        store.commit(write(2))
    assert store.load("keep") is None


def test_a_receipt_holds_its_key_until_it_expires(store):
    store.commit(write(1, receipt=RECEIPT))
    again = write(2, receipt=Receipt("key", b"again", 3_000))
    with pytest.raises(Conflict):
        store.commit(again._replace(now=1_999))
    assert store.load("keep", "key", 1_999) == Loaded(1, b"v1", b"done")
    assert store.load("keep", "key", 2_000) == Loaded(1, b"v1", None)
    store.commit(again._replace(now=2_000))
    assert store.load("keep", "key", 2_000) == Loaded(2, b"v2", b"again")


def test_a_receipt_outlasts_later_writes_and_tidying(store):
    store.commit(write(1, receipt=RECEIPT))
    store.commit(write(2))
    store.tidy(1_999)
    assert store.load("keep", "key", 1_999) == Loaded(2, b"v2", b"done")


def test_campaigns_share_neither_receipts_nor_entries(store):
    store.commit(write(receipt=RECEIPT, entries=log(2)))
    store.commit(write(1, "keep2"))
    assert store.load("keep2", "key", NOW).receipt is None
    assert list(store.entries("keep2", 2)) == []
    store.commit(write(2, "keep2", receipt=RECEIPT._replace(body=b"other")))
    assert store.load("keep", "key", NOW).receipt == b"done"


@pytest.mark.parametrize(
    ("newest", "batch"), [(12, 25), (12, 4), (10, 3), (1, 1), (0, 5), (-1, 5), (10**30, 5)]
)
def test_entries_run_from_the_newest_asked_for_back_to_the_first(store, newest, batch):
    store.commit(write(entries=log(12), receipt=RECEIPT))
    expected = [entry for entry in reversed(log(12)) if entry[0] <= newest]
    assert list(store.entries("keep", newest, batch)) == expected


def test_play_goes_on_while_the_log_is_being_read(store):
    store.commit(write(1, entries=log(4)))
    reading = store.entries("keep", 4, batch=2)
    assert next(reading)[0] == 4
    store.commit(write(2, entries=((5, b"new"),)))
    assert [number for number, _ in reading] == [3, 2, 1]


def test_a_restored_log_is_there_once_its_campaign_is(store):
    store.put_entries("keep", [])
    store.put_entries("keep", [(1, b"stale"), (1, b"from a restore that broke off")])
    store.put_entries("keep", iter(log(60)))
    assert store.load("keep") is None
    store.commit(write())
    assert tuple(store.entries("keep", 60)) == log(60)[::-1]


def test_a_channel_has_one_campaign_until_it_is_released(store):
    store.commit(write(1, claim_channel="C1"))
    with pytest.raises(ChannelTaken):
        store.commit(write(1, "other", claim_channel="C1", entries=log(1), receipt=RECEIPT))
    assert store.load("other") is None
    store.commit(write(2, claim_channel="C2", release_channel="C1"))
    store.commit(write(1, "other", claim_channel="C1"))
    assert (store.campaign_in("C1"), store.campaign_in("C2")) == ("other", "keep")


def test_claiming_again_or_releasing_a_free_channel_is_harmless(store):
    store.commit(write(1, claim_channel="C1"))
    store.commit(write(2, claim_channel="C1", release_channel="free"))
    store.commit(write(3, claim_channel="C1", release_channel="C1"))
    assert store.campaign_in("C1") == "keep"


def test_a_campaign_cannot_release_anothers_channel(store):
    store.commit(write(claim_channel="C1"))
    with pytest.raises(ChannelTaken):
        store.commit(write(1, "other", release_channel="C1"))
    assert store.campaign_in("C1") == "keep"


def test_a_lost_race_is_reported_before_a_taken_channel(store):
    store.commit(write(claim_channel="C1"))
    store.commit(write(1, "other"))
    with pytest.raises(Conflict):
        store.commit(write(1, "other", claim_channel="C1"))


def test_due_finds_the_campaigns_whose_time_has_come(store):
    store.commit(write(1, "idle"))
    for due in range(12):
        store.commit(write(1, f"c{due:02}", due=due))
    assert sorted(store.due(10)) == [f"c{due:02}" for due in range(11)]


def test_every_write_restates_when_the_campaign_is_due(store):
    store.commit(write(1, due=5))
    store.commit(write(2, due=50))
    assert (list(store.due(49)), list(store.due(50))) == ([], ["keep"])
    store.commit(write(3))
    assert list(store.due(50)) == []


def test_the_largest_items_fit(store):
    name, body = "n" * NAME_BYTES, bytes(ITEM_BYTES)
    store.commit(Write(name, 1, body, NOW, ((1, body),), Receipt(name, body, NOW + 1), NOW, name))
    assert store.load(name, name, NOW) == Loaded(1, body, body)
    assert list(store.entries(name, 1)) == [(1, body)]


def test_the_longest_write_fits(store):
    store.commit(write(entries=log(WRITE_ENTRIES), receipt=RECEIPT, claim_channel="C2", release_channel="C1"))
    assert len(list(store.entries("keep", WRITE_ENTRIES, 100))) == WRITE_ENTRIES


OVERSIZED = {
    "document": {"document": TOO_BIG},
    "entry": {"entries": ((1, TOO_BIG),)},
    "receipt": {"receipt": RECEIPT._replace(body=TOO_BIG)},
    "key": {"receipt": RECEIPT._replace(key=TOO_LONG)},
    "id": {"campaign": TOO_LONG},
    "channel": {"claim_channel": TOO_LONG},
    "count": {"entries": log(WRITE_ENTRIES + 1)},
    "total": {"entries": tuple((number, bytes(ITEM_BYTES)) for number in range(1, 11))},
}


@pytest.mark.parametrize("part", OVERSIZED)
def test_too_large_a_write_is_refused_whole(store, part):
    oversized = write(**OVERSIZED[part])
    with pytest.raises(TooLarge, match="the limit is"):
        store.commit(oversized)
    assert store.load(oversized.campaign) is None


def test_a_restored_log_with_too_large_an_entry_is_refused_whole(store):
    with pytest.raises(TooLarge, match="Log entry 31"):
        store.put_entries("keep", [*log(30), (31, TOO_BIG)])
    assert list(store.entries("keep", 31)) == []


def test_sixteen_racing_writers_each_count_once(store):
    store.commit(write())

    def play(writer):
        while True:
            version = store.load("keep").version
            try:
                return store.commit(write(version + 1, entries=((version, bytes([writer])),)))
            except Conflict:
                continue

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(play, range(16)))
    assert store.load("keep").version == 17
    assert sorted(body[0] for _, body in store.entries("keep", 99)) == list(range(16))


def test_an_expired_draft_takes_its_log_with_it_unless_the_campaign_was_made(store):
    assert store.load_draft("given up") is None
    for campaign, expires in (("given up", NOW), ("made", NOW), ("under way", NOW + 1)):
        store.put_draft(campaign, Draft(b"draft", expires))
        store.put_entries(campaign, log(30))
    store.commit(write(campaign="made"))
    assert list(store.due(NOW)) == []
    store.tidy(NOW)
    left = [
        (len(list(store.entries(id, 99))), store.load_draft(id)) for id in ("given up", "made", "under way")
    ]
    assert left == [(0, None), (30, None), (30, Draft(b"draft", NOW + 1))]


def test_entries_are_fetched_by_their_numbers(store):
    store.put_entries("keep", [(number, b"%d" % number) for number in range(1, 121)])
    wanted = [*range(2, 121), 999]
    assert store.entries_at("keep", wanted) == {number: b"%d" % number for number in wanted[:-1]}
    assert store.entries_at("other", wanted) == {}


def test_parts_of_the_index_are_replaced_by_name_and_go_with_their_campaign(store):
    assert store.load_index("keep", ["log"]) == {}
    store.commit(Write("keep", 1, b"one", NOW))
    store.put_index("keep", {"log": b"old", "1": b"Thorn"})
    store.put_index("keep", {"log": b"new"})
    with pytest.raises(TooLarge):
        store.put_index("keep", {"log": b"newer", "1": bytes(ITEM_BYTES + 1)})
    assert store.load_index("keep", ["log", "1", "2"]) == {"log": b"new", "1": b"Thorn"}
    assert store.load_index("other", ["log"]) == {}
    store.delete("keep", 1, None, NOW)
    assert store.load_index("keep", ["log", "1"]) == {}
