"""The rule systems, in G6's order. Nothing else names one."""

from blightkeeper.rules import core  # noqa: F401
from blightkeeper.rules.contamination import CONTAMINATION
from blightkeeper.rules.corruption import CORRUPTION
from blightkeeper.rules.darkone import DARKONE
from blightkeeper.rules.filth import FILTH
from blightkeeper.rules.taint import TAINT

SYSTEMS = (CONTAMINATION, FILTH, TAINT, DARKONE, CORRUPTION)
