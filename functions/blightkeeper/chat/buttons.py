"""The buttons that come with a play or a character."""

from collections.abc import Iterator
from typing import Any

from blightkeeper.chat.intents import FORM, HOME, PLAY, Intent
from blightkeeper.chat.messages import Button
from blightkeeper.engine import questions
from blightkeeper.engine.actions import SHARED, Needs, Who
from blightkeeper.engine.character import Character, Json
from blightkeeper.engine.events import Event
from blightkeeper.engine.game import Game
from blightkeeper.engine.questions import Offer
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import Entry, entry_id
from blightkeeper.service.open_campaign import OpenCampaign

MAX_OFFERED = 2
"""With more characters than this in a play, each player finds their buttons under My character."""


def play_button(label: str, campaign: Campaign, name: str, **details: Any) -> Button:
    """It takes one of the shared actions at once."""
    return Button(label, Intent(PLAY, campaign.id, f"{SHARED}/{name}", **details))


def form_button(label: str, campaign: Campaign, name: str, who: str = "") -> Button:
    return Button(label, Intent(FORM, campaign.id, f"{SHARED}/{name}", who=who))


def home_button(campaign: Campaign) -> Button:
    return Button("My character", Intent(HOME, campaign.id))


def undo_button(campaign: Campaign, entry: Entry) -> Button:
    return play_button("Undo", campaign, "undo", given={"entry": entry_id(campaign, entry.number)})


def next_day_button(opened: OpenCampaign, since: str) -> Button:
    return play_button("Next day", opened.campaign, "day", day=opened.game.day, since=since)


def offer_button(
    campaign: Campaign, label: str, name: str, action: str, options: Json | None, since: str
) -> Button:
    return Button(label, Intent(PLAY, campaign.id, action, {"who": [name]} | (options or {}), since=since))


def next_steps(opened: OpenCampaign, entry: Entry, events: list[Event]) -> Iterator[Button]:
    """What the channel is offered after a play, judged by the events that it sees."""
    game, campaign = opened.game, opened.campaign
    since = entry_id(campaign, entry.number)
    ids = dict.fromkeys(event.character for event in events if event.character and game.has(event.character))
    if len(ids) <= MAX_OFFERED:
        concerned = {event.data.get("system") or event.kind.partition(".")[0] for event in events}
        for who in map(game.character, ids):
            for system, offer in _open_offers(game, who):
                if system in concerned:
                    label = f"{who.name}: {offer.label}" if len(ids) > 1 else offer.label
                    yield offer_button(
                        campaign, label, who.name, f"{system}/{offer.action}", offer.options, since
                    )
    if any(path[0] == "clock" for path, _ in entry.changes):
        yield next_day_button(opened, since)
    if len(ids) > MAX_OFFERED:
        yield home_button(campaign)
    if _may_have_changed_something(game, entry):
        yield undo_button(campaign, entry)


def _open_offers(game: Game, who: Character) -> Iterator[tuple[str, Offer]]:
    for system, offers in game.hooks[questions.OFFERS]:
        if who.active and not game.audience(system, who):
            yield from ((system.name, offer) for offer in offers(game, who))


def _may_have_changed_something(game: Game, entry: Entry) -> bool:
    """Whether a play on a character did change them may be a secret, so any such play can be undone."""
    action = game.rulebook.actions.get(entry.action)
    if action is None or action.who is Who.NONE or action.needs is not Needs.RULES:
        return bool(entry.changes) and not entry.undoes
    return True
