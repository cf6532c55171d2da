"""Slack's limits on a message and a form, and our own rules for keeping users' text as text."""

import re

_LENGTH = {"section": 3_000, "header": 150, "context": 3_000}
# We mention a person, or link to the page, and nothing else.
_ALLOWED = re.compile(r"<@[A-Z0-9]+>|<https?://[^<>|]+/#[^<>|]+>")
_RAW = re.compile(r"[<>]|&(?!amp;|lt;|gt;)")


def _size(text):
    return len(text.encode("utf-16-le")) // 2


def _shown(part):
    if isinstance(part, dict) and isinstance(part.get("text"), str):
        yield part["text"]
    elif isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _shown(each)


def faults_in_message(message):
    text, blocks = message.get("text"), message.get("blocks", [])
    faults = list(_blocks(blocks, 50))
    if not text or _size(text) > 40_000 or _RAW.search(text) or message.get("mrkdwn") is not False:
        faults.append(f"the top-level text is missing, too long or not plain: {text!r:.200}")
    if sum(map(_size, _shown(blocks))) > 10_000:
        faults.append("the blocks hold over 10,000 characters in all")
    return faults


def faults_in_view(view):
    faults = [*_blocks(view["blocks"], 100), *_text(view["title"], 24), *_text(view["submit"], 24)]
    if _size(view.get("private_metadata", "")) > 3_000:
        faults.append("private_metadata is too long")
    return faults


def _blocks(blocks, most):
    ids = [block["block_id"] for block in blocks if "block_id" in block]
    if len(blocks) > most or len(set(ids)) < len(ids):
        yield f"{len(blocks)} blocks, or two with one id"
    for block in blocks:
        kind = block["type"]
        if kind in ("section", "header"):
            yield from _text(block["text"], _LENGTH[kind], marked=kind == "section")
            if len(block.get("fields", ())) > 10:
                yield "more than 10 fields"
            for field in block.get("fields", ()):
                yield from _text(field, 2_000, marked=True)
        elif kind == "input":
            yield from _text(block["label"], 2_000)
            yield from _text(block["hint"], 2_000) if "hint" in block else ()
            yield from _element(block["element"])
        elif kind == "context" and 0 < len(block["elements"]) <= 10:
            for element in block["elements"]:
                yield from _text(element, _LENGTH[kind], marked=True)
        elif kind == "actions" and 0 < len(block["elements"]) <= 25:
            if len({element["action_id"] for element in block["elements"]}) < len(block["elements"]):
                yield "two elements with one action_id"
            for element in block["elements"]:
                yield from _element(element)
        else:
            yield f"an unknown, empty or overfull block: {block!r:.200}"


def _text(text, most, marked=False):
    words = text["text"]
    if not 0 < _size(words) <= most:
        yield f"a text is empty or over {most} characters: {words:.200}"
    if text["type"] != "plain_text":
        if not (marked and text["type"] == "mrkdwn" and text.get("verbatim") is True):
            yield f"mrkdwn where it may not be, or not verbatim: {words:.200}"
        words = _ALLOWED.sub("", words)
    if _RAW.search(words):
        yield f"an unescaped &, < or >: {words:.200}"


def _element(element):
    if not 0 < len(element["action_id"]) <= 255:
        yield "an action_id is empty or too long"
    if element["type"] == "button":
        yield from _text(element["text"], 75)
        if not 0 < _size(element["value"]) <= 2_000:
            yield "a button's value is empty or too long"
    elif element["type"] in ("static_select", "multi_static_select"):
        groups = element.get("option_groups") or [element]
        options = [option for group in groups for option in group["options"]]
        initial = element.get("initial_options") or filter(None, [element.get("initial_option")])
        if not all(0 < len(group["options"]) <= 100 for group in groups):
            yield "a menu is empty or has over 100 options"
        if any(option not in options for option in initial):
            yield "an initial option is not among the options"
        for option in options:
            yield from _text(option["text"], 75)
            if not 0 < len(option["value"]) <= 150:
                yield "an option's value is empty or too long"
    elif element["type"] not in ("plain_text_input", "users_select") or element.get("initial_value") == "":
        yield f"an unknown element, or an empty initial value: {element!r:.200}"
