"""The GM asks for a roll, and each player answers for their own character."""

from typing import Any

from blightkeeper.commands.parser import parse
from blightkeeper.engine.actions import DICE_OPTIONS, LOG_OPTIONS, Access, Who
from blightkeeper.engine.character import Json
from blightkeeper.engine.events import GM, EventKind, Viewer
from blightkeeper.engine.names import listing
from blightkeeper.engine.options import Command, Word
from blightkeeper.engine.perform import Call, call_handler, prepare
from blightkeeper.engine.refusals import Forbidden, Refusal
from blightkeeper.engine.who import Target
from blightkeeper.service.entries import entry_id
from blightkeeper.service.errors import Clash
from blightkeeper.service.open_asks import (
    Ask,
    add_ask,
    audience_of,
    can_roll,
    open_asks,
    prompt_of,
    strike_off,
)
from blightkeeper.service.open_asks import asks_for as asks_for
from blightkeeper.service.operation import DESK, Operation

MAX_OPEN = 10

ASKED = DESK.event(
    "asked", "{who} is asked to roll: {prompt}.", together="{who} are asked to roll: {prompt}."
)
_NEED_NOT = "{who} need not roll after all: {prompt}."
DISMISSED = DESK.event("dismissed", _NEED_NOT, together=_NEED_NOT)

WHICH = Word("The id of the ask, if not the latest.")
_GIVEN = ("ask party check +2 dc=15",)


def _report(op: Operation, kind: EventKind, ask: Ask) -> None:
    prompt = prompt_of(op.game, ask, Viewer())
    for id in filter(op.game.has, ask.waiting):
        op.report(kind, op.game.character(id), prompt=prompt)
        op.amend(-1, audience_of(op.game, ask))


@DESK.action(
    "ask",
    {"command": Command("What to roll, typed without its WHO.", required=True, positional=True)},
    who=Who.ALL,
    featured=True,
    example="ask party check +2 dc=15",
)
def ask_for_roll(op: Operation, targets: list[Target], command: str) -> Json:
    """Ask players to roll something for their own characters."""
    call = parse(op.game, GM, command, who=[who.name for who, _ in targets])
    if call.action.who is not Who.EACH or not call.action.rolls or call.action.name in DESK.actions:
        raise Refusal(
            f"`{call.action.command}` is not a roll that a character makes. Try `ask party check dc=15`."
        )
    if dice := call.given.keys() & {*DICE_OPTIONS, "total"}:
        raise Refusal(f"Each player gives their own dice. Leave `{min(dice)}=` out.")
    # Y4: a note or story goes with the asking, not with each player's answer.
    op.details |= prepare(op.game, GM, call).common
    secret = op.details.pop("secret", False)
    given = {key: value for key, value in call.given.items() if key not in ("who", *LOG_OPTIONS)}
    unable = [who.name for who, in_party in targets if not (in_party or can_roll(op.game, call.action, who))]
    if unable:
        raise Refusal(
            f"No player can roll that for {listing(unable)} now. Leave them out, or roll it yourself."
        )
    if len(waiting := open_asks(op.game)) >= MAX_OPEN:
        raise Clash(
            f"{MAX_OPEN} rolls are waiting already, which is the limit. The oldest is "
            f"“{prompt_of(op.game, waiting[0], GM)}”: `answer ask={waiting[0].id}` rolls it, and "
            f"`dismiss ask={waiting[0].id}` withdraws it."
        )
    id = entry_id(op.campaign, op.campaign.admin["entries"] + 1)
    given |= {"secret": True} if secret else {}
    ask = add_ask(op.game, id, call.action, given, [who.id for who, _ in targets])
    _report(op, ASKED, ask)
    op.details["open"] = False  # The words may hold what only the GM gives.
    return {"ask": id}


def _find(op: Operation, id: str | None, wanted: set[int]) -> Ask:
    """The ask with that id, or else the latest, that waits for one of the `wanted` characters."""
    for ask in reversed(open_asks(op.game)):
        if id in (None, ask.id) and wanted.intersection(ask.waiting):
            return ask
    if op.caller.gm:
        raise Clash("No such roll is waiting. It may have been answered already.")
    raise Clash(
        "No such roll is waiting for a character of yours. It is answered already, or somebody else's."
    )


@DESK.action(
    "answer",
    {"ask": WHICH},
    takes=("save",),
    access=Access.OWN,
    who=Who.OPTIONAL,
    rolls=True,
    example="answer Thorn edge=advantage",
    given=_GIVEN,
)
def answer(op: Operation, targets: list[Target], ask: str | None, **chosen: Any) -> list[Json]:
    """Make the roll that the GM asked for. With no WHO, a GM rolls for all who are missing."""
    game = op.game
    everyone = set(game.names(op.caller).values())
    wanted = {who.id for who, _ in targets} or (everyone if op.caller.gm else everyone & op.caller.characters)
    found = _find(op, ask, wanted)
    rolling = [game.character(id) for id in found.waiting if id in wanted]
    if late := [who.name for who, in_party in targets if not in_party and who not in rolling]:
        raise Clash(f"That roll is not waiting for {listing(late)}.")
    action = game.rulebook.actions[found.action]
    if decided := chosen.keys() & found.given.keys():
        raise Forbidden(f"The GM has set `{min(decided)}=` for this roll. Leave it out.")
    # A check has no bonus of the sheet's to add to: the player's own goes onto its modifier.
    own_modifier = chosen.pop("bonus", 0) if "modifier" in action.options else 0
    if idle := chosen.keys() - game.rulebook.options(action).keys():
        raise Refusal(f"This roll takes no `{min(idle)}=`. Leave it out; real dice go in `rolls=`.")
    # The GM's asking is the authority for it; whose dice and eyes they are stays the caller's.
    prepared = prepare(game, GM, Call(action, found.given | {"who": [who.name for who in rolling]}))
    if "total" in chosen and len(rolling) > 1:
        raise Refusal("`total=` is one character's finished roll. Name one character.")
    if own_modifier:
        chosen["modifier"] = prepared.options["modifier"] + own_modifier
    for_the_missing = op.caller.gm and not targets
    prepared = prepared._replace(
        options=prepared.options | chosen, targets=[Target(who, for_the_missing) for who in rolling]
    )
    strike_off(game, found, wanted)
    op.details |= {"action": action.key} | ({"secret": True} if prepared.common.get("secret") else {})
    results = call_handler(op, prepared)
    return (
        [{"name": result["name"]} for result in results]
        if prepared.common.get("secret") and not op.caller.gm
        else results
    )


@DESK.action("dismiss", {"ask": WHICH}, who=Who.NONE, example="dismiss", given=_GIVEN)
def dismiss(op: Operation, ask: str | None) -> None:
    """Withdraw a roll that was asked for."""
    found = _find(op, ask, set(op.game.names(GM).values()))
    _report(op, DISMISSED, found)
    strike_off(op.game, found, found.waiting)
