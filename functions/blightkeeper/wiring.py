"""From the environment to a working service. The command line and the Lambda handlers both start here."""

import os
from typing import NamedTuple

from flask import Flask

from blightkeeper.chat.notifier import attach_notifier
from blightkeeper.chat.platform import Setup
from blightkeeper.chat.slack.setup import SlackSetup
from blightkeeper.service.campaigns import CampaignService
from blightkeeper.service.live.remote import RemotePages
from blightkeeper.service.rulebook import make_rulebook
from blightkeeper.stores.dynamodb import DynamoStore
from blightkeeper.stores.interface import Store
from blightkeeper.stores.sockets import GatewaySockets
from blightkeeper.stores.sqlite import SqliteStore


class Settings(NamedTuple):
    admin_key: str = ""
    public_url: str = ""
    table: str = ""
    """A DynamoDB table, in place of `db`."""
    db: str = ""
    chats: tuple[Setup, ...] = ()
    sockets_url: str = ""
    """The stage of the API Gateway that holds the pages' sockets."""

    @classmethod
    def from_environment(cls) -> "Settings":
        admin_key, public_url, table, sockets_url = (
            os.environ.get(f"BLIGHT_{name}", "").strip()
            for name in ("ADMIN_KEY", "PUBLIC_URL", "TABLE", "SOCKETS_URL")
        )
        return cls(
            admin_key, public_url, table, sockets_url=sockets_url, chats=(SlackSetup.from_environment(),)
        )


def open_store(settings: Settings) -> Store:
    return DynamoStore(settings.table) if settings.table else SqliteStore(settings.db)


def make_service(settings: Settings) -> CampaignService:
    service = CampaignService(
        open_store(settings), make_rulebook(), admin_key=settings.admin_key, public_url=settings.public_url
    )
    for chat in settings.chats:
        attach_notifier(service, chat.platform())
    if settings.sockets_url:
        service.listeners.append(RemotePages(service, GatewaySockets(settings.sockets_url).post).on_commit)
    return service


def add_chats(app: Flask, settings: Settings, service: CampaignService) -> Flask:
    """Serve every chat platform's endpoints from this application."""
    for chat in settings.chats:
        app.register_blueprint(chat.blueprint(service))
    return app
