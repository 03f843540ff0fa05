"""The default store: a folder for each project, holding SQLite files."""

from __future__ import annotations

import os
import shutil
import threading
import weakref
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from sqlite3 import Connection
from tempfile import mkdtemp
from typing import TYPE_CHECKING

from xlink.batching import batched
from xlink.errors import StoreError
from xlink.folding import words
from xlink.saving import in_temporary_space
from xlink.stores import locking
from xlink.stores.embedded.database import Database, make_folder, stamp
from xlink.stores.embedded.table import SqlTable, all_rows, drop
from xlink.stores.protocol import FORMAT_VERSION, EvidenceIndex, InputTable, Row, Table, Where
from xlink.stores.schema import (
    INPUT_TABLES,
    RESULT_TABLES,
    folded_phrases,
    folded_terms,
    in_batches,
)

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class _ThreadState(threading.local):
    locked = False
    caching = False
    transaction: Connection | None = None
    snapshot: AbstractContextManager[Connection | None] | None = None


class EmbeddedStore:
    def __init__(self, address: str, project: str) -> None:
        root = Path(address).expanduser()
        self.location = str(root)
        self._folder = root.absolute() / project
        try:
            if root.exists() and not root.is_dir():
                raise StoreError(f"The store {root} is a file. Give a folder or a server's URL.")
            self._unwritable = _first_unwritable(self._folder)
        except OSError as error:
            raise StoreError(
                f"Cannot read {self._folder}: {error.strerror}. Ask its owner to let you."
            ) from None
        self.read_only = bool(self._unwritable)
        self._tables = {name: SqlTable(name) for name in (*INPUT_TABLES, *RESULT_TABLES)}
        # SQLite lets in one writer for each file, so indexing need not wait for linking.
        self._results = self._database("results", RESULT_TABLES)
        self._inputs: dict[str, Database] = {t: self._database(t, [t]) for t in INPUT_TABLES}
        self._databases = (self._results, *self._inputs.values())
        self._thread = _ThreadState()
        # A read-only project writes to temporary copies, which are deleted with this object.
        self._scratch = self._folder
        if self.read_only:
            with in_temporary_space():
                self._scratch = Path(mkdtemp(prefix="xlink-"))
            weakref.finalize(self, shutil.rmtree, self._scratch, ignore_errors=True)
            for database in filter(Database.has_stray_log, self._databases):
                database.move_to(self._scratch)
        try:
            self.format_version()  # refuses a newer format before anything is written
        finally:
            self.close()

    def format_version(self) -> int:
        """The format of the results file, which an upgrade changes last."""
        versions = [database.format_version() for database in self._databases]
        return versions[0] or min(filter(None, versions), default=FORMAT_VERSION)

    @contextmanager
    def upgrading(self) -> Iterator[None]:
        with self.caching():
            for database in filter(Database.lacks_columns, self._databases):
                with self._write_to(database) as connection:
                    database.define(connection)
            with self.transaction(), self._writing("blocks") as connection:
                yield
                stamp(connection)

    def former_rows(self, table: str) -> Iterator[Row]:
        with self._results.reading() as connection:
            yield from all_rows(connection, table) if connection else ()

    def drop_former(self, table: str) -> None:
        with self._writing("blocks") as connection:
            drop(connection, table)

    def index_again(self, table: InputTable) -> None:
        with self._writing(table) as connection:
            self._tables[table].index_again(connection)
            stamp(connection)  # an older release would tell it to forget other words

    def put(self, table: Table, rows: Iterable[Row]) -> None:
        with self._whole(table):
            for batch in in_batches(rows):
                with self._writing(table) as connection:
                    self._tables[table].put(connection, batch)

    def delete(self, table: Table, keys: Iterable[str]) -> None:
        with self._whole(table):
            for batch in batched(keys, 500):
                with self._writing(table) as connection:
                    self._tables[table].delete(connection, batch)

    def get(
        self, table: Table, keys: Iterable[str], fields: Sequence[str] | None = None
    ) -> dict[str, Row]:
        return {row["key"]: row for row in self.scan(table, {"key": list(keys)}, fields)}

    def scan(
        self, table: Table, where: Where | None = None, fields: Sequence[str] | None = None
    ) -> Iterator[Row]:
        sql = self._tables[table]
        condition = sql.condition(where)
        with self._reading(table) as connection:
            if connection:
                yield from sql.select(connection, condition, fields)

    def page(
        self,
        table: Table,
        where: Where | None = None,
        *,
        search: str = "",
        order: Sequence[str] = (),
        offset: int = 0,
        limit: int = 50,
    ) -> tuple[int, list[Row]]:
        sql = self._tables[table]
        condition = sql.condition(where, " ".join(f'"{word}"*' for word in words(search)))
        with self._reading(table) as connection:
            total = sql.count(connection, condition) if connection else 0
            if not connection or offset >= total:
                return total, []
            return total, sql.page(connection, condition, order, offset, min(limit, total))

    def count(self, table: Table, where: Where | None = None) -> int:
        sql = self._tables[table]
        with self._reading(table) as connection:
            return sql.count(connection, sql.condition(where)) if connection else 0

    def find(self, *alternatives: Collection[str]) -> dict[str, str]:
        choices = [" OR ".join(f'"{p}"' for p in folded_phrases(a)) for a in alternatives]
        sql = self._tables["documents"]
        condition = sql.condition(None, " AND ".join(f"({choice})" for choice in choices))
        with self._reading("documents") as connection:
            if not connection or not all(choices):
                return {}
            return {r["key"]: r["digest"] for r in sql.select(connection, condition, ["digest"])}

    def rank(
        self, terms: Sequence[str], where: Where | None, offset: int, limit: int
    ) -> tuple[int, list[str]]:
        sql, forms = self._tables["documents"], folded_terms(terms)
        with self._reading("documents") as connection:
            keys = (
                sql.ranked(connection, sql.condition(where), forms) if connection and forms else []
            )
        return len(keys), keys[offset : offset + limit]

    def term_vectors(self, group: str) -> dict[str, dict[str, int]]:
        rows = self.scan("summaries", {"group": group}, ["terms"])
        return {row["key"]: dict(Counter(row.get("terms", ()))) for row in rows}

    def neighbours(
        self, group: str, count: int, like: Mapping[str, Sequence[str]] | None = None
    ) -> dict[str, list[str]]:
        from xlink.stores.embedded.sparse import nearest

        vectors = self.term_vectors(group)
        asked = vectors if like is None else {key: Counter(own) for key, own in like.items()}
        return nearest(vectors, asked, count) if vectors else {}

    def evidence(self, items: csr_array) -> AbstractContextManager[EvidenceIndex]:
        from xlink.stores.embedded.sparse import MatrixEvidence

        return nullcontext(MatrixEvidence(items))

    @contextmanager
    def lock(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        if self._thread.locked:
            yield
            return
        make_folder(folder := self._folder_to_write())
        try:
            held = FileLock(folder / "writer.lock").acquire(locking.WAIT_SECONDS)
        except Timeout:
            raise locking.busy(self._folder.name, self.location) from None
        with held, locking.setting(self._thread, locked=True):
            yield

    @contextmanager
    def caching(self) -> Iterator[None]:
        with locking.setting(self._thread, caching=True), self.lock():
            yield

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._thread.transaction:
            yield
            return
        with (
            self.lock(),
            self._write_to(self._results) as connection,
            locking.setting(self._thread, transaction=connection),
        ):
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with (
            self._thread.snapshot or self._results.reading() as connection,
            locking.setting(self._thread, snapshot=nullcontext(connection)),
        ):
            yield

    def drop(self) -> None:
        if not self._folder.exists():
            return
        with self.lock():
            self.close()
            for name in ("results", *INPUT_TABLES):
                for suffix in ("", "-wal", "-shm"):
                    (self._folder / f"{name}.sqlite{suffix}").unlink(missing_ok=True)
        # The folder may be one that the user also keeps files in.
        if {path.name for path in self._folder.iterdir()} <= {"writer.lock", "create.lock"}:
            shutil.rmtree(self._folder)

    def close(self) -> None:
        for database in self._databases:
            database.close()

    def _database(self, name: str, tables: Iterable[Table]) -> Database:
        path = self._folder / f"{name}.sqlite"
        return Database(path, [self._tables[t] for t in tables], self.read_only)

    def _folder_to_write(self) -> Path:
        if self.read_only and not self._thread.caching:
            raise StoreError(
                f"The project '{self._folder.name}' is read-only, since you may not write to "
                f"{self._unwritable}. Nothing was saved. Make its folder and files writable, or "
                "work on a copy: xlink copy FOLDER"
            )
        return self._scratch

    def _write_to(self, database: Database) -> AbstractContextManager[Connection]:
        database.move_to(self._folder_to_write())
        return database.writing()

    def _reading(self, table: Table) -> AbstractContextManager[Connection | None]:
        if table in self._inputs:
            return self._inputs[table].reading()
        # A writer must build on the newest state, whatever snapshot is open around it.
        return (not self._thread.locked and self._thread.snapshot) or self._results.reading()

    def _whole(self, table: Table) -> AbstractContextManager[None]:
        return nullcontext() if table in self._inputs else self.transaction()

    def _writing(self, table: Table) -> AbstractContextManager[Connection]:
        if table in self._inputs:
            return self._write_to(self._inputs[table])
        assert self._thread.transaction
        return nullcontext(self._thread.transaction)


def _first_unwritable(folder: Path) -> Path | None:
    if not folder.is_dir():
        return None
    own = [path for path in folder.iterdir() if ".sqlite" in path.name or path.suffix == ".lock"]
    # A log comes and goes with its writer.
    return next((p for p in (folder, *own) if not os.access(p, os.W_OK) and p.exists()), None)
