"""A row in Discord's Markdown, in which people's words stay words."""

import re

from blightkeeper.chat.messages import Row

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
    if row.is_link:
        text = f"<{row.text}>"
    else:
        # Nothing in a code span is markup, and a backslash there would be shown.
        parts = re.split(_COMMAND, row.text) if row.has_commands else [row.text]
        text = "".join(part if n % 2 else escape(part) for n, part in enumerate(parts))
    text = f"**{text}**" if row.bold and text else text
    return " ".join(filter(None, [row.icon, *map(mention, row.mentions), text]))


def mention(user: str) -> str:
    return f"<@{user}>"
