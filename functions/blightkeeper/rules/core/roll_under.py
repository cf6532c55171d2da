"""G7: rolling at or under a target, as GURPS and old-school games do."""

from blightkeeper.engine.actions import WALKING, Access
from blightkeeper.engine.amounts import Roll
from blightkeeper.engine.character import Character, Json
from blightkeeper.engine.dice import Dice, parse
from blightkeeper.engine.options import Choice, Integer
from blightkeeper.engine.play import Play
from blightkeeper.engine.profile import rolls_under
from blightkeeper.engine.refusals import Refusal
from blightkeeper.rules.core import moments
from blightkeeper.rules.core.checks import consult_systems, sum_in_parts
from blightkeeper.rules.core.declaration import CORE
from blightkeeper.rules.core.moments import Check

GURPS_DICE = "3d6"


def _rolled_under(who: str, natural: int, total: int, target: int, success: bool, critical: bool) -> str:
    margin = target - total if success else total - target
    verdict = f"{'critical ' if critical else ''}{'success' if success else 'failure'}"
    rolled = sum_in_parts(natural, (), total)
    return f"{who} rolls {rolled} against {target}: a {verdict}{f' by {margin}' if margin > 0 else ''}."


ROLLED_UNDER = CORE.event("rolled-under", _rolled_under, shows_die=True)


def judge_3d6(roll: int, target: int) -> tuple[bool, bool]:
    """Whether a GURPS success roll succeeds, and whether that outcome is critical."""
    if roll <= max(4, min(6, target - 10)):
        return True, True
    if roll == 18 or (roll == 17 and target <= 15) or roll >= target + 10:
        return False, True
    return roll <= min(target, 16), False


class SomeDice(Roll):
    def read(self, text: str) -> Dice:
        if text.lstrip("+- ").isdigit():
            raise Refusal(f"“{text[:40]}” rolls nothing. Type dice, such as `3d6` or `d100`.")
        return super().read(text)


@CORE.action(
    "under",
    {
        "target": Integer(
            "The skill or score to roll at or under.", -1000, 1000, required=True, positional=True
        ),
        "dice": SomeDice("What is rolled. By default 3d6 where only a GURPS system runs, and else a d20."),
        "using": Choice("What is tested, where an effect cares.", ("mind", "force", "balance")),
    },
    access=Access.OWN,
    states=WALKING,
    rolls=True,
    label="Roll under",
    example="under Thorn 12",
)
def roll_under(play: Play, who: Character, target: int, dice: Dice | None, using: str | None) -> Json:
    """G7: roll at or under a skill or score, with all that afflicts the character."""
    game = play.game
    if dice is None:
        dice = parse(GURPS_DICE if rolls_under(game) else "1d20")
    check = Check(0, target, using, {}, under=True)
    audience = consult_systems(play, moments.BEFORE_CHECK, who, check)
    target = check.dc or 0
    natural = play.total(who, dice, "roll")
    total = natural - check.bonus
    if str(dice) == GURPS_DICE and any(system.rolls_under for system in game.systems.values()):
        success, critical = judge_3d6(natural, target + check.bonus)
    else:
        success, critical = total <= target, False
    outcome: Json = {"natural": natural, "total": total, "success": success, "critical": critical}
    play.report(ROLLED_UNDER, who, target=target, audience=audience, **outcome)
    return outcome
