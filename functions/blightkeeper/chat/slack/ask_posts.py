"""With a bot token, an ask's message follows answers from anywhere: typed, tapped or given on the page."""

from blightkeeper.chat.slack.asks import ask_message
from blightkeeper.chat.slack.client import Client, Job
from blightkeeper.chat.slack.plays import said_in
from blightkeeper.chat.slack.posts import keep_current, latest, posts_of, redraw, remember
from blightkeeper.chat.slack.visit import SlackRequest, channel_of, private, public, replacing
from blightkeeper.engine.character import Json
from blightkeeper.engine.events import EVERY_PLAYER
from blightkeeper.engine.game import Game
from blightkeeper.service.campaigns import CampaignService, Reply
from blightkeeper.service.model.asks import asks_for
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import entry_id, entry_number


def _open_asks(service: CampaignService, campaign: Campaign) -> dict[str, Json]:
    asks = asks_for(Game(service.rulebook, campaign.game), EVERY_PLAYER)
    return {ask["id"]: ask for ask in asks}


def post(service: CampaignService, client: Client, reply: Reply) -> None:
    """Post the ask that a reply made, if it is one that every player may see."""
    campaign = reply.campaign
    entry = reply.entry
    if entry and (ask := _open_asks(service, campaign).get(entry_id(campaign, entry.number))):
        ask |= {"said": said_in(entry, EVERY_PLAYER)}
        ts = client.post(channel_of(campaign), ask_message(campaign, ask, in_channel=True))["ts"]
        remember(service, campaign, ask["id"], _record(ts, ask))


def _record(ts: str, ask: Json) -> Json:
    return {"ts": ts, "prompt": ask["prompt"], "said": ask["said"], "waiting": len(ask["waiting"])}


def outdated(service: CampaignService, campaign: Campaign) -> list[str]:
    """The asks whose messages no longer show who is still to roll."""
    shown = {id: record["waiting"] for id, record in posts_of(campaign).items() if "waiting" in record}
    asks = _open_asks(service, campaign) if shown else {}
    return [id for id, waiting in shown.items() if waiting != (len(asks[id]["waiting"]) if id in asks else 0)]


def update(service: CampaignService, client: Client, campaign: Campaign, id: str) -> None:
    record = posts_of(campaign)[id]

    def standing(campaign: Campaign) -> Json:
        return {"said": ""} | record | _open_asks(service, campaign).get(id, {"waiting": []})

    def drawn(campaign: Campaign) -> Json:
        return ask_message(campaign, standing(campaign), in_channel=True)

    if redraw(service, client, campaign, id, drawn):
        ask = standing(latest(service, campaign))
        remember(service, campaign, id, _record(record["ts"], ask))


def redraw_pressed(visit: SlackRequest, shown: Json, url: str | None) -> list[Job]:
    """Redraw an ask through the reply address of a press on it, which takes no bot token."""
    if not url or "prompt" not in shown:
        return []

    def drawn() -> Json:
        game, campaign, caller = visit.look()
        viewer = EVERY_PLAYER if shown["in_channel"] else caller.viewer
        asks = asks_for(game, viewer)
        ask: Json = next((ask for ask in asks if ask["id"] == shown["id"]), shown | {"waiting": []})
        number = entry_number(campaign, shown["id"])
        asking = next(visit.service.log(campaign, number, 1), None) if number else None
        said = said_in(asking, viewer) if asking else ""
        message = ask_message(campaign, ask | {"said": said}, in_channel=shown["in_channel"])
        return replacing((public if shown["in_channel"] else private)(message))

    return [lambda: keep_current(drawn(), lambda message: visit.client.reply(url, message), drawn)]
