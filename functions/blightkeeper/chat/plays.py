"""V4: a log entry as messages: one for the channel, and one for each person who may see more."""

from collections.abc import Iterator

from blightkeeper.chat.asks import ASK_ACTION, ask_message, open_ask
from blightkeeper.chat.buttons import next_steps, undo_button
from blightkeeper.chat.messages import Message, Row, bar
from blightkeeper.engine.character import Json
from blightkeeper.engine.durations import moment
from blightkeeper.engine.events import EVERY_PLAYER, Event, Tone, Viewer
from blightkeeper.engine.game import Game
from blightkeeper.service.actions.members import ABOUT_A_MEMBER
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import Entry, entry_id
from blightkeeper.service.open_campaign import OpenCampaign
from blightkeeper.service.reading.answers import KEPT_SECRET
from blightkeeper.service.reading.narration import gauges_in, tell

MAX_GAUGES = 12

_ICONS = {Tone.BETTER: "🟢", Tone.WORSE: "🔻", Tone.GRAVE: "💀"}


def for_channel(opened: OpenCampaign, entry: Entry) -> Message | None:
    """Made only from what every player may see, so that it cannot differ with the rest."""
    events = entry.events_for(EVERY_PLAYER)
    if not events:
        return None
    if asking := _asking(opened, entry, EVERY_PLAYER):
        return asking
    rows = _rows(opened.game, entry, events)
    if entry.comment and entry.open:
        rows.append(Row(f"Note: {entry.comment}"))
    return Message(rows, list(next_steps(opened, entry, events)), _footer(opened.campaign, entry))


def for_one(opened: OpenCampaign, entry: Entry, viewer: Viewer) -> Message | None:
    """What one person may see and the channel may not, if there is any such thing."""
    events = [event for event in entry.events_for(viewer) if entry.secret or event.audience]
    comment = [Row(f"Note: {entry.comment}")] if entry.comment and viewer.gm and not entry.open else []
    if not (events or comment):
        return None
    unseen = not entry.events_for(EVERY_PLAYER)
    if unseen and (asking := _asking(opened, entry, viewer)):
        return asking._replace(rows=[*asking.rows, *comment])
    rows = _rows(opened.game, entry, events) + comment
    # A digest leaves out what is routine, which may be all that was hidden.
    if not rows:
        return None
    rows.append(Row(KEPT_SECRET if entry.secret else "The channel is not shown this.", "🔒", essential=True))
    can_undo = viewer.gm and unseen and entry.changes and not entry.undoes
    return Message(
        rows, [undo_button(opened.campaign, entry)] if can_undo else [], _footer(opened.campaign, entry)
    )


def private_messages(opened: OpenCampaign, entry: Entry, but: str = "") -> Iterator[tuple[str, Message]]:
    """Each member who is owed a private message, with that message."""
    if entry.secret or entry.comment or any(event.audience for event in entry.events):
        for user, member in opened.admin.in_channel().items():
            if user != but and (message := for_one(opened, entry, member.viewer)):
                yield user, message


def gauge_row(reading: Json, name: str = "") -> Row:
    return Row(f"{name}{', ' if name else ''}{reading['label']}: {reading['text']}", bar(reading))


def _asking(opened: OpenCampaign, entry: Entry, viewer: Viewer) -> Message | None:
    id = entry_id(opened.campaign, entry.number)
    is_waiting = entry.action == ASK_ACTION and open_ask(opened.game, id, viewer)
    return ask_message(opened, id, entry, viewer) if is_waiting else None


def _rows(game: Game, entry: Entry, events: list[Event]) -> list[Row]:
    rows = [
        Row(str(line), _ICONS.get(line.tone, "🎲" if line.dice else ""), line.tone is Tone.GRAVE, line.tone)
        for line in tell(game.rulebook, entry, events, mark_hidden=False)
    ]
    # A digest has told of its gauges already, each in its place.
    if not entry.digest and len(readings := gauges_in(events)) <= MAX_GAUGES:
        rows += (gauge_row(reading, reading["name"]) for reading in readings)
    if user := next((event.data["user"] for event in events if event.kind in ABOUT_A_MEMBER), None):
        rows.append(Row("Type `/blight` to begin.", has_commands=True, mentions=[user]))
    return rows


def _footer(campaign: Campaign, entry: Entry) -> str:
    return f"{entry.by} · {moment(entry.minutes)} · {entry_id(campaign, entry.number)}"
