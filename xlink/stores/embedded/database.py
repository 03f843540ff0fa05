"""One SQLite file: its connections, its transactions and its errors."""

import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from xlink.errors import StoreError
from xlink.saving import create_private_file, in_temporary_space, make_private_folder
from xlink.stores.embedded.table import SqlTable
from xlink.stores.protocol import FORMAT_VERSION
from xlink.stores.schema import check_format

_BUSY_SECONDS = 60
_ADVICE = {
    sqlite3.SQLITE_FULL: "Free some disk space and run the command again; nothing stored is lost.",
    sqlite3.SQLITE_IOERR: "Check that the disk is not full, and run the command again.",
    sqlite3.SQLITE_BUSY: "Another process is writing to it. Try again when that has finished.",
    sqlite3.SQLITE_CORRUPT: "Restore it from a backup, or index into a new store.",
    sqlite3.SQLITE_NOTADB: "Restore it from a backup, or choose another folder with --store.",
    sqlite3.SQLITE_READONLY: "Check that you may write to its folder.",
    sqlite3.SQLITE_CANTOPEN: "Check that you may write to its folder.",
}


def check_sqlite() -> None:
    """JSON is optional in builds before 3.38, and full-text search in all, so both are tried."""
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("SELECT value FROM json_each('[]') ORDER BY value NULLS LAST")
            connection.execute("CREATE VIRTUAL TABLE trial USING fts5(text)")
    except sqlite3.OperationalError as error:
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version} ({error}), and a store in a folder "
            "needs 3.30 or newer, built with JSON and FTS5. Use a Python that brings its own, such "
            "as conda-forge's, or give a search server's URL with --store."
        ) from None


class Database:
    """Each reader and writer borrows a connection of its own, so none disturbs another."""

    def __init__(self, path: Path, tables: Sequence[SqlTable], read_only: bool) -> None:
        check_sqlite()
        self._path, self._read_only = path, read_only
        self._tables = tables
        self._idle: list[sqlite3.Connection] = []

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection | None]:
        """One committed state, or None where nothing has been written yet."""
        if not self._path.exists():
            yield None
            return
        with self._borrowed() as connection:
            connection.execute("BEGIN")
            yield connection if self._version(connection) else None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        if not self._path.exists():
            self._create()
        with self._borrowed() as connection:
            connection.execute("BEGIN IMMEDIATE")
            if not self._version(connection):
                self.define(connection)
                stamp(connection)
            yield connection
            connection.commit()

    def format_version(self) -> int | None:
        with self.reading() as connection:
            return self._version(connection) if connection else None

    def lacks_columns(self) -> bool:
        with self.reading() as connection:
            return bool(connection and any(table.lacking(connection) for table in self._tables))

    def define(self, connection: sqlite3.Connection) -> None:
        for table in self._tables:
            table.define(connection)

    def move_to(self, folder: Path) -> None:
        """If it is read-only, go on with a copy in this folder."""
        if not self._read_only:
            return
        copy = folder / self._path.name
        if self.has_stray_log():
            with in_temporary_space():
                for ending in ("", "-wal"):
                    shutil.copyfile(f"{self._path}{ending}", f"{copy}{ending}")
        elif self._path.exists():
            with self._borrowed() as source, closing(sqlite3.connect(copy)) as target:
                source.backup(target)
        self._path, self._read_only = copy, False

    def has_stray_log(self) -> bool:
        """Whether a write-ahead log lacks its index. SQLite then needs write access to read it."""
        return self._has("-wal") and not self._has("-shm")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _create(self) -> None:
        from filelock import FileLock

        make_folder(self._path.parent)
        create_private_file(self._path)  # SQLite gives its journals the same mode
        # Changing the journal mode ignores SQLite's busy timeout, so retry here.
        with FileLock(self._path.with_name("create.lock")), self._borrowed() as connection:
            connection.execute("PRAGMA page_size = 16384")
            connection.execute("PRAGMA auto_vacuum = FULL")  # deleted rows give their space back
            connection.execute("PRAGMA journal_mode = WAL")

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        check_format(version, str(self._path.parent))
        return version

    @contextmanager
    def _borrowed(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._looking() if self._read_only else self._pooled() as connection:
                yield connection
        except sqlite3.DatabaseError as error:
            advice = _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "")
            raise StoreError(f"Cannot use {self._path}: {error}. {advice}".strip()) from error

    @contextmanager
    def _pooled(self) -> Iterator[sqlite3.Connection]:
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self._connect("mode=rwc")
        try:
            yield connection
        finally:
            connection.rollback()
            self._idle.append(connection)

    @contextmanager
    def _looking(self) -> Iterator[sqlite3.Connection]:
        """A connection that leaves no files. SQLite makes a log unless told "immutable"."""
        path, has_log = self._path, self._has("-wal")
        before = path.stat().st_mtime_ns
        with closing(self._connect("mode=ro&readonly_shm=1" if has_log else "immutable=1")) as own:
            yield own
        if not has_log and path.stat().st_mtime_ns != before:
            raise StoreError(f"Another account changed {path} during this read. Run it again.")

    def _connect(self, options: str) -> sqlite3.Connection:
        uri = f"file:{quote(os.fsencode(self._path), safe='')}?{options}"
        connection = sqlite3.connect(
            uri, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        connection.execute("PRAGMA cache_size = -32000")
        return connection

    def _has(self, ending: str) -> bool:
        return Path(f"{self._path}{ending}").exists()


def stamp(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def make_folder(folder: Path) -> None:
    try:
        make_private_folder(folder)
    except OSError as error:
        raise StoreError(
            f"Cannot make the folder {folder}: {error.strerror}. Choose another with --store."
        ) from error
