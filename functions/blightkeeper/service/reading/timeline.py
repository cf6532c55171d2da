"""G14: reading the log backwards to learn what still stands, and what is in the way of an undo."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from blightkeeper.service.model.caller import Caller
from blightkeeper.service.model.entries import Entry

REACH = 1_000
"""How many entries back `undo` looks."""


class Timeline:
    """Walk it from the newest entry. Its answers are about the entry that the walk has come to."""

    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.undone: set[int] = set()
        self.redone: set[int] = set()
        self._later: dict[tuple[str, ...], list[tuple[list[str], Entry]]] = defaultdict(list)

    def walk(self, log: Iterable[Entry]) -> Iterator[Entry]:
        """The entries that the caller may see. The others are only noted, so they leave no trace (V4)."""
        for entry in islice(log, REACH):
            if entry.is_seen_by(self.caller):
                yield entry
            self.undone.add(entry.undoes)
            self.redone.add(entry.redoes)
            if self.stands(entry):
                for path, _ in entry.changes:
                    self._later[tuple(path[:2])].append((path, entry))

    @property
    def has_later_changes(self) -> bool:
        """If not, taking the entry back gives a game that has stood before."""
        return bool(self._later)

    def stands(self, entry: Entry) -> bool:
        """Whether it changed the game and has not been taken back. An undo and its target cancel out."""
        return bool(entry.changes) and not entry.undoes and entry.number not in self.undone

    def in_the_way(self, entry: Entry) -> tuple[list[str], Entry] | None:
        """A later change that the caller may see, to the same character, record or clock."""
        return next(
            ((path, later) for path, _, later in self._since(entry) if later.is_seen_by(self.caller)), None
        )

    def is_overwritten(self, entry: Entry) -> bool:
        """Whether any later change, seen or not, is to the very same part."""
        return any(
            len(path) == 2 or len(other) == 2 or path == other for path, other, _ in self._since(entry)
        )

    def _since(self, entry: Entry) -> Iterator[tuple[list[str], list[str], Entry]]:
        for path, _ in entry.changes:
            for other, later in self._later.get(tuple(path[:2]), ()):
                # Seen from an undo, a later undo and its redo cancel out as well.
                if not (entry.undoes and later.redoes > entry.number):
                    yield path, other, later

    def may_undo(self, entry: Entry) -> bool:
        """G14: a player may undo a command of their own for which the service rolled no dice."""
        return entry.is_open_to(self.caller) and (self.caller.viewer.gm or not entry.rolled)

    def offers_undo(self, entry: Entry) -> bool:
        return self.stands(entry) and self.may_undo(entry) and not self.in_the_way(entry)

    def why_no_undo(self, entry: Entry) -> str | None:
        """Said only to whoever could otherwise expect to take the entry back."""
        if not entry.is_open_to(self.caller) or entry.undoes or entry.number in self.undone:
            return None
        # This comes first for a player: whether a roll changed anything may be a secret (V4).
        if not self.may_undo(entry):
            return "The dice have been rolled, so only the GM can take this back."
        if not entry.changes:
            return "This changed nothing that can be taken back."
        if blocker := self.in_the_way(entry):
            later = blocker[1]
            what = f"`{later.command[:60]}`" if later.is_open_to(self.caller) else "A later play"
            return f"{what} has changed the same thing since, and must be taken back first."
        return None
