"""Corruption dice, for D&D 5e: a pool of unrolled dice that a natural 1 sets off."""

from blightkeeper.rules.corruption import actions, effects, haunts, places, sources, words  # noqa: F401
from blightkeeper.rules.corruption.state import CORRUPTION

__all__ = ["CORRUPTION"]
