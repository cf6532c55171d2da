"""What a step of the rules has been seen to do, as a tree of the questions that it asks.

A question is an attribute read, a roll, or a smaller step. The rules are pure, so trials that give the same
answers come to the same end, and the real rule need only run for answers that no trial has given before.
"""

from collections.abc import Callable, Sequence
from typing import Any

from blightkeeper.odds.columns import Column, Sorted, Trials

Question = Callable[[Trials], Sorted]


class Node(dict[Any, "Node"]):
    """A point in a step. Its children are what follows each answer to its question."""

    __slots__ = ("answer", "parent", "question", "result", "writes")

    def __init__(self, parent: "Node | None" = None, answer: Any = None) -> None:
        self.parent, self.answer = parent, answer
        self.writes: Sequence[tuple[Column, str]] | None = None
        """What the step sets before it goes on. It is None until the rule has been played this far."""
        self.question: Question | None = None
        self.result: Any = None
        """What the step returns, if it has no more questions."""

    def __missing__(self, answer: Any) -> "Node":
        child = self[answer] = Node(self, answer)
        return child


Waiting = list[tuple[Node, Trials]]
"""Trials that are part of the way through a step."""


class Lesson:
    """One run of the real rule, for trials that have come to a node that is not known yet.

    Python cannot resume a rule, so it starts again and is given the answers that lead there.
    """

    __slots__ = ("as_read", "known", "node", "trials", "waiting")

    def __init__(self, node: Node, trials: Trials, waiting: Waiting) -> None:
        self.node, self.trials, self.waiting = node, trials, waiting
        self.as_read: dict[Column, Any] = {}
        self.known: list[Any] = []
        """The answers that are still to be given, last first."""
        while node.parent is not None:
            self.known.append(node.answer)
            node = node.parent

    def ask(self, question: Question) -> Any:
        """The rule goes on with one of the answers. Trials that give another wait their turn."""
        if self.known:
            return self.known.pop()
        parts, node = question(self.trials), self.node
        answer, self.trials = parts.popitem()
        node.question, node.writes = question, node.writes or ()
        for other, trials in parts.items():
            self.waiting.append((node[other], trials))
        self.node = node[answer]
        return answer

    def write(self, in_hand: dict[Column, Any]) -> None:
        """Give the trials whatever the rule has changed."""
        as_read = self.as_read
        writes = []
        for column, value in in_hand.items():
            if column not in as_read or as_read[column] != value:
                writes.append((column, key := column.key_of(value)))
                column.write(key, self.trials)
        self.node.writes = tuple(writes)
