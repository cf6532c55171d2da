"""Slack's environment variables."""

import os
from typing import NamedTuple, Self


class SlackSettings(NamedTuple):
    signing_secret: str = ""
    bot_token: str = ""
    app_token: str = ""
    api_url: str = ""

    @classmethod
    def from_environment(cls) -> Self:
        return cls(*(os.environ.get(f"SLACK_{name.upper()}", "").strip() for name in cls._fields))
