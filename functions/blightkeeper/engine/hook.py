"""A point at which the running systems have their say."""

from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """Each running system that has a function for it is called, in G6's order."""

    def __init__(self, *, may_roll_unseen: bool = False) -> None:
        self.may_roll_unseen = may_roll_unseen
        """V4: a hidden system then counts as having rolled, so that `undo` cannot tell whether it did."""
