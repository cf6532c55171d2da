"""V2-V4: the ways by which Slack reaches one person."""

import json

from tests.support.slack import controls


def test_where_the_bot_is_not_invited_a_secret_comes_as_a_direct_message(club, slack):
    slack.fail("chat.postEphemeral", "not_in_channel")
    club.gm.type("ask Thorn check secret=yes")
    (direct,) = slack.channel("UANN")
    assert "A roll that the GM" in direct["text"] and not controls(direct)
    assert "Roll" in controls(club.ann.type("").private)


def test_a_hidden_ask_reaches_only_those_asked(club, slack):
    club.gm.type("ask Thorn check dc=17 secret=yes")
    ask = slack.seen_by("UANN")[-1]
    assert ask["only"] == "UANN" and "dc=17" not in json.dumps(ask)
    assert club.ann.press(ask, "Roll").privately == "Done."
    assert "17" in slack.seen_by("UGM")[-1]["text"] and "Nobody is left" in ask["text"]
