"""The 5e arithmetic that character files leave to the program that reads them."""

from math import ceil
from typing import NamedTuple

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SCORES = tuple(name[:3] for name in ABILITIES)


class Caster(NamedTuple):
    """A class with spell slots. It counts its levels over `divisor`: 1 for a wizard, 2 for a paladin."""

    levels: int
    divisor: int
    rounds_up: bool = False

    @property
    def share(self) -> int:
        return ceil(self.levels / self.divisor) if self.rounds_up else self.levels // self.divisor


def modifier(score: int) -> int:
    return (score - 10) // 2


def proficiency(level: int) -> int:
    return 2 + (max(level, 1) - 1) // 4


def fixed_roll(sides: int) -> int:
    """What a hit die gives to someone who does not roll it."""
    return sides // 2 + 1


def highest_slot(casters: list[Caster], pact_levels: int) -> int:
    """Classes pool their caster levels. A warlock's pact slots stand apart, and stop at the 5th level."""
    casting = [caster for caster in casters if caster.share > 0]
    if len(casting) == 1:
        # A class's own table runs ahead of its share of the multiclass table.
        casting = [casting[0]._replace(rounds_up=True)]
    pooled = sum(caster.share for caster in casting)
    return max(min(9, ceil(pooled / 2)), min(5, ceil(pact_levels / 2)), 0)
