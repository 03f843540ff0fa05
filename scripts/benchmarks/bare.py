"""The baselines: the same text put into a search index with the least code that will do.

python bare.py DATABASE_FILE PATH...
python bare.py http://HOST:PORT/INDEX PATH...
"""

import json
import sqlite3
import sys
from collections.abc import Iterator
from pathlib import Path

Texts = Iterator[tuple[str, str]]


def texts(paths: list[str]) -> Texts:
    for path in map(Path, paths):
        if path.is_dir():
            yield from ((file.name, file.read_text("latin-1")) for file in path.iterdir())
        else:
            with path.open(encoding="utf-8") as lines:
                yield from ((str(r["id"]), r["text"]) for r in map(json.loads, lines))


def into_sqlite(file: str, documents: Texts) -> None:
    with sqlite3.connect(file) as database:
        database.execute("CREATE VIRTUAL TABLE documents USING fts5(id UNINDEXED, text)")
        database.executemany("INSERT INTO documents VALUES (?, ?)", documents)


def into_server(address: str, documents: Texts) -> None:
    import urllib3

    url, _, index = address.rpartition("/")
    if b"opensearch" in urllib3.request("GET", url).data:
        from opensearchpy import OpenSearch as Client
        from opensearchpy.helpers import bulk
    else:
        from elasticsearch import Elasticsearch as Client
        from elasticsearch.helpers import bulk

    client = Client(url)
    mappings = {"properties": {"text": {"type": "text"}}}
    client.indices.create(index=index, body={"mappings": mappings})
    bulk(client, ({"_index": index, "_id": key, "text": text} for key, text in documents))
    client.indices.refresh(index=index)


if __name__ == "__main__":
    target, *paths = sys.argv[1:]
    (into_server if "://" in target else into_sqlite)(target, texts(paths))
