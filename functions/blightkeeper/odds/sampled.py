"""Sampled odds: the command is played many times over, with dice of its own."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import lru_cache
from math import inf

from blightkeeper.engine.character import Character
from blightkeeper.engine.dice import Dice
from blightkeeper.engine.dice_counts import own_dice
from blightkeeper.engine.dice_formulas import Formula, throws_in, walk
from blightkeeper.engine.perform import Prepared
from blightkeeper.odds.outcomes import Forecast, Outcome, odds_of, outcome
from blightkeeper.odds.rehearsal import Rehearsal, Scene, TooMuch

# For margins of 10 points, 3 points and 1 point.
FEWEST_TRIALS = 97
ENOUGH_TRIALS = 1068
MAX_TRIALS = 9604

DICE_TO_THE_WORK = 16
DICE_TO_THE_PART = 6
TRIAL_DICE = 500_000
"""A sample of dice goes past enough trials until it has rolled this many."""


@lru_cache(maxsize=256)
def _effort(formula: Formula) -> int:
    """What a roll of it costs, in plain dice."""
    rolls = sum(throw.usual_rolls for throw in throws_in(formula))
    return round(rolls) + DICE_TO_THE_PART * len(list(walk(formula)))


class Sampler(Rehearsal):
    def die(self, who: Character | None, sides: int, reason: str, *, secret: bool = False) -> int:
        return self.source(sides)

    def meets(self, who: Character, sides: int, target: int, reason: str) -> bool:
        return self.source(sides) >= target

    def total(self, who: Character | None, dice: Dice, reason: str) -> int:
        if dice.formula:
            self.work += _effort(dice.formula) // DICE_TO_THE_WORK
        else:
            for term in dice.terms:
                self.work += term.number // DICE_TO_THE_WORK
        return dice.roll(self.source)


def sampled_odds(
    scene: Scene, cast: Collection[int], prepared: Prepared, work: int, is_late: Callable[[], bool]
) -> dict[int, Forecast]:
    """As many trials as the work allows. Raises TooMuch, early, if they would be too few."""
    play = Sampler(scene, cast, own_dice(), work)
    ends = {id: Counter[Outcome]() for id in play.cast}
    trials = 0
    while _wants_more(trials, play.work / work) and not is_late():
        # The first trials must keep pace for the fewest, with some slack for a long one.
        play.allowed = work * (trials + 3) / FEWEST_TRIALS if trials < FEWEST_TRIALS else inf
        results = play.run(prepared, scene.stored)
        for id, counts in ends.items():
            counts[outcome(play.game, play.game.character(id), results)] += 1
        trials += 1
    if trials < FEWEST_TRIALS:
        raise TooMuch
    return {id: Forecast(odds_of(counts, trials), trials) for id, counts in ends.items()}


def _wants_more(trials: int, share_spent: float) -> bool:
    """Past enough, trials go on only while they are cheap."""
    return trials < MAX_TRIALS and share_spent < (1 if trials < ENOUGH_TRIALS else 0.2)


def sampled_totals(dice: Dice) -> Forecast:
    source = own_dice()
    affordable = TRIAL_DICE // _effort(dice.formula) if dice.formula else 0
    trials = max(ENOUGH_TRIALS, min(affordable, MAX_TRIALS))
    counts = Counter[Outcome]((("total", dice.roll(source)),) for _ in range(trials))
    return Forecast(odds_of(counts, trials), trials)
