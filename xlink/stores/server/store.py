"""The store on an Elasticsearch or OpenSearch server."""

from __future__ import annotations

import threading
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import chain, product
from typing import TYPE_CHECKING, cast

from elasticsearch.dsl import Q, Search
from elasticsearch.dsl.query import Query

from xlink.batching import batched
from xlink.errors import StoreError
from xlink.folding import words
from xlink.stores import locking
from xlink.stores.protocol import EvidenceIndex, InputTable, Row, Table, Where
from xlink.stores.schema import INPUT_TABLES, WORDS, folded_phrases, folded_terms, in_batches
from xlink.stores.server import searching, similarity
from xlink.stores.server.connection import Connection, lines
from xlink.stores.server.generations import Transaction, View
from xlink.stores.server.indices import PUBLISHED, Indices, public_name
from xlink.stores.server.lease import Lease
from xlink.stores.server.rows import (
    ID,
    check_sizes,
    exact_field,
    filters,
    row_id,
    source_fields,
    to_row,
    to_source,
)

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Caches, which other processes need not see at once.
_UNHURRIED = ("analyses", "embeddings", "extractions", "drafts", "summaries")
_CLAUSES = 1000  # a query may hold 1,024
_LONGEST_TOKEN = 255  # the server cuts longer words into pieces


class _ThreadState(threading.local):
    lease: Lease | None = None
    transaction: Transaction | None = None
    snapshot: View | None = None


class ServerStore:
    read_only = False  # an account's privileges show only when the server refuses a write

    def __init__(self, address: str, project: str, variables: str) -> None:
        self._connection = Connection(address, variables)
        self.location = self._connection.url
        self._indices = Indices(self._connection, project)
        self._thread = _ThreadState()
        self._unrefreshed: set[str] = set()

    def format_version(self) -> int:
        return self._indices.format_version()

    @contextmanager
    def upgrading(self) -> Iterator[None]:
        with self.lock():
            self._indices.upgrade("fields")
            with self.transaction():
                yield
                self._indices.upgrade("committing")
            self._indices.upgrade("done")

    def former_rows(self, table: str) -> Iterator[Row]:
        with self._searching(cast(Table, table), None) as (index, search):
            for hit in searching.all_hits(self._connection, index, search, 2500):
                row = to_row(hit["_source"], None)
                yield {name: value for name, value in row.items() if not name.startswith("xlink_")}

    def drop_former(self, table: str) -> None:
        self.delete(cast(Table, table), [row["key"] for row in self.former_rows(table)])

    def index_again(self, table: InputTable) -> None:
        self.put(table, self.scan(table))

    def put(self, table: Table, rows: Iterable[Row]) -> None:
        if table in INPUT_TABLES:
            self._write(table, ([_indexing(table, row) for row in b] for b in in_batches(rows)))
            return
        with self._transaction() as transaction:
            for batch in in_batches(rows):
                transaction.put(table, batch)

    def delete(self, table: Table, keys: Iterable[str]) -> None:
        batches = batched(keys, 5000)
        if table in INPUT_TABLES:
            self._write(
                table, ([lines([{"delete": {"_id": row_id(k)}}]) for k in b] for b in batches)
            )
            return
        with self._transaction() as transaction:
            for batch in batches:
                transaction.delete(table, batch)

    def get(
        self, table: Table, keys: Iterable[str], fields: Sequence[str] | None = None
    ) -> dict[str, Row]:
        with nullcontext() if table in INPUT_TABLES else self.snapshot():
            batches = (self.scan(table, {"key": batch}, fields) for batch in batched(keys, 2000))
            return {row["key"]: row for batch in batches for row in batch}

    def scan(
        self, table: Table, where: Where | None = None, fields: Sequence[str] | None = None
    ) -> Iterator[Row]:
        with self._searching(table, where) as (index, search):
            yield from searching.all_rows(self._connection, index, search, table, fields)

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
        sort = [
            {exact_field(table, field.lstrip("-")): {"order": "desc" if "-" in field else "asc"}}
            for field in (*order, *([] if {"key", "-key"} & {*order} else ["key"]))
        ]
        with self._searching(table, where) as (index, request):
            for word in words(search):
                request = request.filter("prefix", **{WORDS: word[:_LONGEST_TOKEN]})
            total = searching.count(self._connection, index, request)
            request = request.sort(*sort, ID).source([*source_fields(table, None)])
            limit = min(limit, total - offset)
            hits = searching.hits_from(self._connection, index, request, offset, limit)
        return total, [to_row(hit["_source"], None) for hit in hits]

    def count(self, table: Table, where: Where | None = None) -> int:
        with self._searching(table, where) as (index, search):
            return searching.count(self._connection, index, search)

    def find(self, *alternatives: Collection[str]) -> dict[str, str]:
        share = max(1, _CLAUSES // max(1, len(alternatives)))
        found = {}
        with self._searching("documents", None) as (index, documents):
            for choices in product(*(batched(folded_phrases(a), share) for a in alternatives)):
                search = documents
                for phrases in choices:
                    should = [Q("match_phrase", **{WORDS: phrase}) for phrase in phrases]
                    search = search.filter("bool", should=should, minimum_should_match=1)
                rows = searching.all_rows(self._connection, index, search, "documents", ["digest"])
                found.update({row["key"]: row["digest"] for row in rows})
        return found

    def rank(
        self, terms: Sequence[str], where: Where | None, offset: int, limit: int
    ) -> tuple[int, list[str]]:
        must = [_any_form(forms) for forms in folded_terms(terms)]
        with self._searching("documents", where) as (index, documents):
            search = documents.query("bool", must=must or [Q("match_none")])
            total = searching.count(self._connection, index, search)
            search = search.sort("_score", ID).source(["key"])
            limit = min(limit, total - offset)
            hits = searching.hits_from(self._connection, index, search, offset, limit)
        return total, [hit["_source"]["key"] for hit in hits]

    def term_vectors(self, group: str) -> dict[str, dict[str, int]]:
        index = self._indices.name("summaries")
        return similarity.term_vectors(self._connection, index, self._summaries(group))

    def neighbours(
        self, group: str, count: int, like: Mapping[str, Sequence[str]] | None = None
    ) -> dict[str, list[str]]:
        texts: dict[str, object] = {key: " ".join(own) for key, own in (like or {}).items()}
        if like is None:
            texts = {key: {"_id": id} for id, key in self._summaries(group).items()}
        with self._searching("summaries", {"group": group}) as (index, search):
            return similarity.neighbours(self._connection, index, search, texts, count)

    @contextmanager
    def evidence(self, items: csr_array) -> Iterator[EvidenceIndex]:
        from xlink.stores.server.evidence import IndexedEvidence

        index = public_name(self._indices.project, f"evidence.{uuid.uuid4().hex}")
        with self.lock():  # so whoever next gets the lock may remove what is left behind
            sender = ThreadPoolExecutor(1)
            try:
                yield IndexedEvidence(self._indices, index, items, sender)
            finally:
                sender.shutdown(cancel_futures=True)
                with suppress(StoreError):
                    self._indices.remove(index)

    @contextmanager
    def lock(self) -> Iterator[None]:
        if self._thread.lease:
            yield
            return
        lease = Lease(self._indices)
        with lease.held(), locking.setting(self._thread, lease=lease):
            # Finish the work of an earlier holder of the lock that was killed.
            self._indices.remove(*self._indices.existing("evidence.*"))
            View(self._indices).publish()
            yield

    def caching(self) -> AbstractContextManager[None]:
        return self.lock()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._thread.transaction:
            yield
            return
        with self.lock():
            assert self._thread.lease
            transaction = Transaction(self._indices, self._thread.lease)
            with locking.setting(self._thread, transaction=transaction):
                yield
            transaction.commit()

    def snapshot(self) -> AbstractContextManager[None]:
        return locking.setting(self._thread, snapshot=self._thread.snapshot or View(self._indices))

    def publish(self) -> None:
        """Make sure that every alias that Kibana reads exists, even with no rows behind it."""
        with self.lock():
            for table in PUBLISHED:
                self._indices.ensure(table)
            View(self._indices).publish()

    def drop(self) -> None:
        if self._indices.existing():
            with self.lock():
                self._indices.remove(*self._indices.existing())

    def close(self) -> None:
        try:
            self._indices.refresh(*self._unrefreshed)
        finally:
            self._unrefreshed.clear()
            self._connection.close()

    def _summaries(self, group: str) -> dict[str, str]:
        return {row_id(r["key"]): r["key"] for r in self.scan("summaries", {"group": group}, [])}

    @contextmanager
    def _transaction(self) -> Iterator[Transaction]:
        with self.transaction():
            assert self._thread.transaction
            yield self._thread.transaction

    def _write(self, table: Table, batches: Iterator[list[bytes]]) -> None:
        if not (first := next(batches, None)):
            return
        index = self._indices.ensure(table)
        try:
            left_out = self._connection.bulks(index, chain([first], batches))
        finally:
            self._unrefreshed.add(index)
        if table not in _UNHURRIED:
            self._refresh(index)
        check_sizes(table, left_out)

    def _refresh(self, index: str) -> None:
        if index in self._unrefreshed:
            self._indices.refresh(index)
            self._unrefreshed.discard(index)

    @contextmanager
    def _searching(self, table: Table, where: Where | None) -> Iterator[tuple[str, Search]]:
        index, conditions = self._indices.name(table), filters(table, where)
        if table in INPUT_TABLES:
            self._refresh(index)
            yield index, Search().query("bool", filter=conditions)
        else:
            # A writer must build on the newest state, whatever snapshot is open around it.
            view = (not self._thread.lease and self._thread.snapshot) or View(self._indices)
            yield index, Search().query("bool", filter=[view.rows_of(table), *conditions])
            view.check_intact()


def _any_form(forms: list[str]) -> Query:
    """Only phrases and the first word are scored, as each counts towards the limit on clauses."""
    should, others = [], []
    for form in forms:
        word, _, edits = form.partition("~")
        if edits:  # by default only the 50 nearest words would be looked for
            near = {"value": word[:_LONGEST_TOKEN], "fuzziness": edits, "rewrite": "constant_score"}
            should.append(Q("fuzzy", **{WORDS: near}))
        elif form.endswith("*"):
            should.append(Q("prefix", **{WORDS: form[:-1][:_LONGEST_TOKEN]}))
        elif " " in form or form == forms[0]:
            should.append(Q("match_phrase", **{WORDS: form}))
        else:
            others.append(form)
    should += [Q("terms", **{WORDS: others})] if others else []
    return Q("bool", should=should, minimum_should_match=1)


def _indexing(table: Table, row: Row) -> bytes:
    source = to_source(table, row)
    return lines([{"index": {"_id": source[ID]}}, source])
