"""Button presses, menus and forms. Each is authorised anew, and a stale or double one does nothing twice."""

import json
from collections.abc import Callable
from itertools import islice, takewhile

from blightkeeper.commands.parser import parse
from blightkeeper.engine.actions import Action
from blightkeeper.engine.character import Json
from blightkeeper.engine.events import Viewer
from blightkeeper.engine.game import Game
from blightkeeper.engine.perform import Call, prepare
from blightkeeper.engine.refusals import Forbidden, NeedsDie, Refusal
from blightkeeper.engine.who import own_characters
from blightkeeper.service.asks import asks_for
from blightkeeper.service.campaign import Campaign
from blightkeeper.service.entries import entry_number
from blightkeeper.service.errors import Clash
from blightkeeper.service.keeper import KEY_SECONDS
from blightkeeper.service.operation import Operation
from blightkeeper.service.views import character_view
from blightkeeper.slack import forms
from blightkeeper.slack.ask_posts import redraw_pressed
from blightkeeper.slack.asks import ANSWER, die_message
from blightkeeper.slack.blocks import note
from blightkeeper.slack.cards import home
from blightkeeper.slack.replies import deliver, or_why_not
from blightkeeper.slack.visit import Slack, Visit, private, replacing

FRESH_ENTRIES = 100
"""A button that has had this many plays after it is stale."""
_STALE = "That button is out of date, so nothing was done. `/blight` has fresh ones."


def answer_interaction(slack: Slack, payload: Json) -> Json | None:
    """Only a form is answered over HTTP. A press is answered through its `response_url`."""
    user = payload["user"]
    team = (payload.get("team") or {}).get("id") or user["team_id"]
    if payload["type"] == "view_submission":
        return forms.submit(slack, user["id"], payload)
    if payload["type"] != "block_actions" or not payload.get("channel"):
        return None
    channel, pressed = payload["channel"]["id"], payload["actions"][0]
    response_url, trigger = payload.get("response_url") or "", payload.get("trigger_id") or ""
    visit = Visit(slack, team, channel, user["id"], response_url, trigger)
    visit.from_private = bool((payload.get("container") or {}).get("is_ephemeral"))
    if answer := or_why_not(lambda: _press(visit, pressed, payload)):
        visit.send(lambda: visit.respond(answer))
    visit.send(*visit.redraws)
    return None


def _press(visit: Visit, pressed: Json, payload: Json) -> Json | None:
    kind = pressed["action_id"].partition(":")[0]
    if kind == "menu":
        return _form(visit, {"action": pressed["selected_option"]["value"]})
    if kind not in _KINDS:
        return None
    order = json.loads(pressed["value"])
    if order["campaign"] != visit.campaign_id:
        raise Clash("That button belongs to a campaign that has left this channel.")
    if kind == "face" and not order["faces"][-1]:
        order["faces"][-1] = payload["state"]["values"]["face"]["value"]["value"] or ""
    return _KINDS[kind](visit, order)


def _action(visit: Visit, order: Json) -> Action:
    if order["action"] not in visit.keeper.rulebook.actions:
        raise Clash(_STALE)
    return visit.keeper.rulebook.actions[order["action"]]


def _form(visit: Visit, order: Json) -> Json | None:
    return forms.open_form(visit, _action(visit, order), order.get("who"))


def _play(visit: Visit, order: Json) -> Json | None:
    call = Call(_action(visit, order), order.get("given", {}))

    def work(op: Operation) -> None:
        if "since" in order and _is_stale(op, call, order):
            raise Clash(_STALE)
        op.run(call)

    return deliver(visit, visit.write(work))


def _is_stale(op: Operation, call: Call, order: Json) -> bool:
    """Whether the offer has lapsed or been taken. Only what the presser may see is weighed (V4)."""
    game, action = op.game, call.action
    targets = [who for who, _ in prepare(game, op.caller, call).targets]
    for who in targets:
        offers = character_view(game, who, op.caller)["offers"]
        if action.key not in (f"{offer['system']}/{offer['action']}" for offer in offers):
            return True
    if order.get("day", game.day) != game.day:
        return True
    since = entry_number(op.campaign, order["since"]) or 0
    later = takewhile(lambda entry: entry.number > since, op.log())
    seen = list(islice((entry for entry in later if entry.is_seen_by(op.by)), FRESH_ENTRIES))
    return len(seen) == FRESH_ENTRIES or any(
        entry.action == action.key
        and all(any(event.character == who.id for event in entry.events_for(op.caller)) for who in targets)
        for entry in seen
    )


def _answer(visit: Visit, order: Json) -> Json | None:
    """A press on the GM's ask."""
    try:
        reply = visit.write(lambda op: op.run(_call_in(op, order)))
    except NeedsDie as need:
        return private(die_message(visit, need, order | {"ask_url": visit.response_url}))
    except Clash as clash:
        # It may have been answered by typing, or on the page, where this message could not be reached.
        visit.redraws += redraw_pressed(visit, order["ask"], visit.response_url)
        return private(note(str(clash)))
    visit.redraws += redraw_pressed(visit, order["ask"], visit.response_url)
    return deliver(visit, reply)


def _call_in(op: Operation, order: Json) -> Call:
    if "text" in order:
        return parse(op.game, op.caller, order["text"])
    if "ask" not in order:
        return Call(op.game.rulebook.actions[order["action"]], order["given"])
    return Call(op.game.rulebook.actions[ANSWER], _answering(op.game, op.campaign, op.caller, order))


def _answering(game: Game, campaign: Campaign, viewer: Viewer, order: Json) -> Json:
    """The options of the `answer` that a press on an ask stands for."""
    given: Json = {"ask": order["ask"]["id"]} | order.get("given", {})
    if order.get("missing") and not viewer.gm:
        raise Forbidden("Only a GM can roll for the missing. Press Roll for your own character.")
    if viewer.gm and not order.get("missing"):
        # Left to itself, a GM's answer is for everyone.
        asks = (ask for ask in asks_for(game, campaign, viewer) if ask["id"] == given["ask"])
        waiting = {name for ask in asks for name in ask["waiting"]}
        given["who"] = [who.name for who in own_characters(game, viewer) if who.name in waiting]
        if waiting and not given["who"]:
            raise Refusal("You play nobody who is asked. Roll for the missing, or type `answer NAME`.")
    return given


def _modifier(visit: Visit, order: Json) -> Json | None:
    """Open the form in which a player adds their own modifier to the roll that was asked for."""
    game, campaign, caller = visit.look()
    given = _answering(game, campaign, caller.viewer, order)
    ask = next((ask for ask in asks_for(game, campaign, caller.viewer) if ask["id"] == given["ask"]), None)
    own = {who.name for who in own_characters(game, caller.viewer)}
    if not (ask and own.intersection(ask["waiting"])):
        raise Clash("That roll is not waiting for a character of yours.")
    keys = ["bonus", *["edge"] * ask["edge"], "rolls"]
    forms.open_answer_form(visit, game, ask["prompt"], keys, {"ask": order["ask"], "given": given})
    return None


def _face(visit: Visit, order: Json) -> Json | None:
    """One more die from the table. All the presses for one command share a key, so it is played once."""
    if order["at"] + KEY_SECONDS <= visit.keeper.clock():
        raise Clash(_STALE)

    def work(op: Operation) -> None:
        action, given = _call_in(op, order)
        rolls = [given["rolls"]] if given.get("rolls") else []
        op.run(
            Call(action, {**given, "rolls": ",".join(map(str, rolls + order["faces"]))}), order.get("text")
        )

    if "" in order["faces"]:
        raise Refusal("Type the number that the die shows, then press Enter.")
    try:
        reply = visit.write(work, f"faces:{order['once']}")
    except NeedsDie as need:
        return replacing(private(die_message(visit, need, order)))
    if reply.repeated:
        raise Clash("That has been played already.")
    done = replacing(private(note(f"You rolled {', '.join(map(str, order['faces']))}.")))
    visit.redraws += redraw_pressed(visit, order.get("ask", {}), order.get("ask_url"))
    return deliver(visit, reply, lambda: visit.respond(done))


_KINDS: dict[str, Callable[[Visit, Json], Json | None]] = {
    "play": _play,
    "answer": _answer,
    "modifier": _modifier,
    "face": _face,
    "form": _form,
    "home": lambda visit, _: private(home(visit)),
}
