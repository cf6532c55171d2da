"""H7: what filth does as the clock moves."""

from blightkeeper.engine import questions
from blightkeeper.engine.character import Character
from blightkeeper.engine.game import Game
from blightkeeper.engine.play import Play
from blightkeeper.rules.core import moments
from blightkeeper.rules.core.wear import is_due, minutes_to_next
from blightkeeper.rules.filth import tally
from blightkeeper.rules.filth.sources import EVERY, worst_source
from blightkeeper.rules.filth.state import FILTH


@FILTH.on(questions.NEXT_HOURLY)
def next_due(game: Game, who: Character) -> int | None:
    every = game.place_of(who).get(EVERY)
    return minutes_to_next(game, who, every) if every else None


@FILTH.on(moments.HOURLY)
def pass_a_turn(play: Play, who: Character) -> None:
    """F2, H7: one save against the place's filth for each full period."""
    game = play.game
    if (every := game.place_of(who).get(EVERY)) and is_due(game, who, every):
        tally.meet(play, who, worst_source(game, who, [], None))
