"""An evening of each system in chat, kept as a transcript, so that a change of wording is seen in review.

In a transcript, `gm> TEXT` is typed, `ann presses LABEL` is a tap, `ann enters FIELD VALUE` submits the
form that it opened, `dice 1 6` loads the next dice and `night` lets the schedule run. All else is what Slack
showed. To write the transcripts anew, run `python -m tests.evenings.test_evenings`.
"""

import re
import tempfile
from pathlib import Path

import pytest

from blightkeeper.chat.slack.markup import unescape
from blightkeeper.service.schedule.sweep import sweep
from blightkeeper.stores.sqlite import SqliteStore
from tests.support.slack import Club, controls, fake_slack

EVENINGS = sorted(Path(__file__).parent.glob("*.txt"))
STEP = re.compile(r"(gm|ann|bob)(>| presses| enters) ?(.*)|dice( \d+)+|night")
SYNTAX = re.compile(r"\w=|`(?!/blight)")
DAY = 24 * 60 * 60


def drawn(message):
    """A message as its readers see it, less the footer, whose id differs from run to run."""
    texts = (block["text"]["text"] for block in message["blocks"] if block["type"] == "section")
    rows = unescape("\n".join(texts)).replace("\u2003\u2002", "  ").split("\n")
    if buttons := [label for label, control in controls(message).items() if "value" in control]:
        rows.append(" ".join(f"[{label}]" for label in buttons))
    reader = message["only"] or message["channel"]
    margin = f"  {reader[1:].lower()}: " if reader.startswith("U") else "  | "
    return [margin + row for row in rows]


def take(club, step):
    if step[1]:
        user = getattr(club, step[1])
        if step[2] == ">":
            user.type(step[3])
        elif step[2] == " enters":
            user.submit(club.slack.views[-1], **dict([step[3].split(" ", 1)]))
        else:
            offering = [each for each in club.slack.seen_by(user.id) if step[3] in controls(each)]
            user.press(offering[-1], step[3])
    elif step[0] == "night":
        club.host.clock.now += DAY
        sweep(club.host.service)
    else:
        club.host.dice.loaded = [int(face) for face in step[0].split()[1:]]


def played(store, transcript):
    lines = []
    with fake_slack() as slack:
        club = Club(store, slack)
        for step in filter(None, map(STEP.fullmatch, transcript.split("\n"))):
            before = len(slack.messages)
            take(club, step)
            # Private messages are sent side by side, so they come in no fixed order.
            new = sorted(slack.messages[before:], key=lambda each: (each["only"] or "", each["channel"]))
            shown = [row for message in new for row in drawn(message)]
            lines += [step[0], *shown, *[""] * bool(shown)]
    return "\n".join(lines)


@pytest.mark.parametrize("path", EVENINGS, ids=lambda path: path.stem)
def test_an_evening_reads_as_it_was_written_down(sqlite_store, path):
    transcript = path.read_text(encoding="utf-8")
    assert played(sqlite_store, transcript) == transcript


@pytest.mark.parametrize("path", EVENINGS, ids=lambda path: path.stem)
def test_no_reply_of_an_evening_shows_syntax(path):
    replies = [line for line in path.read_text(encoding="utf-8").split("\n") if line.startswith("  ")]
    # Y2: plain words are echoed as the command that they were taken for.
    replies = [line for line in replies if "Understood as" not in line]
    assert replies
    assert [line for line in replies if SYNTAX.search(re.sub("`/blight[^`]*`", "", line))] == []


if __name__ == "__main__":
    for path in EVENINGS:
        with tempfile.TemporaryDirectory() as folder:
            store = SqliteStore(Path(folder) / "evening.db")
            path.write_text(played(store, path.read_text(encoding="utf-8")), encoding="utf-8")
