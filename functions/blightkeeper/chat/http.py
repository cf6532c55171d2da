"""One HTTP call to a platform, in the time that its job has left; and the age of one from it."""

import ssl
from functools import cache
from http.client import HTTPException
from typing import Any
from urllib import request

from blightkeeper.chat.platform import Unanswered
from blightkeeper.service.errors import NotPosted
from blightkeeper.service.jobs import RETRY_SECONDS, time_left

LEEWAY_SECONDS = 300


def is_recent(timestamp: str, now: float) -> bool:
    """A signed request that is older may be a recording."""
    return timestamp.isdecimal() and len(timestamp) < 20 and abs(now - int(timestamp)) <= LEEWAY_SECONDS


@cache
def tls_context() -> ssl.SSLContext:
    """Made once, as it takes longer than most plays."""
    return ssl.create_default_context()


def exchange(
    platform: str, url: str, body: bytes | None, headers: dict[str, str], timeout: float, method: str = "POST"
) -> tuple[int, Any, bytes]:
    """The answer's status, headers and body. `platform` is what a fault's words call the other side."""
    # With only these handlers, every status is an answer and no redirect is followed.
    opener = request.OpenerDirector()
    opener.add_handler(request.ProxyHandler())
    secure = url.startswith("https:")
    opener.add_handler(request.HTTPSHandler(context=tls_context()) if secure else request.HTTPHandler())
    opener.add_handler(request.UnknownHandler())
    try:
        with opener.open(
            request.Request(url, body, headers, method=method), timeout=time_left(timeout)
        ) as response:
            return response.status, response.headers, response.read()
    except TimeoutError as fault:
        # A timeout before the request has gone out comes wrapped in a URLError.
        raise Unanswered(f"{platform} is slow to answer.", retry_after=RETRY_SECONDS) from fault
    except (OSError, HTTPException, ValueError) as fault:
        raise NotPosted(f"{platform} could not be reached.", retry_after=RETRY_SECONDS) from fault
