"""G3, G8: damage and healing."""

from typing import NamedTuple

from blightkeeper.engine import hooks
from blightkeeper.engine.actions import WALKING, Access
from blightkeeper.engine.amounts import Amount
from blightkeeper.engine.chapter import TABLE, System
from blightkeeper.engine.character import Character, Json
from blightkeeper.engine.dice import Dice
from blightkeeper.engine.events import Tone
from blightkeeper.engine.options import Word
from blightkeeper.engine.play import Play
from blightkeeper.engine.profile import hp_within, profile_of


def _hp_now(hp: int | None) -> str:
    # The maximum is left out: a hidden system may have changed it (V3).
    return "." if hp is None else f", and is at {hp} HP."


def _hurt(who: str, amount: int, type: str | None, hp: int | None) -> str:
    return f"{who} takes {amount or 'no'} {f'{type} ' if type else ''}damage{_hp_now(hp)}"


HURT = TABLE.event("hurt", _hurt)
DOWN = TABLE.event("down", "{who} is down. At 0 HP they live until the GM says `die`.", Tone.WORSE)
UNHARMED = TABLE.event("unharmed", "{who} is immune to necrotic damage, and takes none of the {amount}.")
HEALED = TABLE.event("healed", lambda who, amount, hp: f"{who} heals {amount} HP{_hp_now(hp)}", Tone.BETTER)


class Blow(NamedTuple):
    amount: int
    type: str | None
    dealer: System | None
    """The system whose rule dealt it, if one did."""


def deal_damage(play: Play, who: Character, amount: int, type: str | None = None) -> int:
    """G3, G8: take HP away, and let the systems answer. Returns the damage taken."""
    if type == "necrotic" and "immune-necrotic" in who.tags:
        play.report(UNHARMED, who, amount=amount)
        return 0
    had = hp_within(who, profile_of(play.game, who))
    if had is not None:
        who.hp = max(0, had - amount)
    play.report(HURT, who, amount=amount, type=type, hp=None if had is None else who.hp)
    if had and not who.hp:
        play.report(DOWN, who)
    if amount:
        play.at(hooks.DAMAGED, who, Blow(amount, type, play.system))
    return amount


def restore_hp(play: Play, who: Character, amount: int) -> int:
    """G3: give HP back, up to the maximum. Returns how many that was."""
    profile = profile_of(play.game, who)
    had = hp_within(who, profile)
    if had is not None and profile.max_hp is not None:
        amount = min(amount, profile.max_hp - had)
        who.hp = had + amount
    play.report(HEALED, who, amount=amount, hp=None if had is None else who.hp)
    return amount


@TABLE.action(
    "damage",
    {
        "amount": Amount("A number or dice.", "heal", required=True, positional=True),
        "type": Word("The kind of damage, such as necrotic."),
    },
    access=Access.OWN,
    states=WALKING,
    rolls=True,
    featured=True,
    example="damage Thorn 2d6+1",
)
def damage(play: Play, who: Character, amount: Dice, type: str | None) -> Json:
    """G8: take damage."""
    return {"damage": deal_damage(play, who, play.roll(who, amount, "damage"), type)}


@TABLE.action(
    "heal",
    {"amount": Amount("A number or dice.", "damage", required=True, positional=True)},
    access=Access.OWN,
    states=WALKING,
    rolls=True,
    featured=True,
    example="heal Thorn 5",
    given=("damage Thorn 8",),
)
def heal(play: Play, who: Character, amount: Dice) -> Json:
    """G8: get hit points back."""
    return {"healed": restore_hp(play, who, play.roll(who, amount, "healing"))}
