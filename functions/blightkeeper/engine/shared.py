"""The chapter that every system shares, complete: importing a module declares its actions."""

from blightkeeper.engine import (  # noqa: F401
    aftermath,
    checks,
    death,
    health,
    house_rules,
    journeys,
    perform,
    places,
    rests,
    roll_under,
    rolls,
    roster,
    spells,
)
from blightkeeper.engine.chapter import TABLE

__all__ = ["TABLE"]
