"""The function behind /api/."""

from blightkeeper.lambdas.runtime import starting

with starting():
    from blightkeeper.api.app import create_app
    from blightkeeper.lambdas.gateway import handler_of
    from blightkeeper.wiring import Settings, make_service

    handler = handler_of(create_app(make_service(Settings.from_environment())))
