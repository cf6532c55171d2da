"""Messages of ours that stay in a channel and are kept up to date: the board, and open asks."""

from collections.abc import Callable

from blightkeeper.engine.character import Json
from blightkeeper.service.callers import Trusted
from blightkeeper.service.campaign import Campaign
from blightkeeper.service.keeper import Keeper
from blightkeeper.service.operation import Operation
from blightkeeper.slack.client import Client, Declined
from blightkeeper.slack.markup import fitted, unescape
from blightkeeper.slack.visit import channel_of

UPDATE_LETTERS = 4_000
MOST_REDRAWS = 3
MAX_CLOSED_ASKS = 20
"""The message of a closed ask is remembered, since an undo may open the ask again."""
_US = Trusted("slack")


def posts_of(campaign: Campaign) -> dict[str, Json]:
    """Each has its message's `ts`."""
    posts: dict[str, Json] = campaign.admin.get("posts", {})
    return posts


def latest(keeper: Keeper, campaign: Campaign) -> Campaign:
    return keeper.open(campaign.id, _US)[0]


def remember(keeper: Keeper, campaign: Campaign, key: str, record: Json | None) -> None:
    """With no record, forget."""

    def work(op: Operation) -> None:
        if op.campaign.admin["channel"] == campaign.admin["channel"]:
            posts = posts_of(op.campaign) | {key: record}
            kept = {key: record for key, record in posts.items() if record}
            closed = [key for key in kept if kept[key].get("waiting") == 0]
            for old in sorted(closed, key=lambda key: float(kept[key]["ts"]))[:-MAX_CLOSED_ASKS]:
                del kept[old]
            op.edit_admin()["posts"] = kept

    keeper.write(campaign.id, _US, work)


def redraw(
    keeper: Keeper, client: Client, campaign: Campaign, key: str, draw: Callable[[Campaign], Json]
) -> bool:
    """Returns whether the message is still there."""
    place = {"channel": channel_of(campaign), "ts": posts_of(campaign)[key]["ts"]}

    def send(message: Json) -> None:
        # Slack may count this limit in bytes, of which a letter takes up to three.
        text = fitted(unescape(message["text"]), UPDATE_LETTERS // 3)
        fits = len(message["text"].encode()) <= UPDATE_LETTERS
        client.call("chat.update", **place, **(message if fits else message | {"text": text}))

    try:
        keep_current(draw(campaign), send, lambda: draw(latest(keeper, campaign)))
    except Declined as refusal:
        if refusal.error != "message_not_found":
            raise
        remember(keeper, campaign, key, None)
        return False
    return True


def keep_current(message: Json, send: Callable[[Json], object], look_again: Callable[[], Json]) -> None:
    """Two plays' updates may reach Slack in either order, so each looks again after sending its own."""
    for _ in range(MOST_REDRAWS):
        send(message)
        if message == (message := look_again()):
            return
