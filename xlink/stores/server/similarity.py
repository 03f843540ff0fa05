"""Summaries' term vectors and neighbours, from the server's index."""

from collections.abc import Mapping

from elasticsearch.dsl import Search

from xlink.batching import batched
from xlink.stores.server.connection import Connection, lines

# A query costs its terms times their postings, so in a large group it keeps only the most telling.
_LARGE_GROUP = 1000
_QUERY_TERMS, _QUERY_TERMS_IF_LARGE = 400, 25


def term_vectors(
    connection: Connection, index: str, keys: Mapping[str, str]
) -> dict[str, dict[str, int]]:
    """`keys` maps summaries' ids to their keys. Only tf is read: the server's df is per shard."""
    unwanted = "&".join(f"{x}=false" for x in ("field_statistics", "positions", "offsets"))
    path = f"/{index}/_mtermvectors?fields=terms&{unwanted}"
    vectors = {}
    for ids in batched(keys, 500):
        for summary in connection.send("POST", path, {"ids": ids})["docs"]:
            terms = summary.get("term_vectors", {}).get("terms", {}).get("terms", {})
            vectors[keys[summary["_id"]]] = {t: counts["term_freq"] for t, counts in terms.items()}
    return vectors


def neighbours(
    connection: Connection, index: str, group: Search, like: Mapping[str, object], count: int
) -> dict[str, list[str]]:
    """`like` holds, for each key, a text or the id of a stored summary."""
    search = group.source(["key"]).extra(size=count, track_total_hits=False)

    def query(key: str) -> Search:
        # With its defaults, more_like_this misses even an identical twin.
        return search.query(
            "more_like_this",
            fields=["terms"],
            like=[like[key]],
            min_term_freq=1,
            min_doc_freq=1,
            minimum_should_match=1,
            max_query_terms=_QUERY_TERMS if len(like) <= _LARGE_GROUP else _QUERY_TERMS_IF_LARGE,
        )

    found = {}
    path, header = f"/{index}/_msearch", {"ignore_unavailable": True}
    for keys in batched(like, 100):
        body = lines(line for key in keys for line in (header, query(key).to_dict()))
        for key, answer in zip(keys, connection.send("POST", path, body)["responses"], strict=True):
            found[key] = [hit["_source"]["key"] for hit in answer["hits"]["hits"]]
    return found
