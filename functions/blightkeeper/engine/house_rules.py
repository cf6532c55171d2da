"""What a GM sets by hand: settings, random tables, records, and a character's state."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from blightkeeper.engine import hooks, limits
from blightkeeper.engine.actions import ANY_STATE, Who
from blightkeeper.engine.chapter import TABLE, Book, System
from blightkeeper.engine.character import Character, Json
from blightkeeper.engine.events import Audience
from blightkeeper.engine.game import Game
from blightkeeper.engine.names import listing, pick
from blightkeeper.engine.options import Choice, Flag, Many, Name, Text, Word
from blightkeeper.engine.perform import is_off
from blightkeeper.engine.places import PLACES, as_typed
from blightkeeper.engine.play import Play
from blightkeeper.engine.profile import hp_go_negative, settle_hp
from blightkeeper.engine.refusals import NeedsDie, Refusal
from blightkeeper.engine.rests import rest_heals
from blightkeeper.engine.rulebook import Rulebook
from blightkeeper.engine.table_entries import Entries, Faces


def _rows(entries: list[str]) -> Iterator[tuple[str, str]]:
    """Each entry with its faces, such as `4` or `1-3`."""
    for entry, run in groupby(enumerate(entries, 1), key=lambda face: face[1]):
        low, *higher = (face for face, _ in run)
        yield f"{low}-{higher[-1]}" if higher else str(low), entry


def _describe_table(entries: list[str]) -> str:
    return "; ".join(f"{entry} ({faces})" if "-" in faces else entry for faces, entry in _rows(entries))


TABLES = TABLE.book("table", _describe_table, public=False)

SYSTEMS_CHOSEN = TABLE.event(
    "systems", lambda who, systems: f"This campaign runs {listing(systems) or 'no system'}."
)
SETTING_CHANGED = TABLE.event("setting", "Set {setting}.", audience=Audience.GM)
TABLE_REPLACED = TABLE.event("table", "The {name} table is now a d{size}: {entries}.", audience=Audience.GM)
TABLE_ROLLED = TABLE.event("table-rolled", "On the {name} table: {entry}", audience=Audience.GM)
FORGOTTEN = TABLE.event("forgotten", "The {book} {name} is forgotten.", audience=Audience.GM)
FIXED = TABLE.event("fixed", "{who} is set by hand: {values}.")

SYSTEMS_OPTION = Many(Word("The systems that the campaign runs."))
TABLE.add_options(
    "settings",
    systems=SYSTEMS_OPTION,
    rest_heals=Flag(
        "Whether a long rest restores all HP. By default, where a 5e system runs.", clearable=True
    ),
    negative_hp=Flag("Whether HP go on below 0. By default, where only a GURPS system runs.", clearable=True),
)


def find_systems(rulebook: Rulebook, typed: list[str]) -> list[str]:
    """The systems named, in G6's order."""
    if typed == ["all"]:
        return list(rulebook.systems)
    chosen = {pick(word, rulebook.systems, "system") for word in typed}
    return [name for name in rulebook.systems if name in chosen]


def settings_of(game: Game) -> Json:
    """Every setting that applies, with its value."""
    own = {key: game.setting(key) for system in game.systems.values() for key in system.settings}
    shared = {"rest_heals": rest_heals(game), "negative_hp": hp_go_negative(game)}
    return {"systems": list(game.systems)} | shared | own


@TABLE.action("settings", takes=("settings",), who=Who.NONE, example="settings rest_heals=no")
def change_settings(play: Play, systems: list[str] | None = None, **given: Any) -> Json:
    """G1: change the campaign's settings; alone, show them."""
    game = play.game
    if systems is None and not given:
        play.tell(*(as_typed({key: value}) for key, value in settings_of(game).items()))
    if systems is not None:
        _choose_systems(play, find_systems(game.rulebook, systems))
    for name, value in given.items():
        # marshmallow nests dotted names: `darkone.three` arrives as `darkone={"three": ...}`.
        flat = (
            {f"{name}.{key}": each for key, each in value.items()}
            if isinstance(value, dict)
            else {name: value}
        )
        if name in game.rulebook.systems and name not in game.systems:
            raise Refusal(f"`{min(flat)}=` belongs to {name}. {is_off(game, name)}")
        for key, each in flat.items():
            game.change_setting(key, each)
        play.report(SETTING_CHANGED, setting=as_typed(flat))
    return {"settings": settings_of(game)}


def _choose_systems(play: Play, systems: list[str]) -> None:
    game = play.game
    ran = set(game.systems)
    game.change_setting("systems", systems)
    play.report(SYSTEMS_CHOSEN, systems=systems)
    for who in game.characters():
        for system, catch_up in play.in_turn(hooks.SHEET_CHANGED):
            if system.name not in ran:
                catch_up(play, who)
        settle_hp(game, who)


def random_tables(game: Game) -> dict[str, list[str]]:
    """F4: the running systems' tables, each as the GM has replaced it or else as shipped."""
    shipped = {name: entries for system in game.systems.values() for name, entries in system.tables.items()}
    return {name: list(game.records(TABLES).get(name, entries)) for name, entries in shipped.items()}


@TABLE.action(
    "table",
    {
        "name": Word("Which table.", required=True, positional=True),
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


def books_of(game: Game) -> dict[str, Book]:
    return {key: book for chapter in (TABLE, *game.systems.values()) for key, book in chapter.books.items()}


@TABLE.action(
    "forget",
    {
        "kind": Word("Such as place, hazard or deed.", required=True, positional=True),
        "name": Name("Which one.", required=True, positional=True),
    },
    who=Who.NONE,
    example="forget place Marsh",
    given=("place Marsh",),
)
def forget(play: Play, kind: str, name: str) -> None:
    """Drop a place, hazard or deed, or put a table back as it came."""
    game = play.game
    books = books_of(game)
    book = books[pick(kind, books, "kind of record")]
    name = pick(name, sorted(game.records(book)), book.key)
    if book is PLACES and (there := [who.name for who in game.characters() if who.place == name]):
        raise Refusal(f"{name} is not empty. `move` {listing(there)} elsewhere first.")
    play.at(hooks.FORGETTING, book, name)
    game.erase(book, name)
    play.report(FORGOTTEN, book=book.key, name=name)


@TABLE.action(
    "fix",
    takes=("fix",),
    states=ANY_STATE,
    example="fix Thorn contamination.level=3 contamination.mutations=rasping,belly-maw",
)
def fix(play: Play, who: Character, **systems: Json) -> None:
    """G15: set a character's state by hand, for a campaign that is under way. It rolls nothing."""
    if not systems:
        raise Refusal("Say what to set, as `SYSTEM.KEY=VALUE`. `help fix` lists the keys.")
    play.manual = True
    for system, apply in play.in_turn(hooks.FIXED):
        if values := systems.get(system.name):
            _report_fixed(play, who, system, values)
            try:
                apply(play, who, values)
            except NeedsDie as die:
                raise Refusal(f"That state needs a die ({die.reason}), and `fix` rolls none.") from None


def _report_fixed(play: Play, who: Character, system: System, values: Json) -> None:
    """V2: state that is declared `gm=True` is a secret, and so is setting it."""
    options = system.groups["fix"]
    named = {f"{system.name}.{key}": value for key, value in values.items()}
    for secret in (False, True):
        if some := {key: value for key, value in named.items() if options[key].gm is secret}:
            play.report(FIXED, who, values=as_typed(some))
            play.amend(-1, Audience.GM if secret else Audience.PARTY)
