"""The handler of one chat platform's function."""

from collections.abc import Callable

from blightkeeper.api.base import base_app
from blightkeeper.lambdas.gateway import Event, handler_of
from blightkeeper.lambdas.runtime import WARM_UP
from blightkeeper.wiring import Settings, add_chats, make_service, warm_up


def chat_handler(platform: str) -> Callable[[Event, object], Event]:
    settings = Settings.from_environment(only=platform)
    service = make_service(settings)
    serve = handler_of(add_chats(base_app(service), settings, service))

    def handler(event: Event, context: object) -> Event:
        if event != WARM_UP:
            return serve(event, context)
        warm_up(settings, service)
        return {}

    return handler
