"""Summaries' term vectors and neighbours, from the server's index."""

from collections.abc import Mapping

from elasticsearch.dsl import Search

from xlink.batching import batched
from xlink.stores.server.connection import Connection, lines
from xlink.stores.server.rows import ID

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
    connection: Connection, index: str, group: Search, keys: Mapping[str, str], count: int
) -> dict[str, list[str]]:
    search = group.source(False).extra(
        size=min(count, len(keys)),
        track_total_hits=False,
        stored_fields="_none_",
        docvalue_fields=[ID],
    )

    def like(summary: str) -> Search:
        # With its defaults, more_like_this misses even an identical twin.
        return search.query(
            "more_like_this",
            fields=["terms"],
            like=[{"_id": summary}],
            min_term_freq=1,
            min_doc_freq=1,
            minimum_should_match=1,
            max_query_terms=_QUERY_TERMS if len(keys) <= _LARGE_GROUP else _QUERY_TERMS_IF_LARGE,
        )

    found = {}
    for ids in batched(keys, 100):
        body = lines(line for summary in ids for line in ({}, like(summary).to_dict()))
        answers = connection.send("POST", f"/{index}/_msearch", body)["responses"]
        for summary, answer in zip(ids, answers, strict=True):
            others = (hit["fields"][ID][0] for hit in answer["hits"]["hits"])
            found[keys[summary]] = [keys[other] for other in others if other in keys]
    return found
