"""What the service asks of a store. A store keeps bytes; it never looks inside them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple, Protocol

ITEM_BYTES = 390_000
"""The most that one document, entry or receipt may hold: DynamoDB's 400 KB, less keys."""


class Conflict(Exception):
    """Somebody else wrote first, or the receipt's key is taken. Nothing was written.

    That somebody may be this very write, resent after its answer was lost: look for its receipt.
    """


class ChannelTaken(Exception):
    """The channel belongs to another campaign. Nothing was written."""


class TooLarge(Exception):
    """An item is over ITEM_BYTES, or the write over another bound in `sizes`. Nothing was written."""


class Unavailable(Exception):
    """The store could not be used. The message names the cause, in words fit for a user.

    A write that ends this way may have gone through: look for its receipt before playing again.
    """

    def __init__(self, cause: str, *, transient: bool) -> None:
        super().__init__(cause)
        self.transient = transient
        """Whether trying again at once may help: true of throttling, false of a full disk."""


class Loaded(NamedTuple):
    version: int
    document: bytes
    receipt: bytes | None
    """What was stored under the key asked for, unless it has expired."""


class Receipt(NamedTuple):
    """The mark that an operation was carried out."""

    key: str
    body: bytes
    expires: int
    """Epoch seconds."""


class Draft(NamedTuple):
    """The mark of a restore that has begun to store its log."""

    body: bytes
    expires: int
    """Epoch seconds. From then on `tidy` drops it, and the log too unless the campaign was committed."""


class Write(NamedTuple):
    """One transaction."""

    campaign: str
    version: int
    """The new version. The stored one must be one less; 1 makes a new campaign."""
    document: bytes
    now: int
    """Epoch seconds: a receipt that has expired by now may be written over."""
    entries: tuple[tuple[int, bytes], ...] = ()
    """New log entries, by number. Numbers count up from 1."""
    receipt: Receipt | None = None
    due: int | None = None
    """When the sweep should next look at this campaign, in epoch seconds. Every write states it."""
    claim_channel: str | None = None
    release_channel: str | None = None


class Store(Protocol):
    def load(self, campaign: str, key: str | None = None, now: int = 0) -> Loaded | None:
        """Read a campaign and the receipt under `key`, consistently, in one round trip."""

    def versions(self, campaigns: Collection[str]) -> dict[str, int]:
        """The version of each of these that exists."""

    def commit(self, write: Write) -> None:
        """Write all of it or none of it, in one round trip."""

    def entries(self, campaign: str, newest: int, batch: int = 25) -> Iterator[tuple[int, bytes]]:
        """Yield log entries from number `newest` back to the oldest, fetching `batch` at a time."""

    def entries_at(self, campaign: str, numbers: Collection[int]) -> dict[int, bytes]:
        """Those of these log entries that exist."""

    def load_index(self, campaign: str, names: Collection[str]) -> dict[str, bytes]:
        """Those of these parts of the log's index that exist. They need not be of one moment."""

    def put_index(self, campaign: str, parts: Mapping[str, bytes]) -> None:
        """Write or replace parts of the log's index. After a fault, only some may be written."""

    def put_entries(self, campaign: str, entries: Iterable[tuple[int, bytes]]) -> None:
        """Write a restored log, before the campaign that it belongs to is committed."""

    def put_receipt(self, campaign: str, receipt: Receipt) -> None:
        """Write or replace a receipt by itself, to keep something that `load` will fetch by its key."""

    def put_draft(self, campaign: str, draft: Draft) -> None:
        """Write or replace a campaign's draft. It goes before any of the restored log."""

    def load_draft(self, campaign: str) -> Draft | None:
        """Read a campaign's draft consistently, even if it has expired."""

    def campaigns(self) -> Iterator[str]:
        """Every campaign's id. It may read the whole store, so it is for the command line alone."""

    def listed(self, after: str, limit: int) -> list[str]:
        """Campaigns' ids in order, from the one past `after`. It reads nothing else."""

    def relist(self) -> None:
        """Make sure that `listed` has every campaign. It may read the whole store."""

    def delete(self, campaign: str, version: int, channel: str | None, now: int) -> None:
        """Drop a campaign that is still at this version, and its claim on a channel, or raise Conflict.

        An expired draft takes its place, so that `tidy` drops whatever this leaves of a long log.
        """

    def campaign_in(self, channel: str) -> str | None:
        """The campaign that has claimed a chat channel."""

    def due(self, now: int) -> Iterator[str]:
        """Campaigns whose `due` has come, found by index. It may lag: check each one again."""

    def tidy(self, now: int) -> None:
        """Drop expired receipts and drafts, and the logs of abandoned restores and deleted campaigns."""
