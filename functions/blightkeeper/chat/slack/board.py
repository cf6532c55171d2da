"""The party board: one message in the channel that is kept up to date."""

from functools import partial

from blightkeeper.chat.slack import blocks
from blightkeeper.chat.slack.blocks import button, note
from blightkeeper.chat.slack.cards import party_rows
from blightkeeper.chat.slack.client import NO_TOKEN, Client
from blightkeeper.chat.slack.posts import redraw, remember
from blightkeeper.chat.slack.visit import SlackRequest, public
from blightkeeper.engine.character import Json
from blightkeeper.engine.events import EVERY_PLAYER
from blightkeeper.engine.game import Game
from blightkeeper.service.actions.members import BOARD
from blightkeeper.service.campaigns import CampaignService, Reply
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.changes import reverted
from blightkeeper.service.model.entries import Entry


def _drawn(service: CampaignService, campaign: Campaign, stored: Json | None = None) -> Json:
    rows = party_rows(Game(service.rulebook, stored or campaign.game), campaign, EVERY_PLAYER)
    return blocks.message(rows, [button("My character", "home", campaign.id)])


def put_up(visit: SlackRequest, reply: Reply) -> Json:
    """Post a board in place of any other, and say how that went."""
    service, campaign = visit.service, reply.campaign
    board = _drawn(service, campaign)

    def post() -> None:
        remember(service, campaign, BOARD, {"ts": visit.client.post(visit.channel, board)["ts"]})

    if not visit.client.token:
        visit.send(lambda: visit.respond(public(board)))
        return note(f"{NO_TOKEN} Without it the board cannot keep itself up to date.")
    if fault := visit.send(post)[0]:
        return note(f"The board may not have been posted. {fault}")
    return note(*reply.told)


def update(service: CampaignService, client: Client, campaign: Campaign, entry: Entry) -> None:
    """Not if it looks the same: Slack would mark it as edited, and so tell of a secret."""
    before = reverted(campaign.game, entry.changes)
    if entry.changes and _drawn(service, campaign) != _drawn(service, campaign, before):
        redraw(service, client, campaign, BOARD, partial(_drawn, service))
