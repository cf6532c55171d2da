"""What the service posts to Slack unasked: digests, word to the GMs, the board and open asks."""

from functools import partial

from blightkeeper.chat.slack import ask_posts, blocks, board, plays
from blightkeeper.chat.slack.client import Client, Job, within
from blightkeeper.chat.slack.visit import channel_of
from blightkeeper.engine.game import Game
from blightkeeper.service.actions.members import BOARD
from blightkeeper.service.campaigns import CampaignService, Reply
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import Entry
from blightkeeper.service.tries import TRIED

TIMEOUT = 0.8


def redraws(service: CampaignService, client: Client, reply: Reply) -> list[Job]:
    """The calls that bring the board and the asks' messages up to date with a write."""
    campaign, entry = reply.campaign, reply.entry
    posts = campaign.admin.get("posts", {})
    if not (entry and posts and client.token and campaign.admin["channel"]) or reply.repeated:
        return []
    jobs: list[Job] = [
        partial(ask_posts.update, service, client, campaign, id)
        for id in ask_posts.outdated(service, campaign)
    ]
    if BOARD in posts:
        jobs.append(partial(board.update, service, client, campaign, entry))
    return jobs


class SlackNotifier:
    def __init__(self, client: Client, timeout: float = TIMEOUT) -> None:
        self.client = client
        self.timeout = timeout
        """The most seconds that a reply waits for the channel's messages to be brought up to date."""

    def changed(self, service: CampaignService, reply: Reply) -> None:
        """A request from Slack makes its own redraws, after it has answered."""
        if reply.caller.in_slack:
            return
        jobs, seconds = redraws(service, self.client, reply), self.timeout
        if reply.action == plays.ASK:
            # Slack's answer is worth a longer wait here: it names the message that is to be kept current.
            jobs, seconds = [*jobs, partial(ask_posts.post, service, self.client, reply)], 3 * seconds
        if reply.entry and any(event.kind == TRIED.key for event in reply.entry.events):
            jobs += self._direct_messages(
                Game(service.rulebook, reply.campaign.game), reply.campaign, reply.entry
            )
        within(seconds, jobs)

    def _direct_messages(self, game: Game, campaign: Campaign, entry: Entry) -> list[Job]:
        return [
            partial(self.client.post, user, blocks.direct(hidden))
            for user, hidden in plays.private_messages(game, campaign, entry)
        ]

    def announce(self, service: CampaignService, campaign: Campaign, entry: Entry, key: str) -> None:
        """What the channel may not see goes by direct message, as nobody may be looking just now.

        The key goes unused: `chat.postMessage` has no documented argument that makes a repeat harmless.
        """
        game = Game(service.rulebook, campaign.game)
        if message := plays.for_channel(game, campaign, entry):
            self.client.post(channel_of(campaign), message)
        # These are in the log too, so a failure is not worth posting the digest twice for.
        within(self.client.seconds, self._direct_messages(game, campaign, entry))

    def tell_gms(self, campaign: Campaign, lines: list[str]) -> None:
        message = blocks.message([blocks.literal(campaign.name, bold=True), *map(blocks.said, lines)])
        gms = [user for user, seat in campaign.admin["members"].items() if seat.get("gm")]
        faults = within(self.client.seconds, [partial(self.client.post, user, message) for user in gms])
        # One GM who has left the workspace must not have the others told again and again.
        if faults and all(faults) and faults[0]:
            raise faults[0]
