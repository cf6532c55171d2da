"""V1: who is calling, and what that lets them do."""

import hashlib
import hmac
from collections.abc import Hashable
from typing import NamedTuple, Protocol

from blightkeeper.engine.character import Json
from blightkeeper.engine.events import GM, Viewer
from blightkeeper.service.errors import Unauthorized
from blightkeeper.service.model.campaign import Campaign


class Caller(NamedTuple):
    id: str
    """`link:ID`, `slack:USER`, `admin` or `schedule`."""
    viewer: Viewer
    looks_only: bool = False
    in_slack: bool = False
    """Whether Slack itself vouches for them, and not a link that they were given there."""


class Credential(Hashable, Protocol):
    @property
    def scope(self) -> str:
        """Whose idempotency keys these are. Never stored as it is."""

    def identify(self, campaign: Campaign) -> Caller: ...


def sha256_hex(text: str) -> str:
    # Tokens are long and random, so a fast hash with no salt is enough.
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def seat_of(campaign: Campaign, caller_id: str) -> Json | None:
    """The link or member record that says which characters a caller plays. A new member gets one."""
    kind, _, id = caller_id.partition(":")
    seat: Json | None = campaign.admin["links"].get(id) if kind == "link" else None
    return campaign.admin["members"].setdefault(id, {}) if kind == "slack" else seat


def _viewer(seat: Json) -> Viewer:
    return Viewer(seat.get("gm", False), frozenset(seat.get("characters", ())))


class Member(NamedTuple):
    """Someone in the campaign's Slack channel. Anyone there is a player."""

    user: str

    @property
    def scope(self) -> str:
        return f"slack:{self.user}"

    def identify(self, campaign: Campaign) -> Caller:
        return Caller(self.scope, _viewer(campaign.admin["members"].get(self.user, {})), in_slack=True)


class Token(NamedTuple):
    """What a link carries."""

    secret: str

    @property
    def scope(self) -> str:
        return f"token:{self.secret}"

    def identify(self, campaign: Campaign) -> Caller:
        wanted = sha256_hex(self.secret)
        for id, link in campaign.admin["links"].items():
            if hmac.compare_digest(link["hash"], wanted):
                if "member" in link:
                    return Member(link["member"]).identify(campaign)._replace(in_slack=False)
                return Caller(f"link:{id}", _viewer(link), link.get("display", False))
        raise Unauthorized(
            "This link does not open this campaign: it may be revoked. Ask the GM for a new one."
        )


class Trusted(NamedTuple):
    """The operator or the scheduler, who act as a GM."""

    name: str
    secret: str = ""

    @property
    def scope(self) -> str:
        return f"{self.name}:{self.secret}"

    def identify(self, campaign: Campaign) -> Caller:
        return Caller(self.name, GM)
