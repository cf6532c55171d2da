"""O1, V4: who may ask the odds of what."""

import re

from blightkeeper.commands.parser import parse
from blightkeeper.engine import rolls
from blightkeeper.engine.actions import DICE_OPTIONS, SHARED, Access, Action, Who
from blightkeeper.engine.aftermath import ASSUMED
from blightkeeper.engine.character import Json
from blightkeeper.engine.dice import MINUS_SIGNS
from blightkeeper.engine.events import Audience, Event
from blightkeeper.engine.game import Game
from blightkeeper.engine.names import listing
from blightkeeper.engine.options import Command
from blightkeeper.engine.perform import Call, Prepared, prepare
from blightkeeper.engine.refusals import Forbidden, Refusal
from blightkeeper.service.narration import word
from blightkeeper.service.operation import DESK, Operation

MOST_REMARKS = 3

_LIKE_DICE = re.compile(
    r"[-+( ]*(?:[0-9]|d[0-9%]|(?:df|half|adv|dis|(?:dis)?advantage)(?![a-z]))", re.IGNORECASE
)


@DESK.action(
    "odds",
    {"command": Command("Dice, or a command as you would type it.", required=True, positional=True)},
    access=Access.ANYONE,
    who=Who.NONE,
    reads=True,
    featured=True,
    example="odds check Thorn +5 dc=15",
)
def odds(op: Operation, command: str) -> list[Json]:
    """O1: say what dice or a command may bring, and change nothing. Players ask about dice and checks."""
    from blightkeeper.odds.forecast import forecast_command, forecast_dice
    from blightkeeper.odds.rehearsal import Scene
    from blightkeeper.odds.telling import tell_command, tell_dice

    is_dice = _LIKE_DICE.match(command.translate(MINUS_SIGNS))
    call = parse(op.game, op.caller, f"roll {command}" if is_dice else command)
    hidden = [
        name
        for name, system in op.game.systems.items()
        if not op.caller.gm and op.game.audience(system) == Audience.GM
    ]
    prepared = _vetted(op, call, hidden)
    if call.action.handler is rolls.roll:
        dice, times = prepared.options["dice"]
        forecast = forecast_dice(dice)
        op.tell(*tell_dice(dice, forecast))
        if times > 1:
            op.tell(f"They are for each of the {times} rolls.")
        return [forecast.as_json(op.game)]
    # V4: a hidden system is left out whole. Its mark on HP or on a total would give its numbers away.
    game = Game(op.game.rulebook, op.game.dump())
    game.change_setting("systems", [name for name in game.systems if name not in hidden])
    scene = Scene(game, op.caller)
    forecasts = forecast_command(scene, prepared, op.keeper.clock)
    if not forecasts:
        raise Refusal("That would touch nobody, so it has no odds. Say who, or `add NAME` first.")
    if hidden:
        # Without a system that changes the maximum, HP would be wrong.
        forecasts = [each.without("hp") for each in forecasts]
    op.tell(*tell_command(game, forecasts), *list(scene.excuses)[:MOST_REMARKS])
    for name, fields in list(scene.assumed.items())[:MOST_REMARKS]:
        op.tell(word(game.rulebook, Event(ASSUMED.key, 0, None, name, 0, {"fields": list(fields)}, [])))
    if hidden:
        op.tell(f"They leave out {listing(hidden)}, whose numbers only the GM sees.")
    return [each.as_json(game) for each in forecasts]


def _vetted(op: Operation, call: Call, hidden: list[str]) -> Prepared:
    action = call.action
    if not op.caller.gm:
        if action.handler is not rolls.roll and "check" not in action.takes:
            raise Forbidden(
                "Players may ask about dice and their own checks: `odds 2d6`, or `odds check +5 dc=15`."
            )
        systems = [action.system, *(op.game.rulebook.system_of(action, key) for key in call.given)]
        if secret := next((name for name in systems if name in hidden), None):
            raise Forbidden(f"Only the GM sees the numbers of {secret}. Ask about a plain `check`.")
    if not _has_odds(action):
        raise Refusal(
            f"`{action.command}` has no odds. Ask about dice or a command that rolls, "
            "such as `odds 2d6` or `odds day 7`."
        )
    prepared = prepare(op.game, op.caller, call)
    for key in DICE_OPTIONS:
        if prepared.common.get(key):
            raise Refusal(f"Odds are for dice that nobody has rolled yet. Leave `{key}=` out.")
    return prepared


def _has_odds(action: Action) -> bool:
    """What a system does to a character has an answer even without dice: the one thing that will happen."""
    if action.reads or action in DESK.actions.values():
        return False
    return action.rolls or (action.system != SHARED and action.who is not Who.NONE)
