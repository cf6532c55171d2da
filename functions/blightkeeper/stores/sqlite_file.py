"""A SQLite file that threads and processes share: opening it, taking turns, and naming its faults."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

from blightkeeper.stores.interface import Unavailable

APPLICATION_ID = int.from_bytes(b"Blgt")

LOCKED = "The database is locked by another program. Close that program, or try again."
FOREIGN = "The database file is not Blightkeeper's. Choose another file."
CAUSES = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_FULL: "The disk that holds the database is full. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "The database could not be read or written. Its disk may be full or failing.",
    sqlite3.SQLITE_READONLY: "The database is read-only. Check the permissions of its file and folder.",
    sqlite3.SQLITE_CANTOPEN: "The database file cannot be opened. Check its path and its permissions.",
    sqlite3.SQLITE_NOTADB: "The database file is not a SQLite database. Choose another file.",
    sqlite3.SQLITE_CORRUPT: "The database file is damaged. Restore it from a backup.",
}


class SqliteFile:
    """Made with `schema` if it is new, and refused untouched if it is not ours to read."""

    def __init__(self, path: Path, schema: Sequence[str], version: int, timeout: float) -> None:
        self._path = path.expanduser().absolute()
        self._timeout = timeout
        self._local = threading.local()
        self._turn = threading.Lock()
        _files.add(self)
        try:
            self._create()
            if self._is_blank(version):
                self.run("PRAGMA journal_mode = WAL")
                with self.transaction():
                    if self._is_blank(version):  # Another worker may have started at the same moment.
                        for statement in schema:
                            self.run(statement)
                        self.run(f"PRAGMA application_id = {APPLICATION_ID}")
                        self.run(f"PRAGMA user_version = {version}")
            # A copy made by VACUUM INTO comes back without it.
            self.run("PRAGMA journal_mode = WAL")
        finally:
            self.close()

    def run(self, sql: str, *values: object, deadline: float | None = None) -> list[Any]:
        """Run a statement to its end, waiting out other writers, and return its rows."""
        deadline = deadline or time.monotonic() + self._timeout
        while True:
            try:
                return self._connection().execute(sql, values).fetchall()
            except sqlite3.DatabaseError as error:
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                if code != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                    cause = CAUSES.get(code, f"The database failed: {error}.")
                    raise Unavailable(cause, transient=False) from error
            # SQLite's own busy handler sleeps ever longer, so whoever has waited longest
            # is least likely to get the lock. An even pace gives all the same chance.
            time.sleep(0.001)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Hold the write lock. Threads queue here, so only one in each process polls for it."""
        deadline = time.monotonic() + self._timeout
        if not self._turn.acquire(timeout=self._timeout):
            raise Unavailable(LOCKED, transient=False)
        try:
            self.run("BEGIN IMMEDIATE", deadline=deadline)
            try:
                yield
                self.run("COMMIT")
            finally:
                if self._connection().in_transaction:
                    self.run("ROLLBACK")
        finally:
            self._turn.release()

    def close(self) -> None:
        """Close this thread's connection. Its next statement opens another."""
        if connection := vars(self._local).pop("connection", None):
            connection.close()

    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            # mode=rw: a file that has been moved away is an error, not a new empty database.
            uri = f"{self._path.as_uri()}?mode=rw"
            connection = sqlite3.connect(uri, uri=True, timeout=0, isolation_level=None)
            try:
                connection.execute("PRAGMA synchronous = FULL")
            except sqlite3.DatabaseError:
                connection.close()
                raise
            self._local.connection = connection
        return connection

    def _create(self) -> None:
        """SQLite would let everyone read a new file. Its -wal and -shm files copy this one's mode."""
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                self._path.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            cause = f"The database file cannot be made at {self._path}: {error.strerror}."
            raise Unavailable(cause, transient=False) from error

    def _is_blank(self, version: int) -> bool:
        [(owner, found, tables)] = self.run(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if not (owner or found or tables):
            return True
        if owner != APPLICATION_ID:
            raise Unavailable(FOREIGN, transient=False)
        if found > version:
            raise Unavailable(
                f"The database was written by a newer Blightkeeper (schema {found}; this one reads"
                f" {version}). Upgrade Blightkeeper to open it.",
                transient=False,
            )
        return False


_files: WeakSet[SqliteFile] = WeakSet()


def _close_all() -> None:
    for file in _files:
        file.close()


# A forked worker inherits a connection but not its locks, and using it could damage the file.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close_all)
