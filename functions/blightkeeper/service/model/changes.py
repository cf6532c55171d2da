"""What a command changed in the stored game, and how to put it back."""

from collections.abc import Iterator

from blightkeeper.engine.character import Json
from blightkeeper.service.model.entries import Change

CHARACTER = "character"
ADMIN = "admin"
"""The section under which an entry keeps its changes to the campaign's arrangements."""
_NEVER_UNDONE = "joined"


def changes_between(before: Json, after: Json) -> list[Change]:
    """Each record that differs, and for a character each part, with its earlier value."""
    changes: list[Change] = []
    for section in after:
        if section == _NEVER_UNDONE:
            continue
        old, new = before.get(section, {}), after[section]
        for key in _differing(old, new):
            if section == CHARACTER and key in old and key in new:
                changes += [
                    ([section, key, part], old[key].get(part)) for part in _differing(old[key], new[key])
                ]
            else:
                changes.append(([section, key], old.get(key)))
    return changes


def _differing(old: Json, new: Json) -> Iterator[str]:
    if old is not new:
        yield from (key for key, value in new.items() if (was := old.get(key)) is not value and was != value)
        yield from (key for key in old if key not in new)


def reverted(game: Json, changes: list[Change]) -> Json:
    """A copy of the game with those parts as they were."""
    game = dict(game)
    for (*parents, last), value in changes:
        if parents == [ADMIN] and ADMIN not in game:
            continue
        holder = game
        for key in parents:
            holder[key] = dict(holder.get(key, {}))
            holder = holder[key]
        if value is None:
            holder.pop(last, None)
        else:
            holder[last] = value
    return game


def characters_in(changes: list[Change]) -> list[int]:
    return sorted({int(path[1]) for path, _ in changes if path[0] == CHARACTER})
