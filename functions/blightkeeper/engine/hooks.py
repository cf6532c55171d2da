"""Where a system has its say: the engine's moments, and the questions that it asks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, ParamSpec, TypeVar

if TYPE_CHECKING:
    from blightkeeper.engine.chapter import Book
    from blightkeeper.engine.character import Character, Json
    from blightkeeper.engine.checks import Check
    from blightkeeper.engine.game import Game
    from blightkeeper.engine.health import Blow
    from blightkeeper.engine.play import Play
    from blightkeeper.engine.profile import Profile
    from blightkeeper.engine.rests import Healing, LongRest
    from blightkeeper.engine.spells import Spell

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """A point at which each running system is called, in G6's order."""


class Effect(NamedTuple):
    """Something that applies to a character right now."""

    key: str
    """Stays the same while the text changes with the level or stage."""
    text: str
    """Its first clause names it, as in `Fog: thoughts come slow.`"""
    boon: bool = False
    """Protection that the character chose, not something suffered."""


class Gauge(NamedTuple):
    """A system's track for one character, for drawing."""

    label: str
    value: int
    start: int
    """The value of someone untouched."""
    end: int
    """The bad end of the scale. It may be under `start`, and `value` may pass it but never moves it."""
    text: str
    """The value in a few words: `level 2 of 6`."""
    marks: tuple[tuple[int, str], ...] = ()
    """Thresholds in order from `start`: the first value at which each applies, and what it brings."""
    dice: tuple[int, ...] = ()
    """The sizes of dice held, if the track is a pool."""


class Offer(NamedTuple):
    """A button: one of the system's actions that suits this character now."""

    label: str
    action: str
    options: dict[str, Any] | None = None
    """Every option that the action needs, so that one tap is enough."""


# Moments. A hook may roll dice, change state and report events.
BEFORE_CHECK: Hook[[Play, Character, Check], None] = Hook()
"""No die is rolled yet: vet options, give advantage, change the bonus."""
AFTER_CHECK: Hook[[Play, Character, Check], None] = Hook()
"""The natural is known. The bonus may still change."""
DAMAGED: Hook[[Play, Character, Blow], None] = Hook()
"""Damage above 0 has been taken."""
CAST: Hook[[Play, Character, Spell], None] = Hook()
HIT_DICE: Hook[[Play, Character, Healing], None] = Hook()
SHORT_REST: Hook[[Play, Character, Json], None] = Hook()
"""After the hit dice, with the options that systems add to `short-rest`."""
BEFORE_LONG_REST: Hook[[Play, Character, LongRest], None] = Hook()
"""Called for someone with HP to regain, before they do."""
LONG_REST: Hook[[Play, Character, LongRest], None] = Hook()
ELAPSED: Hook[[Play, Character, int], None] = Hook()
"""This many minutes, above 0, passed for an active character. It must not roll or report."""
HOURLY: Hook[[Play, Character], None] = Hook()
"""Something is due for this character. Check that it is yours: it may be a timer, or another system's."""
DAWN: Hook[[Play, Character], None] = Hook()
"""The daily tick. `game.day` is already the new day."""
MOVED: Hook[[Play, Character], None] = Hook()
SHEET_CHANGED: Hook[[Play, Character], None] = Hook()
"""The sheet was edited, or this system was turned on again."""
DIED: Hook[[Play, Character], None] = Hook()
RAISED: Hook[[Play, Character], None] = Hook()
"""Alive again; the pending rising is cancelled after this."""
PLACE_DEFINED: Hook[[Play, Json], None] = Hook()
"""Refuse a place whose options do not go together."""
FORGETTING: Hook[[Play, Book, str], None] = Hook()
"""A book's record is about to go: drop what refers to it, or refuse."""
FIXED: Hook[[Play, Character, Json], None] = Hook()
"""G15, with this system's values alone."""

# Questions. A hook answers and changes nothing.
STATE_KEYS: Hook[[Game, Character], Json] = Hook()
GM_NOTES: Hook[[Game, Character], Iterable[str]] = Hook()
"""V2: what only the GM is shown about a character, timers aside."""
EFFECTS: Hook[[Game, Character], Iterable[Effect]] = Hook()
GAUGE: Hook[[Game, Character], Gauge] = Hook()
SIDE_GAUGES: Hook[[Game, Character], Iterable[Gauge]] = Hook()
"""Tallies beside the main track, each with its own label. One is shown once it leaves its `start`."""
OFFERS: Hook[[Game, Character], Iterable[Offer]] = Hook()
"""Players see these, so they must not depend on a secret, such as what a place does."""
PROFILE: Hook[[Character, Profile], None] = Hook()
"""Contribute to maximum HP, controller, alignment and deity."""
NEXT_HOURLY: Hook[[Game, Character], int | None] = Hook()
"""Minutes, above 0, until an hourly rule has something to do for this character."""
LOOSE_ENDS: Hook[[Game], Iterable[str]] = Hook()
"""G14: what refers to a record that is not there, and how to mend it. Asked even while the system is off."""
UPCOMING: Hook[[Game, Character], Iterable[str]] = Hook()
"""What the next night and dawn will do to this character, for the GM."""
