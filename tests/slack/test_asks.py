"""An ask in Slack, where a form needs the bot token."""

from tests.support.slack import Club

MODIFIER = "With a modifier…"


def test_without_a_bot_token_a_modifier_is_typed(sqlite_store, slack):
    club = Club(sqlite_store, slack, token="").begun()
    ask = club.gm.type("ask party check dc=15").public
    assert "`/blight answer bonus=5`" in club.ann.press(ask, MODIFIER).privately
