"""The function behind /slack/."""

from blightkeeper.lambdas.runtime import starting

with starting():
    from blightkeeper.api.base import base_app
    from blightkeeper.lambdas.gateway import handler_of
    from blightkeeper.wiring import Settings, add_chats, make_service

    _settings = Settings.from_environment(only="slack")
    _service = make_service(_settings)
    handler = handler_of(add_chats(base_app(_service), _settings, _service))
