"""What the chat asks of a platform, and what the wiring asks of the platform's folder."""

import threading
from collections.abc import Hashable, Iterator
from typing import NamedTuple, Protocol

from flask import Blueprint

from blightkeeper.chat.messages import Message
from blightkeeper.service.campaigns import CampaignService
from blightkeeper.service.errors import NotPosted

OK, NOTE, WRONG = "ok", "note", "WRONG"


class Declined(NotPosted):
    """The platform heard the call and said no, so it surely had no effect."""

    def __init__(self, cause: str, *, retry_after: float | None, code: str) -> None:
        super().__init__(cause, retry_after=retry_after)
        self.code = code
        """The platform's own name for the reason."""


class MessageGone(Declined):
    """Somebody has deleted the message."""


class Unanswered(NotPosted):
    """The platform did not answer in time, so the call may have had its effect."""


class Platform(Protocol):
    """Renders and sends. Each method raises NotPosted if it cannot."""

    name: str
    timeout: float
    """The seconds that one call may take."""
    why_no_bot: str
    """Why it can only answer requests, and post nothing unasked. Empty if it can."""
    why_no_forms: str
    form_fields: int
    """The most that one form holds."""
    keeps_form_open: bool
    """Whether a form that is refused stays on the screen, with what was entered."""

    def post(self, channel: str, message: Message, key: str = "") -> str:
        """Post to a channel, and return the message's id. A repeat with the same `key` may be dropped."""

    def update(self, channel: str, message_id: str, message: Message) -> None:
        """Change a message that `post` made."""

    def replace(self, address: str, message: Message, *, public: bool) -> None:
        """Change a message whose button was pressed, by that request's `address`. It takes no bot."""

    def tell(self, user: str, message: Message, channel: str = "") -> None:
        """Send to one person alone: in that channel if the platform can, and else directly."""


class Finding(NamedTuple):
    """One line of `blightkeeper doctor`. It never holds a secret."""

    verdict: str
    text: str


class Setup(Hashable, Protocol):
    """One platform's settings, and all that can be made from them."""

    def platform(self) -> Platform: ...

    def blueprint(self, service: CampaignService) -> Blueprint:
        """Its HTTP endpoints."""

    def connect(self, service: CampaignService, stop: threading.Event) -> str:
        """If it is set up for a connection of our own, open one in a thread, and say so."""

    def examine(self, public_url: str) -> Iterator[Finding]:
        """What is set up wrong. The address is empty if there is no sound one."""
