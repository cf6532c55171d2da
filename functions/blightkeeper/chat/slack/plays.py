"""A log entry as messages: one for the channel, and one for each person who may see more (V4)."""

from collections.abc import Iterator

from blightkeeper.chat.slack import blocks
from blightkeeper.chat.slack.asks import ask_message
from blightkeeper.chat.slack.blocks import Row, button, literal
from blightkeeper.engine import questions
from blightkeeper.engine.actions import SHARED, Who
from blightkeeper.engine.character import Character, Json
from blightkeeper.engine.durations import moment
from blightkeeper.engine.events import EVERY_PLAYER, Event, Tone, Viewer
from blightkeeper.engine.game import Game
from blightkeeper.service.access.credentials import Member
from blightkeeper.service.access.story import SAID
from blightkeeper.service.actions.members import ABOUT_A_MEMBER
from blightkeeper.service.model.asks import asks_for
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import Entry, entry_id
from blightkeeper.service.reading.answers import KEPT_SECRET
from blightkeeper.service.reading.narration import Line, gauges_in, tell
from blightkeeper.service.transaction import CAMPAIGN_ACTIONS

ASK = f"{SHARED}/ask"
MAX_GAUGES = 12
MAX_OFFERED = 2
"""With more characters than this in a play, each player finds their buttons under My character."""

_ICONS = {Tone.BETTER: "🟢", Tone.WORSE: "🔻", Tone.GRAVE: "💀"}


def for_channel(game: Game, campaign: Campaign, entry: Entry) -> Json | None:
    """Made only from what every player may see, so that it cannot differ with the rest."""
    events = entry.events_for(EVERY_PLAYER)
    if not events:
        return None
    if asking := _asking(game, campaign, entry, EVERY_PLAYER):
        return asking
    rows = _rows(game, entry, events)
    if entry.comment and entry.open:
        rows.append(literal(f"Note: {entry.comment}"))
    return blocks.message(rows, _next_steps(game, campaign, entry, events), _footer(campaign, entry))


def for_one(game: Game, campaign: Campaign, entry: Entry, viewer: Viewer) -> Json | None:
    """What one person may see and the channel may not, if there is any such thing."""
    events = [event for event in entry.events_for(viewer) if entry.secret or event.audience]
    note = [literal(f"Note: {entry.comment}")] if entry.comment and viewer.gm and not entry.open else []
    if not (events or note):
        return None
    unseen = not entry.events_for(EVERY_PLAYER)
    if unseen and (asking := _asking(game, campaign, entry, viewer)):
        return blocks.joined([asking, blocks.message(note)]) if note else asking
    rows = _rows(game, entry, events) + note
    # A digest leaves out what is routine, which may be all that was hidden.
    if not rows:
        return None
    rows.append(literal(KEPT_SECRET if entry.secret else "The channel is not shown this.", icon="🔒"))
    undo = [_undo(campaign, entry)] if viewer.gm and unseen and entry.changes and not entry.undoes else []
    return blocks.message(rows, undo, _footer(campaign, entry))


def private_messages(
    game: Game, campaign: Campaign, entry: Entry, but: str = ""
) -> Iterator[tuple[str, Json]]:
    """Each member who is owed a private message, with that message."""
    if entry.secret or entry.comment or any(event.audience for event in entry.events):
        for user in campaign.admin["members"]:
            viewer = Member(user).identify(campaign).viewer
            if user != but and (message := for_one(game, campaign, entry, viewer)):
                yield user, message


def _asking(game: Game, campaign: Campaign, entry: Entry, viewer: Viewer) -> Json | None:
    if entry.action != ASK:
        return None
    id = entry_id(campaign, entry.number)
    ask = next((ask for ask in asks_for(game, viewer) if ask["id"] == id), None)
    return ask and ask_message(
        campaign, ask | {"said": said_in(entry, viewer)}, in_channel=viewer is EVERY_PLAYER
    )


def said_in(entry: Entry, viewer: Viewer) -> str:
    """The words of an entry's `say=`, if the viewer may read them."""
    return next((event.data["text"] for event in entry.events_for(viewer) if event.kind == SAID.key), "")


def _rows(game: Game, entry: Entry, events: list[Event]) -> list[Row]:
    rows = [_row(line) for line in tell(game.rulebook, entry, events, mark_hidden=False)]
    # A digest has told of its gauges already, each in its place.
    if not entry.digest and len(readings := gauges_in(events)) <= MAX_GAUGES:
        rows += (blocks.gauge(reading, reading["name"]) for reading in readings)
    if user := next((event.data["user"] for event in events if event.kind in ABOUT_A_MEMBER), None):
        rows.append(Row("They can type /blight to begin.", f"<@{user}>, type `/blight` to begin."))
    return rows


def _row(line: Line) -> Row:
    icon = _ICONS.get(line.tone, "🎲" if line.dice else "")
    return literal(str(line), icon=icon, bold=line.tone is Tone.GRAVE)


def _footer(campaign: Campaign, entry: Entry) -> str:
    return f"{entry.by} · {moment(entry.minutes)} · {entry_id(campaign, entry.number)}"


def _next_steps(game: Game, campaign: Campaign, entry: Entry, events: list[Event]) -> Iterator[Json]:
    since = entry_id(campaign, entry.number)
    ids = dict.fromkeys(event.character for event in events if event.character and game.has(event.character))
    if len(ids) <= MAX_OFFERED:
        concerned = {event.data.get("system") or event.kind.partition(".")[0] for event in events}
        for who in map(game.character, ids):
            for system, offer in _open_offers(game, who):
                if system in concerned:
                    label = f"{who.name}: {offer.label}" if len(ids) > 1 else offer.label
                    yield offer_button(
                        campaign, label, who.name, f"{system}/{offer.action}", offer.options, since
                    )
    if any(path[0] == "clock" for path, _ in entry.changes):
        yield next_day(game, campaign, since)
    if len(ids) > MAX_OFFERED:
        yield button("My character", "home", campaign.id)
    if _may_have_changed_something(game, entry):
        yield _undo(campaign, entry)


def _open_offers(game: Game, who: Character) -> Iterator[tuple[str, questions.Offer]]:
    for system, offers in game.hooks[questions.OFFERS]:
        if who.active and not game.audience(system, who):
            yield from ((system.name, offer) for offer in offers(game, who))


def _may_have_changed_something(game: Game, entry: Entry) -> bool:
    """Whether a play on a character did change them may be a secret, so any such play can be undone."""
    action = game.rulebook.actions.get(entry.action)
    if action is None or action.who is Who.NONE or CAMPAIGN_ACTIONS.actions.get(action.name) is action:
        return bool(entry.changes) and not entry.undoes
    return True


def _undo(campaign: Campaign, entry: Entry) -> Json:
    given = {"entry": entry_id(campaign, entry.number)}
    return button("Undo", "play", campaign.id, action=f"{SHARED}/undo", given=given)


def next_day(game: Game, campaign: Campaign, since: str) -> Json:
    return button("Next day", "play", campaign.id, action=f"{SHARED}/day", day=game.day, since=since)


def offer_button(
    campaign: Campaign, label: str, name: str, action: str, options: Json | None, since: str
) -> Json:
    """`since` is the newest entry that its reader knew of. A press is stale if the like was played later."""
    given = {"who": [name]} | (options or {})
    return button(label, "play", campaign.id, action=action, given=given, since=since)
