"""A table of JSON rows in SQL. Mapped fields get columns; the others share the column `rest`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from sqlite3 import Connection
from typing import Any

from xlink.stores.embedded.packing import packed, unpacked
from xlink.stores.protocol import Between, Row, Where
from xlink.stores.schema import schema, to_json

Condition = tuple[str, list[Any]]

_SCALARS = (str, int, float)
_ANY_OF = "IN (SELECT value FROM json_each(?))"


class SqlTable:
    def __init__(self, name: str) -> None:
        self._name = name
        self._schema = schema(name)
        types = self._schema.types
        # Long text goes last: SQLite reads a row only as far as the columns asked for.
        self._columns = [
            *(field for field in types if types[field] != "text"),
            "rest",
            *(field for field in types if types[field] == "text"),
        ]
        # Documents stay as they are, so that indexing is quick.
        self._packed = [] if name == "documents" else self._columns[self._columns.index("rest") :]

    def define(self, connection: Connection) -> None:
        """Make the table, or give one of an earlier format the columns and indexes of today's."""
        name, run = self._name, connection.execute
        create = "CREATE TABLE IF NOT EXISTS"
        run(f'{create} "{name}" (id INTEGER PRIMARY KEY, {_quoted(self._columns)})')
        for column in self.lacking(connection):
            run(f'ALTER TABLE "{name}" ADD COLUMN "{column}"')
        for _, index, *_ in run(f'PRAGMA index_list("{name}")').fetchall():
            run(f"DROP INDEX {index}")
        run(f'CREATE UNIQUE INDEX {name}_key ON "{name}" (key)')
        for number, fields in enumerate(self._schema.lookups):
            run(f'CREATE INDEX {name}_{number} ON "{name}" ({", ".join(map(_directed, fields))})')
        for field in self._schema.lists:
            run(f"{create} {name}_{field} (id, value, PRIMARY KEY (id, value)) WITHOUT ROWID")
            run(f"CREATE INDEX IF NOT EXISTS {name}_{field}_value ON {name}_{field} (value)")
        if self._schema.searched:
            options = "content='', tokenize='ascii'"
            run(f"CREATE VIRTUAL TABLE IF NOT EXISTS {name}_words USING fts5(words, {options})")

    def lacking(self, connection: Connection) -> list[str]:
        present = _columns(connection, self._name)
        return [column for column in self._columns if column not in present]

    def put(self, connection: Connection, rows: list[Row]) -> None:
        name = self._name
        by_key = {row["key"]: row for row in rows}
        self.delete(connection, list(by_key))
        (last,) = connection.execute(f'SELECT coalesce(max(id), 0) FROM "{name}"').fetchone()
        numbered = list(enumerate(by_key.values(), last + 1))
        connection.executemany(
            f'INSERT INTO "{name}" (id, {_quoted(self._columns)}) '
            f"VALUES (?{', ?' * len(self._columns)})",
            ((number, *self._cells(row)) for number, row in numbered),
        )
        for field in self._schema.lists:
            connection.executemany(
                f"INSERT OR IGNORE INTO {name}_{field} VALUES (?, ?)",
                ((number, value) for number, row in numbered for value in row.get(field) or ()),
            )
        if self._schema.searched:
            connection.executemany(
                f"INSERT INTO {name}_words (rowid, words) VALUES (?, ?)",
                ((number, self._schema.words_of(row)) for number, row in numbered),
            )

    def delete(self, connection: Connection, keys: list[str]) -> None:
        name, chosen = self._name, [to_json(keys)]
        if searched := self._schema.searched:
            # The full-text index keeps no text, so a deletion must give it the old words.
            rows = self.select(connection, (f"key {_ANY_OF}", chosen), [searched])
            connection.executemany(
                f"INSERT INTO {name}_words ({name}_words, rowid, words) "
                f"VALUES ('delete', (SELECT id FROM \"{name}\" WHERE key = ?), ?)",
                [(row["key"], self._schema.words_of(row)) for row in rows],
            )
        ids = f'SELECT id FROM "{name}" WHERE key {_ANY_OF}'
        for field in self._schema.lists:
            connection.execute(f"DELETE FROM {name}_{field} WHERE id IN ({ids})", chosen)
        connection.execute(f'DELETE FROM "{name}" WHERE key {_ANY_OF}', chosen)

    def index_again(self, connection: Connection) -> None:
        name = self._name
        connection.execute(f"INSERT INTO {name}_words ({name}_words) VALUES ('delete-all')")
        connection.executemany(
            f'INSERT INTO {name}_words (rowid, words) SELECT id, ? FROM "{name}" WHERE key = ?',
            (
                (self._schema.words_of(row), row["key"])
                for row in self.select(connection, ("1", []), [self._schema.searched or ""])
            ),
        )

    def select(
        self, connection: Connection, condition: Condition, fields: Sequence[str] | None = None
    ) -> Iterator[Row]:
        wanted = None if fields is None else {"key", *fields}
        columns = [c for c in self._columns if wanted is None or c in wanted or c == "rest"]
        booleans = [c for c in columns if self._schema.types.get(c) == "boolean"]
        texts = [c for c in columns if c in self._packed and c != "rest"]
        query = f'SELECT {_quoted(columns)} FROM "{self._name}" WHERE {condition[0]}'
        cursor = connection.execute(query, condition[1])
        try:
            for cells in cursor:
                row = {c: cell for c, cell in zip(columns, cells, strict=True) if cell is not None}
                rest = row.pop("rest")
                for field in texts:
                    if field in row:
                        row[field] = unpacked(row[field])
                for field in booleans:
                    if field in row:
                        row[field] = bool(row[field])
                if wanted is None:
                    row.update(json.loads(unpacked(rest)))
                elif len(row) < len(wanted):
                    others = json.loads(unpacked(rest)).items()
                    row.update(item for item in others if item[0] in wanted)
                yield row
        finally:
            cursor.close()

    def count(self, connection: Connection, condition: Condition) -> int:
        query = f'SELECT count(*) FROM "{self._name}" WHERE {condition[0]}'
        return int(connection.execute(query, condition[1]).fetchone()[0])

    def page(
        self,
        connection: Connection,
        condition: Condition,
        order: Sequence[str],
        offset: int,
        limit: int,
    ) -> list[Row]:
        for field in order:
            self._schema.check_filterable(field.lstrip("-"))
        ordering = ", ".join([*(f"{_directed(field)} NULLS LAST" for field in order), "key"])
        # Sort the keys alone, and read only the rows of this page.
        query = f'SELECT key FROM "{self._name}" WHERE {condition[0]} ORDER BY {ordering}'
        found = connection.execute(f"{query} LIMIT ? OFFSET ?", [*condition[1], limit, offset])
        keys = [key for (key,) in found]
        rows = {row["key"]: row for row in self.select(connection, self.condition({"key": keys}))}
        return [rows[key] for key in keys]

    def ranked(
        self, connection: Connection, condition: Condition, terms: list[list[str]]
    ) -> list[str]:
        """The keys of the rows that have a form of each term, by BM25."""
        name = self._name
        choices = (
            [one for form in forms for one in self._fts(connection, form)] for forms in terms
        )
        match = " AND ".join(f"({' OR '.join(choice)})" for choice in choices)
        query = (
            f'SELECT key FROM {name}_words(?) AS hit CROSS JOIN "{name}" ON id = hit.rowid '
            f"WHERE {condition[0]} ORDER BY hit.rank, key"
        )
        return [key for (key,) in connection.execute(query, [match, *condition[1]])]

    def condition(self, where: Where | None, match: str = "") -> Condition:
        """SQL for `where`, and for an FTS5 query on the searched field."""
        tests, values = ["1"], list[Any]()
        for field, wanted in (where or {}).items():
            self._schema.check_filterable(field)
            if isinstance(wanted, Between):
                test = "BETWEEN coalesce(?, -9e999) AND coalesce(?, 9e999)"
                values += [wanted.low, wanted.high]
            elif isinstance(wanted, str | int | float):
                test = "= ?"
                values.append(wanted)
            else:
                test = _ANY_OF
                values.append(to_json(list(wanted)))
            if field in self._schema.lists:
                tests.append(f"id IN (SELECT id FROM {self._name}_{field} WHERE value {test})")
            else:
                tests.append(f'"{field}" {test}')
        if match:
            tests.append(f"id IN (SELECT rowid FROM {self._name}_words(?))")
            values.append(match)
        return " AND ".join(tests), values

    def _fts(self, connection: Connection, form: str) -> list[str]:
        """As FTS5 writes it. That knows no near spellings, so they are looked up in its words."""
        word, _, edits = form.partition("~")
        if not edits:
            return [f'"{form[:-1]}"*' if form.endswith("*") else f'"{form}"']
        from rapidfuzz.distance import OSA

        source = f"fts5vocab(main, {self._name}_words, row)"
        connection.execute(f"CREATE VIRTUAL TABLE IF NOT EXISTS temp.vocabulary USING {source}")
        known = (term for (term,) in connection.execute("SELECT term FROM vocabulary"))
        return [
            f'"{w}"' for w in {word, *(w for w in known if OSA.distance(w, word) <= int(edits))}
        ]

    def _cells(self, row: Row) -> Iterable[Any]:
        cells: Row = dict.fromkeys(self._columns)
        rest, mapped = {}, self._schema.types
        for field, value in row.items():
            if field in mapped and isinstance(value, _SCALARS):
                cells[field] = value
            else:
                rest[field] = value
        cells["rest"] = to_json(rest)
        cells |= {field: packed(cells[field]) for field in self._packed if cells[field]}
        return cells.values()


def all_rows(connection: Connection, table: str) -> Iterator[Row]:
    """Whatever columns it has. A mapped boolean comes as a number."""
    columns = [column for column in _columns(connection, table) if column != "id"]
    for cells in connection.execute(f'SELECT {_quoted(columns)} FROM "{table}"') if columns else ():
        named = zip(columns, map(unpacked, cells), strict=True)
        row = {column: cell for column, cell in named if cell is not None}
        yield json.loads(row.pop("rest")) | row


def drop(connection: Connection, table: str) -> None:
    """With the tables that index its lists."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND (name = ? OR name GLOB ?)"
    for (name,) in connection.execute(query, [table, f"{table}_*"]).fetchall():
        connection.execute(f'DROP TABLE "{name}"')


def _columns(connection: Connection, table: str) -> list[str]:
    return [column for _, column, *_ in connection.execute(f'PRAGMA table_info("{table}")')]


def _quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def _directed(field: str) -> str:
    return f'"{field[1:]}" DESC' if field.startswith("-") else f'"{field}"'
