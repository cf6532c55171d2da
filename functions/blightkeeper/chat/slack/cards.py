"""What bare `/blight` shows: my character, or for a GM the party, with buttons for what can be done."""

from collections.abc import Iterator

from blightkeeper.chat.slack import blocks
from blightkeeper.chat.slack.asks import answer_buttons
from blightkeeper.chat.slack.blocks import Row, button, choice, literal, plain_text, said
from blightkeeper.chat.slack.plays import next_day, offer_button
from blightkeeper.chat.slack.visit import SlackRequest
from blightkeeper.commands.help import usable
from blightkeeper.engine.actions import SHARED
from blightkeeper.engine.character import Json
from blightkeeper.engine.durations import moment
from blightkeeper.engine.events import Viewer
from blightkeeper.engine.game import Game
from blightkeeper.engine.who import own_characters
from blightkeeper.service.actions.lookups import headline, sheet_details
from blightkeeper.service.model.asks import asks_for
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import entry_id, newest_entry
from blightkeeper.service.reading.views import character_view, known_characters

MAX_CARDS = 3


def character_card(game: Game, campaign: Campaign, viewer: Viewer, view: Json) -> Json:
    return blocks.message(_character_rows(view), _character_buttons(campaign, viewer, view, named=False))


def _character_rows(view: Json) -> list[Row]:
    fields, effects = sheet_details(view)
    gauges = map(blocks.gauge, view["gauges"])
    return [literal(headline(view), bold=True), *map(literal, fields), *gauges, *map(literal, effects)]


def _character_buttons(campaign: Campaign, viewer: Viewer, view: Json, *, named: bool) -> Iterator[Json]:
    name, since = view["name"], _since(campaign, viewer)
    whose = f"{name}: " if named else ""
    for offer in view["offers"]:
        action = f"{offer['system']}/{offer['action']}"
        yield offer_button(campaign, whose + offer["label"], name, action, offer["options"], since)
    if viewer.gm or view["mine"]:
        yield button(f"{whose}Edit", "form", campaign.id, action=f"{SHARED}/set", who=name)


def _since(campaign: Campaign, viewer: Viewer) -> str:
    return entry_id(campaign, newest_entry(campaign, viewer))


def party_rows(game: Game, campaign: Campaign, viewer: Viewer) -> list[Row]:
    """A line for each character, with the gauges that have moved."""
    rows = [literal(f"{campaign.name}, {moment(game.minutes)}", bold=True)]
    for who in known_characters(game, viewer):
        if not who.archived:
            view = character_view(game, who, viewer)
            moved = (gauge for gauge in view["gauges"] if gauge["value"] != gauge["start"])
            gauges = (f"{gauge['label']} {blocks.bar(gauge)} {gauge['text']}" for gauge in moved)
            rows.append(literal(" · ".join([headline(view), *gauges])))
    return rows if len(rows) > 1 else [*rows, literal("Nobody is here yet.")]


def home(visit: SlackRequest) -> Json:
    game, campaign, caller = visit.look()
    viewer = caller.viewer
    own = [who for who in own_characters(game, viewer) if not who.archived]
    rows = party_rows(game, campaign, viewer) if viewer.gm or not own else []
    buttons: list[Json] = []
    names = {who.name for who in own}
    if asks := [ask for ask in asks_for(game, viewer) if names.intersection(ask["waiting"])]:
        rows.append(literal(f"The GM is waiting for your roll: {asks[-1]['prompt']}", icon="🎲", bold=True))
        buttons += answer_buttons(campaign, asks[-1], {"id": asks[-1]["id"]})
    if viewer.gm:
        buttons.append(next_day(game, campaign, _since(campaign, viewer)))
        buttons.append(button("Ask for a roll", "form", campaign.id, action=f"{SHARED}/ask"))
        buttons.append(button("Post the board", "play", campaign.id, action=f"{SHARED}/board"))
    general = [
        button("Add a character", "form", campaign.id, action=f"{SHARED}/add"),
        button("Party", "play", campaign.id, action=f"{SHARED}/party"),
        button("Open the page", "play", campaign.id, action=f"{SHARED}/link"),
        *([_menu(game, viewer)] if visit.client.token else []),
    ]
    for who in own[:MAX_CARDS]:
        view = character_view(game, who, viewer)
        rows += _character_rows(view)
        buttons += _character_buttons(campaign, viewer, view, named=len(own) > 1)
    if len(own) > MAX_CARDS:
        rows.append(said(f"You play {len(own) - MAX_CARDS} more: `/blight show NAME`."))
    elif not own and not viewer.gm:
        rows.append(said("You have no character yet. Add one, or ask the GM to `assign` you one."))
    rows.append(said("`/blight help` lists what you can type."))
    return blocks.message(rows, buttons[: blocks.MAX_BUTTONS - len(general)] + general)


def _menu(game: Game, viewer: Viewer) -> Json:
    """Every action that the viewer may take. Each opens its form."""
    titles = {name: system.title for name, system in game.systems.items()} | {SHARED: "At the table"}
    groups = [
        {
            "label": plain_text(title, blocks.LABEL_LENGTH),
            "options": [choice(action.command, action.key) for action in actions[: blocks.MAX_OPTIONS]],
        }
        for name, title in titles.items()
        if (actions := usable(game.rulebook, viewer, name))
    ]
    return {
        "type": "static_select",
        "action_id": "menu",
        "placeholder": plain_text("Do something…", blocks.LABEL_LENGTH),
        "option_groups": groups,
    }
