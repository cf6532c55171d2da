"""Play by post: who is called, and what only a GM is offered."""

from blightkeeper.service.schedule.sweep import sweep
from tests.support.slack import controls

DAY = 24 * 60 * 60


def called(message):
    return {user for user in ("UGM", "UANN", "UBOB") if f"<@{user}>" in str(message["blocks"])}


def test_an_ask_calls_only_those_who_are_still_to_roll(club):
    ask = club.gm.type("ask party check dc=12").public
    assert called(ask) == {"UANN", "UBOB"}
    club.ann.press(ask, "Roll")
    assert called(ask) == {"UBOB"}


def test_a_digest_calls_nobody_for_what_the_channel_may_not_see(club, slack):
    for text in ("settings contamination.visible=owner", "fix Thorn contamination.level=1"):
        club.gm.type(text)
    club.gm.type("schedule rest at=07:00 tz=UTC")
    club.host.dice.loaded = [1, 6]
    club.host.clock.now += DAY
    sweep(club.host.service)
    assert "scheduled rest" in slack.channel()[-1]["text"] and not called(slack.channel()[-1])
    assert "level 2" in slack.channel("UANN")[-1]["text"]


def test_the_channel_is_not_shown_where_a_stopped_journey_was_bound(club):
    for text in ("place Fen", "place Lair", "fix Wren contamination.level=1", "die Wren"):
        club.gm.type(text)
    told = club.gm.type("travel Thorn Fen:2d Lair:1d")
    assert "Go on without stopping" not in controls(told.public) and "Lair" not in str(told.public)
    assert "Now in Lair" in club.gm.press(told.private, "Go on without stopping").public["text"]
