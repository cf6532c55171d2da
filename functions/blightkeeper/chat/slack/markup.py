"""Slack's markup: out of what people type, and kept out of what we send back."""

import re

from blightkeeper.chat.lengths import clipped

_TAG = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_WRAPPED = re.compile(r"(```|[`*_~])((?:(?!\1).|(?<=\w)_(?=\w))+)\1", re.DOTALL)
_CUT_ENTITY = re.compile(r"&[a-z]*…$")


def as_typed(text: str) -> str:
    """A slash command's text as its author saw it. A person stays `<@U123>`."""
    text = text.strip()
    while wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[2].strip()
    return unescape(_TAG.sub(_untagged, text))


def _untagged(tag: re.Match[str]) -> str:
    target, label = tag.groups()
    if target.startswith("@") or (target[0] in "!#" and not label):
        return f"<{target}>"
    # Slack makes a link of a word such as Mr.Black, and shortens the label of a pasted address.
    scheme, _, address = target.partition("://")
    is_pasted = scheme in ("http", "https") and address.rstrip("/").lower() != (label or "").lower()
    return target if is_pasted or not label else label


def unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def fitted(text: str, most: int) -> str:
    """Escaped, and cut to a limit."""
    return _CUT_ENTITY.sub("…", clipped(escape(text), most))
