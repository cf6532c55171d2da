"""Whether a request came from Slack, just now."""

import hmac

from blightkeeper.chat.http import is_recent


def signature(secret: str, timestamp: str, body: bytes) -> str:
    return "v0=" + hmac.new(secret.encode(), f"v0:{timestamp}:".encode() + body, "sha256").hexdigest()


def is_signed(secret: str, timestamp: str, given: str, body: bytes, now: float) -> bool:
    """Without a secret nothing is signed: anyone could sign with an empty one."""
    if not (secret and is_recent(timestamp, now)):
        return False
    return hmac.compare_digest(signature(secret, timestamp, body).encode(), given.encode())
