"""The party board: one message in the channel that is kept up to date."""

from functools import partial

from blightkeeper.engine.character import Json
from blightkeeper.engine.events import EVERY_PLAYER
from blightkeeper.engine.game import Game
from blightkeeper.service.campaign import Campaign
from blightkeeper.service.changes import reverted
from blightkeeper.service.entries import Entry
from blightkeeper.service.keeper import Keeper, Reply
from blightkeeper.service.members import BOARD
from blightkeeper.slack import blocks
from blightkeeper.slack.blocks import button, note
from blightkeeper.slack.cards import party_rows
from blightkeeper.slack.client import NO_TOKEN, Client
from blightkeeper.slack.posts import redraw, remember
from blightkeeper.slack.visit import Visit, public


def _drawn(keeper: Keeper, campaign: Campaign, stored: Json | None = None) -> Json:
    rows = party_rows(Game(keeper.rulebook, stored or campaign.game), campaign, EVERY_PLAYER)
    return blocks.message(rows, [button("My character", "home", campaign.id)])


def put_up(visit: Visit, reply: Reply) -> Json:
    """Post a board in place of any other, and say how that went."""
    keeper, campaign = visit.keeper, reply.campaign
    board = _drawn(keeper, campaign)

    def post() -> None:
        remember(keeper, campaign, BOARD, {"ts": visit.client.post(visit.channel, board)["ts"]})

    if not visit.client.token:
        visit.send(lambda: visit.respond(public(board)))
        return note(f"{NO_TOKEN} Without it the board cannot keep itself up to date.")
    if fault := visit.send(post)[0]:
        return note(f"The board may not have been posted. {fault}")
    return note(*reply.told)


def update(keeper: Keeper, client: Client, campaign: Campaign, entry: Entry) -> None:
    """Not if it looks the same: Slack would mark it as edited, and so tell of a secret."""
    before = reverted(campaign.game, entry.changes)
    if entry.changes and _drawn(keeper, campaign) != _drawn(keeper, campaign, before):
        redraw(keeper, client, campaign, BOARD, partial(_drawn, keeper))
