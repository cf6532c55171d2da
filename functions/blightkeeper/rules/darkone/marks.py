"""N3, N5, H10: the points at which each mark applies in a campaign."""

from functools import lru_cache
from typing import NamedTuple

from blightkeeper.engine.game import Game
from blightkeeper.engine.options import Integer
from blightkeeper.rules.darkone.state import DARKONE


def _at(name: str, help: str, default: int) -> str:
    return DARKONE.setting(name, Integer(help, 1, 100), default)


COOLED_AT = _at("neutral_at", "The points at which a good alignment becomes neutral.", 2)
CORRUPTED_AT = _at("corrupted_at", "The points from which it shows, and only counsel helps.", 5)
CLAIMED_AT = _at("evil_at", "The points at which the alignment becomes evil.", 6)
LOST_AT = _at("lost_at", "The points at which the GM takes the character.", 8)
DC_PER_POINT = _at("dc_per_point", "Counsel's DC for each point.", 3)


class Mark(NamedTuple):
    at: int
    short: str
    long: str


def marks(game: Game) -> tuple[Mark, ...]:
    """In order, as far as the one that loses the character."""
    return _marks_at(*map(game.setting, (COOLED_AT, CORRUPTED_AT, CLAIMED_AT, LOST_AT)))


@lru_cache(maxsize=64)
def _marks_at(cooled: int, corrupted: int, claimed: int, lost: int) -> tuple[Mark, ...]:
    last = Mark(lost, "turns on the party", "lost to the dark, and played by the GM")
    earlier = (
        Mark(cooled, "good turns neutral", "a good alignment becomes neutral"),
        Mark(corrupted, "visibly corrupted", "visibly corrupted, and past the help of a vigil"),
        Mark(claimed, "evil, and the Dark One's", "evil, and a worshipper of the Dark One"),
    )
    return (*sorted(mark for mark in earlier if mark.at < last.at), last)
