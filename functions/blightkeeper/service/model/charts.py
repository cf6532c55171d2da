"""One line of a chart, kept to a bounded number of points however long the campaign runs."""

from itertools import groupby
from operator import itemgetter

Series = list[list[int]]
"""Oldest first. Each point is a minute, a value and the number of the entry that made it."""

MAX_POINTS = 300
EXACT_POINTS = 100
"""The newest are never thinned, so that an undo uncovers the point that was there before."""
SPANS = 40


def extend(series: Series, points: Series) -> None:
    """Add those of one entry's points that are changes.

    What is thinned depends on this series alone, so it tells its readers nothing of any other (V4).
    """
    last = series[-1][1] if series else None
    changes = [next(same) for _, same in groupby(points, itemgetter(1))]
    if changes := changes[changes[0][1] == last :]:
        series[:] = _thinned(series) + _thinned(changes)


def _thinned(series: Series) -> Series:
    """Of the older points, only the first, and the lowest, highest and last in each equal span of time."""
    if len(series) <= MAX_POINTS:
        return series
    older = series[:-EXACT_POINTS]
    start = min(point[0] for point in older)
    length = max(point[0] for point in older) - start + 1
    spans: dict[int, list[int]] = {}
    for n, point in enumerate(older):
        spans.setdefault((point[0] - start) * SPANS // length, []).append(n)
    kept = {0}
    for span in spans.values():
        by_value = sorted(span, key=lambda n: older[n][1])
        kept |= {by_value[0], by_value[-1], span[-1]}
    return [older[n] for n in sorted(kept)] + series[-EXACT_POINTS:]


def drawn(series: Series, minutes: int, value: int) -> list[tuple[int, int]]:
    """The minute and value of each change, ending at the present value."""
    points = [(minutes, value)]
    for at, was, _ in reversed(series):
        point = (min(at, points[-1][0]), was)
        # Going backwards, an equal value only moves the start of that stretch.
        points[-1:] = [point] if was == points[-1][1] else [points[-1], point]
    return points[::-1]
