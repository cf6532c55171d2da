"""The function behind /live: it answers each message from a page's socket."""

from blightkeeper.lambdas.runtime import starting

with starting():
    from blightkeeper.engine.character import Json
    from blightkeeper.service.live.remote import greet
    from blightkeeper.wiring import Settings, make_service

    _service = make_service(Settings.from_environment())


def handler(event: Json, context: object) -> Json:
    answer = greet(_service, event["requestContext"]["connectionId"], event.get("body") or "")
    return {"statusCode": 200, "body": answer}
