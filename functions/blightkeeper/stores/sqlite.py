"""The embedded store: every campaign in one SQLite file."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from blightkeeper.stores import sizes
from blightkeeper.stores.interface import ChannelTaken, Conflict, Draft, Loaded, Receipt, Unavailable, Write
from blightkeeper.stores.sqlite_file import SqliteFile

SCHEMA_VERSION = 1
SCHEMA = (
    """CREATE TABLE campaigns (
        id TEXT PRIMARY KEY, version INTEGER NOT NULL, due INTEGER, document BLOB NOT NULL)""",
    "CREATE INDEX campaigns_by_due ON campaigns (due, id) WHERE due IS NOT NULL",
    """CREATE TABLE entries (
        campaign TEXT NOT NULL, number INTEGER NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (campaign, number))""",
    """CREATE TABLE receipts (
        campaign TEXT NOT NULL, key TEXT NOT NULL, expires INTEGER NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (campaign, key))""",
    "CREATE INDEX receipts_by_expiry ON receipts (expires)",
    "CREATE TABLE channels (id TEXT PRIMARY KEY, campaign TEXT NOT NULL) WITHOUT ROWID",
)
DRAFTS = """CREATE TABLE IF NOT EXISTS drafts (
    campaign TEXT PRIMARY KEY, expires INTEGER NOT NULL, body BLOB NOT NULL)"""
"""Made on first use, so that a file that lacks it needs no upgrade."""
LOG_INDEX = """CREATE TABLE IF NOT EXISTS log_index (
    campaign TEXT NOT NULL, name TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (campaign, name))"""
"""Likewise."""

CHORE_ROWS = 1_000
"""Restoring and tidying give up the write lock after this many rows, so that play goes on."""

_LISTED = "(SELECT value FROM json_each(?))"


class SqliteStore:
    """A `Store` that any number of threads and processes may share.

    `timeout` is how many seconds a call waits for a locked file; the default leaves time to answer a chat.
    """

    def __init__(self, path: str | Path, *, timeout: float = 2.0) -> None:
        self._file = SqliteFile(Path(path), SCHEMA, SCHEMA_VERSION, timeout)

    def load(self, campaign: str, key: str | None = None, now: int = 0) -> Loaded | None:
        rows = self._file.run(
            "SELECT version, document,"
            " (SELECT body FROM receipts WHERE campaign = id AND key = ? AND expires > ?)"
            " FROM campaigns WHERE id = ?",
            key,
            now,
            campaign,
        )
        return Loaded(*rows[0]) if rows else None

    def versions(self, campaigns: Collection[str]) -> dict[str, int]:
        # As one row, since each row gives up the interpreter's lock and must wait for it again.
        [(found,)] = self._file.run(
            f"SELECT json_group_object(id, version) FROM campaigns WHERE id IN {_LISTED}",
            json.dumps(list(campaigns)),
        )
        return dict(json.loads(found))

    def commit(self, write: Write) -> None:
        sizes.check_write(write)
        with self._file.transaction():
            self._put_campaign(write)
            if write.receipt:
                self._put_receipt(write.campaign, write.receipt, write.now)
            self._move_channel(write)
            self._put_entries(write.campaign, write.entries)

    def entries(self, campaign: str, newest: int, batch: int = 25) -> Iterator[tuple[int, bytes]]:
        newest = min(newest, sizes.LAST_ENTRY)
        while newest > 0:
            rows = self._file.run(
                "SELECT number, body FROM entries WHERE campaign = ? AND number <= ?"
                " ORDER BY number DESC LIMIT ?",
                campaign,
                newest,
                batch,
            )
            yield from rows
            if len(rows) < batch:
                return
            newest = rows[-1][0] - 1

    def entries_at(self, campaign: str, numbers: Collection[int]) -> dict[int, bytes]:
        among = f"SELECT number, body FROM entries WHERE campaign = ? AND number IN {_LISTED}"
        return dict(self._file.run(among, campaign, json.dumps(list(numbers))))

    def load_index(self, campaign: str, names: Collection[str]) -> dict[str, bytes]:
        if not self._has_index():
            return {}
        among = f"SELECT name, body FROM log_index WHERE campaign = ? AND name IN {_LISTED}"
        return dict(self._file.run(among, campaign, json.dumps(list(names))))

    def put_index(self, campaign: str, parts: Mapping[str, bytes]) -> None:
        sizes.check_index(parts.values())
        with self._file.transaction():
            self._file.run(LOG_INDEX)
            for name, body in parts.items():
                self._file.run("REPLACE INTO log_index VALUES (?, ?, ?)", campaign, name, body)

    def put_entries(self, campaign: str, entries: Iterable[tuple[int, bytes]]) -> None:
        log = list(entries)
        sizes.check_entries(campaign, log)
        for start in range(0, len(log), CHORE_ROWS):
            with self._file.transaction():
                self._put_entries(campaign, log[start : start + CHORE_ROWS])

    def put_receipt(self, campaign: str, receipt: Receipt) -> None:
        key, body, expires = receipt
        with self._file.transaction():
            self._file.run("REPLACE INTO receipts VALUES (?, ?, ?, ?)", campaign, key, expires, body)

    def put_draft(self, campaign: str, draft: Draft) -> None:
        sizes.check_draft(draft)
        with self._file.transaction():
            self._put_draft(campaign, draft)

    def load_draft(self, campaign: str) -> Draft | None:
        if not self._has_drafts():
            return None
        rows = self._file.run("SELECT body, expires FROM drafts WHERE campaign = ?", campaign)
        return Draft(*rows[0]) if rows else None

    def campaigns(self) -> Iterator[str]:
        return (campaign for (campaign,) in self._file.run("SELECT id FROM campaigns"))

    def listed(self, after: str, limit: int) -> list[str]:
        rows = self._file.run("SELECT id FROM campaigns WHERE id > ? ORDER BY id LIMIT ?", after, limit)
        return [campaign for (campaign,) in rows]

    def relist(self) -> None:
        """The table of campaigns is its own list."""

    def delete(self, campaign: str, version: int, channel: str | None, now: int) -> None:
        with self._file.transaction():
            if self.versions([campaign]) != {campaign: version}:
                raise Conflict
            self._file.run("DELETE FROM campaigns WHERE id = ?", campaign)
            self._file.run("DELETE FROM receipts WHERE campaign = ?", campaign)
            self._file.run("DELETE FROM channels WHERE id = ? AND campaign = ?", channel, campaign)
            if self._has_index():
                self._file.run("DELETE FROM log_index WHERE campaign = ?", campaign)
            self._put_draft(campaign, Draft(b"", now))
        with suppress(Unavailable):
            while self.load_draft(campaign):
                with self._file.transaction():
                    self._shrink_draft(campaign)

    def campaign_in(self, channel: str) -> str | None:
        rows = self._file.run("SELECT campaign FROM channels WHERE id = ?", channel)
        return rows[0][0] if rows else None

    def due(self, now: int) -> Iterator[str]:
        for (campaign,) in self._file.run("SELECT id FROM campaigns WHERE due <= ? ORDER BY due", now):
            yield campaign

    def tidy(self, now: int) -> None:
        expired = "SELECT rowid FROM receipts WHERE expires <= ? LIMIT ?"
        while self._file.run(expired, now, 1):
            with self._file.transaction():
                self._file.run(f"DELETE FROM receipts WHERE rowid IN ({expired})", now, CHORE_ROWS)
        drafts = "SELECT campaign FROM drafts WHERE expires <= ? LIMIT 1"
        while self._has_drafts() and self._file.run(drafts, now):
            with self._file.transaction():
                for (campaign,) in self._file.run(drafts, now):
                    self._shrink_draft(campaign)

    def close(self) -> None:
        """Close this thread's connection. The store stays usable."""
        self._file.close()

    def _has_index(self) -> bool:
        return bool(self._file.run("PRAGMA table_info(log_index)"))

    def _has_drafts(self) -> bool:
        return bool(self._file.run("PRAGMA table_info(drafts)"))

    def _put_draft(self, campaign: str, draft: Draft) -> None:
        self._file.run(DRAFTS)
        self._file.run("CREATE INDEX IF NOT EXISTS drafts_by_expiry ON drafts (expires)")
        self._file.run("REPLACE INTO drafts VALUES (?, ?, ?)", campaign, draft.expires, draft.body)

    def _shrink_draft(self, campaign: str) -> None:
        """Drop some of an abandoned log, or the draft itself once nothing else needs dropping."""
        some = "SELECT rowid FROM entries WHERE campaign = ? LIMIT ?"
        if not self.load(campaign) and self._file.run(some, campaign, 1):
            self._file.run(f"DELETE FROM entries WHERE rowid IN ({some})", campaign, CHORE_ROWS)
        else:
            self._file.run("DELETE FROM drafts WHERE campaign = ?", campaign)

    def _put_campaign(self, write: Write) -> None:
        rows = self._file.run("SELECT version FROM campaigns WHERE id = ?", write.campaign)
        if write.version != (rows[0][0] if rows else 0) + 1:
            raise Conflict
        self._file.run(
            "INSERT INTO campaigns VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
            " SET version = excluded.version, due = excluded.due, document = excluded.document",
            write.campaign,
            write.version,
            write.due,
            write.document,
        )

    def _put_receipt(self, campaign: str, receipt: Receipt, now: int) -> None:
        key, body, expires = receipt
        taken = "SELECT 1 FROM receipts WHERE campaign = ? AND key = ? AND expires > ?"
        if self._file.run(taken, campaign, key, now):
            raise Conflict
        self._file.run("REPLACE INTO receipts VALUES (?, ?, ?, ?)", campaign, key, expires, body)

    def _move_channel(self, write: Write) -> None:
        for channel in (write.release_channel, write.claim_channel):
            if channel and self.campaign_in(channel) not in (None, write.campaign):
                raise ChannelTaken
        if write.release_channel:
            self._file.run("DELETE FROM channels WHERE id = ?", write.release_channel)
        if write.claim_channel:
            self._file.run("REPLACE INTO channels VALUES (?, ?)", write.claim_channel, write.campaign)

    def _put_entries(self, campaign: str, entries: Iterable[tuple[int, bytes]]) -> None:
        for number, body in entries:
            self._file.run("REPLACE INTO entries VALUES (?, ?, ?)", campaign, number, body)
