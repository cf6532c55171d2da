"""Reading the log: pages of entries, one entry whole, and a character's tracks over game time."""

from collections.abc import Collection, Iterator
from itertools import islice

from blightkeeper.engine import limits, questions
from blightkeeper.engine.character import Character, Json
from blightkeeper.service.errors import NotFound
from blightkeeper.service.model.entries import Entry, entry_id
from blightkeeper.service.open_campaign import OpenCampaign
from blightkeeper.service.reading.answers import entry_json
from blightkeeper.service.reading.timeline import REACH, Timeline

PAGE = 25
LARGEST_PAGE = 100
CHART_ENTRIES = 1_000
CHART_EVENTS = 20_000
"""A chart reads back no further than either, so that a large party's comes quickly too."""


_TOO_OLD = f"Only the last {REACH:,} entries can be taken back."


def _entries(
    opened: OpenCampaign, timeline: Timeline, newest: int, batch: int
) -> Iterator[tuple[Entry, bool, str | None]]:
    """What the caller may see from `newest` back, each with whether they could undo it now, or why not."""
    top = opened.admin.entries
    beyond_reach = min(newest, top - REACH)
    if newest > beyond_reach:
        for entry in timeline.walk(opened.log(batch=min(REACH, top - newest + batch))):
            if entry.number <= newest:
                yield entry, timeline.offers_undo(entry), timeline.why_no_undo(entry)
    if beyond_reach > 0:
        # An undo comes at most REACH entries after what it undoes.
        later = opened.log(min(top, beyond_reach + REACH), batch=REACH)
        timeline.undone.update(entry.undoes for entry in islice(later, REACH))
        for entry in opened.log(beyond_reach, batch):
            timeline.undone.add(entry.undoes)
            if entry.is_seen_by(timeline.caller):
                yield entry, False, _TOO_OLD if entry.is_open_to(timeline.caller) else None


def seen_entry(opened: OpenCampaign, id: str) -> Entry:
    entry = opened.entry(id)
    if entry is None or not entry.is_seen_by(opened.caller):
        raise NotFound("There is no such entry in the log.")
    return entry


def log_page(
    opened: OpenCampaign,
    cursor: str | None = None,
    limit: int = PAGE,
    about: Collection[int] = (),
) -> Json:
    """Entries, newest first; with `about`, those in which one of these characters appears."""
    newest = seen_entry(opened, cursor).number if cursor else opened.admin.entries
    timeline = Timeline(opened.caller)
    page: list[Json] = []
    dice = 0
    for entry, undoable, why_not in _entries(opened, timeline, newest, limit + 1):
        if about and not any(event.character in about for event in entry.events_for(opened.viewer)):
            continue
        if len(page) == limit or dice >= limits.CLOCK_DICE:
            return {"entries": page, "next": entry_id(opened.campaign, entry.number)}
        standing = {"undone": entry.number in timeline.undone, "undoable": undoable, "why_no_undo": why_not}
        page.append(entry_json(opened, entry) | standing)
        dice += len(page[-1]["rolls"])
    return {"entries": page, "next": None}


def whole_entry(opened: OpenCampaign, id: str) -> Json:
    """One entry with nothing folded away."""
    return entry_json(opened, seen_entry(opened, id), whole=True)


def tracks(opened: OpenCampaign, who: Character) -> list[Json]:
    """Each gauge that the caller may see, with `points`: each change's minute and value, oldest first."""
    game = opened.game
    shown = {
        system.name: gauge(game, who)
        for system, gauge in game.hooks[questions.GAUGE]
        if opened.viewer.sees(game.audience(system), who.id)
    }
    points = {name: [(game.minutes, gauge.value)] for name, gauge in shown.items()}
    undone = set()
    seen = (entry for entry in opened.log(batch=250) if entry.is_seen_by(opened.caller))
    events = 0
    for entry in islice(seen, CHART_ENTRIES):
        if events > CHART_EVENTS:
            break
        events += len(entry.events_for(opened.viewer))
        undone.add(entry.undoes)
        if entry.undoes or entry.number in undone:
            continue
        for minutes, system, value in reversed(list(entry.points_for(opened.viewer, who.id))):
            if system in points:
                point = (min(minutes, points[system][-1][0]), value)
                # Going backwards, an equal value only moves the start of that stretch.
                points[system][-1:] = (
                    [point] if value == points[system][-1][1] else [points[system][-1], point]
                )
    return [
        {"system": name, **gauge._asdict(), "points": points[name][::-1]} for name, gauge in shown.items()
    ]
