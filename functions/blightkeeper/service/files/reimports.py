"""What a file may change on a character who is here already. What has happened in play stands."""

from collections.abc import Collection
from typing import Any, NamedTuple

from blightkeeper.engine.character import Character, Json, State
from blightkeeper.engine.names import fold
from blightkeeper.rules.core.sheet import SAVES, number_on

HIT_POINTS = ("hp", "temp_hp")
ARRANGEMENTS = ("away", "npc")


class LastImport(State, system="import"):
    """What files last said of a character, to tell a change in the file from a change in play."""

    fields: Json = {}  # noqa: RUF012
    assumed: list[str] = []  # noqa: RUF012
    name: str = ""
    """What their file calls them, so that it still finds them once they are renamed."""


class Update(NamedTuple):
    edits: Json
    """The fields to write. Some may hold these values already."""
    overruled: Json
    """The file's values that give way to the campaign's."""


def remember(who: Character, fields: Json, assumed: Collection[str]) -> None:
    last = who.state(LastImport)
    last.fields = last.fields | {key: value for key, value in fields.items() if key not in HIT_POINTS}
    last.assumed = sorted({*last.assumed} - fields.keys() | {*assumed})


def present(who: Character, key: str) -> Any:
    """A field's value in the campaign, or None."""
    return getattr(who, key) if key in HIT_POINTS else who.sheet.get(key)


def differs(one: object, other: object) -> bool:
    """A sheet stores no `False` and no empty list, so those are the same as nothing. A 0 is a value."""
    first, second = (None if value is False or value == [] else value for value in (one, other))
    return first != second


def plan_update(who: Character, fields: Json, assumed: Collection[str]) -> Update:
    last = who.state(LastImport)
    update = Update({}, {})
    for key, value in fields.items():
        if _campaign_decides(who, key, value, assumed=key in assumed):
            if differs(present(who, key), value):
                update.overruled[key] = value
        elif isinstance(value, list):
            update.edits[key] = _merged(who.sheet.get(key, []), last.fields.get(key, []), value)
        else:
            update.edits[key] = value
    # A modifier stood in for the save only while there was no score.
    for key in last.assumed:
        if key not in fields and SAVES.get(key) in fields and present(who, key) == last.fields[key]:
            update.edits[key] = "none"
    return update


def _campaign_decides(who: Character, key: str, value: Any, *, assumed: bool) -> bool:
    last, now = who.state(LastImport), present(who, key)
    if key in HIT_POINTS:
        return who.hp is not None or (key == "temp_hp" and (now > 0 or bool(last.fields)))
    if key in last.fields and last.fields[key] == value and (assumed or key not in last.assumed):
        return True
    if key in ARRANGEMENTS and key not in last.fields:
        return differs(now, value)
    if assumed and key == "max_hp":
        # A lower number in a plain HP column may well be the HP that they have left.
        return now is not None and value < now
    stood_in = key in last.assumed and now == last.fields[key]
    return assumed and not stood_in and number_on(who.sheet, key) is not None


def _merged(now: list[str], before: list[str], given: list[str]) -> list[str]:
    """The campaign's list, with what the file has gained and lost since it was last imported."""
    gained = [entry for entry in given if entry not in before and entry not in now]
    replaced = set(map(_stem, gained))
    lost = [entry for entry in before if entry not in given]
    return [
        entry for entry in now if entry in given or (entry not in lost and _stem(entry) not in replaced)
    ] + gained


def _stem(entry: str) -> str:
    """`Greed (9)` takes the place of `Greed (12)`."""
    name, _, detail = fold(entry).partition(" (")
    return name if detail.removesuffix(")").isdigit() else fold(entry)
