"""From the environment to a working service. The command line and the Lambda handlers both start here."""

import os
from typing import NamedTuple

from blightkeeper.chat.slack.client import Client
from blightkeeper.chat.slack.notifier import SlackNotifier
from blightkeeper.chat.slack.visit import Slack
from blightkeeper.chat.slack.web import Endpoints
from blightkeeper.service.campaigns import CampaignService
from blightkeeper.service.rulebook import make_rulebook
from blightkeeper.stores.dynamodb import DynamoStore
from blightkeeper.stores.interface import Store
from blightkeeper.stores.sqlite import SqliteStore


class Settings(NamedTuple):
    admin_key: str = ""
    public_url: str = ""
    table: str = ""
    """A DynamoDB table, in place of `db`."""
    slack_signing_secret: str = ""
    slack_bot_token: str = ""
    slack_app_token: str = ""
    slack_api_url: str = ""
    db: str = ""

    @classmethod
    def from_environment(cls) -> "Settings":
        variables = {
            key: key.upper() if key.startswith("slack") else f"BLIGHT_{key.upper()}" for key in cls._fields
        }
        return cls(
            **{key: os.environ.get(name, "").strip() for key, name in variables.items() if key != "db"}
        )


def open_store(settings: Settings) -> Store:
    # Each store is imported only if it is used: botocore is most of a cold start.
    if settings.table:
        return DynamoStore(settings.table)
    return SqliteStore(settings.db)


def make_service(settings: Settings) -> CampaignService:
    notifier = None
    if settings.slack_bot_token:
        notifier = SlackNotifier(Client(settings.slack_bot_token, settings.slack_api_url))
    return CampaignService(
        open_store(settings),
        make_rulebook(),
        admin_key=settings.admin_key,
        public_url=settings.public_url,
        notifier=notifier,
    )


def slack_endpoints(settings: Settings, service: CampaignService) -> "Endpoints":
    client = Client(settings.slack_bot_token, settings.slack_api_url)
    return Endpoints(Slack(service, client, last_played={}), settings.slack_signing_secret)
