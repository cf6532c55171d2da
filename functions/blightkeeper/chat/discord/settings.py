"""Discord's environment variables."""

import os
from typing import NamedTuple, Self


class DiscordSettings(NamedTuple):
    public_key: str = ""
    bot_token: str = ""
    guilds: str = ""
    api_url: str = ""

    @classmethod
    def from_environment(cls) -> Self:
        return cls(*(os.environ.get(f"DISCORD_{name.upper()}", "").strip() for name in cls._fields))
