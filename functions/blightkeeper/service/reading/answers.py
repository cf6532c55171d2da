"""A reply or a log entry as one caller may read it."""

from blightkeeper.engine.character import Json
from blightkeeper.engine.durations import day_of
from blightkeeper.engine.events import EVERY_PLAYER, Audience, Event, Tone
from blightkeeper.engine.rulebook import Rulebook
from blightkeeper.service.campaigns import CampaignService
from blightkeeper.service.model.caller import Caller
from blightkeeper.service.model.entries import Entry, entry_id
from blightkeeper.service.open_campaign import OpenCampaign
from blightkeeper.service.reading.narration import Line, gauges_in, in_blocks, narrate, rolls_in
from blightkeeper.service.transaction import Reply

KEPT_SECRET = "Kept from the players. Their sheets still show any numbers that it moved."


def entry_lines(rulebook: Rulebook, entry: Entry, caller: Caller, *, whole: bool = False) -> list[Line]:
    lines = narrate(rulebook, entry, caller.viewer, whole=whole) or [Line("Done.")]
    if entry.comment and (entry.open or entry.is_open_to(caller)):
        lines.append(Line(f"Note: {entry.comment}", Tone.ROUTINE, quoted=True))
    return (
        [*lines, Line(KEPT_SECRET, Tone.ROUTINE, hidden=True)] if entry.secret and caller.viewer.gm else lines
    )


def _laid_out(lines: list[Line], events: list[Event]) -> Json:
    return {
        "text": "\n".join(map(str, lines)),
        "lines": [line.as_json() for line in lines],
        "blocks": [block.as_json() for block in in_blocks(lines, events)],
        "rolls": rolls_in(events),
    }


def answer(service: CampaignService, reply: Reply) -> Json:
    entry, opened = reply.entry, reply.opened
    events = entry.events_for(opened.viewer) if entry else []
    lines = (entry_lines(opened.game.rulebook, entry, opened.caller) if entry else []) + list(
        map(Line, reply.told)
    )
    if reply.link:
        lines.append(Line(service.link_url(reply)))
    return _laid_out(lines, events) | {
        "entry": entry_id(opened.campaign, entry.number) if entry else None,
        "results": reply.results,
        "gauges": gauges_in(events),
    }


def _readers(entry: Entry) -> list[str]:
    """The characters whose players can read some of an entry that the others cannot."""
    own = (event.who for event in entry.events if event.audience == Audience.OWNER and not entry.secret)
    return list(dict.fromkeys(filter(None, own)))


def entry_json(opened: OpenCampaign, entry: Entry, *, whole: bool = False) -> Json:
    rulebook, campaign, caller = opened.game.rulebook, opened.campaign, opened.caller
    is_open, action = entry.is_open_to(caller), rulebook.actions.get(entry.action)
    return _laid_out(entry_lines(rulebook, entry, caller, whole=whole), entry.events_for(caller.viewer)) | {
        "id": entry_id(campaign, entry.number),
        "at": entry.at,
        "minutes": entry.minutes,
        "day": day_of(entry.minutes),
        "by": entry.by,
        "command": entry.command if is_open else None,
        "title": rulebook.title(action) if is_open and action and caller.viewer.gm else None,
        "hidden": caller.viewer.gm and not entry.events_for(EVERY_PLAYER),
        "readers": _readers(entry) if caller.viewer.gm else [],
        "undoes": entry_id(campaign, entry.undoes) if entry.undoes else None,
    }
