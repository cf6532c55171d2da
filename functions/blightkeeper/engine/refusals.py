"""The ways to say no. A refusal names the cause, says what to type instead and changes nothing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Self


class Refusal(Exception):
    """What was asked cannot be done as it stands. Its text is all its parts, as one reads them in chat."""

    def __init__(self, cause: str, *, field: str | None = None, instead: Sequence[str] = ()) -> None:
        super().__init__(cause)
        self.cause = cause
        self.field = field
        """The option that is at fault, if one is."""
        self.instead = instead
        """Whole commands that the caller may use in its place, likeliest first."""
        self.labels: dict[str, str] = {}
        """What the button for one of those says, where that is not the command itself."""
        self.ways: Mapping[str, Mapping[str, object]] = {}
        """Options that would let the very same call through, each under the words for its button."""
        self.example = ""
        """A command of the same kind, for someone who is typing."""
        self.plain = ""
        """The cause with no syntax in it, if the caller typed no command."""

    def offering(self, labels: Mapping[str, str]) -> Self:
        """Offer whole commands in its place, each with the words for its button."""
        self.instead, self.labels = [*self.instead, *labels], self.labels | dict(labels)
        return self

    def unless(self, label: str, **options: object) -> Self:
        """Offer a button that makes the same call again with more options."""
        self.ways = {**self.ways, label: options}
        return self

    def __str__(self) -> str:
        text = f"{self.field}: {self.cause}" if self.field else self.cause
        return f"{text} Example: `{self.example}`" if self.example else text


class Unknown(Refusal):
    """A word names no character, command or other thing of the kind that was looked for."""

    def __init__(self, cause: str, what: str, typed: str, near: Sequence[str]) -> None:
        super().__init__(cause)
        self.what, self.typed, self.near = what, typed, near


class CannotApply(Refusal):
    """G4: an action does not fit this character. `party` skips them; naming them is refused.

    Raise it before rolling or changing anything for that character. A `secret` reason (V2) is the GM's alone.
    Where the system is hidden from the player who tries, the reason goes to the GM and nothing is refused
    (V4), unless it is `public`: one that every player could know.
    """

    def __init__(self, why: str, *, secret: bool = False, public: bool = False) -> None:
        super().__init__(why)
        self.secret = secret
        self.public = public


class Forbidden(Refusal):
    """The caller may not do this."""


class NeedsDie(Refusal):
    """G5: with `manual=yes`, the faces ran out."""

    def __init__(self, sides: int, reason: str) -> None:
        super().__init__(f"Roll a d{sides} ({reason}), and add its face to `rolls=`.")
        self.sides = sides
        self.reason = reason


@contextmanager
def refusing_at(place: str) -> Iterator[None]:
    """Have a refusal say where in a file or a list it arose."""
    try:
        yield
    except Refusal as refusal:
        if place:
            refusal.cause, refusal.field, refusal.example = f"{place}: {refusal}", None, ""
        raise
