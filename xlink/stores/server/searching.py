"""Searches that run past the server's limit of 10,000 hits."""

from collections.abc import Iterator, Sequence

from elasticsearch.dsl import Search

from xlink.batching import batched
from xlink.stores.protocol import Row, Table
from xlink.stores.schema import schema
from xlink.stores.server.connection import Connection, Json
from xlink.stores.server.indices import MISSING
from xlink.stores.server.rows import ID, any_of, source_fields, to_row

WINDOW = 10_000


def execute(connection: Connection, index: str, search: Search) -> Json:
    """{} where the index does not exist."""
    path = f"/{index}/_search?allow_partial_search_results=false"
    return connection.send("POST", path, search.to_dict(), unless=MISSING)


def hits(connection: Connection, index: str, search: Search) -> list[Json]:
    return list(execute(connection, index, search).get("hits", {}).get("hits", ()))


def count(connection: Connection, index: str, search: Search) -> int:
    answer = execute(connection, index, search.extra(size=0, track_total_hits=True))
    return int(answer["hits"]["total"]["value"]) if answer else 0


def all_hits(connection: Connection, index: str, search: Search, size: int) -> Iterator[Json]:
    search = search.sort(ID).extra(size=size, track_total_hits=False)
    while True:
        found = hits(connection, index, search)
        yield from found
        if len(found) < size:
            return
        search = search.extra(search_after=found[-1]["sort"])


def all_rows(
    connection: Connection, index: str, search: Search, table: Table, fields: Sequence[str] | None
) -> Iterator[Row]:
    wanted, types = source_fields(table, fields), schema(table).types
    bulky = table in ("documents", "analyses")

    def from_source(search: Search) -> Iterator[Row]:
        size = 200 if bulky and "text" in map(types.get, wanted) else 2500
        found = all_hits(connection, index, search.source([*wanted]), size)
        return (to_row(hit["_source"], fields) for hit in found)

    if not bulky or fields is None or any(types.get(field) != "keyword" for field in fields):
        yield from from_source(search)
        return
    # Keywords can be read from their columns, without unpacking any text.
    names = list({"key", *fields})
    columns = search.source(False).extra(stored_fields="_none_", docvalue_fields=names)
    for batch in batched(all_hits(connection, index, columns, WINDOW), WINDOW):
        incomplete = []  # a value is null, absent or too long for a column
        for hit in batch:
            if len(hit.get("fields", ())) == len(names):
                yield {name: values[0] for name, values in hit["fields"].items()}
            else:
                incomplete.append(hit["sort"][0])
        if incomplete:
            yield from from_source(Search().filter(any_of(ID, incomplete)))


def hits_from(
    connection: Connection, index: str, search: Search, offset: int, limit: int
) -> list[Json]:
    """A stretch of a search whose order has no ties."""
    # Unless it counts hits, OpenSearch skips whole shards when it resumes at a missing value.
    search = search.extra(track_total_hits=True)
    if limit > 0 and offset + limit <= WINDOW:
        return hits(connection, index, search[offset : offset + limit])
    found: list[Json] = []
    while len(found) < limit:
        size = min(offset or limit - len(found), WINDOW)
        step = search.extra(stored_fields="_none_").source(False) if offset else search
        batch = hits(connection, index, step.extra(size=size))
        if offset:
            offset -= size
        else:
            found += batch
        if len(batch) < size:
            break
        search = search.extra(search_after=batch[-1]["sort"])
    return found
