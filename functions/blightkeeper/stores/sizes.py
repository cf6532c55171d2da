"""What a store refuses as too large. The bounds are DynamoDB's, and SQLite keeps to them too."""

from collections.abc import Iterable

from blightkeeper.stores.interface import ITEM_BYTES, Draft, TooLarge, Write

NAME_BYTES = 1_000
"""The longest campaign id, receipt key or channel: a sort key's 1,024 bytes, less its prefix."""

WRITE_ENTRIES = 95
"""A transaction's 100 items, less the campaign, its listing, a receipt and two channels."""

WRITE_BYTES = 3_800_000
"""A transaction's 4 MB, less the keys of all its items."""

LAST_ENTRY = 10**12 - 1
"""No log entry has a higher number, so numbers can be padded to one width."""


def fits(name: str) -> bool:
    """Whether anything could be stored under this name."""
    return len(name.encode()) <= NAME_BYTES


def check_entries(campaign: str, entries: Iterable[tuple[int, bytes]]) -> None:
    _check("The campaign's id", len(campaign.encode()), NAME_BYTES)
    for number, body in entries:
        _check(f"Log entry {number}", len(body), ITEM_BYTES)


def check_index(parts: Iterable[bytes]) -> None:
    _check("A part of the log's index", max(map(len, parts), default=0), ITEM_BYTES)


def check_draft(draft: Draft) -> None:
    _check("The campaign", len(draft.body), ITEM_BYTES)


def check_write(write: Write) -> None:
    key, receipt = (write.receipt.key, write.receipt.body) if write.receipt else ("", b"")
    _check("The campaign", len(write.document), ITEM_BYTES)
    _check("The operation's key", len(key.encode()), NAME_BYTES)
    _check("The operation's receipt", len(receipt), ITEM_BYTES)
    for channel in (write.claim_channel, write.release_channel):
        _check("The channel's id", len((channel or "").encode()), NAME_BYTES)
    check_entries(write.campaign, write.entries)
    _check("The change", len(write.entries), WRITE_ENTRIES, "log entries")
    total = len(write.document) + len(receipt) + sum(len(body) for _, body in write.entries)
    _check("The change", total, WRITE_BYTES)


def _check(what: str, size: int, limit: int, unit: str = "bytes") -> None:
    if size > limit:
        raise TooLarge(f"{what} would take {size:,} {unit}, and the limit is {limit:,}.")
