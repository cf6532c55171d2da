"""G9: short and long rests."""

from typing import Any

from blightkeeper.engine import hooks
from blightkeeper.engine.actions import Access
from blightkeeper.engine.amounts import Amount
from blightkeeper.engine.chapter import TABLE
from blightkeeper.engine.character import Character, Json
from blightkeeper.engine.dice import Dice
from blightkeeper.engine.events import Tone
from blightkeeper.engine.game import Game
from blightkeeper.engine.health import restore_hp
from blightkeeper.engine.options import Flag
from blightkeeper.engine.play import Play
from blightkeeper.engine.profile import profile_of
from blightkeeper.engine.refusals import CannotApply, Refusal

MOST_HIT_DICE = 20

RESTS = TABLE.event("rests", "{who} takes a {length} rest.", together="{who} take a {length} rest.")
HIT_DICE_ROLLED = TABLE.event("hit-dice", "{who} takes a short rest, and rolls {rolled} on hit dice.")
MENDED = TABLE.event("mended", "{who} wakes with all {hp} HP.", Tone.ROUTINE)
TEMP_HP_ENDED = TABLE.event("temp-hp-ended", "{who}'s {temp_hp} temporary HP end with the rest.")


class HitDice(Amount):
    """Dice, and never a bare number: `2` might mean two dice or two HP."""

    def read(self, text: str) -> Dice:
        dice = super().read(text)
        if not dice.terms:
            count = dice.bonus if 0 < dice.bonus <= MOST_HIT_DICE else 2
            raise Refusal(
                f"Which dice? Give their size and any bonus, such as `hit_dice={count}d8`. "
                "For dice rolled at the table, add their faces with `rolls=`."
            )
        return dice


class Healing:
    """What hit dice will heal. A system may lessen it."""

    def __init__(self, amount: int) -> None:
        self.amount = amount


class LongRest:
    """A long rest under way. A system may forbid its healing."""

    __slots__ = ("heals", "save")

    def __init__(self, heals: bool, save: Json) -> None:
        self.heals = heals
        self.save = save
        """The `save` group's options, for any save that the night asks."""


def rest_heals(game: Game) -> bool:
    chosen: bool | None = game.setting("rest_heals")
    return any(system.rest_heals for system in game.systems.values()) if chosen is None else chosen


def take_long_rest(play: Play, who: Character, rest: LongRest) -> None:
    """G9: HP come back first, judged before the night's own rolls."""
    if who.temp_hp:
        play.report(TEMP_HP_ENDED, who, temp_hp=who.temp_hp)
        who.temp_hp = 0
    if rest.heals and who.hp is not None:
        maximum = profile_of(play.game, who).max_hp
        if maximum is not None and who.hp < maximum:
            play.at(hooks.BEFORE_LONG_REST, who, rest)
            if rest.heals:
                who.hp = maximum
                play.report(MENDED, who, hp=maximum)
    play.at(hooks.LONG_REST, who, rest)


def has_rested(game: Game, who: Character) -> bool:
    """Whether today's long rest has been taken, or given up."""
    # A later day means that time was taken back after the rest, which still stands (G14).
    return who.rested_on >= game.day


@TABLE.action(
    "rest-long",
    {"again": Flag("Allow a second long rest before dawn.", gm=True)},
    takes=("save",),
    access=Access.OWN,
    rolls=True,
    featured=True,
    example="rest long Thorn",
)
def rest_long(play: Play, who: Character, again: bool | None, **save: Any) -> None:
    """G9: take today's long rest now. The clock does not move."""
    if has_rested(play.game, who) and not again:
        raise CannotApply(
            f"{who.name} has had today's long rest, or given it up. "
            "The GM goes on to dawn with `day`, or adds `again=yes`."
        )
    who.rested_on = play.game.day
    play.report(RESTS, who, length="long")
    take_long_rest(play, who, LongRest(rest_heals(play.game), save))


@TABLE.action(
    "rest-short",
    {"hit_dice": HitDice("Hit dice spent, with their bonus, such as 2d8+4.")},
    takes=("short-rest",),
    access=Access.OWN,
    rolls=True,
    featured=True,
    example="rest short Thorn hit_dice=2d8+4",
)
def rest_short(play: Play, who: Character, hit_dice: Dice | None, **options: Any) -> None:
    """G9: take a short rest. The clock does not move."""
    if hit_dice is None:
        play.report(RESTS, who, length="short")
    else:
        healing = Healing(play.roll(who, hit_dice, "hit dice"))
        play.report(HIT_DICE_ROLLED, who, rolled=healing.amount)
        play.at(hooks.HIT_DICE, who, healing)
        restore_hp(play, who, healing.amount)
    play.at(hooks.SHORT_REST, who, options)
