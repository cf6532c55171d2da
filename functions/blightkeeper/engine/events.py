"""What happened, in small pieces: who, what, which dice, and who may see it."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple


class Tone(IntEnum):
    """How much an event matters."""

    ROUTINE = 0
    """Comes every night or Turn. A long account folds these into their net result."""
    PLAIN = 1
    BETTER = 2
    WORSE = 3
    """A digest leads with these."""
    GRAVE = 4
    """G12: stops the clock."""


class Audience(IntEnum):
    """Who may see a thing, from the widest to the narrowest."""

    PARTY = 0
    OWNER = 1
    GM = 2


Wording = str | Callable[..., str]
"""A format string, or a function, over `who` (a name) and an event's data."""


class EventKind(NamedTuple):
    key: str
    """Stored in the log, as the names of the event's data are: neither may change once released."""
    wording: Wording
    tone: Tone
    audience: Audience | None
    """None: whoever may see the system whose rule is running."""
    together: Wording | None
    """For several characters in one line, when just the same happened to each in turn."""


Die = tuple[int, int, bool, str]
"""Sides, face, whether it was rolled at the table, and the reason."""


class Event(NamedTuple):
    kind: str
    minutes: int
    character: int | None
    who: str | None
    audience: int
    data: dict[str, Any]
    dice: list[Die]


class Viewer(NamedTuple):
    """Whoever is looking or acting."""

    gm: bool = False
    characters: frozenset[int] = frozenset()

    def sees(self, audience: int, character: int | None = None) -> bool:
        if self.gm or audience == Audience.PARTY:
            return True
        return audience == Audience.OWNER and character in self.characters


GM = Viewer(gm=True)
EVERY_PLAYER = Viewer()
"""Sees what all the players see and no more, as a channel or a shared screen must."""


SKIPPED = EventKind("table.skipped", "Skipped: {why}", Tone.PLAIN, None, None)
"""G4: an action passed over someone in a `party`. Every rulebook has this event."""
