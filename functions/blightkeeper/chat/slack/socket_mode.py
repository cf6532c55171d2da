"""Socket Mode: Slack's requests over a connection that we open, for a laptop with no public address."""

import logging
import threading
from contextlib import closing

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.socket_mode import SocketModeClient
from slack_sdk.socket_mode.client import BaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.socket_mode.response import SocketModeResponse

from blightkeeper.chat.slack.client import API_URL, RETRY_SECONDS, Job, within
from blightkeeper.chat.slack.commands import answer_command
from blightkeeper.chat.slack.interactions import answer_interaction
from blightkeeper.chat.slack.visit import Slack

MAX_ACK_BYTES = 16_000
"""Slack drops an acknowledgement of about 20 KB without a word."""

_log = logging.getLogger(__name__)


def stay_connected(slack: Slack, app_token: str, api_url: str, stop: threading.Event) -> None:

    def serve(client: BaseSocketModeClient, request: SocketModeRequest) -> None:
        answer = None
        afterwards: list[Job] = []
        if request.type == "slash_commands":
            answer = answer_command(
                slack._replace(afterwards=afterwards, max_answer_bytes=MAX_ACK_BYTES), request.payload
            )
        elif request.type == "interactive":
            answer = answer_interaction(slack, request.payload)
        client.send_socket_mode_response(SocketModeResponse(request.envelope_id, answer))
        within(slack.client.seconds, afterwards)

    web = WebClient(base_url=f"{(api_url or API_URL).rstrip('/')}/")
    client = SocketModeClient(app_token, web_client=web)
    client.socket_mode_request_listeners.append(serve)
    with closing(client):
        # Once it has connected, the client mends a broken connection by itself.
        while not (_connect(client) or stop.wait(RETRY_SECONDS)):
            pass
        stop.wait()


def _connect(client: SocketModeClient) -> bool:
    try:
        client.connect()
    except (SlackClientError, OSError) as fault:
        cause = fault.response["error"] if isinstance(fault, SlackApiError) else fault
        _log.error("Socket Mode cannot connect (%s), and will try again. Run `blightkeeper doctor`.", cause)
        return False
    return True
