"""Reading either chat's messages and forms, for the tests that run over both."""

from collections.abc import Callable
from typing import NamedTuple

from tests.support import discord, discord_club, slack


class ChatKind(NamedTuple):
    fake: Callable
    club: Callable
    channels: tuple[str, str]
    token_variable: str
    post: str
    """What its stand-in calls a post by the bot."""
    edit: str
    no_access: str | int
    """The error for a channel that the bot may not post in."""


CHATS = {
    "slack": ChatKind(
        slack.fake_slack, slack.Club, ("C1", "C2"), "SLACK_BOT_TOKEN", "chat.postMessage", "chat.update",
        "channel_not_found",
    ),
    "discord": ChatKind(
        discord.fake_discord, discord_club.DiscordClub, ("901", "902"), "DISCORD_BOT_TOKEN", "post", "edit",
        50001,
    ),
}  # fmt: skip


def controls(message):
    """Its buttons and menu entries, by label."""
    return (slack if "blocks" in message else discord_club).controls(message)


def buttons(message):
    """By label, the reference that each button carries."""
    found = controls(message).items()
    if "blocks" in message:
        return {label: each["value"] for label, each in found if "value" in each}
    return {label: each["custom_id"] for label, each in found if "values" not in each}


def complaint(outcome):
    """Why a form was refused. Slack says so in the form, and Discord in a private message."""
    return " ".join(outcome.values()) if isinstance(outcome, dict) else outcome.privately
