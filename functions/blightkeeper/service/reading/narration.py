"""Putting an entry's events into words, after the secrets are filtered out."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from blightkeeper.engine.character import Json
from blightkeeper.engine.durations import day_of
from blightkeeper.engine.events import Die, Event, Tone, Viewer
from blightkeeper.engine.names import plural
from blightkeeper.engine.rulebook import Rulebook
from blightkeeper.rules.core.effect_changes import EFFECT_CHANGES, GAUGED
from blightkeeper.rules.core.journeys import PASSED
from blightkeeper.rules.core.rests import MENDED
from blightkeeper.service.access.story import SAID
from blightkeeper.service.model.entries import Entry

FOLD_FROM = 16
"""An account longer than this leaves out what is routine, and gives each gauge's net change."""
MAX_REPEATS = 7
MAX_LINES = 60
MAX_FACES = 12


class Line(NamedTuple):
    text: str
    tone: Tone = Tone.PLAIN
    who: str | None = None
    dice: str = ""
    """What was rolled and why: `mutation check d6: 2`."""
    hidden: bool = False
    """Not every player sees it. Only a GM is told so."""
    quoted: bool = False
    """Whether it is somebody's own words, a story or a note, in which a backtick is no command."""

    def __str__(self) -> str:
        return f"{self.text} ({self.dice})" if self.dice else self.text

    def as_json(self) -> Json:
        return self._asdict() | {"tone": self.tone.name.lower()}


class Block(NamedTuple):
    """What a telling says of one character or, with no `who`, of the table."""

    who: str | None
    lines: list[Line]
    gauges: list[Json]
    """Those of the character's gauges that moved."""

    @property
    def tone(self) -> Tone:
        return max((line.tone for line in self.lines), default=Tone.PLAIN)

    def as_json(self) -> Json:
        return self._asdict() | {
            "tone": self.tone.name.lower(),
            "lines": [line.as_json() for line in self.lines],
        }


def in_blocks(lines: list[Line], events: list[Event]) -> list[Block]:
    """The lines by character. Each gauge stands with the last block about its character."""
    blocks = [Block(who, list(run), []) for who, run in groupby(lines, lambda line: line.who)]
    last = {block.who: block for block in blocks}
    for gauge in gauges_in(events):
        if gauge["name"] not in last:
            blocks.append(last.setdefault(gauge["name"], Block(gauge["name"], [], [])))
        last[gauge["name"]].gauges.append(gauge)
    return blocks


def narrate(rulebook: Rulebook, entry: Entry, viewer: Viewer, *, whole: bool = False) -> list[Line]:
    """What a viewer may know of an entry, in a few lines unless it is wanted `whole`."""
    return tell(rulebook, entry, entry.events_for(viewer), mark_hidden=viewer.gm, whole=whole)


def tell(
    rulebook: Rulebook, entry: Entry, events: list[Event], *, mark_hidden: bool, whole: bool = False
) -> list[Line]:
    """Narrate some of an entry's events."""

    def tone(event: Event) -> Tone:
        return rulebook.events[event.kind].tone

    dated = _spans_days(events)
    # HP have no gauge, so one night's healing stays in.
    net = [event for event in events if tone(event) or (event.kind == MENDED.key and not dated)]
    chosen = [event for event in events if event.kind != GAUGED.key]
    opening, notes = [], []
    if entry.digest:
        chosen = chosen if whole else net
        chosen.sort(key=lambda event: (-_weight(event, tone(event)), event.character or 0))
        is_whole_night = any(event.kind == PASSED.key for event in events)
        if is_whole_night and not any(_weight(event, tone(event)) > 0 for event in events):
            opening.append(Line("All is quiet."))
    elif not whole and (routine := len(events) - len(net)) and _is_long(chosen, tone):
        chosen = net
        notes.append(_not_shown(plural(routine, "routine roll or rest", "routine rolls and rests")))
    runs = [[event] for event in chosen] if whole else _runs(rulebook, chosen)
    if len(runs) > MAX_LINES and not whole:
        by_weight = sorted(range(len(runs)), key=lambda n: (bool(runs[n][0].character), -tone(runs[n][0])))
        notes.append(_not_shown(plural(len(runs) - MAX_LINES, "more line")))
        runs = [runs[n] for n in sorted(by_weight[:MAX_LINES])]
    lines, today = [], 0
    for event, *others in runs:
        text = rulebook.word(event, others)
        # A redo gives only the net change in effects, which belongs to no one day.
        is_net = entry.redoes and event.kind in EFFECT_CHANGES
        if dated and event.character and not is_net and today != (today := day_of(event.minutes)):
            text = f"Day {today}: {text}"
        hidden = mark_hidden and (entry.secret or bool(event.audience))
        who, quoted = None if others else event.who, event.kind == SAID.key
        lines.append(Line(text, tone(event), who, _dice(event.dice, text), hidden, quoted))
    return opening + lines + notes


def _spans_days(events: list[Event]) -> bool:
    """Whether more than one dawn comes in an account, however late the first thing happens."""
    starts = [event.minutes - event.data["minutes"] for event in events if event.kind == PASSED.key]
    return bool(events) and day_of(events[-1].minutes) - day_of(min([events[0].minutes, *starts])) > 1


def _not_shown(what: str) -> Line:
    return Line(f"{what} not shown.", Tone.ROUTINE)


def _runs(rulebook: Rulebook, events: list[Event]) -> list[list[Event]]:
    """The events of each line: one, or those in a row that differ only in whom they befell."""

    def likeness(event: Event) -> object:
        joins = rulebook.events[event.kind].together and not event.dice
        return event._replace(character=None, who=None) if joins else object()

    return [list(alike) for _, alike in groupby(events, likeness)]


def _is_long(events: list[Event], tone: Callable[[Event], Tone]) -> bool:
    """Whether an account has many lines, or goes on about one character's routine."""
    routine = Counter(event.character for event in events if not tone(event))
    return len(events) > FOLD_FROM or max(routine.values(), default=0) > MAX_REPEATS


def _weight(event: Event, tone: Tone) -> int:
    """S3: what is grave, what is worse, the gauges that slipped, the rest, and last the time of day."""
    if event.character is None:
        return -1
    return tone if tone >= Tone.WORSE else int(event.kind == GAUGED.key and event.data["worse"])


def _dice(dice: list[Die], text: str) -> str:
    groups = []
    for (reason, sides, entered), alike in groupby(dice, lambda die: (die[3], die[0], die[2])):
        faces = [str(die[1]) for die in alike]
        why = "" if reason == "roll" or reason.lower() in text.lower() else f"{reason} "
        shown = ", ".join(faces[:MAX_FACES]) + (", …" if len(faces) > MAX_FACES else "")
        groups.append(
            f"{why}{len(faces) if len(faces) > 1 else ''}d{sides}: {shown}{', entered' if entered else ''}"
        )
    return "; ".join(groups[:MAX_FACES]) + ("; …" if len(groups) > MAX_FACES else "")


def rolls_in(events: Iterable[Event]) -> list[Json]:
    """G5: every die, in order."""
    return [
        {
            "sides": sides,
            "face": face,
            "entered": entered,
            "reason": f"{event.who}: {why}" if event.who else why,
        }
        for event in events
        for sides, face, entered, why in event.dice
    ]


def gauges_in(events: Iterable[Event]) -> list[Json]:
    """Each gauge that moved, as it now stands."""
    return [{"name": event.who} | event.data for event in events if event.kind == GAUGED.key]
