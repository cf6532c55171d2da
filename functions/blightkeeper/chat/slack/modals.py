"""A form as a Slack modal, and reading what was entered in it."""

import json

from blightkeeper.chat.responses import FormPrompt
from blightkeeper.chat.slack.blocks import MAX_OPTIONS, choice, input_block, plain_text, sections
from blightkeeper.chat.slack.markup import unescape
from blightkeeper.commands.forms import Field
from blightkeeper.engine.character import Json

TITLE_LENGTH = 24
HINT_LENGTH = 2_000


def modal(form: FormPrompt, origin: list[str]) -> Json:
    return {
        "type": "modal",
        "callback_id": "action",
        "title": plain_text(form.title, TITLE_LENGTH),
        "submit": plain_text(form.submit, TITLE_LENGTH),
        "private_metadata": json.dumps([*origin, form.intent.reference()]),
        "blocks": [*sections([form.intro]), *map(_input, form.fields)],
    }


def _input(field: Field) -> Json:
    block = input_block(field.name, field.label, _element(field))
    return block | {"optional": not field.required, "hint": plain_text(field.help, HINT_LENGTH)}


def _element(field: Field) -> Json:
    if field.kind == "person":
        return {"type": "users_select"}
    options = [choice(item.label, item.value) for item in field.choices]
    if not 0 < len(options) <= MAX_OPTIONS:
        start = {"initial_value": field.value} if field.value else {}
        return {"type": "plain_text_input", "multiline": field.kind in ("lines", "legs")} | start
    if field.multiple:
        only = {"initial_options": options} if len(options) == 1 else {}
        return {"type": "multi_static_select", "options": options} | only
    chosen = next(({"initial_option": each} for each in options if each["value"] == field.value), {})
    return {"type": "static_select", "options": options} | chosen


def entered_in(state: Json) -> dict[str, str | list[str]]:
    return {name: _value(field["value"]) for name, field in state["values"].items() if "value" in field}


def _value(state: Json) -> str | list[str]:
    if "selected_options" in state:
        return [unescape(option["value"]) for option in state["selected_options"]]
    if state.get("selected_user"):
        return f"<@{state['selected_user']}>"
    if option := state.get("selected_option"):
        return unescape(option["value"])
    text: str = state.get("value") or ""
    return text
