"""Timing things side by side. Each `bench_*.py` has a `run()` that yields rows."""

import time
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self):
        goal = ""
        if self.at_most is not None or self.at_least is not None:
            met = self.value <= self.at_most if self.at_least is None else self.value >= self.at_least
            bound = f"<= {self.at_most:g}" if self.at_least is None else f">= {self.at_least:g}"
            goal = f"goal {bound}: {'met' if met else 'MISSED'}"
        digits = 0 if self.value >= 100 else 1 if self.value >= 10 else 2
        return f"  {self.what:<80}{self.value:>10,.{digits}f} {self.unit:<6}{goal}"


def side_by_side(*works, rounds=15, batch=1, clock=time.perf_counter):
    """Each work's median milliseconds a call. They take turns, so that noise falls on all alike."""
    times = [[] for _ in works]
    for round in range(rounds + 1):
        for work, taken in zip(works, times, strict=True):
            start = clock()
            for _ in range(batch):
                work()
            if round:  # The first warms up.
                taken.append((clock() - start) * 1000 / batch)
    return [median(taken) for taken in times]
