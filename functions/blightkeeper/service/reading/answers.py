"""A reply or a log entry as one caller may read it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from blightkeeper.engine.character import Json
from blightkeeper.engine.events import EVERY_PLAYER, Tone
from blightkeeper.engine.rulebook import Rulebook
from blightkeeper.service.access.credentials import Caller
from blightkeeper.service.actions.links import link_url
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import Entry, entry_id
from blightkeeper.service.reading.narration import Line, gauges_in, narrate, rolls_in

if TYPE_CHECKING:
    from blightkeeper.service.campaigns import CampaignService, Reply


KEPT_SECRET = "Kept from the players. Their sheets still show any numbers that it moved."


def entry_lines(rulebook: Rulebook, entry: Entry, caller: Caller, *, whole: bool = False) -> list[Line]:
    lines = narrate(rulebook, entry, caller.viewer, whole=whole) or [Line("Done.")]
    if entry.comment and (entry.open or entry.is_open_to(caller)):
        lines.append(Line(f"Note: {entry.comment}", Tone.ROUTINE))
    return (
        [*lines, Line(KEPT_SECRET, Tone.ROUTINE, hidden=True)] if entry.secret and caller.viewer.gm else lines
    )


def _laid_out(lines: list[Line]) -> Json:
    return {"text": "\n".join(map(str, lines)), "lines": [line.as_json() for line in lines]}


def answer(service: CampaignService, reply: Reply) -> Json:
    entry, campaign = reply.entry, reply.campaign
    events = entry.events_for(reply.caller.viewer) if entry else []
    lines = (entry_lines(service.rulebook, entry, reply.caller) if entry else []) + list(
        map(Line, reply.told)
    )
    if reply.link:
        lines.append(Line(link_url(service.public_url, campaign, reply.link)))
    return _laid_out(lines) | {
        "entry": entry_id(campaign, entry.number) if entry else None,
        "results": reply.results,
        "rolls": rolls_in(events),
        "gauges": gauges_in(events),
    }


def entry_json(
    rulebook: Rulebook, campaign: Campaign, entry: Entry, caller: Caller, *, whole: bool = False
) -> Json:
    events = entry.events_for(caller.viewer)
    return _laid_out(entry_lines(rulebook, entry, caller, whole=whole)) | {
        "id": entry_id(campaign, entry.number),
        "at": entry.at,
        "minutes": entry.minutes,
        "by": entry.by,
        "command": entry.command if entry.is_open_to(caller) else None,
        "hidden": caller.viewer.gm and not entry.events_for(EVERY_PLAYER),
        "rolls": rolls_in(events),
        "undoes": entry_id(campaign, entry.undoes) if entry.undoes else None,
    }
