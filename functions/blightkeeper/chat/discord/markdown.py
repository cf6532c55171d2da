"""A row in Discord's Markdown, in which people's words stay words."""

import re

from blightkeeper.chat.messages import Row

MAX_MENTIONS = 50
INDENT = "\u2003\u2002"
"""Discord drops ordinary spaces at the start of a line."""

_MARKUP = (
    r"(?m)[\\*_~`|<\[]"
    r"|@(?=everyone|here)"
    r"|:(?=//|[\w+-]+:)"  # A link, or an emoji's name.
    r"|(?:^|(?<=^ ))[>#+-]"  # A quotation, a heading or a list.
    r"|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d\d\d))\.(?= )"
)
_COMMAND = r"(`[^`\n]+`)"


def escape(text: str) -> str:
    return re.sub(_MARKUP, r"\\\g<0>", text)


def marked(row: Row) -> str:
    called = map(mention, row.mentions[:MAX_MENTIONS])
    return " ".join(filter(None, [INDENT * row.indented, row.icon, *called, _emphasised(row)]))


def _emphasised(row: Row) -> str:
    if row.is_link:
        return f"<{row.text}>"
    lead, middle, aside = (_words(text, row.has_commands) for text in (row.lead, row.middle, row.aside))
    text = f"**{(lead + middle).strip()}**" if row.bold else f"**{lead}**{middle}" if lead else middle
    return f"{text.rstrip()} *{aside}*" if aside else text


def _words(text: str, has_commands: bool) -> str:
    # Nothing in a code span is markup, and a backslash there would be shown.
    parts = re.split(_COMMAND, text) if has_commands else [text]
    return "".join(part if n % 2 else escape(part) for n, part in enumerate(parts))


def mention(user: str) -> str:
    return f"<@{user}>"
