"""Laying a message out in Block Kit, within Slack's limits and with users' text kept as text."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from blightkeeper.chat.slack.markup import escape, fitted, size, unescape
from blightkeeper.engine.character import Json
from blightkeeper.engine.names import plural

SECTION_LENGTH = 3_000
LABEL_LENGTH = 75
VALUE_LENGTH = 2_000
MAX_BUTTONS = 25
MAX_OPTIONS = 100
MAX_SECTIONS = 45
"""Of 50 blocks, so that there is room for the buttons and the footer."""
SHOWN_LENGTH = 9_800
"""In all blocks together. Slack has refused 11,341; we keep to 10,000, with room for a closing line."""
TEXT_LENGTH = 39_000
GAUGE_CELLS = 6

_IN_THE_CHANNEL = "To act on this, type /blight in the campaign's channel."
_FORMATTING = re.compile(r"[*~`]|(?<![^\W_])_|_(?![^\W_])|^>")
_COMMAND = re.compile(r"`[^`]+`")
_ENCODER = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False)
# Slack may send these back as entities.
_AS_JSON_ESCAPES = {ord(letter): f"\\u{ord(letter):04x}" for letter in "&<>"}


class Row(NamedTuple):
    """One line of a message."""

    plain: str
    marked: str | None
    """In mrkdwn, escaped. None if mrkdwn would mangle it: there is no way to escape a `*` or a `_`."""


def literal(text: str, *, icon: str = "", bold: bool = False) -> Row:
    """A line to be shown letter for letter."""
    if _FORMATTING.search(text):
        return Row(text, None)
    marked = f"*{escape(text)}*" if bold else escape(text)
    return Row(text, f"{icon} {marked}" if icon else marked)


def said(text: str) -> Row:
    """A line of our own, in which text in backticks is a command."""
    return Row(text, None if _FORMATTING.search(_COMMAND.sub("x", text)) else escape(text))


def gauge(reading: Json, name: str = "") -> Row:
    text = f"{name}{', ' if name else ''}{reading['label']}: {reading['text']}"
    return literal(text, icon=bar(reading))


def bar(reading: Json) -> str:
    """It is empty only for the untouched, and full only at the bad end."""
    share = (reading["value"] - reading["start"]) / (reading["end"] - reading["start"] or 1)
    filled = GAUGE_CELLS if share >= 1 else max(share > 0, int(share * GAUGE_CELLS + 1e-9))
    return "▰" * filled + "▱" * (GAUGE_CELLS - filled)


def plain_text(text: str, most: int) -> Json:
    return {"type": "plain_text", "text": fitted(text, most), "emoji": True}


def _mrkdwn(marked: str) -> Json:
    return {"type": "mrkdwn", "text": marked, "verbatim": True}


def button(label: str, kind: str, campaign_id: str, /, *, primary: bool = False, **order: Any) -> Json:
    """`kind` names what answers a press. The order is only a request: each press is authorised anew."""
    return {
        "type": "button",
        "action_id": kind,
        "text": plain_text(label, LABEL_LENGTH),
        "value": _ENCODER.encode({"campaign": campaign_id} | order).translate(_AS_JSON_ESCAPES),
    } | ({"style": "primary"} if primary else {})


def choice(label: str, value: str) -> Json:
    return {"text": plain_text(label, LABEL_LENGTH), "value": value}


def message(rows: Sequence[Row], buttons: Iterable[Json] = (), footer: str = "") -> Json:
    """The top-level text says it all again, for notifications and screen readers."""
    blocks: list[Json] = []
    # An action_id must be unique in its block.
    numbered = [each | {"action_id": f"{each['action_id']}:{n}"} for n, each in enumerate(buttons)]
    if numbered:
        blocks.append({"type": "actions", "elements": numbered[:MAX_BUTTONS]})
    if footer:
        blocks.append({"type": "context", "elements": [plain_text(footer, SECTION_LENGTH)]})
    text = fitted("\n".join(row.plain for row in rows), TEXT_LENGTH)
    return {
        "text": text,
        "mrkdwn": False,
        "blocks": _sections(rows, SHOWN_LENGTH - _length(blocks)) + blocks,
    }


def joined(messages: Sequence[Json]) -> Json:
    """Several messages as one. If they do not fit together, the longest give way."""
    parts, room = [each["blocks"] for each in messages], SHOWN_LENGTH
    for done, n in enumerate(sorted(range(len(parts)), key=lambda n: _length(parts[n]))):
        share = room // (len(parts) - done)
        if _length(parts[n]) > share:
            rows = [literal(line) for line in unescape(messages[n]["text"]).split("\n")]
            others = [block for block in parts[n] if block["type"] != "section"]
            parts[n] = _sections(rows, share - _length(others)) + others
        room -= _length(parts[n])
    *body, last = (block for part in parts for block in part)
    text = fitted(unescape("\n".join(each["text"] for each in messages)), TEXT_LENGTH)
    return messages[0] | {"text": text, "blocks": [*body[: MAX_SECTIONS + 4], last]}


def _length(part: object) -> int:
    """The letters that some blocks show, labels and menus included."""
    if isinstance(part, dict):
        return size(part["text"]) if isinstance(part.get("text"), str) else _length(list(part.values()))
    return sum(map(_length, part)) if isinstance(part, list) else 0


def note(*lines: str) -> Json:
    return message([said(line) for line in lines])


def direct(message: Json) -> Json:
    """For someone's direct messages. It has no buttons, as a press finds its campaign by the channel."""
    hint = {"type": "context", "elements": [plain_text(_IN_THE_CHANNEL, SECTION_LENGTH)]}
    return message | {"blocks": [hint if each["type"] == "actions" else each for each in message["blocks"]]}


def _sections(rows: Sequence[Row], room: int) -> list[Json]:
    texts: list[Json] = []
    for shown, (plain, marked) in enumerate(rows):
        if not plain:
            continue
        fits = marked and size(marked) <= SECTION_LENGTH
        text = _mrkdwn(marked) if marked and fits else plain_text(plain, SECTION_LENGTH)
        room -= size(text["text"]) + 1
        if room < 0 or len(texts) >= MAX_SECTIONS:
            left = plural(len(rows) - shown, "more line")
            texts.append(_mrkdwn(f"… and {left}. The page has room for all: `/blight link`."))
            break
        last = texts[-1] if texts else {"type": ""}
        if last["type"] == text["type"] and size(last["text"]) + size(text["text"]) < SECTION_LENGTH:
            last["text"] += f"\n{text['text']}"
        else:
            texts.append(text)
    return [{"type": "section", "text": text} for text in texts]
