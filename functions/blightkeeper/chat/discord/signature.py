"""Whether a request came from Discord, just now."""

from blightkeeper.chat.http import is_recent


def is_signed(public_key: str, timestamp: str, given: str, body: bytes, now: float) -> bool:
    # It is native code, which the functions that only post to Discord need not load.
    from nacl.exceptions import BadSignatureError
    from nacl.signing import VerifyKey

    try:
        VerifyKey(bytes.fromhex(public_key)).verify(timestamp.encode() + body, bytes.fromhex(given))
    except (BadSignatureError, ValueError):
        return False
    return is_recent(timestamp, now)
