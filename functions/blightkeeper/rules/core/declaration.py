"""The rule set that every campaign runs."""

from blightkeeper.engine.actions import SHARED
from blightkeeper.engine.rule_sets import RuleSet

CORE = RuleSet(SHARED)
