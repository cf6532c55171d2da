"""Who is let in: signatures, servers and channels."""

import json

import pytest
from nacl.signing import SigningKey

from blightkeeper.api.base import base_app
from blightkeeper.chat.discord.web import INTERACTIONS, make_blueprint
from tests.support.discord import CHANNEL, GUILD, PUBLIC_KEY
from tests.support.discord_club import DiscordClub, command_data, signed_headers
from tests.support.slack import Club, fake_slack, wsgi_sender

PING = '{"type": 1}'


def post(club, body, **signing):
    return club.workspace.sender(INTERACTIONS, body, signed_headers(body, club.host.clock(), **signing))


def test_a_ping_gets_a_pong(club):
    status, text = post(club, PING)
    assert (status, json.loads(text)) == (200, {"type": 1})


@pytest.mark.parametrize(
    "spoil",
    [
        lambda body, now: signed_headers(body, now, SigningKey(b"x" * 32)),
        lambda body, now: signed_headers(body + " ", now),
        lambda body, now: signed_headers(body, now - 301),
        lambda body, now: signed_headers(body, now + 301),
        lambda body, now: signed_headers(body, now) | {"X-Signature-Timestamp": str(int(now) + 1)},
        lambda body, now: signed_headers(body, now) | {"X-Signature-Ed25519": "zé"},
        lambda body, now: signed_headers(body, now) | {"X-Signature-Ed25519": "ab"},
        lambda body, now: {},
    ],
    ids=["key", "body", "old", "early", "timestamp", "not hex", "short", "none"],
)
def test_a_bad_or_stale_signature_gets_401_and_plays_nothing(club, spoil):
    body, before = json.dumps(club.gm.begin(2, command_data(command="day")).payload), club.stored()
    assert club.workspace.sender(INTERACTIONS, body, spoil(body, club.host.clock()))[0] == 401
    assert club.stored() == before


@pytest.mark.parametrize("key", ["", "not a key", PUBLIC_KEY[:-2]])
def test_without_a_sound_public_key_everything_is_refused(club, key):
    app = base_app(club.host.service)
    app.register_blueprint(make_blueprint(club.host.chat, key))
    status, text = wsgi_sender(app)(INTERACTIONS, PING, signed_headers(PING, club.host.clock()))
    assert status == 401 and "DISCORD_PUBLIC_KEY" in text


@pytest.mark.parametrize("body", ["", "[]", "{}", '{"type": 99}', '{"type": 2, "guild_id": "1"}'])
def test_a_signed_body_that_is_no_interaction_gets_400(club, body):
    assert post(club, body)[0] == 400


def test_a_direct_message_is_told_to_play_in_a_server(club):
    data = json.loads(post(club, json.dumps({"type": 2, "user": {"id": "1"}, "data": command_data()}))[1])
    assert data["data"]["flags"] == 64 and "server's channel" in str(data)


@pytest.mark.parametrize(
    ("guilds", "who", "admitted"),
    [
        ("", "gm", True),
        ("", "ann", False),
        (f"1, {GUILD}", "ann", True),
        (f"1,{GUILD}0", "gm", False),
        ("Any", "ann", True),
    ],
)
@pytest.mark.parametrize("way", ["start", "attach"])
def test_the_listed_servers_may_have_campaigns_or_else_the_apps_owner(
    sqlite_store, discord, guilds, who, admitted, way
):
    club = DiscordClub(sqlite_store, discord, guilds=guilds)
    page = club.host.table()
    text = {"start": "start Rot systems=taint", "attach": f"attach https://a.example/#{page.id}/{page.token}"}
    seen = getattr(club, who).type(text[way])
    assert bool(sqlite_store.campaign_in(club.channel_id)) == admitted
    assert seen.public if admitted else f"DISCORD_GUILDS={GUILD}" in seen.privately


def test_nobody_is_taken_for_the_owner_while_discord_cannot_say_who_that_is(sqlite_store, discord):
    discord.fail("application", 503, times=3)
    for token in ("a.discord.token", ""):
        club = DiscordClub(sqlite_store, discord, guilds="", token=token)
        assert club.gm.type("start Rot systems=taint").privately
        assert not sqlite_store.campaign_in(club.channel_id)


def test_servers_and_channels_are_blind_to_each_other(sqlite_store, discord):
    club = DiscordClub(sqlite_store, discord, guilds="any").begun()
    play = club.ann.type("damage 3").public
    abroad = club.workspace.user(club.gm.id, "902", guild="801")
    assert "no campaign" in club.workspace.user(club.gm.id, "903").type("party").privately
    assert abroad.type("start Other systems=taint").public
    assert "Thorn" not in abroad.type("party").privately + str(abroad.complete("damage T"))
    assert abroad.press(play, "Undo").privately
    assert club.page().sheet("Thorn")["hp"] == 17


def test_a_thread_plays_its_channels_campaign_and_is_answered_in_the_thread(club):
    gm = club.workspace.user(club.gm.id, "977", thread_of=CHANNEL)
    gm.type("add Ghoul npc=yes")
    for text in ("damage Thorn 3", "damage Thorn,Ghoul 3", "ask Thorn check dc=10"):
        shown = gm.type(text).public
        assert shown["channel"] == "977"
    club.workspace.user(club.ann.id, "977", thread_of=CHANNEL).press(shown, "Roll")
    assert not shown["components"] and club.page().sheet("Thorn")["hp"] == 14


def test_a_campaign_is_in_one_platform_at_a_time_and_keeps_its_players_on_each(club, sqlite_store):
    with fake_slack() as slack:
        other = Club(sqlite_store, slack)
        link = link_in(club.gm.type("link").private)
        assert "another channel" in other.gm.type(f"attach {link}").privately
        assert other.gm.type(f"attach {link_in(club.gm.type('detach').private)}").public
        assert other.gm.type("damage Thorn 3").public
        assert club.gm.type(f"attach {link_in(other.gm.type('detach').private)}").public
    assert "16" in club.ann.type("damage 1").public["text"]


def link_in(message):
    return next(word for word in message["text"].split() if word.startswith("https://"))
