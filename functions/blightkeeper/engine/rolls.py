"""The `roll` command."""

from blightkeeper.engine.actions import Access, Who
from blightkeeper.engine.amounts import Roll
from blightkeeper.engine.chapter import TABLE
from blightkeeper.engine.character import Json
from blightkeeper.engine.dice import Dice
from blightkeeper.engine.options import Text
from blightkeeper.engine.play import Play
from blightkeeper.engine.refusals import Refusal

ROLLED = TABLE.event(
    "rolled", lambda who, dice, total, label: f"{dice}{f' ({label})' if label else ''}: {total}."
)


class Label(Text):
    def read(self, text: str) -> str:
        if text[:1].isdigit() or (text[:1] in "dD" and text[1:2].isdigit()) or text[:1] in "*/×(":
            raise Refusal(f"“{text[:40]}” is left over. Join it on with + or -, or put # before a label.")
        if text.lower() in ("adv", "advantage", "dis", "disadvantage"):
            raise Refusal(f"“{text}” would only be a label. Roll `2d20kh1` or `2d20kl1`, or use `check`.")
        return super().read(text)


@TABLE.action(
    "roll",
    {
        "dice": Roll("Such as 1d20+5, 4d6kh3 or 2d+1.", required=True, positional=True),
        "label": Label("What it is for.", positional=True),
    },
    access=Access.ANYONE,
    who=Who.NONE,
    rolls=True,
    featured=True,
    example="roll 1d20+5 for the door",
)
def roll(play: Play, dice: Dice, label: str | None) -> Json:
    """Roll any dice."""
    total = play.total(None, dice, "roll")
    play.report(ROLLED, dice=str(dice), total=total, label=label)
    return {"total": total}
