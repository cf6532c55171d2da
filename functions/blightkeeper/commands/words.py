"""Cutting a typed line into words."""

import re
from typing import NamedTuple

from blightkeeper.engine.quotes import read_word

_COMMENT = re.compile(r"#(?![0-9])")


class Word(NamedTuple):
    text: str
    bare: int
    """How many of its first letters were outside quotes."""
    quoted: bool
    start: int
    """Where it begins in the line."""
    raw: str
    """The word as typed, with its quotes."""


def split(line: str) -> tuple[list[Word], str]:
    """The words of a tidied line, and its `# comment`."""
    words: list[Word] = []
    at = 0
    while at < len(line):
        if _COMMENT.match(line, at):
            return words, line[at + 1 :].strip()
        text, bare, end = read_word(line, at)
        words.append(Word(text, len(text) if bare is None else bare, bare is not None, at, line[at:end]))
        at = end + 1
    return words, ""
