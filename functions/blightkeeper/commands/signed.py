"""H2: `stress Thorn +2`, where the amount's sign stands for the verb."""

import re

from blightkeeper.commands.words import split
from blightkeeper.engine.dice import MINUS_SIGNS
from blightkeeper.engine.events import Viewer
from blightkeeper.engine.game import Game
from blightkeeper.engine.names import fold, matches, same

_SIGNED = r"(?i)[-+] ?(?:[0-9(]|d[0-9%]|half )"


def with_signed_verb(game: Game, viewer: Viewer, line: str) -> str:
    """The line with the verb that its sign stands for, if it is of that kind."""
    if not game.rulebook.house:
        return line
    named = matches(line.partition(" ")[0], game.systems)
    system = game.systems[named[0]] if len(named) == 1 else None
    if not system or not system.signed:
        return line
    first, *words = split(line)[0]
    if not words or (fold(first.text) != system.name and matches(first.text, _other_words(game))):
        return line
    if matches(words[0].text, system.actions) and not same(words[0].text, game.names(viewer)):
        return line
    for before, word in zip([first, *words], words, strict=False):
        rest = line[word.start :].translate(MINUS_SIGNS)
        if re.match(_SIGNED, rest) and not before.raw.endswith("="):
            who, amount = line[words[0].start : word.start], line[word.start + 1 :].lstrip()
            return f"{system.name} {system.signed[rest[0]]} {who}{amount}"
    return line


def _other_words(game: Game) -> set[str]:
    return {action.name for action in game.rulebook.actions.values()}
