"""Messages that wait for a roll: the GM's `ask`, and one die of a `manual=yes`."""

from secrets import token_hex

from blightkeeper.chat.slack import blocks
from blightkeeper.chat.slack.blocks import button, literal, note, plain_text
from blightkeeper.chat.slack.markup import size
from blightkeeper.chat.slack.visit import SlackRequest
from blightkeeper.engine.actions import SHARED
from blightkeeper.engine.character import Json
from blightkeeper.engine.names import listing
from blightkeeper.engine.refusals import NeedsDie
from blightkeeper.service.model.campaign import Campaign

ANSWER = f"{SHARED}/answer"
MAX_NAMED = 30


def ask_message(campaign: Campaign, ask: Json, *, in_channel: bool) -> Json:
    """`ask` is as `asks_for` gives it. With nobody waiting, it has no buttons."""
    rows = [literal(f"The GM asks for a roll: {ask['prompt']}", icon="🎲", bold=True)]
    if ask.get("said"):
        rows.insert(0, literal(ask["said"]))
    if not ask["waiting"]:
        return blocks.message([*rows, literal("Nobody is left to roll.", icon="✅")])
    rows.append(literal(f"Still to roll: {listing(ask['waiting'], most=MAX_NAMED)}.", icon="⏳"))
    if ask["answered"]:
        rows.append(literal(f"Rolled: {listing(ask['answered'], most=MAX_NAMED)}.", icon="✅"))
    shown = {"id": ask["id"], "prompt": ask["prompt"][:100], "in_channel": in_channel}
    missing = button("GM: roll for the missing", "answer", campaign.id, ask=shown, missing=True)
    return blocks.message(rows, [*answer_buttons(campaign, ask, shown), missing])


def answer_buttons(campaign: Campaign, ask: Json, shown: Json) -> list[Json]:
    ways: dict[str, Json] = {"Roll": {}}
    if ask["edge"]:
        ways |= {edge.title(): {"edge": edge} for edge in ("advantage", "disadvantage")}
    ways["I rolled…"] = {"manual": True}
    buttons = [
        button(label, "answer", campaign.id, primary=not given, ask=shown, given=given)
        for label, given in ways.items()
    ]
    if ask["bonus"]:
        buttons.insert(1, button("With a modifier…", "modifier", campaign.id, ask=shown))
    return buttons


def die_message(visit: SlackRequest, need: NeedsDie, order: Json) -> Json:
    """Ask for one die. Nothing is stored meanwhile: each button carries the order and the faces so far."""
    faces = order.get("faces", [])
    order = {"once": visit.trigger or token_hex(8), "at": int(visit.service.clock())} | order
    order.pop("campaign", None)

    def showing(face: int) -> Json:
        with_face: Json = order | {"faces": [*faces, face]}
        return button(str(face), "face", visit.campaign_id, **with_face)

    if size(showing(need.sides)["value"]) > blocks.VALUE_LENGTH:
        return note(str(need))
    so_far = f"So far: {', '.join(map(str, faces))}" if faces else ""
    rows = [literal(f"Roll a d{need.sides} ({need.reason}). What does it show?", icon="🎲")]
    if need.sides <= blocks.MAX_BUTTONS:
        return blocks.message(rows, map(showing, range(1, need.sides + 1)), so_far)
    # Too many faces for buttons. The one that is typed takes the place of this 0.
    asking = blocks.message(rows, [showing(0) | {"text": plain_text("Enter", blocks.LABEL_LENGTH)}], so_far)
    field = {
        "type": "input",
        "block_id": "face",
        "label": plain_text(f"A number from 1 to {need.sides}", blocks.LABEL_LENGTH),
        "element": {"type": "plain_text_input", "action_id": "value"},
    }
    asking["blocks"].insert(1, field)
    return asking
