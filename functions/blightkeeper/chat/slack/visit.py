"""One request from Slack: who made it and where, and the ways to answer in the time that is left."""

import time
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from blightkeeper.chat.slack.client import Client, Declined, Job, Unanswered, within
from blightkeeper.engine.character import Json
from blightkeeper.engine.game import Game
from blightkeeper.service.access.credentials import Caller, Credential, Member
from blightkeeper.service.campaigns import CampaignService, Key, Reply, Work, reading
from blightkeeper.service.errors import NotFound
from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.notifier import NotPosted

SECONDS = 2.0
"""Of Slack's three, a cold start included. The rest is for one last call, and the network."""
GRACE_SECONDS = 0.5

NO_CAMPAIGN = (
    "This channel has no campaign yet. `/blight start NAME systems=...` begins one with you as its GM, "
    "and `/blight attach LINK` brings one from the page."
)


class Slack(NamedTuple):
    """What every request is served with."""

    service: CampaignService
    client: Client
    last_played: dict[str, str]
    """By channel, the campaign that took its last command. Another process may have moved it since."""
    seconds: float = SECONDS
    timer: Callable[[], float] = time.monotonic
    afterwards: list[Job] | None = None
    """Takes what is to run once the answer has gone. None where nothing can, as on Lambda."""
    max_answer_bytes: int | None = None


def channel_key(team: str, channel: str) -> str:
    """How a campaign names its channel."""
    return f"{team}:{channel}"


def channel_of(campaign: Campaign) -> str:
    channel: str = campaign.admin["channel"].rpartition(":")[2]
    return channel


class _Moved(Exception):
    """The campaign has left the channel."""


class _IfStillHere:
    """A member's credential for a campaign that was remembered, and not looked up."""

    def __init__(self, member: Member, channel: str) -> None:
        self.scope, self._member, self._channel = member.scope, member, channel
        self._checked = False

    def identify(self, campaign: Campaign) -> Caller:
        # Only at the first load: a `detach` that is tried again may find its own work done.
        if not self._checked and campaign.admin["channel"] != self._channel:
            raise _Moved
        self._checked = True
        return self._member.identify(campaign)


class SlackRequest:
    def __init__(
        self, slack: Slack, team: str, channel: str, user: str, response_url: str, trigger: str
    ) -> None:
        self.service, self.client, self._timer = slack.service, slack.client, slack.timer
        self.team, self.channel, self.member = team, channel, Member(user)
        self.response_url, self.trigger = response_url, trigger
        self._deadline = slack.timer() + slack.seconds
        self._campaign_id: str | None = None
        self._last_played = slack.last_played
        self.from_private = False
        """Whether the `response_url` may be that of a message which only the caller sees."""
        self.redraws: list[Job] = []
        """Changes to the board and to asks' messages. They wait until the play is answered."""

    @property
    def seconds_left(self) -> float:
        return self._deadline - self._timer()

    @cached_property
    def is_late(self) -> bool:
        """Whether the work itself used up the time, so that Slack may have stopped listening.

        It is settled on first asking: waiting for a slow Slack is no reason to wait for it some more.
        """
        return self.seconds_left < -GRACE_SECONDS

    @property
    def timeout(self) -> float:
        """For a write, so that there is time left to tell of it."""
        return 0.7 * self.seconds_left

    def find_campaign(self) -> str | None:
        if self._campaign_id is None:
            with reading():
                self._campaign_id = self.service.store.campaign_in(channel_key(self.team, self.channel))
        return self._campaign_id

    @property
    def campaign_id(self) -> str:
        if (id := self.find_campaign()) is None:
            raise NotFound(NO_CAMPAIGN)
        return id

    def look(self) -> tuple[Game, Campaign, Caller]:
        campaign, caller = self.service.open(self.campaign_id, self.member)
        return Game(self.service.rulebook, campaign.game), campaign, caller

    def key(self, request: str = "") -> str | None:
        """What a repeated delivery shares. Slack does not promise that a trigger_id alone is unique."""
        return f"{self.team} {self.channel} {self.trigger} {request}" if self.trigger else None

    def command(self, text: str) -> Reply | None:
        """Play a typed command, if the channel has a campaign. Remembering which saves a round trip."""
        here = channel_key(self.team, self.channel)

        def play(who: Credential) -> Reply:
            reply = self.service.command(self.campaign_id, who, text, self.key(text), self.timeout)
            self._last_played[here] = self.campaign_id
            return reply

        if remembered := self._last_played.pop(here, None):
            self._campaign_id = remembered
            try:
                return play(_IfStillHere(self.member, here))
            except _Moved:
                self._campaign_id = None
        return play(self.member) if self.find_campaign() else None

    def write(self, work: Work, key: str | None = None) -> Reply:
        """Once for this delivery or, with a `key`, once for all that share it."""
        return self.service.write(self.campaign_id, self.member, work, Key(key or self.key()), self.timeout)

    def send(self, *jobs: Job) -> list[NotPosted | None]:
        """Make calls in the time that is left. A visit that is late already has no reason to hurry."""
        return within(2 * self.client.seconds if self.is_late else self.seconds_left, jobs)

    def respond(self, message: Json) -> None:
        """Post a message that is `private`, `public` or `replacing`."""
        bot_can = self.client.token and not message["replace_original"]
        if bot_can and self.from_private and message["response_type"] == "in_channel":
            # Slack may keep a reply to a private message private, whatever the reply asks for.
            try:
                self._post_as_bot(message)
            except Unanswered:
                raise
            except NotPosted:
                self.client.reply(self.response_url, message)
            return
        try:
            self.client.reply(self.response_url, message)
        except NotPosted as fault:
            # A reply address lasts half an hour, and a form may stay open for longer.
            if not (bot_can and (isinstance(fault, Declined) or not self.response_url)):
                raise
            self._post_as_bot(message)

    def _post_as_bot(self, message: Json) -> None:
        user = self.member.user if message["response_type"] == "ephemeral" else None
        self.client.post(self.channel, {key: message[key] for key in ("text", "mrkdwn", "blocks")}, user)


def private(message: Json) -> Json:
    return message | {"response_type": "ephemeral", "replace_original": False}


def public(message: Json) -> Json:
    return message | {"response_type": "in_channel", "replace_original": False}


def replacing(message: Json) -> Json:
    """In place of the message whose button was pressed."""
    return message | {"replace_original": True}
