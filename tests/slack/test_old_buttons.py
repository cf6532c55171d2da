"""Buttons and forms that a format 1 release posted still work, in the campaign that it stored."""

import gzip
import json
from contextlib import closing

import pytest

from blightkeeper.stores.sqlite import SqliteStore
from tests.support.slack import Club
from tests.support.table import ROOT, Clock

FIXTURE = ROOT / "tests/fixtures/format-1-slack-buttons.json"
"""Each reply address in it is replaced by the word RESPONSE_URL."""
POSTED = json.loads(FIXTURE.read_text())

# Who presses, and words from the answer or from the form that opens.
PRESSES = {
    "add": ("ann", "Max HP"),
    "home": ("ann", "17/20"),
    "next day": ("gm", "day 3"),
    "offer": ("bob", "Wren"),
    "undo": ("ann", "Taken back"),
    "roll": ("ann", "against DC 15"),
    "advantage": ("ann", "2d20"),
    "i rolled": ("ann", "Roll a d20"),
    "missing": ("gm", "Wren"),
    "face of an ask": ("ann", "You rolled 17"),
    "card's roll": ("ann", "against DC 15"),
    "card's offer": ("ann", "jade"),
    "edit": ("ann", "Thorn"),
    "party": ("ann", "Wren"),
    "link": ("ann", "https://blight.example/#"),
    "menu": ("ann", "Amount"),
    "board": ("gm", "17/20"),
    "ask": ("gm", "Command"),
    "face of a command": ("ann", "You rolled 2"),
    "typed face": ("ann", "73"),
    "face of a form": ("ann", "You rolled 4"),
}
SUBMISSIONS = {
    "add": ("ann", {"name": "Briar", "max_hp": "9"}, "Briar"),
    "edit": ("ann", {"max_hp": "31"}, "31"),
    "ask": ("gm", {"who": ["Wren"], "command": "check dc=12"}, "Still to roll: Wren"),
    "action": ("ann", {"amount": "4"}, "13"),
}


@pytest.fixture
def club(sqlite_path, slack):
    sqlite_path.write_bytes(gzip.decompress(FIXTURE.with_suffix(".sqlite.gz").read_bytes()))
    with closing(SqliteStore(sqlite_path)) as store:
        club = Club(store, slack, clock=Clock(POSTED["now"]))
        # The stand-in starts counting again, and must not repeat an id that the stored campaign has seen.
        for _ in range(100):
            slack.trigger()
        yield club


def addressed(posted, slack, user):
    source = slack.show("C1", None, said("The message that was pressed."))
    return json.loads(json.dumps(posted).replace("RESPONSE_URL", slack.response_url("C1", user.id, source)))


def said(text, *blocks):
    section = {"type": "section", "text": {"type": "plain_text", "text": text}}
    return {"text": text, "mrkdwn": False, "blocks": [section, *blocks]}


@pytest.mark.parametrize("name", POSTED["buttons"])
def test_a_button_still_works(club, slack, name):
    role, expected = PRESSES[name]
    user = getattr(club, role)
    posted = addressed(POSTED["buttons"][name], slack, user)
    message = slack.show("C1", user.id if posted["private"] else None, said("An old message."))
    typed = {"values": {"face": {"value": {"value": "73"}}}}
    seen = user.use(message, posted["element"], state=typed)
    assert expected in str([[each["text"] for each in (message, *seen)], slack.views])
    assert "out of date" not in str(seen) and "went wrong" not in str(seen)


@pytest.mark.parametrize("name", POSTED["forms"])
def test_a_form_that_was_left_open_still_works(club, slack, name):
    role, entered, expected = SUBMISSIONS[name]
    user = getattr(club, role)
    assert expected in user.submit(addressed(POSTED["forms"][name], slack, user), **entered).public["text"]
