"""One character in many trials at once: each attribute is a column, with a value for every trial."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any, Protocol

from blightkeeper.engine.character import copied

Trials = list[int]
"""Some of the trials, by number."""
Sorted = dict[Any, Trials]
"""Some trials, by the answer that each gives to one question."""


def sort_by(answers: Sequence[Any], trials: Trials) -> Sorted:
    if answers.count(answers[0]) == len(answers):
        return {answers[0]: trials}
    parts: Sorted = defaultdict(list)
    for answer, trial in zip(answers, trials, strict=True):
        parts[answer].append(trial)
    return parts


class Reader(Protocol):
    """Decides which trials' values a rule sees."""

    size: int
    """How many trials there are."""
    in_hand: dict["Column", Any]
    """What the running rule has read or set."""

    def read(self, column: "Column") -> Any: ...


class Column:
    """It is a descriptor, so the rules use the attribute as they always do."""

    def __init__(self, reader: Reader, first: Any) -> None:
        self._reader = reader
        self.values: dict[str, Any] = {}
        """Each value that it has had, by its key. They are never edited."""
        self._first = self.key_of(first)
        self._keys: list[str] = []
        """By trial. It is empty while all have the first value."""
        self.sort = self._sort
        """It is bound once, as thousands of nodes keep it."""

    def __get__(self, holder: object, owner: type) -> Any:
        in_hand = self._reader.in_hand
        return in_hand[self] if self in in_hand else self._reader.read(self)

    def __set__(self, holder: object, value: Any) -> None:
        self._reader.in_hand[self] = value

    def key_of(self, value: Any) -> str:
        key = repr(value)
        if key not in self.values:
            self.values[key] = copied(value)
        return key

    def reset(self) -> None:
        self._keys = []

    def _sort(self, trials: Trials) -> Sorted:
        keys = self._keys
        if not keys:
            return {self._first: trials}
        if len(trials) == 1:
            return {keys[trials[0]]: trials}
        return sort_by(itemgetter(*trials)(keys), trials)

    def write(self, key: str, trials: Trials) -> None:
        if self._keys or key != self._first:
            keys = self._keys = self._keys or [self._first] * self._reader.size
            for trial in trials:
                keys[trial] = key


def spread(holder: object, names: Iterable[str], reader: Reader) -> list[Column]:
    """Make columns of some of an object's attributes. Every trial starts with their present values."""
    columns = {name: Column(reader, getattr(holder, name)) for name in names}
    holder.__class__ = type(type(holder).__name__, (type(holder),), dict(columns))
    return list(columns.values())
