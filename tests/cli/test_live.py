"""The sockets of a real `blightkeeper serve`, with its several processes."""

import time
from contextlib import ExitStack, closing

import pytest

from blightkeeper.stores.sqlite import SqliteStore
from tests.support.server import serving
from tests.support.sockets import PageSocket
from tests.support.table import Host


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The server, and this process on the same database."""
    db = tmp_path_factory.mktemp("live") / "a.db"
    with serving(db) as server, closing(SqliteStore(db, timeout=60)) as store:
        yield server, Host(store, clock=time.time)


@pytest.fixture
def gm(site):
    seat = site[1].table()
    seat.do("add Thorn max_hp=40", "add Wren")
    return seat


@pytest.fixture
def connect(site):
    with ExitStack() as pages:
        yield lambda *seat: pages.enter_context(closing(PageSocket(site[0].url, *seat)))


def version(seat):
    return seat.call("GET").headers["ETag"].strip('"')


def test_a_play_from_any_process_reaches_the_pages_of_every_worker(site, gm, connect):
    pages = [connect(gm.id, gm.token) for _ in range(100)]
    assert {page.version for page in pages} == {version(gm)}
    gm.do("damage Thorn 1")
    assert {page.hear() for page in pages} == {version(gm)}
    assert site[0].call("POST", f"/campaigns/{gm.id}/commands", gm.token, {"text": "day"})[0] == 200
    assert {page.hear() for page in pages} == {version(gm)}


def test_a_secret_play_sends_a_player_nothing(gm, connect):
    player = gm.player("Thorn")
    gms, players = connect(gm.id, gm.token), connect(gm.id, player.token)
    for secret in "add Ghoul npc=yes", "roll 1d20 rolls=7 secret=yes", "damage Ghoul 1":
        gm.do(secret)
        assert gms.hear() == version(gm)
    gm.do("damage Thorn 1")
    assert players.hear() == version(player) != players.version


def test_a_heartbeat_is_answered_with_the_version(gm, connect):
    assert connect(gm.id, gm.token).heartbeat() == version(gm)


def test_a_revoked_link_is_cut_off_and_the_gm_hears_of_it(gm, connect):
    player = gm.player("Thorn")
    gms, players = connect(gm.id, gm.token), connect(gm.id, player.token)
    gm.call("DELETE", f"/links/{player.link_id}")
    assert players.hear() is None
    assert players.is_closed_next()
    assert gms.hear() == version(gm) != gms.version


def test_a_wrong_token_or_campaign_is_turned_away(gm, connect):
    for page in connect(gm.id, "wrong"), connect("elsewhere", gm.token):
        assert page.version is None
        assert page.is_closed_next()


@pytest.mark.parametrize(
    "message", ["hello", "[" * 5000, "[]", r'{"campaign": "\ud800", "token": ""}'], ids=len
)
def test_nonsense_ends_the_conversation(connect, message):
    page = connect()
    page.send(message)
    assert page.hear() is None
    assert page.is_closed_next()
