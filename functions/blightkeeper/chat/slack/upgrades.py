"""Buttons and forms that were posted in format 1, when they carried whole JSON in place of a reference."""

import json

from blightkeeper.chat.intents import IN_PRIVATE, IN_PUBLIC, SUBMIT, Intent
from blightkeeper.engine.character import Json


def upgrade_button(kind: str, value: str) -> Intent:
    old = json.loads(value)
    ask = old.pop("ask", {})
    shown = {True: IN_PUBLIC, False: IN_PRIVATE}.get(ask.get("in_channel"), "")
    faces = [face for face in old.pop("faces", ()) if face]
    return Intent(
        kind, ask=ask.get("id", ""), ask_shown=shown, ask_address=old.pop("ask_url", ""), faces=faces, **old
    )


def upgrade_form(view: Json, campaign: str, action: str, who: str | None) -> Intent:
    elements = {block["block_id"]: block["element"] for block in view["blocks"] if block["type"] == "input"}
    was = {
        name: value
        for name, element in elements.items()
        if (value := element.get("initial_value") or element.get("initial_option", {}).get("value"))
    }
    return Intent(SUBMIT, campaign, action, who=who or "", was=was)


def awaits_number(value: str) -> bool:
    """A die with a number field had a 0 in place of the face to be typed."""
    return 0 in json.loads(value).get("faces", ())
