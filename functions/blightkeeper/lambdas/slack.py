"""The function behind /slack/."""

from blightkeeper.lambdas.runtime import starting

with starting():
    from blightkeeper.lambdas.gateway import handler_of
    from blightkeeper.wiring import Settings, make_service, slack_endpoints

    _settings = Settings.from_environment()
    handler = handler_of(slack_endpoints(_settings, make_service(_settings)))
