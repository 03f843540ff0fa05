"""Rows as a server's documents, and filters as its queries."""

import json
from collections.abc import Sequence
from hashlib import blake2b

from elasticsearch.dsl import Q
from elasticsearch.dsl.query import Query

from xlink.batching import batched
from xlink.stores.protocol import Between, Row, Table, TooLargeError, Where
from xlink.stores.schema import WORDS, schema, to_json
from xlink.stores.server.connection import Json, LeftOut

ID = "xlink_id"
_REST = "xlink_rest"
_TERMS_IN_A_QUERY = 65_536


def row_id(key: str) -> str:
    """A key can be longer than an `_id` may be."""
    return blake2b(key.encode(), digest_size=16).hexdigest()


def to_source(table: Table, row: Row) -> Json:
    """Unmapped fields travel as one string, which no server reorders, rounds or rejects."""
    shape = schema(table)
    source: Json = {ID: row_id(row["key"])}
    rest: Json = {}
    for field, value in row.items():
        (source if field in shape.types and value not in (None, []) else rest)[field] = value
    if rest:
        source[_REST] = to_json(rest)
    if shape.searched:
        source[WORDS] = shape.words_of(row)
    return source


def source_fields(table: Table, fields: Sequence[str] | None) -> list[str]:
    mapped = schema(table).types
    return [_REST, *(f for f in mapped if fields is None or f in fields or f == "key")]


def to_row(source: Json, fields: Sequence[str] | None) -> Row:
    rest = json.loads(source.pop(_REST, "{}"))
    return source | {f: value for f, value in rest.items() if fields is None or f in fields}


def check_sizes(table: Table, left_out: LeftOut) -> None:
    """Name the rows of the actions that were too large to be written."""
    if left_out:
        sources = (json.loads(action.splitlines()[1]) for action, _ in left_out)
        rows = [to_row(source, None) for source in sources]
        raise TooLargeError(table, rows, left_out[0][1].cause)


def exact_field(table: Table, field: str) -> str:
    """Dates are compared as text, so that 1996 is not 1996-01-01."""
    schema(table).check_filterable(field)
    return f"{field}.raw" if schema(table).types[field] == "date" else field


def any_of(field: str, values: Sequence[object]) -> Query:
    batches = [Q("terms", **{field: batch}) for batch in batched(values, _TERMS_IN_A_QUERY)]
    return Q("bool", should=batches, minimum_should_match=1) if batches else Q("match_none")


def filters(table: Table, where: Where | None) -> list[Query]:
    queries = []
    for name, wanted in (where or {}).items():
        field = exact_field(table, name)
        if isinstance(wanted, Between):
            ends = {"gte": wanted.low, "lte": wanted.high}
            given = {end: value for end, value in ends.items() if value is not None}
            queries.append(Q("range", **{field: given}) if given else Q("exists", field=field))
            continue
        values = [wanted] if isinstance(wanted, str | int | float) else list(wanted)
        if field == "key":
            field, values = ID, [row_id(str(key)) for key in values]
        queries.append(any_of(field, values))
    return queries
