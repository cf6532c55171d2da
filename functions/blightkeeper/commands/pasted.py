"""A command followed by pasted lines, which are entries whatever signs they hold."""

import re
from collections.abc import Collection

from blightkeeper.engine.names import matches, tidy

_LAST_OPTION = re.compile(r"""(?:^| )(\w+)=(?:["“][^"“”]*["”]|\S+)$""")
_NOTE = re.compile(r"(?:^| )#(?: |$)")


def split_pasted(lines: list[str], keys: Collection[str]) -> tuple[list[str], str, str]:
    """The lines that are entries, the options that follow them, and any `# note`."""
    cut = [_NOTE.split(tidy(line), maxsplit=1) for line in lines]
    entries = [parts[0] for parts in cut if parts[0]]
    options = ""
    while entries and (last := _LAST_OPTION.search(entries[-1])) and matches(last[1], keys):
        options = f" {last[0].strip()}{options}"
        entries[-1:] = [entries[-1][: last.start()]] if last.start() else []
    return entries, options, " ".join(note for parts in cut for note in parts[1:])
