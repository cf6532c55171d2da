"""Typing the very command that was asked for counts as answering it."""

import re

from blightkeeper.engine import options
from blightkeeper.engine.actions import LOG_OPTIONS, SHARED
from blightkeeper.engine.character import Json
from blightkeeper.engine.events import EVERY_PLAYER, Viewer
from blightkeeper.engine.game import Game
from blightkeeper.engine.names import fold
from blightkeeper.engine.perform import Call
from blightkeeper.engine.refusals import Refusal
from blightkeeper.engine.strictness import is_strict
from blightkeeper.engine.who import ME, resolve
from blightkeeper.service.model.asks import Ask, open_asks, shown_options, strike_off


def offer_answers(game: Game, caller: Viewer, text: str) -> None:
    """From a player who owes a roll, `I rolled 17` is the die or the total. Refuse, and offer both."""
    if caller.gm or len(text) > 40 or not (asks := open_asks(game)) or is_strict(game, caller):
        return
    said = re.fullmatch(
        r"(?:(?:i )?(?:rolled|got) )?(?:an? )?(?:nat(?:ural)? ?)?([0-9]{1,3})[.!]*", fold(text)
    )
    ask = next((ask for ask in reversed(asks) if caller.characters.intersection(ask.waiting)), None)
    if said and ask:
        action = game.rulebook.actions[ask.action]
        labels = {f"answer rolls={said[1]}": f"The die shows {said[1]}"}
        if "dice" in action.options:
            labels = {"answer manual=yes": "Enter each die"}
        is_save = "dc" in ask.given or action.name == "save"
        if is_save and "total" in game.rulebook.options(action) and "nat" not in said[0]:
            labels[f"answer total={said[1]}"] = f"{said[1]} with my bonus"
        refusal = Refusal(f"Is {said[1]} your answer to the GM's roll?", instead=list(labels))
        refusal.labels = labels
        raise refusal


def as_answer(game: Game, caller: Viewer, call: Call) -> Call:
    """The `answer` that a call amounts to, or else the call itself.

    Where only some of its characters owe the roll, it is played as it is, and they owe it no longer.
    """
    for ask in reversed(open_asks(game)):
        if ask.action != call.action.key:
            continue
        try:
            typed = options.load(game.rulebook.schema(call.action), call.given)
            ids = [who.id for who, _ in resolve(game, caller, typed.pop("who", None) or [ME])]
            choices = _own_choices(game, caller, ask, call, typed)
        except Refusal:
            return call
        owing = set(ids).intersection(ask.waiting)
        if choices is None or not owing:
            continue
        if len(owing) < len(ids):
            strike_off(game, ask, owing)
            return call
        names = [game.character(id).name for id in ids]
        return Call(game.rulebook.actions[f"{SHARED}/answer"], choices | {"ask": ask.id, "who": names})
    return call


def _own_choices(game: Game, caller: Viewer, ask: Ask, call: Call, typed: Json) -> Json | None:
    """What the call adds to the ask, as options of `answer`; None if it is another roll."""
    shown = shown_options(game, ask, EVERY_PLAYER)
    if shown is None and not caller.gm:
        return None
    fixed = {key for key in (ask.given if shown is None else shown) if key not in LOG_OPTIONS}
    asked = options.load(game.rulebook.schema(call.action), ask.given)
    if any(typed.get(key) != asked.get(key) for key in fixed):
        return None
    open_to_choice = game.rulebook.options(game.rulebook.actions[f"{SHARED}/answer"])
    choices: Json = {}
    for key, value in call.given.items():
        if value is None or key == "who" or key in fixed:
            continue
        if key == "modifier":
            choices["bonus"] = value
        elif key in open_to_choice:
            choices[key] = value
        elif typed[key] != (
            asked.get(key) if caller.gm else game.rulebook.options(call.action)[key].load_default
        ):
            return None
    return choices
