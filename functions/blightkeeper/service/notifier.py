"""How the service reaches a campaign's Slack channel without knowing Slack."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from blightkeeper.service.model.campaign import Campaign
from blightkeeper.service.model.entries import Entry

if TYPE_CHECKING:
    from blightkeeper.service.campaigns import CampaignService, Reply


class NotPosted(Exception):
    """A message did not reach the channel. The text says why, in words fit for a GM."""

    def __init__(self, cause: str, *, retry_after: float | None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after
        """Seconds to wait before trying again; None if a person has to mend something first."""


class Notifier(Protocol):
    """Called only for a campaign that has a channel."""

    def changed(self, service: CampaignService, reply: Reply) -> None:
        """A write has just been committed. Never raises, and never holds the reply up for long."""

    def announce(self, service: CampaignService, campaign: Campaign, entry: Entry, key: str) -> None:
        """Post to the channel what every player may see of an entry, or raise NotPosted.

        After a crash the same digest may come again, with the same `key` of at most 25 characters and digits.
        """

    def tell_gms(self, campaign: Campaign, lines: list[str]) -> None:
        """Send each GM a private message that lasts, or raise NotPosted."""
