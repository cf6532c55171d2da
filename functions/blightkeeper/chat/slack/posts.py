"""Messages of ours that stay in a channel and are kept up to date: the board, and open asks."""

from collections.abc import Callable

from blightkeeper.chat.slack.client import Client, Declined
from blightkeeper.chat.slack.markup import fitted, unescape
from blightkeeper.chat.slack.visit import channel_of
from blightkeeper.engine.character import Json
from blightkeeper.service.access.credentials import Trusted
from blightkeeper.service.campaigns import CampaignService
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.transaction import Transaction

UPDATE_LENGTH = 4_000
MAX_REDRAWS = 3
MAX_CLOSED_ASKS = 20
"""The message of a closed ask is remembered, since an undo may open the ask again."""
_US = Trusted("slack")


def posts_of(campaign: Campaign) -> dict[str, Json]:
    """Each has its message's `ts`."""
    posts: dict[str, Json] = campaign.admin.get("posts", {})
    return posts


def latest(service: CampaignService, campaign: Campaign) -> Campaign:
    return service.open(campaign.id, _US)[0]


def remember(service: CampaignService, campaign: Campaign, key: str, record: Json | None) -> None:
    """With no record, forget."""

    def work(tx: Transaction) -> None:
        if tx.campaign.admin["channel"] == campaign.admin["channel"]:
            posts = posts_of(tx.campaign) | {key: record}
            kept = {key: record for key, record in posts.items() if record}
            closed = [key for key in kept if kept[key].get("waiting") == 0]
            for old in sorted(closed, key=lambda key: float(kept[key]["ts"]))[:-MAX_CLOSED_ASKS]:
                del kept[old]
            tx.edit_admin()["posts"] = kept

    service.write(campaign.id, _US, work)


def redraw(
    service: CampaignService, client: Client, campaign: Campaign, key: str, draw: Callable[[Campaign], Json]
) -> bool:
    """Returns whether the message is still there."""
    place = {"channel": channel_of(campaign), "ts": posts_of(campaign)[key]["ts"]}

    def send(message: Json) -> None:
        # Slack may count this limit in bytes, of which a letter takes up to three.
        text = fitted(unescape(message["text"]), UPDATE_LENGTH // 3)
        fits = len(message["text"].encode()) <= UPDATE_LENGTH
        client.call("chat.update", **place, **(message if fits else message | {"text": text}))

    try:
        keep_current(draw(campaign), send, lambda: draw(latest(service, campaign)))
    except Declined as refusal:
        if refusal.error != "message_not_found":
            raise
        remember(service, campaign, key, None)
        return False
    return True


def keep_current(message: Json, send: Callable[[Json], object], look_again: Callable[[], Json]) -> None:
    """Two plays' updates may reach Slack in either order, so each looks again after sending its own."""
    for _ in range(MAX_REDRAWS):
        send(message)
        if message == (message := look_again()):
            return
