"""F4, H9: the campaign's random tables."""

from collections.abc import Iterator
from itertools import groupby

from blightkeeper.engine import limits
from blightkeeper.engine.actions import Who
from blightkeeper.engine.character import Json
from blightkeeper.engine.events import Audience
from blightkeeper.engine.game import Game
from blightkeeper.engine.names import pick
from blightkeeper.engine.options import Choice, Text, Word
from blightkeeper.engine.play import Play
from blightkeeper.engine.refusals import Refusal
from blightkeeper.rules.core.declaration import CORE
from blightkeeper.rules.core.table_entries import Entries, Faces


def _rows(entries: list[str]) -> Iterator[tuple[str, str]]:
    """Each entry with its faces, such as `4` or `1-3`."""
    for entry, run in groupby(enumerate(entries, 1), key=lambda face: face[1]):
        low, *higher = (face for face, _ in run)
        yield f"{low}-{higher[-1]}" if higher else str(low), entry


def _describe_table(entries: list[str]) -> str:
    return "; ".join(f"{entry} ({faces})" if "-" in faces else entry for faces, entry in _rows(entries))


TABLES = CORE.record_kind("table", _describe_table, public=False)


TABLE_REPLACED = CORE.event("table", "The {name} table is now a d{size}: {entries}.", audience=Audience.GM)


TABLE_ROLLED = CORE.event("table-rolled", "On the {name} table: {entry}", audience=Audience.GM)


def random_tables(game: Game) -> dict[str, list[str]]:
    """F4: the running systems' tables, each as the GM has replaced it or else as shipped."""
    shipped = {name: entries for system in game.systems.values() for name, entries in system.tables.items()}
    return {name: list(game.records(TABLES).get(name, entries)) for name, entries in shipped.items()}


@CORE.action(
    "table",
    {
        "name": Word("Which table.", required=True, positional=True, offer=random_tables),
        "do": Choice(
            "What to do. Left out, entries replace the table, and no entries show it.",
            ("show", "roll", "add", "replace"),
            {"list": "show", "view": "show", "append": "add"},
            positional=True,
        ),
        "entries": Entries(
            Text("Each in quotes, or one to a line. Numbers in front, such as 1-3, are its faces."),
            positional=True,
        ),
    },
    who=Who.NONE,
    current=lambda game, name: {"entries": random_tables(game).get(name)},
    example='table diseases "sewer cough" "grey flux"',
)
def replace_table(play: Play, name: str, do: str | None, entries: Faces | None) -> Json:
    """F4, H9: show one of the campaign's random tables, roll on it, add to it or replace it."""
    tables = random_tables(play.game)
    if not tables:
        raise Refusal("No system in this campaign has a random table. `settings` shows which are running.")
    name = pick(name, tables, "table")
    if entries and entries.entries:
        if do in ("show", "roll"):
            raise Refusal(f"`table {name} {do}` takes no more words. Put quotes around an entry called that.")
        if entries.lone_word and not do:
            raise Refusal(
                f"“{entries.entries[0][:40]}” would be the whole table. Put it in quotes if you mean that, "
                f"or type `table {name}` and then `show`, `roll` or `add ENTRY`."
            )
        _write_table(play, name, tables[name] if do == "add" else [], entries)
    elif do in ("add", "replace"):
        raise Refusal(f'Give the entries, as in `table {name} {do} "grey flux"`.')
    elif do == "roll":
        size = len(tables[name])
        entry = tables[name][play.die(None, size, f"{name} table") - 1 if size > 1 else 0]
        play.report(TABLE_ROLLED, name=name, entry=entry)
        return {"entry": entry}
    else:
        play.tell(*(f"{faces}. {entry}" for faces, entry in _rows(tables[name])))
    return {}


def _write_table(play: Play, name: str, kept: list[str], new: Faces) -> None:
    if new.first not in (None, 1, len(kept) + 1):
        raise Refusal(
            f"The numbers in front start at {new.first}, and the next face is {len(kept) + 1}. "
            "Number the entries from there: a table is rolled with one die."
        )
    entries = kept + new.entries
    if len(entries) > limits.RECORDS:
        raise Refusal(f"That would make {len(entries)} entries: the limit is {limits.RECORDS}.")
    play.game.write(TABLES, name, entries)
    play.report(TABLE_REPLACED, name=name, size=len(entries), entries=TABLES.describe(entries))
