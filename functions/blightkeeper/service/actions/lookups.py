"""The commands that only look: `show`, `party`, `log` and `help`."""

from blightkeeper.commands.help import help_page
from blightkeeper.engine.actions import Access, Who
from blightkeeper.engine.character import Json
from blightkeeper.engine.durations import day_of, moment
from blightkeeper.engine.option_text import as_typed
from blightkeeper.engine.options import Text
from blightkeeper.engine.who import Target, own_characters
from blightkeeper.service.reading.history import log_page
from blightkeeper.service.reading.views import character_view, known_characters
from blightkeeper.service.transaction import CAMPAIGN_ACTIONS, Transaction

LOG_ENTRIES = 10
LOG_LINES = 4


def headline(view: Json) -> str:
    """A character's name, HP, and whatever is unusual about their standing."""
    risen = f"risen as a {view['risen_as']}" if view["status"] == "risen" else None
    facts = [
        f"{view['hp']}/{view['max_hp']} HP" if view["max_hp"] is not None else None,
        f"{view['temp_hp']} temporary HP" if view["temp_hp"] else None,
        risen or (view["status"] if view["status"] != "alive" else None),
        "NPC" if view["sheet"].get("npc") else "the GM's" if view["controller"] == "gm" else None,
        "archived" if view["archived"] else "away" if view["sheet"].get("away") else None,
        f"in {view['place']}" if view["place"] else None,
    ]
    return " · ".join(filter(None, [view["name"], *facts]))


def sheet_details(view: Json) -> tuple[list[str], list[str]]:
    """The lines that go above a character's gauges, and those that go below."""
    derived = {key: view[key] for key in ("alignment", "deity") if view[key]}
    fields = {k: v for k, v in view["sheet"].items() if k not in ("hp", "max_hp", "npc", "away")} | derived
    effects = [f"• {effect['text']}" for effect in view["effects"]] or ["No ill effects."]
    notes = [f"GM only: {note}" for note in view.get("gm_notes", ())]
    return [as_typed(fields)] if fields else [], effects + notes


def _sheet(view: Json) -> list[str]:
    fields, effects = sheet_details(view)
    gauges = (f"{gauge['label']}: {gauge['text']}" for gauge in view["gauges"])
    return [headline(view), *fields, *gauges, *effects]


@CAMPAIGN_ACTIONS.action(
    "show", access=Access.ANYONE, who=Who.OPTIONAL, reads=True, featured=True, example="show Thorn"
)
def show(tx: Transaction, targets: list[Target]) -> list[Json]:
    """Show a character's sheet and all that they suffer now."""
    chosen = [who for who, _ in targets] or own_characters(tx.game, tx.viewer)
    if not chosen:
        return show_party(tx)
    views = [character_view(tx.game, who, tx.viewer) for who in chosen]
    for view in views:
        tx.play.tell(*_sheet(view))
    return views


@CAMPAIGN_ACTIONS.action(
    "party", access=Access.ANYONE, who=Who.NONE, reads=True, featured=True, example="party"
)
def show_party(tx: Transaction) -> list[Json]:
    """Show everyone at a glance."""
    views = [character_view(tx.game, who, tx.viewer) for who in known_characters(tx.game, tx.viewer)]
    tx.play.tell(f"{tx.campaign.name}, {moment(tx.game.minutes)}.")
    for view in views:
        touched = (gauge for gauge in view["gauges"] if gauge["value"] != gauge["start"])
        tx.play.tell(
            " · ".join([headline(view), *(f"{gauge['label']}: {gauge['text']}" for gauge in touched)])
        )
    if not views:
        tx.play.tell("Nobody is here yet. `add NAME` adds a character.")
    return [{"day": tx.game.day, "minutes": tx.game.minutes, "characters": views}]


@CAMPAIGN_ACTIONS.action("log", access=Access.ANYONE, who=Who.OPTIONAL, reads=True, example="log Thorn")
def show_log(tx: Transaction, targets: list[Target]) -> Json:
    """Show the latest entries, newest first, each with the id that `undo` takes."""
    about = {who.id for who, _ in targets}
    entries = log_page(tx, limit=LOG_ENTRIES, about=about)["entries"]
    for entry in entries:
        typed = f": {entry['command']}" if entry["command"] else ""
        marks = " (taken back)" * entry["undone"] + " (GM only)" * entry["hidden"]
        tx.play.tell(f"`{entry['id']}` Day {day_of(entry['minutes'])}, {entry['by']}{typed}{marks}")
        lines = entry["text"].split("\n")
        tx.play.tell(*(f"• {line}" for line in lines[:LOG_LINES]), *["• …"] * (len(lines) > LOG_LINES))
    if not entries:
        tx.play.tell("Nothing has happened yet.")
    return {"entries": [entry["id"] for entry in entries]}


@CAMPAIGN_ACTIONS.action(
    "help",
    {"topic": Text("A system, a command, `commands` or `typing`.", positional=True)},
    access=Access.ANYONE,
    who=Who.NONE,
    reads=True,
    example="help damage",
)
def show_help(tx: Transaction, topic: str | None) -> Json:
    """Explain the commands."""
    tx.play.tell(*help_page(tx.game, tx.viewer, topic))
    return {"first_page": not topic}
