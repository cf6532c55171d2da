"""Button presses, menus and forms. Each is authorised anew, and a stale or double one does nothing twice."""

import json
from collections.abc import Callable
from itertools import islice, takewhile

from blightkeeper.chat.slack import forms
from blightkeeper.chat.slack.ask_posts import redraw_pressed
from blightkeeper.chat.slack.asks import ANSWER, die_message
from blightkeeper.chat.slack.blocks import note
from blightkeeper.chat.slack.cards import home
from blightkeeper.chat.slack.replies import deliver, reply_with_errors
from blightkeeper.chat.slack.visit import Slack, SlackRequest, private, replacing
from blightkeeper.commands.parser import parse
from blightkeeper.engine.actions import Action
from blightkeeper.engine.character import Json
from blightkeeper.engine.events import Viewer
from blightkeeper.engine.game import Game
from blightkeeper.engine.perform import Call, prepare
from blightkeeper.engine.refusals import Forbidden, NeedsDie, Refusal
from blightkeeper.engine.who import own_characters
from blightkeeper.service.campaigns import KEY_SECONDS
from blightkeeper.service.errors import Conflict
from blightkeeper.service.model.asks import asks_for
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import entry_number
from blightkeeper.service.reading.views import character_view
from blightkeeper.service.transaction import Transaction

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
    visit = SlackRequest(slack, team, channel, user["id"], response_url, trigger)
    visit.from_private = bool((payload.get("container") or {}).get("is_ephemeral"))
    if answer := reply_with_errors(lambda: _press(visit, pressed, payload)):
        visit.send(lambda: visit.respond(answer))
    visit.send(*visit.redraws)
    return None


def _press(visit: SlackRequest, pressed: Json, payload: Json) -> Json | None:
    kind = pressed["action_id"].partition(":")[0]
    if kind == "menu":
        return _form(visit, {"action": pressed["selected_option"]["value"]})
    if kind not in _KINDS:
        return None
    order = json.loads(pressed["value"])
    if order["campaign"] != visit.campaign_id:
        raise Conflict("That button belongs to a campaign that has left this channel.")
    if kind == "face" and not order["faces"][-1]:
        order["faces"][-1] = payload["state"]["values"]["face"]["value"]["value"] or ""
    return _KINDS[kind](visit, order)


def _action(visit: SlackRequest, order: Json) -> Action:
    if order["action"] not in visit.service.rulebook.actions:
        raise Conflict(_STALE)
    return visit.service.rulebook.actions[order["action"]]


def _form(visit: SlackRequest, order: Json) -> Json | None:
    return forms.open_form(visit, _action(visit, order), order.get("who"))


def _play(visit: SlackRequest, order: Json) -> Json | None:
    call = Call(_action(visit, order), order.get("given", {}))

    def work(tx: Transaction) -> None:
        if "since" in order and _is_stale(tx, call, order):
            raise Conflict(_STALE)
        tx.run(call)

    return deliver(visit, visit.write(work))


def _is_stale(tx: Transaction, call: Call, order: Json) -> bool:
    """Whether the offer has lapsed or been taken. Only what the presser may see is weighed (V4)."""
    game, action = tx.game, call.action
    targets = [who for who, _ in prepare(game, tx.caller, call).targets]
    for who in targets:
        offers = character_view(game, who, tx.caller)["offers"]
        if action.key not in (f"{offer['system']}/{offer['action']}" for offer in offers):
            return True
    if order.get("day", game.day) != game.day:
        return True
    since = entry_number(tx.campaign, order["since"]) or 0
    later = takewhile(lambda entry: entry.number > since, tx.log())
    seen = list(islice((entry for entry in later if entry.is_seen_by(tx.by)), FRESH_ENTRIES))
    return len(seen) == FRESH_ENTRIES or any(
        entry.action == action.key
        and all(any(event.character == who.id for event in entry.events_for(tx.caller)) for who in targets)
        for entry in seen
    )


def _answer(visit: SlackRequest, order: Json) -> Json | None:
    """A press on the GM's ask."""
    try:
        reply = visit.write(lambda tx: tx.run(_call_in(tx, order)))
    except NeedsDie as need:
        return private(die_message(visit, need, order | {"ask_url": visit.response_url}))
    except Conflict as clash:
        # It may have been answered by typing, or on the page, where this message could not be reached.
        visit.redraws += redraw_pressed(visit, order["ask"], visit.response_url)
        return private(note(str(clash)))
    visit.redraws += redraw_pressed(visit, order["ask"], visit.response_url)
    return deliver(visit, reply)


def _call_in(tx: Transaction, order: Json) -> Call:
    if "text" in order:
        return parse(tx.game, tx.caller, order["text"])
    if "ask" not in order:
        return Call(tx.game.rulebook.actions[order["action"]], order["given"])
    return Call(tx.game.rulebook.actions[ANSWER], _answering(tx.game, tx.campaign, tx.caller, order))


def _answering(game: Game, campaign: Campaign, viewer: Viewer, order: Json) -> Json:
    """The options of the `answer` that a press on an ask stands for."""
    given: Json = {"ask": order["ask"]["id"]} | order.get("given", {})
    if order.get("missing") and not viewer.gm:
        raise Forbidden("Only a GM can roll for the missing. Press Roll for your own character.")
    if viewer.gm and not order.get("missing"):
        # Left to itself, a GM's answer is for everyone.
        asks = (ask for ask in asks_for(game, viewer) if ask["id"] == given["ask"])
        waiting = {name for ask in asks for name in ask["waiting"]}
        given["who"] = [who.name for who in own_characters(game, viewer) if who.name in waiting]
        if waiting and not given["who"]:
            raise Refusal("You play nobody who is asked. Roll for the missing, or type `answer NAME`.")
    return given


def _modifier(visit: SlackRequest, order: Json) -> Json | None:
    """Open the form in which a player adds their own modifier to the roll that was asked for."""
    game, campaign, caller = visit.look()
    given = _answering(game, campaign, caller.viewer, order)
    ask = next((ask for ask in asks_for(game, caller.viewer) if ask["id"] == given["ask"]), None)
    own = {who.name for who in own_characters(game, caller.viewer)}
    if not (ask and own.intersection(ask["waiting"])):
        raise Conflict("That roll is not waiting for a character of yours.")
    keys = ["bonus", *["edge"] * ask["edge"], "rolls"]
    forms.open_answer_form(visit, game, ask["prompt"], keys, {"ask": order["ask"], "given": given})
    return None


def _face(visit: SlackRequest, order: Json) -> Json | None:
    """One more die from the table. All the presses for one command share a key, so it is played once."""
    if order["at"] + KEY_SECONDS <= visit.service.clock():
        raise Conflict(_STALE)

    def work(tx: Transaction) -> None:
        action, given = _call_in(tx, order)
        rolls = [given["rolls"]] if given.get("rolls") else []
        tx.run(
            Call(action, {**given, "rolls": ",".join(map(str, rolls + order["faces"]))}), order.get("text")
        )

    if "" in order["faces"]:
        raise Refusal("Type the number that the die shows, then press Enter.")
    try:
        reply = visit.write(work, f"faces:{order['once']}")
    except NeedsDie as need:
        return replacing(private(die_message(visit, need, order)))
    if reply.repeated:
        raise Conflict("That has been played already.")
    done = replacing(private(note(f"You rolled {', '.join(map(str, order['faces']))}.")))
    visit.redraws += redraw_pressed(visit, order.get("ask", {}), order.get("ask_url"))
    return deliver(visit, reply, lambda: visit.respond(done))


_KINDS: dict[str, Callable[[SlackRequest, Json], Json | None]] = {
    "play": _play,
    "answer": _answer,
    "modifier": _modifier,
    "face": _face,
    "form": _form,
    "home": lambda visit, _: private(home(visit)),
}
