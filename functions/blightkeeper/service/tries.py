"""V4: a player's try that was refused or given up, and may have shown them what a place does."""

from blightkeeper.engine.character import Character
from blightkeeper.engine.events import Audience
from blightkeeper.engine.refusals import NeedsDie, Refusal
from blightkeeper.service.callers import Trusted
from blightkeeper.service.operation import DESK, Operation

RECORDER = Trusted("service")
"""The entry's actor. Were it the player, they would see it in their own log."""

TRIED = DESK.event(
    "tried",
    "{who}'s player tried `{command}` in {place}, which may have shown what the place does. {outcome}",
    audience=Audience.GM,
)


class RevealingTry(Exception):
    """Carries a refusal out of the write path, which logs the try for the GM and then refuses."""

    def __init__(self, op: Operation, who: Character, refusal: Refusal) -> None:
        super().__init__(str(refusal))
        self.refusal = refusal
        self._character = who.id
        self._details = {"command": op.details["command"], "by": op.byline()}
        outcome = (
            f"They were asked for a d{refusal.sides} ({refusal.reason})."
            if isinstance(refusal, NeedsDie)
            else f"They were told: {refusal}"
        )
        self._data = {"command": op.details["command"][:100], "place": who.place, "outcome": outcome}

    def record(self, op: Operation) -> None:
        """Log the try, unless the newest entry says just the same."""
        newest = next(op.log(), None)
        told = [(event.kind, event.character, event.data) for event in newest.events] if newest else []
        if op.game.has(self._character) and told != [(TRIED.key, self._character, self._data)]:
            op.report(TRIED, op.game.character(self._character), **self._data)
            op.details |= self._details


def revealing_try(op: Operation, refusal: Refusal) -> RevealingTry | None:
    """The try to log, if a rule had looked at a place before a player's command was refused."""
    who = op.game.place_read_for
    return RevealingTry(op, who, refusal) if who and not op.caller.gm else None
