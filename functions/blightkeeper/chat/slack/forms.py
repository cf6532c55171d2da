"""A form for any action, made from its declaration. Adding and editing a character are two of them."""

import json
from collections.abc import Iterator

from blightkeeper.chat.slack import blocks
from blightkeeper.chat.slack.ask_posts import redraw_pressed
from blightkeeper.chat.slack.asks import ANSWER, die_message
from blightkeeper.chat.slack.blocks import LABEL_LENGTH, choice, plain_text
from blightkeeper.chat.slack.client import NO_TOKEN
from blightkeeper.chat.slack.markup import unescape
from blightkeeper.chat.slack.replies import deliver, reply_with_errors
from blightkeeper.chat.slack.visit import Slack, SlackRequest, private
from blightkeeper.commands.help import usable_options
from blightkeeper.engine.actions import SHARED, Access, Action, Who
from blightkeeper.engine.character import Character, Json
from blightkeeper.engine.events import Viewer
from blightkeeper.engine.game import Game
from blightkeeper.engine.options import Flag, Many, Option, Series
from blightkeeper.engine.perform import Call
from blightkeeper.engine.profile import hp_within, profile_of
from blightkeeper.engine.refusals import NeedsDie, Refusal
from blightkeeper.engine.who import PARTY, find, own_characters
from blightkeeper.service.actions.members import Person
from blightkeeper.service.errors import Conflict, TryLater
from blightkeeper.service.reading.views import known_characters

TITLE_LENGTH = 24
HINT_LENGTH = 2_000
INPUT_LENGTH = 3_000
_TYPED_ANSWER = "answer bonus=5"
_ON_EVERY_SHEET = ("max_hp", "hp", "temp_hp", "away", "npc", "tags")


def open_form(visit: SlackRequest, action: Action, name: str | None = None) -> Json | None:
    """With a `name`, the form is for that character, and starts from their sheet."""
    _require_token(visit, action.example)
    game, _, caller = visit.look()
    viewer = caller.viewer
    if action.access is Access.GM and not viewer.gm:
        raise Refusal(f"Only a GM can use `{action.command}`.")
    who = find(game, viewer, name) if name else None
    fields = list(_fields(game, viewer, action, who))
    if not fields:
        return deliver(visit, visit.write(lambda tx: tx.run(Call(action, {}))))
    title, submit = name or action.command.capitalize(), "Save" if "sheet" in action.takes else "Do it"
    content = [*blocks.note(action.help)["blocks"], *fields]
    _open(visit, title, submit, content, [action.key, name], action.example)
    return None


def open_answer_form(visit: SlackRequest, game: Game, prompt: str, keys: list[str], order: Json) -> None:
    """A short form for one ask. `order` has the `ask` as its message shows it, and what is `given`."""
    _require_token(visit, _TYPED_ANSWER)
    options = game.rulebook.options(game.rulebook.actions[ANSWER])
    fields = (_input(key, options[key], _element(options[key], None), key == "bonus") for key in keys)
    content = [*blocks.message([blocks.literal(prompt)])["blocks"], *fields]
    _open(visit, "Your roll", "Roll", content, [ANSWER, None, order], _TYPED_ANSWER)


def _require_token(visit: SlackRequest, typed: str) -> None:
    if not visit.client.token:
        raise Refusal(f"{NO_TOKEN} Forms need it, so type this one: `/blight {typed}`")


def _open(
    visit: SlackRequest, title: str, submit: str, content: list[Json], about: list[object], typed: str
) -> None:
    """`about` comes back with the submission. `typed` is a command that does what the form does."""
    origin = [visit.team, visit.channel, visit.response_url, visit.campaign_id, *about]
    view = {
        "type": "modal",
        "callback_id": "action",
        "title": plain_text(title, TITLE_LENGTH),
        "submit": plain_text(submit, TITLE_LENGTH),
        "private_metadata": json.dumps(origin),
        "blocks": content,
    }
    if fault := visit.send(lambda: visit.client.call("views.open", trigger_id=visit.trigger, view=view))[0]:
        raise TryLater(f"The form did not open. {fault} Try again, or type it: `/blight {typed}`")


def _fields(game: Game, viewer: Viewer, action: Action, who: Character | None) -> Iterator[Json]:
    options = usable_options(game, viewer, action)
    if "sheet" in action.takes:
        in_use = {*_ON_EVERY_SHEET, *(field for system in game.systems.values() for field in system.sheet)}
        options = {key: options[key] for key in options if key in {"who", *action.options, *in_use}}
    now = (
        who.sheet | {"hp": hp_within(who, profile_of(game, who)), "temp_hp": who.temp_hp or None}
        if who
        else {}
    )
    for key, option in options.items():
        if key == "who" and not who:
            yield _input(key, option, _who_element(game, viewer, action), action.who is not Who.OPTIONAL)
        elif key != "who" and (action.rolls or key not in ("rolls", "manual")):
            yield _input(key, option, _element(option, now.get(key)), option.required)


def _input(key: str, option: Option, element: Json, required: bool) -> Json:
    return {
        "type": "input",
        "block_id": key,
        "optional": not required,
        "label": plain_text(key.replace("_", " ").capitalize(), LABEL_LENGTH),
        "hint": plain_text(option.help.replace("`", ""), HINT_LENGTH),
        "element": element | {"action_id": "value"},
    }


def _who_element(game: Game, viewer: Viewer, action: Action) -> Json:
    anyone = viewer.gm or action.access is Access.ANYONE
    known = known_characters(game, viewer) if anyone else own_characters(game, viewer)
    names = [PARTY] * anyone + [who.name for who in known]
    if not 0 < len(names) <= blocks.MAX_OPTIONS:
        return {"type": "plain_text_input"}
    options = [choice(name, name) for name in names]
    only = {"initial_options": options} if len(options) == 1 else {}
    return {"type": "multi_static_select", "options": options} | only


def _element(option: Option, value: object) -> Json:
    if isinstance(option, Person):
        return {"type": "users_select"}
    text = _as_text(value)
    keys = ["yes", "no"] if isinstance(option, Flag) else option.describe().get("choices", [])
    if isinstance(option, Many) or not 0 < len(keys) < blocks.MAX_OPTIONS:
        start = {"initial_value": text} if 0 < len(text) <= INPUT_LENGTH else {}
        return {
            "type": "plain_text_input",
            "multiline": isinstance(option, Series),
        } | start
    options = [choice(key, key) for key in [*keys, *["none"] * option.clearable]]
    chosen = {"initial_option": choice(text, text)} if text in keys else {}
    return {"type": "static_select", "options": options} | chosen


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)


def submit(slack: Slack, user: str, payload: Json) -> Json | None:
    """Close the form and play it, or keep it open with the fault marked."""
    view = payload["view"]
    team, channel, response_url, campaign_id, key, name, *answering = json.loads(view["private_metadata"])
    order = answering[0] if answering else {"ask": {}, "given": {}}
    visit = SlackRequest(slack, team, channel, user, response_url, f"form:{view['id']}")
    visit.from_private = True
    entered = {field: _entered(state["value"]) for field, state in view["state"]["values"].items()}

    def play() -> Json | None:
        action = slack.service.rulebook.actions[key]
        given = _changed(slack.service.rulebook.options(action), view, entered)
        try:
            if visit.campaign_id != campaign_id:
                raise Conflict("This form belongs to a campaign that has left the channel.")
            if key == f"{SHARED}/set" and name and not given:
                return None
            given |= {"who": [name]} if name else order["given"]
            reply = visit.write(lambda tx: tx.run(Call(action, given)))
        except NeedsDie as need:
            return private(die_message(visit, need, {"action": key, "given": given}))
        except (Refusal, TryLater) as fault:
            field, _, why = str(fault).partition(": ")
            errors = {field: why} if field in entered else {next(iter(entered)): str(fault)}
            return {"response_action": "errors", "errors": errors}
        visit.redraws += redraw_pressed(visit, order["ask"], response_url)
        return deliver(visit, reply)

    answer = reply_with_errors(play)
    if answer and "errors" not in answer:
        visit.send(lambda: visit.respond(answer))
        return None
    visit.send(*visit.redraws)
    return answer


def _entered(state: Json) -> str | list[str]:
    if "selected_options" in state:
        return [unescape(option["value"]) for option in state["selected_options"]]
    if state.get("selected_user"):
        return f"<@{state['selected_user']}>"
    text: str = (state.get("selected_option") or state).get("value") or ""
    return text


def _changed(options: dict[str, Option], view: Json, entered: dict[str, str | list[str]]) -> Json:
    """Only what was edited, so that a form left open does not put back the HP that it began with."""
    elements = {block["block_id"]: block["element"] for block in view["blocks"] if block["type"] == "input"}
    given: Json = {}
    for key, value in entered.items():
        element, option = elements[key], options[key]
        was = element.get("initial_value") or element.get("initial_option", {}).get("value", "")
        if value and value != was:
            given[key] = value
        elif was and not value and (option.clearable or isinstance(option, Many)):
            given[key] = "none"
    return given
